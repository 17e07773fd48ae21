"""Rule 5: the substance of a statement is in its source."""

from __future__ import annotations

from collections.abc import Iterator

from . import (
    additions,
    attribution,
    contrasts,
    direction,
    leftovers,
    negation,
    relations,
    scope,
    stance,
)
from .comparison import Comparison

_PARTS = (
    negation, stance, leftovers, additions, contrasts, direction, attribution, relations, scope,
)  # fmt: skip


def faults(comparison: Comparison) -> Iterator[str]:
    for part in _PARTS:
        yield from part.faults(comparison)
