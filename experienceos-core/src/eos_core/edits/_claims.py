"""Add, find, change and remove claims."""

from collections.abc import Iterable

from eos_core._base.dates import parse_date
from eos_core._base.errors import NotFoundError, UsageError
from eos_core._base.events import NextStep
from eos_core._base.ids import claim_id
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, choose
from eos_core._model.experience import Claim, Experience
from eos_core._model.hiding import hidden_claims, reworded_claims
from eos_core._model.stray_keys import forget_stray_keys
from eos_core.edits._fields import required
from eos_core.edits._keeping_hidden import keeping_hidden


def find_claim(experience: Experience, claim: str) -> tuple[str, Claim]:
    """The claim that a reference names, and its field."""
    if len(matches := matching_claims(experience, claim)) == 1:
        return matches[0]
    values = {"title": experience.title, "name": one_line(claim, 60), "n": len(matches)}
    raise NotFoundError(
        tr("{n} claims of {title!r} match {name!r}.", **values)
        if matches
        else tr("No claim of {title!r} matches {name!r}.", **values),
        steps=[NextStep(tr("To see each claim's name"), ("show", experience.id, "--all"))],
    )


def matching_claims(experience: Experience, claim: str) -> list[tuple[str, Claim]]:
    wanted = required(claim, tr("The claim's name cannot be empty.")).casefold()
    claims = list(experience.claims())
    return (
        [(f, c) for f, c in claims if claim in (c.id, c.id.removeprefix("cl_"))]
        or [(f, c) for f, c in claims if c.text.casefold() == wanted]
        or [(f, c) for f, c in claims if c.id.lower().startswith((wanted, f"cl_{wanted}"))]
    )


def find_claims(experience: Experience, claims: Iterable[str]) -> list[Claim]:
    """The claims that some references name, each once."""
    by_id = {claim.id: claim for _, claim in experience.claims()}
    names = [claims] if isinstance(claims, str) else claims
    found = (by_id.get(name) or find_claim(experience, name)[1] for name in names)
    return list({claim.id: claim for claim in found}.values())


def piece_of(experience: Experience, claim: Claim) -> Claim:
    """The piece of work that a claim is about, or else the claim itself."""
    if not claim.about:
        return claim
    return next((each for _, each in experience.claims() if each.id == claim.about), claim)


def add_claim(
    experience: Experience,
    field: str,
    text: str,
    *,
    date: str | None = None,
    about: str | None = None,
    private: bool = False,
) -> Claim:
    """Add a claim in the user's words. With `about`, it joins the story of that piece of work."""
    text = required(text, tr("A claim cannot be empty."))
    claim = Claim(text=text, date=parse_date(date) if date else None, private=private)
    if about is not None:
        claim.about = piece_of(experience, find_claim(experience, about)[1]).id
    # The same words on another day or about another piece, on another machine, are another claim.
    claim.id = claim_id(text, *filter(None, (claim.date, claim.about)))
    taken = {each.id for _, each in experience.claims()}
    while claim.id in taken:
        claim.id = claim_id(claim.id)
    getattr(experience, choose(field, CLAIM_FIELDS, tr("field of claims"))).append(claim)
    return claim


def reword_claim(experience: Experience, claim: str, text: str, *, by: str = "user") -> Claim:
    """Change the wording. The claim keeps its id and evidence, but is no longer `verified`."""
    found = find_claim(experience, claim)[1]
    if (text := required(text, tr("A claim cannot be empty."))) != found.text:
        if found.created_by or by != "user":
            found.created_by = by
        found.text, found.quoted, found.digest, found.reworded = text, False, None, True
        found.routine = False
    return found


def date_claim(experience: Experience, claim: str, date: str | None) -> Claim:
    """Set a claim's date, written as people write it. Empty text or None clears it."""
    found = find_claim(experience, claim)[1]
    found.date = parse_date(date) if date and date.strip() else None
    return found


def pin_claim(experience: Experience, claim: str, pinned: bool = True) -> Claim:
    """Make a claim lead wherever its record is shown, or with False stop that."""
    found = find_claim(experience, claim)[1]
    found.pinned = pinned
    for _, each in experience.claims():
        if each.about == found.id and not pinned:  # A pin in its story would still hold it up.
            each.pinned = False
    return found


def hide_claim(experience: Experience, claim: str, hidden: bool = True) -> Claim:
    """Keep a claim and the claims about it out of the public view, or with False let it in."""
    found = find_claim(experience, claim)[1]
    found.private = hidden
    forget_stray_keys(found)
    return found


def set_about(experience: Experience, claim: str, piece: str | None) -> Claim:
    """Put a claim, and any story that it has, in the story of a piece. None takes it out."""
    found = find_claim(experience, claim)[1]
    head = piece_of(experience, find_claim(experience, piece)[1]) if piece else None
    if head is found:
        raise UsageError(tr("A claim cannot be about itself."))
    with keeping_hidden(experience):
        found.about = head.id if head else None
        _hand_story_over(experience, found, head or found)
    return found


def _hand_story_over(experience: Experience, old: Claim, new: Claim) -> None:
    for _, each in experience.claims():
        if each.about == old.id:
            each.about = None if each is new else new.id


def drop_claim(experience: Experience, claim: str) -> Claim:
    """Remove one claim, as `drop_claims` does."""
    return drop_claims(experience, [claim])[0]


def drop_claims(experience: Experience, claims: Iterable[str]) -> list[Claim]:
    """Remove claims, and the evidence that only they cited. No import brings them back.

    What an importer said about them goes too. What the user wrote about them stays, as claims of
    their own, which are private if they were hidden. Returns all that went.
    """
    dropped = {claim.id: claim for claim in find_claims(experience, claims)}
    reworded = reworded_claims(experience)
    for _, each in experience.claims():
        if each.about in dropped and each.digest and not (each.id in reworded or each.pinned):
            dropped[each.id] = each
    with keeping_hidden(experience):
        for field in CLAIM_FIELDS:
            setattr(
                experience, field, [c for c in getattr(experience, field) if c.id not in dropped]
            )
        gone = {id for claim in dropped.values() for id in claim.cited}
        for _, each in experience.claims():
            gone.difference_update(each.cited)
            each.about = None if each.about in dropped else each.about
        experience.evidence = [item for item in experience.evidence if item.id not in gone]
    gone.update(dropped)
    experience.proposals = [each for each in experience.proposals if each.target not in gone]
    forget_unused_themes(experience)
    return list(dropped.values())


def forget_unused_themes(experience: Experience) -> None:
    used = {claim.theme for _, claim in experience.claims()}
    experience.own_themes = [name for name in dict.fromkeys(experience.own_themes) if name in used]


def move_claim(
    experience: Experience, claim: str, *, field: str | None = None, position: int | None = None
) -> Claim:
    """Move a claim to another field, or to a position counted from 1. By default it goes last.

    One that is moved out of a story into `contribution` becomes a piece of work itself.
    """
    current, found = find_claim(experience, claim)
    field = choose(field or current, CLAIM_FIELDS, tr("field of claims"))
    if position is not None and position < 1:
        raise UsageError(tr("Positions are counted from 1."))
    if found.about and field == "contribution" != current:
        set_about(experience, found.id, None)
    target = getattr(experience, field)
    getattr(experience, current).remove(found)
    target.insert(len(target) if position is None else min(position - 1, len(target)), found)
    return found


def merge_claims(experience: Experience, claim: str, other: str) -> Claim:
    """Keep the first claim's wording, with the evidence and story of both.

    The result is private if either was.
    """
    kept, (field, absorbed) = find_claim(experience, claim)[1], find_claim(experience, other)
    if kept is absorbed:
        raise UsageError(tr("A claim cannot be merged with itself."))
    absorbed.reworded = absorbed.id in reworded_claims(experience)
    absorbed.private = absorbed.id in hidden_claims(experience, pending=False)
    with keeping_hidden(experience):
        fold_claim(kept, absorbed)
        head = kept if kept.about == absorbed.id else piece_of(experience, kept)
        _hand_story_over(experience, absorbed, head)
        getattr(experience, field).remove(absorbed)
    forget_unused_themes(experience)
    return kept


def fold_claim(kept: Claim, other: Claim) -> None:
    """Give `kept` what `other` has and it lacks, and the stricter of their privacy."""
    kept.evidence = list(dict.fromkeys(kept.evidence + other.evidence))
    kept.date = max(filter(None, (kept.date, other.date)), default=None)
    kept.weight = max(kept.weight, other.weight)
    kept.private = kept.private or other.private
    kept.reworded = kept.reworded or other.reworded
    kept.pinned = kept.pinned or other.pinned
    kept.shared_as = kept.shared_as or other.shared_as
    if other.pending and not kept.pending:  # An importer's words would be shown unconfirmed.
        return
    # On a claim that the user wrote, a theme counts as their own word, and is always shown.
    if not (kept.theme or other.reworded) and (
        kept.digest or other.names_theme or not other.digest
    ):
        kept.theme, kept.names_theme = other.theme, other.names_theme
    if not kept.detail:
        kept.detail, kept.detail_evidence = other.detail, other.detail_evidence
    releases = filter(None, (kept.release, other.release))
    kept.release = max(releases, key=lambda release: release.date or "", default=None)
