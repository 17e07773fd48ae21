"""What a connector hands to the core."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eos_core._model.experience import Experience


@dataclass(frozen=True)
class Draft:
    """What a connector found. The core sets its id, status, `created_by` and `imports`.

    `keys` name the source; a record that has any of them is the same record. Give claims ids
    that derive from the source, with `claim_id`. Set the experience's `visibility` only where the
    source is known to be public or private. Left unset, a new record starts private.
    """

    keys: Sequence[str]
    experience: Experience
    quotes_evidence: bool = False
    """The claims are worded from their evidence, as from commits. Only those can be verified."""
    whole: bool = False
    """The source is a document, whose newer version corrects the older, not a growing history."""
    model: str | None = None
    """The model that wrote the words, if one did."""
    on_saved: Callable[[], object] | None = None
    """Called once the draft is in the archive; never for a dry run or a declined preview."""
    rewritten: Sequence[tuple[str, str]] = ()
    """The old and the new location of evidence that other evidence replaced, as by a rebase.

    Items that get the same location, as by a squash, become one. The successor of an item that
    the user dropped stays away too.
    """
    identities: Sequence[str] = ()
    """The authors whose work was counted as the user's, each as `Name <address>` or a login."""
    marks: Sequence[str] = ()
    """Tokens of the connector's own, which it finds again in the `seen` of the record's import."""
    depth: str = ""
    """How fully the source was read, where that varies, as it does with a token.

    The first draft of each depth adds the labels and dates that earlier ones could not know.
    """


def stated_visibility(draft: Draft) -> str | None:
    """What the source is known to be, or None if the connector didn't say."""
    offer = draft.experience
    return offer.visibility if "visibility" in offer.model_fields_set else None
