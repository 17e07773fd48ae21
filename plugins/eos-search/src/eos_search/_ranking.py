"""Order the matches: exact ones first, then by where the words stand and how rare they are."""

import math
from collections.abc import Sequence

from eos_search._matching import Match
from eos_search._passages import CLAIM, EVIDENCE, KIND_BITS, LABEL, WINDOW_BITS

_FIRST_LABEL, _FIRST_CLAIM, _FIRST_EVIDENCE = (k << KIND_BITS for k in (LABEL, CLAIM, EVIDENCE))
_TITLE_WEIGHT, _LABEL_WEIGHT, _BODY_WEIGHT, _TOGETHER_WEIGHT = 3.0, 1.2, 2.0, 1.5
_USUAL_LENGTH = 100
_LONG = 1000  # In tokens. Past this, a record holds almost any few words somewhere.
_MOST_MENTIONS = 3


def rarity(matching: int, records: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (records - matching + 0.5) / (matching + 0.5))


def score(matches: Sequence[tuple[Match, float]], length: int) -> float:
    """From 2 to 3 if exact, from 1 to 2 in other words, and below 1 if strewn over a long record.

    Each match comes with its rarity. As in BM25, mentions saturate and length counts against
    them; unlike it, they stop counting altogether, or 2,000 commits would outweigh anything.
    """
    damping = 0.6 + 0.6 * math.log2(1 + length / _USUAL_LENGTH)
    total = rarities = 0.0
    exact = True
    pieces: list[Sequence[int]] = []
    for match, rare in matches:
        exact = exact and match.exact
        rarities += rare
        pieces += match.pieces
        for positions in match.pieces:
            total += rare * match.weight * _prominence(positions, damping) / len(match.pieces)
    tier = 2 if exact else 1
    if len(pieces) > 1:
        together = max(windows(pieces).values())
        total += _TOGETHER_WEIGHT * rarities * (together - 1) / (len(pieces) - 1) / damping
        if length > _LONG and together < len(pieces) and _is_strewn(pieces):
            tier = 0
    return tier + total / (total + 10)


def _prominence(positions: Sequence[int], damping: float) -> float:
    weight = mentions = 0.0
    last = -1
    for position in positions:
        if position < _FIRST_LABEL:
            weight = _TITLE_WEIGHT
        elif position < _FIRST_CLAIM:
            weight = weight or _LABEL_WEIGHT
        elif position >> WINDOW_BITS != last:
            last = position >> WINDOW_BITS
            mentions += 1 if position < _FIRST_EVIDENCE else 0.3
            if mentions >= _MOST_MENTIONS:
                break
    return weight + _BODY_WEIGHT * mentions / (mentions + damping)


def windows(pieces: Sequence[Sequence[int]]) -> dict[int, int]:
    """How many of the pieces each window holds."""
    held: dict[int, int] = {}
    for positions in pieces:
        for window in {position >> WINDOW_BITS for position in positions}:
            held[window] = held.get(window, 0) + 1
    return held


def _is_strewn(pieces: Sequence[Sequence[int]]) -> bool:
    """Whether no one passage holds all that the title and the labels leave to be found."""
    rest = [positions for positions in pieces if positions[0] >= _FIRST_CLAIM]
    return max(windows(rest).values(), default=0) < len(rest)
