"""Rule 5: the substance of a statement is in its source."""

from __future__ import annotations

from collections.abc import Iterator

from . import additions, attribution, contrasts, direction, negation, relations, scope, stance
from .comparison import Comparison


def faults(comparison: Comparison) -> Iterator[str]:
    for part in (negation, stance, additions, contrasts, direction, attribution, relations, scope):
        yield from part.faults(comparison)
