"""Choose the passage that a hit shows, and mark the matches in it."""

from collections.abc import Sequence
from typing import NamedTuple

from eos_search._passages import CLAIM, KIND_BITS, WINDOW_BITS, Passage, passage_at
from eos_search._ranking import windows
from eos_search._tokens import spans

_LONGEST, _LEAD = 240, 60


class Snippet(NamedTuple):
    passage: Passage
    text: str
    highlights: tuple[tuple[int, int], ...]


def snippet(passages: Sequence[Passage], pieces: Sequence[Sequence[int]]) -> Snippet:
    window = _best_window(pieces)
    passage = passage_at(passages, window << WINDOW_BITS)
    text, places = passage.text, spans(passage.text)
    count = len(places) + len(passage.commits)
    matched = {position - passage.start for positions in pieces for position in positions}
    numbers = sorted(number for number in matched if 0 <= number < count)
    marks = [places[number] for number in numbers if number < len(places)]
    in_window = [n for n in numbers if (passage.start + n) >> WINDOW_BITS == window]
    focus = places[in_window[0]][0] if in_window[0] < len(places) else 0
    text, marks = _cut(text, marks, focus)
    for sha in [passage.commits[n - len(places)][:7] for n in numbers if n >= len(places)][:3]:
        text = f"{text} ({sha})" if text else f"({sha})"
        marks.append((len(text) - len(sha) - 1, len(text) - 1))
    return Snippet(passage, text, _joined(marks))


def _best_window(pieces: Sequence[Sequence[int]]) -> int:
    """The fullest. A claim wins a tie, and beats the title, which the hit shows anyway."""
    held = windows(pieces)

    def kind(window: int) -> int:
        return window >> (KIND_BITS - WINDOW_BITS)

    best = max(held, key=lambda window: (held[window], kind(window) == CLAIM, -window))
    claims = [window for window in held if kind(window) == CLAIM]
    if claims and kind(best) < CLAIM:
        return max(claims, key=lambda window: (held[window], -window))
    return best


def _cut(text: str, marks: list[tuple[int, int]], focus: int) -> tuple[str, list[tuple[int, int]]]:
    start = max(0, min(focus - _LEAD, len(text) - _LONGEST))
    if start and (space := text.find(" ", start, focus)) >= 0:
        start = space + 1
    end = start + _LONGEST
    before, after = "…" if start else "", "…" if end < len(text) else ""
    shift = len(before) - start
    kept = [(a + shift, min(b, end) + shift) for a, b in marks if start <= a < end]
    return before + text[start:end] + after, kept


def _joined(marks: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """The characters of a Chinese word make one mark."""
    joined: list[tuple[int, int]] = []
    for start, end in marks:
        if joined and start <= joined[-1][1]:
            start = joined.pop()[0]
        joined.append((start, end))
    return tuple(joined)
