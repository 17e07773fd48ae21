"""A record in the order of reading: what is pinned, its themes, and their pieces of work."""

from collections.abc import Iterable
from typing import Any

from eos_core import ExperienceView, Piece, Theme, highlights, phrases
from eos_questions import missing_from


def _ids(pieces: Iterable[Piece]) -> list[str]:
    return [piece.claim.id for piece in pieces]


def _theme_json(theme: Theme) -> dict[str, Any]:
    return {
        "name": theme.name,
        "pieces": _ids(theme.pieces),
        "years": phrases.years(theme.months),
        "backing": phrases.backing(theme.claims),
    }


def outline_json(record: ExperienceView) -> dict[str, Any]:
    """Claims go by id. The last theme has no name, and holds the pieces that have no theme."""
    ordered = highlights(record)
    lacking = {
        piece.claim.id: missing_from(piece)
        for piece in ordered.chosen
        if piece.claim.field == "contribution"
    }
    return {
        "pinned": _ids(ordered.pinned),
        "themes": [_theme_json(theme) for theme in (*ordered.themes, ordered.others)],
        "routine": [claim.id for claim in ordered.routine],
        "stories": {p.claim.id: [claim.id for claim in p.story] for p in ordered.chosen if p.story},
        "untold": {id: [each.field for each in questions] for id, questions in lacking.items()},
        "questions": dict(each for questions in lacking.values() for each in questions),
    }
