"""Judge how much each piece of work mattered."""

import math
from collections.abc import Mapping, Sequence

from eos_history._subjects import Intent, is_tentative
from eos_history._work import Work

# Each signal's share of a weight. docs/themes.md has the landmarks measure without each.
SHARES = {"size": 0.45, "introduced": 0.45, "announced": 0.1}
_BY_INTENT = {Intent.FEATURE: 1.0, Intent.CHANGE: 0.9, Intent.FIX: 0.55, Intent.SUPPORT: 0.35}
_POORLY_TITLED = 0.65
_NEIGHBOURS = 60
# A signal is full at this many times the usual size, or so many characters of changelog.
_HUGE, _LONG_ENTRY = 100, 400
_SMALLEST_USUAL = 10


def weigh(work: Work, size: float, introduced: float) -> float:
    """`size` is from `sizes_in_their_time`, and `introduced` is how far it began something."""
    weight = (
        SHARES["size"] * size
        # The first mention of a thing in passing doesn't introduce it.
        + SHARES["introduced"] * introduced * min(1, 4 * size)
        + SHARES["announced"] * min(1, math.sqrt(work.announced / _LONG_ENTRY))
    )
    # One word tells something only if it names a part of the project.
    is_bare = work.title.isascii() and " " not in work.title and not introduced
    telling = _POORLY_TITLED if is_bare or is_tentative(work.title) else 1
    return max(0.001, round(weight * _BY_INTENT[work.intent] * telling, 3))


def sizes_in_their_time(works: Sequence[Work]) -> Mapping[Work, float]:
    """From 0 to 1: each piece's size beside the median of the pieces done around the same time.

    Habits change, and a late year of large commits mustn't drown the founding work.
    """
    ordered = sorted(works, key=lambda work: work.date)
    sizes = {}
    for start in range(0, len(ordered), _NEIGHBOURS):
        around = sorted(
            work.size for work in ordered[max(0, start - _NEIGHBOURS) : start + 2 * _NEIGHBOURS]
        )
        usual = max(around[len(around) // 2], _SMALLEST_USUAL)
        for work in ordered[start : start + _NEIGHBOURS]:
            # A source that knows no sizes has only usual ones.
            times = work.size / usual if around[-1] else 1
            sizes[work] = min(1, math.log1p(times) / math.log1p(_HUGE))
    return sizes
