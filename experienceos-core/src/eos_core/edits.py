"""Changes to one record, in place. Pass them to `Archive.update`, which saves the result.

A `claim` argument is a claim's id, a unique prefix of it, or its text.
"""

from collections.abc import Sequence
from typing import Any

from eos_core._base.dates import date_bounds, means_ongoing, parse_date
from eos_core._base.errors import NotFoundError, UsageError, did_you_mean
from eos_core._base.ids import claim_id, evidence_id
from eos_core._base.text import one_line
from eos_core._base.vocabulary import (
    CLAIM_FIELDS,
    EVIDENCE_KINDS,
    LABEL_FIELDS,
    PROSE_FIELDS,
    STATUSES,
    TYPES,
    VISIBILITIES,
    choose,
    split_labels,
)
from eos_core._model.experience import Claim, Evidence, Experience, Period

__all__ = [
    "add_claim",
    "add_labels",
    "drop_claim",
    "find_claim",
    "link",
    "merge_claims",
    "move_claim",
    "reword_claim",
    "set_field",
    "unlink",
]

_CHOICES = {"type": TYPES, "status": STATUSES, "visibility": VISIBILITIES}
_TEXTS = ("title", "organization", "role", *PROSE_FIELDS)
_DATES = ("start", "end", "ongoing")


def _required(text: str, what: str) -> str:
    if not text.strip():
        raise UsageError(f"{what} cannot be empty.")
    return text.strip()


def set_field(experience: Experience, key: str, value: str) -> None:
    """Set a field from text, as `eos set` does. Empty text clears it."""
    key = key.lower().removeprefix("period.")
    key = {"tech": "technology", "tag": "tags", "org": "organization"}.get(key, key)
    if key in _DATES:
        _set_period(experience.period, key, value.strip())
    elif key in _CHOICES:
        setattr(experience, key, choose(value, _CHOICES[key], key))
    elif key in LABEL_FIELDS:
        setattr(experience, key, list(dict.fromkeys(split_labels(value))))
    elif key in _TEXTS:
        setattr(experience, key, _required(value, "The title") if key == "title" else value.strip())
    elif key in (*CLAIM_FIELDS, "evidence"):
        raise UsageError(f"{key} is a list.", "Use `eos add-item`, `eos link` or `eos claim`.")
    else:
        known = (*_TEXTS, *_CHOICES, *_DATES, *LABEL_FIELDS)
        hint = did_you_mean(key, known) or f"Use one of: {', '.join(known)}."
        raise UsageError(f"{key!r} is not a field that can be set.", hint)


def _set_period(period: Period, key: str, value: str) -> None:
    if key == "ongoing":
        period.ongoing = choose(value, ("true", "false", "yes", "no"), "answer") in ("true", "yes")
        period.end = None if period.ongoing else period.end
        return
    ongoing = key == "end" and means_ongoing(value)
    blank = ongoing or value.lower() in ("", "null", "none")
    setattr(period, key, None if blank else parse_date(value))
    if key == "end":
        period.ongoing = ongoing
    if period.start and period.end and date_bounds(period.start)[0] > date_bounds(period.end)[1]:
        raise UsageError(f"The end ({period.end}) is before the start ({period.start}).")


def add_labels(experience: Experience, field: str, labels: Sequence[str]) -> None:
    """Add technologies or tags that the record doesn't have yet."""
    present: list[str] = getattr(experience, choose(field, LABEL_FIELDS, "list of labels"))
    for label in (label for text in labels for label in split_labels(text)):
        if label.casefold() not in map(str.casefold, present):
            present.append(label)


def add_claim(experience: Experience, field: str, text: str, *, date: str | None = None) -> Claim:
    """Add a claim in the user's words."""
    claim = Claim(text=_required(text, "A claim"), date=parse_date(date) if date else None)
    if claim.date:  # The same words on another day, on another machine, are another claim.
        claim.id = claim_id(claim.text, claim.date)
    taken = {each.id for _, each in experience.claims()}
    while claim.id in taken:
        claim.id = claim_id(claim.id)
    getattr(experience, choose(field, CLAIM_FIELDS, "field of claims")).append(claim)
    return claim


def find_claim(experience: Experience, claim: str) -> tuple[str, Claim]:
    """The claim that a reference names, and its field."""
    wanted = _required(claim, "The claim's name").casefold()
    claims = list(experience.claims())
    matches = (
        [(f, c) for f, c in claims if c.id == claim]
        or [(f, c) for f, c in claims if c.text.casefold() == wanted]
        or [(f, c) for f, c in claims if c.id.lower().startswith((wanted, f"cl_{wanted}"))]
    )
    if len(matches) != 1:
        how_many = (
            f"{len(matches)} claims of {experience.title!r} match"
            if matches
            else f"No claim of {experience.title!r} matches"
        )
        raise NotFoundError(
            f"{how_many} {one_line(claim, 60)!r}.", "`eos show` gives each claim's name."
        )
    return matches[0]


def reword_claim(experience: Experience, claim: str, text: str, *, by: str = "user") -> Claim:
    """Change the wording. The claim keeps its id and evidence, but is no longer `verified`."""
    found = find_claim(experience, claim)[1]
    if (text := _required(text, "A claim")) != found.text:
        if found.created_by or by != "user":
            found.created_by = by
        found.text, found.quoted, found.digest = text, False, None
    return found


def drop_claim(experience: Experience, claim: str) -> Claim:
    """Remove a claim, and the imported evidence that only it cited. No import brings it back."""
    field, found = find_claim(experience, claim)
    getattr(experience, field).remove(found)
    cited = {id for _, other in experience.claims() for id in other.evidence}
    imported = {id for entry in experience.imports for id in entry.seen}
    orphans = imported.intersection(found.evidence) - cited
    experience.evidence = [item for item in experience.evidence if item.id not in orphans]
    return found


def move_claim(
    experience: Experience, claim: str, *, field: str | None = None, position: int | None = None
) -> Claim:
    """Move a claim to another field, or to a position counted from 1. By default it goes last."""
    current, found = find_claim(experience, claim)
    target = getattr(experience, choose(field or current, CLAIM_FIELDS, "field of claims"))
    if position is not None and position < 1:
        raise UsageError("Positions are counted from 1.")
    getattr(experience, current).remove(found)
    target.insert(len(target) if position is None else min(position - 1, len(target)), found)
    return found


def merge_claims(experience: Experience, claim: str, other: str) -> Claim:
    """Keep the first claim's wording, with the evidence of both."""
    kept, (field, absorbed) = find_claim(experience, claim)[1], find_claim(experience, other)
    if kept is absorbed:
        raise UsageError("A claim cannot be merged with itself.")
    kept.evidence = list(dict.fromkeys(kept.evidence + absorbed.evidence))
    kept.date = max(filter(None, (kept.date, absorbed.date)), default=None)
    getattr(experience, field).remove(absorbed)
    return kept


def link(
    experience: Experience,
    location: str,
    *,
    claim: str | None = None,
    kind: str | None = None,
    description: str | None = None,
    private: bool | None = None,
) -> Evidence:
    """Attach evidence to a claim, or to the record as a whole. A known location is reused."""
    location = _required(location, "The location")
    cites = find_claim(experience, claim)[1].evidence if claim is not None else []
    given: dict[str, Any] = {"kind": kind and choose(kind, EVIDENCE_KINDS, "kind of evidence")}
    given.update(description=description, private=private)
    id = evidence_id(location)
    item = next(
        (e for e in experience.evidence if location == e.id or evidence_id(e.location) == id), None
    )
    if item is None:
        taken = any(each.id == id for each in experience.evidence)  # Its location was edited since.
        item = Evidence(
            id=evidence_id(f"{id}:{len(experience.evidence)}") if taken else id, location=location
        )
        experience.evidence.append(item)
    for name, value in given.items():
        if value is not None:
            setattr(item, name, value)
    if item.id not in cites:
        cites.append(item.id)
    return item


def unlink(experience: Experience, evidence: str, *, claim: str | None = None) -> None:
    """Detach evidence, named by its id or location, from one claim or from the whole record."""
    ids = {item.id for item in experience.evidence if evidence in (item.id, item.location)}
    if not ids:
        raise NotFoundError(f"{experience.title!r} has no evidence {one_line(evidence, 60)!r}.")
    citing = experience.claims() if claim is None else [find_claim(experience, claim)]
    for _, each in citing:
        each.evidence = [id for id in each.evidence if id not in ids]
    if claim is None:
        experience.evidence = [item for item in experience.evidence if item.id not in ids]
