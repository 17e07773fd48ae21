"""Arrange each experience for the page: what leads, what is folded away, what is only counted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from eos_core import ClaimView, ExperienceView, Highlights, Piece, Theme, highlights
from eos_documents import Entry, Scores

_PIECES, _THEMES, _PER_THEME, _WITHOUT_THEMES = 14, 6, 3, 8
_BUDGET = 2_600_000
# About what the markup around one claim and one item of evidence weighs, in bytes.
_CLAIM_MARKUP, _ITEM_MARKUP = 260, 130


class Depth(NamedTuple):
    """How much the page lists. None is no limit."""

    folded_pieces: int | None
    """In each theme."""
    items_of_leading: int | None
    items_of_folded: int | None


EVERYTHING = Depth(None, None, None)
_DEPTHS = (
    EVERYTHING,
    Depth(None, 100, 20),
    Depth(None, 25, 5),
    Depth(None, 12, 3),
    Depth(None, 10, 1),
    *(Depth(pieces, 10, 1) for pieces in (160, 80, 40, 20, 10, 5, 2)),
    Depth(0, 5, 0),
    Depth(0, 1, 0),
)


@dataclass(frozen=True)
class Card:
    anchor: str
    record: ExperienceView
    chosen: Highlights
    within: ExperienceView | None
    """The job or degree that it stands under."""

    @cached_property
    def themes(self) -> list[Theme]:
        """Those in sight. The pieces that have no theme come last."""
        chosen = self.chosen
        return [theme for theme in (*chosen.themes, chosen.others) if theme.pieces]

    @cached_property
    def folded_themes(self) -> list[Theme]:
        others = self.chosen.others
        return [*self.chosen.more_themes, *([others] if others.rest and not others.pieces else [])]

    @cached_property
    def routine(self) -> list[Piece]:
        return [Piece(claim) for claim in self.chosen.routine]


def arrange(entries: Iterable[Entry], scores: Scores) -> list[Card]:
    places = [(record, entry.record) for entry in entries for record in entry]
    return [
        Card(
            f"experience-{number}",
            record,
            _choose(record, scores.get(record.id)),
            None if top is record else top,
        )
        for number, (record, top) in enumerate(places, 1)
    ]


def _choose(record: ExperienceView, prefer: Mapping[str, float] | None) -> Highlights:
    pieces = _PIECES if any(claim.theme for claim in record.claims) else _WITHOUT_THEMES
    return highlights(record, pieces=pieces, themes=_THEMES, per_theme=_PER_THEME, prefer=prefer)


def fitting_depth(cards: Sequence[Card]) -> Depth:
    """The most that the page can list and still be small enough to mail and quick to open."""
    return next((depth for depth in _DEPTHS if _fits(cards, depth)), _DEPTHS[-1])


def _fits(cards: Sequence[Card], depth: Depth) -> bool:
    room = _BUDGET
    for card in cards:
        record = card.record
        room -= 3000 + _bytes(record.description, record.context, record.reflection)
        room -= _ITEM_MARKUP * 2 * len(card.chosen.chosen)  # They have links for print too.
        room -= sum(_weights(card.chosen.chosen, depth.items_of_leading))
        for folded in (
            *(theme.rest for theme in (*card.themes, *card.folded_themes)),
            card.routine,
        ):
            room -= _CLAIM_MARKUP + sum(
                _weights(folded[: depth.folded_pieces], depth.items_of_folded)
            )
        if room < 0:
            return False
    return True


def _weights(pieces: Iterable[Piece], limit: int | None) -> Iterator[int]:
    return (_weight(claim, limit) for piece in pieces for claim in (piece.claim, *piece.story))


def _weight(claim: ClaimView, limit: int | None) -> int:
    items = (_ITEM_MARKUP + _bytes(e.location, e.description) for e in claim.evidence[:limit])
    return _CLAIM_MARKUP + _bytes(claim.text, claim.detail) + sum(items)


def _bytes(*texts: str) -> int:
    return len("".join(texts).encode())
