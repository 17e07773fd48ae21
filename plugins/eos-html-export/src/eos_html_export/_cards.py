"""Arrange each experience for the page: what leads, what is folded away, what is only counted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from eos_core import CLAIM_FIELDS, ClaimView, EvidenceView, ExperienceView

_LEADING = 8
_BUDGET = 2_600_000
# About what the markup around one claim and one item of evidence weighs, in bytes.
_CLAIM_MARKUP, _ITEM_MARKUP = 330, 130


class Depth(NamedTuple):
    """How much the page lists. None is no limit."""

    folded_claims: int | None
    items_of_leading: int | None
    items_of_folded: int | None


EVERYTHING = Depth(None, None, None)
_DEPTHS = (
    EVERYTHING,
    Depth(None, 100, 20),
    Depth(None, 25, 5),
    Depth(None, 12, 3),
    Depth(None, 10, 1),
    Depth(80, 10, 1),
    Depth(40, 10, 1),
    Depth(20, 8, 1),
    Depth(10, 6, 1),
    Depth(0, 5, 0),
    Depth(0, 3, 0),
    Depth(0, 1, 0),
)


@dataclass(frozen=True)
class Backing:
    """The evidence behind a claim, or behind an experience as a whole."""

    items: Sequence[EvidenceView]
    hidden: Mapping[str, int]

    def __bool__(self) -> bool:
        return bool(self.items or self.hidden)

    @cached_property
    def ranked(self) -> list[EvidenceView]:
        """A cut must never hide a flaw, and any document tells more than one commit does."""
        return sorted(self.items, key=lambda item: (not _flawed(item), item.kind == "commit"))

    def kinds(self, after: int = 0) -> Mapping[str, int]:
        items = self.ranked[after:]
        return Counter(item.kind for item in items) if items else {}

    @property
    def broken(self) -> int:
        return sum(item.verdict == "broken" for item in self.items)

    @cached_property
    def for_paper(self) -> list[EvidenceView]:
        return [item for item in self.ranked if not _flawed(item)][:2]


@dataclass(frozen=True)
class Row:
    claim: ClaimView
    backing: Backing


@dataclass(frozen=True)
class Section:
    field: str
    leading: list[Row]
    rest: list[Row]


@dataclass(frozen=True)
class Card:
    anchor: str
    record: ExperienceView
    sections: list[Section]
    backing: Backing


def arrange(records: Iterable[ExperienceView]) -> list[Card]:
    return [
        Card(f"experience-{number}", record, list(_sections(record)), _general_backing(record))
        for number, record in enumerate(records, 1)
    ]


def fitting_depth(cards: Sequence[Card]) -> Depth:
    """The most that the page can list and still be small enough to mail and quick to open."""
    return next((depth for depth in _DEPTHS if _fits(cards, depth)), _DEPTHS[-1])


def _sections(record: ExperienceView) -> Iterator[Section]:
    for field in CLAIM_FIELDS:
        claims: list[ClaimView] = sorted(getattr(record, field), key=lambda claim: claim.routine)
        first = [claim for claim in claims[:_LEADING] if not claim.routine] or claims[:_LEADING]
        if any(claim.created_by != "user" for claim in first):
            # What the owner added stands behind everything imported, and must not be buried.
            added = (c for c in claims[_LEADING:] if c.created_by == "user" and not c.routine)
            first += list(added)[:_LEADING]
        ids = {claim.id for claim in first}
        if claims:
            yield Section(field, _rows(first), _rows(c for c in claims if c.id not in ids))


def _rows(claims: Iterable[ClaimView]) -> list[Row]:
    return [Row(claim, Backing(claim.evidence, claim.hidden)) for claim in claims]


def _general_backing(record: ExperienceView) -> Backing:
    cited = sum((Counter(claim.hidden) for claim in record.claims if claim.hidden), Counter[str]())
    return Backing(record.general_evidence, Counter(record.hidden) - cited)


def _flawed(item: EvidenceView) -> bool:
    return item.verdict == "broken" or item.own is False


def _fits(cards: Sequence[Card], depth: Depth) -> bool:
    room = _BUDGET
    for card in cards:
        record = card.record
        room -= 3000 + _bytes(record.description, record.context, record.reflection)
        room -= _weight(card.backing, depth.items_of_leading)
        for section in card.sections:
            for row in section.leading:
                room -= 2 * _CLAIM_MARKUP + _bytes(row.claim.text)  # It has links for print too.
                room -= _weight(row.backing, depth.items_of_leading)
            for row in section.rest[: depth.folded_claims]:
                room -= _CLAIM_MARKUP + _bytes(row.claim.text)
                room -= _weight(row.backing, depth.items_of_folded)
        if room < 0:
            return False
    return True


def _weight(backing: Backing, limit: int | None) -> int:
    items = backing.ranked[:limit]
    return sum(_ITEM_MARKUP + _bytes(item.location, item.description) for item in items)


def _bytes(*texts: str) -> int:
    return sum(len(text.encode()) for text in texts)
