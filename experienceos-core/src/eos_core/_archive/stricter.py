"""Where two versions of a record disagree on privacy, the stricter wins.

Sync, a restored backup and a version brought back from history all go through `keep_stricter`.
"""

from collections.abc import Iterator
from typing import TypeVar

from eos_core._archive.differences import Difference
from eos_core._base.ids import claim_id, digest
from eos_core._base.vocabulary import PROSE_FIELDS
from eos_core._model.experience import Claim, Evidence, Experience

Part = TypeVar("Part", Claim, Evidence)
_WORDING = ("text", "digest", "quoted", "created_by", "routine")


def keep_stricter(
    record: Experience, other: Experience, base: Experience | None = None
) -> list[Difference]:
    """Change `record` so that it keeps what `other` hides, withdraws and rewords.

    `base` is the version that both came from. What `other` has not touched since then has no say,
    or nothing could ever be made public. Returns what was changed.
    """
    kept: list[Difference] = []
    if record.visibility == "public" and other.visibility == "private" and _edited(other, base):
        kept.append(_take(record, other, "visibility"))
    if record.status != other.status == "archived" and (not base or base.status != "archived"):
        kept.append(_take(record, other, "status"))
    for name in ("shared_as", "shared_under_parent"):
        if _withdrawn(name, record, other, base):
            kept.append(_take(record, other, name))
    for item, twin, start in _twins(record.evidence, other.evidence, base.evidence if base else []):
        if twin.private and not item.private and twin != start:
            kept.append(_take(item, twin, "private", item.location))
    claims = [[c for _, c in side.claims()] if side else [] for side in (record, other, base)]
    for claim, theirs, was in _twins(*claims):
        if claim.text != theirs.text and _rewording_wins(claim, theirs, was):
            kept.append(Difference(field="text", was=claim.text, now=theirs.text))
            for name in _WORDING:
                setattr(claim, name, getattr(theirs, name))
            claim.reworded = True
        if theirs.private and not claim.private and theirs != was:
            kept.append(_take(claim, theirs, "private", claim.text))
        if (was or not base) and _withdrawn("shared_as", claim, theirs, was):
            kept.append(_take(claim, theirs, "shared_as", claim.text))
        renamed = claim.theme != theirs.theme and theirs.theme in other.own_themes
        if renamed and claim.theme and not base:
            kept.append(_take(claim, theirs, "theme", claim.text))
            record.own_themes = list(dict.fromkeys([*record.own_themes, claim.theme]))
    return kept


def contents_of(record: Experience) -> set[str]:
    """What a record passes on when it is merged into another, and can be recognized by there."""
    paragraphs = (text for name in PROSE_FIELDS for text in getattr(record, name).split("\n\n"))
    return {
        *(word for _, claim in record.claims() for word in (claim.id, claim.text)),
        *(item.location for item in record.evidence),
        *(entry.key for entry in record.imports),
        *paragraphs,
    } - {""}


def _edited(record: Experience, base: Experience | None) -> bool:
    """A migration rewrites a file without editing the record."""
    stamp = {"updated_at": None}
    return base is None or record.to_json() | stamp != base.to_json() | stamp


def _take(
    part: Experience | Claim | Evidence, source: object, name: str, subject: str = ""
) -> Difference:
    was, now = getattr(part, name), getattr(source, name)
    setattr(part, name, now)
    return Difference(field=name, subject=subject, was=was, now=now)


def _twins(
    ours: list[Part], theirs: list[Part], base: list[Part]
) -> Iterator[tuple[Part, Part, Part | None]]:
    """Each part with its other versions. A merge of records can change its id, not its words."""

    def names(part: Part) -> tuple[str, str]:
        return part.id, part.text if isinstance(part, Claim) else part.location

    starts, by_id = {part.id: part for part in base}, {part.id: part for part in theirs}
    by_words = {names(each)[1]: p for p in theirs for each in (starts.get(p.id, p), p)}
    for part in ours:
        if twin := by_id.get(part.id) or by_words.get(names(part)[1]):
            yield part, twin, starts.get(twin.id)


def _withdrawn(name: str, part: object, other: object, base: object | None) -> bool:
    """With no common start, another wording counts too: it may have been made to say less."""
    ours, theirs = getattr(part, name), getattr(other, name)
    if base is None:
        return bool(ours) and ours != theirs
    start = getattr(base, name)
    return bool(ours) and theirs != start and (ours == start or not theirs)


def _rewording_wins(claim: Claim, theirs: Claim, base: Claim | None) -> bool:
    if _in_its_first_words(theirs) or (base and base.text == theirs.text):
        return False
    return base is None or claim.text == base.text or _in_its_first_words(claim)


def _in_its_first_words(claim: Claim) -> bool:
    """Schema 2 has no `reworded`, but a claim's digest or id comes from its first words."""
    if claim.reworded:
        return False
    if claim.digest:
        return claim.digest == digest(claim.text)
    return claim.id in (claim_id(claim.text), claim_id(claim.text, claim.date or ""))
