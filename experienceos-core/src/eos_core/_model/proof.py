"""The proof level of a claim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from eos_core._base.ids import digest
from eos_core._base.locations import is_checkable
from eos_core._base.messages import current_language
from eos_core._base.vocabulary import Proof, VerdictStatus
from eos_core._model.experience import Claim, Evidence, Experience

# Showing or saving a claim asks several times whether it was reworded.
_text_digest = lru_cache(maxsize=1 << 15)(digest)


@dataclass
class Checked:
    """The kept verdict on one location."""

    status: VerdictStatus
    detail: str
    """In English."""
    own: bool | None
    checked_at: str
    identity: str = ""
    """Its verifier, and a digest of who the user said they were, on which `own` depends."""
    translations: Mapping[str, str] = field(default_factory=dict)
    """The detail in other languages, by their codes."""

    @property
    def reason(self) -> str:
        """The detail in the current language."""
        return self.translations.get(current_language(), self.detail)


def is_reworded(claim: Claim) -> bool:
    """Whether an imported claim's text has changed since, by any route, a text editor included."""
    return claim.digest is not None and claim.digest != _text_digest(claim.text)


def author_of(claim: Claim) -> str:
    author = claim.created_by or "user"
    return "user" if author.startswith("import:") and is_reworded(claim) else author


def usable_evidence(experience: Experience) -> dict[str, Evidence]:
    """The evidence that may raise a claim, by id. A resume is not proof of itself."""
    resume = experience.source.ref if experience.source.origin == "resume" else None
    return {item.id: item for item in experience.evidence if item.location != resume}


def proof_of(
    claim: Claim, evidence: Mapping[str, Evidence], verdicts: Mapping[str, Checked]
) -> Proof:
    items, broken, own = [], 0, False
    for item in map(evidence.get, claim.evidence):
        if item is None or (item.pending and not claim.pending):
            continue
        checked = verdicts.get(item.location)
        # A plugin's verifier may know a kind of location that the core doesn't.
        if checked and checked.status == "ok":
            items.append(item)
            own = own or bool(checked.own)
        elif is_checkable(item.location):
            items.append(item)
            broken += checked is not None and checked.status == "broken"
    if broken == len(items):
        return "self-reported"
    return "verified" if own and not broken and _in_its_sources_words(claim, items) else "linked"


def _in_its_sources_words(claim: Claim, items: list[Evidence]) -> bool:
    if not author_of(claim).startswith("import:"):
        return False
    if claim.digest is not None:
        return claim.quoted
    return any(claim.text == item.description for item in items)


def count_proof(experience: Experience, verdicts: Mapping[str, Checked]) -> tuple[int, int, int]:
    """How many confirmed claims are verified, linked and self-reported."""
    evidence = usable_evidence(experience)
    levels = [proof_of(c, evidence, verdicts) for _, c in experience.claims() if not c.pending]
    return levels.count("verified"), levels.count("linked"), levels.count("self-reported")


def proof_revision(experience: Experience, verdicts: Mapping[str, Checked]) -> str:
    evidence = usable_evidence(experience)
    return digest(*(proof_of(claim, evidence, verdicts) for _, claim in experience.claims()))
