"""Put the columns of a page in reading order.

A blank strip down the page doesn't make two columns: dates on the right, dates on the left and
headings in a rail all leave one, and must be read across. It takes sections on the right that
are independent of what stands on the left, or a PDF that draws one side whole before the other.
"""

from dataclasses import dataclass
from itertools import pairwise

from eos_resume.language.dates import find_period
from eos_resume.language.headings import heading_kind
from eos_resume.language.vocabulary import is_place
from eos_resume.layout.spans import Span

_DEPTH = 3


@dataclass
class _Split:
    gutter: float
    above: list[Span]
    left: list[Span]
    right: list[Span]
    below: list[Span]


def reading_order(pages: list[list[Span]], depth: int = _DEPTH) -> list[list[Span]]:
    """Regions that each read from the top down. A column runs on over the pages that have it."""
    regions: list[list[Span]] = []
    left: list[list[Span]] = []
    right: list[list[Span]] = []
    gutter: float | None = None

    def close() -> None:
        for column in (left, right):
            regions.extend(reading_order(column, depth - 1) if column else [])
            column.clear()

    for page in filter(None, pages):
        split = _continued(page, gutter) or (_best_split(page) if depth else None)
        if split is None and depth == _DEPTH:
            split = _drawn_split(page)
        if split is None or split.above:
            close()
            regions.extend(reading_order([split.above], depth - 1) if split else [page])
        gutter = split.gutter if split and not split.below else None
        if split:
            left.append(split.left)
            right.append(split.right)
            if split.below:
                close()
                regions.extend(reading_order([split.below], depth - 1))
    close()
    return regions


def _continued(page: list[Span], gutter: float | None) -> _Split | None:
    """The columns of the page before, which need no headings to be believed."""
    if gutter is None or any(span.left < gutter < span.x1 for span in page):
        return None
    left = [span for span in page if span.x1 <= gutter]
    return _Split(gutter, [], left, [span for span in page if span.x1 > gutter], [])


def _best_split(page: list[Span]) -> _Split | None:
    headings = {span for span in page if span.bullet is None and heading_kind(span.text)}
    if not headings:
        return None
    margin, reach = min(span.left for span in page), max(span.left for span in headings)
    edges = {round(span.left) - 1.5 for span in page if margin + 40 < span.left <= reach + 1}
    page = sorted(page, key=lambda span: span.y)
    splits = [
        split
        for gutter in sorted(edges)
        for band in _bands(page, gutter)
        if (split := _split(page, band, gutter, headings))
    ]
    return max(splits, key=lambda split: len(split.left) + len(split.right), default=None)


def _drawn_split(page: list[Span]) -> _Split | None:
    """Columns that no known heading gives away. Tables and rails are drawn row by row instead."""
    drawn = sorted((span for span in page if span.order is not None), key=lambda s: s.order or 0)
    # The drawing jumps back up the page where the second column begins.
    climbs = [(before.y - span.y, at) for at, (before, span) in enumerate(pairwise(drawn), 1)]
    climb, turn = max(climbs, default=(0, 0))
    if len(drawn) < len(page) or not turn or climb < 2 * drawn[turn].size:
        return None
    top = drawn[turn].y - drawn[turn].size
    above = [span for span in drawn[:turn] if span.y < top]
    sides = [span for span in drawn[:turn] if span.y >= top], drawn[turn:]
    if not all(map(_stands_alone, sides)):
        return None
    left, right = sorted(sides, key=lambda side: side[0].left)
    gutter = min(span.left for span in right) - 1.5
    is_clear = all(span.x1 <= gutter for span in left)
    return _Split(gutter, above, left, right, []) if is_clear else None


def _stands_alone(side: list[Span]) -> bool:
    """Dates, places and headings that are drawn apart still belong to the text beside them."""
    notes = sum(
        bool(find_period(span.text[:80]) or is_place(span.text) or heading_kind(span.text))
        for span in side
    )
    return len(side) >= 4 and notes <= 0.4 * len(side)


def _bands(page: list[Span], gutter: float) -> list[list[Span]]:
    """The stretches of the page in which no text crosses the gutter."""
    bands: list[list[Span]] = [[]]
    crossed = float("-inf")
    for span in page:
        if span.left < gutter < span.x1:
            while bands[-1] and span.y - bands[-1][-1].y < 2:
                bands[-1].pop()
            bands.append([])
            crossed = span.y
        elif span.y - crossed >= 2:
            bands[-1].append(span)
    return [band for band in bands if len(band) >= 4]


def _split(page: list[Span], band: list[Span], gutter: float, headings: set[Span]) -> _Split | None:
    titles = [span for span in band if span in headings]
    if not any(span.left > gutter for span in titles):
        return None
    if any(span.y < band[0].y for span in headings):
        # What precedes the first heading here still belongs to the full-width section above.
        band = [span for span in band if span.y > titles[0].y - titles[0].size]
    left = [span for span in band if span.left < gutter]
    right = [span for span in band if span.left >= gutter]
    if len(left) < 2 or len(right) < 2 or not _are_independent(left, right, headings):
        return None
    inside = set(band)
    above = [span for span in page if span not in inside and span.y < band[0].y]
    below = [span for span in page if span not in inside and span.y >= band[0].y]
    return _Split(gutter, above, left, right, below)


def _are_independent(left: list[Span], right: list[Span], headings: set[Span]) -> bool:
    def is_level(span: Span, others: list[Span]) -> bool:
        return any(abs(span.y - other.y) < 2 for other in others)

    own = [span for span in left if span in headings]
    titles = [span for span in right if span in headings]
    largest = max(span.size for span in [*own, *titles])

    # A word like "Research" or "Languages" in body type, level with other text, is a table cell.
    def is_heading(span: Span, others: list[Span]) -> bool:
        return span.size >= 0.9 * largest or span.text.isupper() or not is_level(span, others)

    titles = [span for span in titles if is_heading(span, left)]
    if not titles:
        return False
    if any(is_heading(span, right) for span in own):
        is_rail = len(own) >= 0.6 * len(left) and len(own) > len(titles)
        return not is_rail and (len(titles) > 1 or _stands_out(titles[0], right))
    dates = sum(find_period(span.text[:80]) is not None for span in left)
    is_flush = any(sum(abs(span.left - title.left) < 30 for span in right) > 3 for title in titles)
    middles = [span.x0 + span.x1 for span in headings]
    is_centred = len(middles) > 2 and max(middles) - min(middles) < 8
    return is_flush and not is_centred and len(left) >= 4 and dates <= len(left) // 8


def _stands_out(title: Span, column: list[Span]) -> bool:
    alike = sum(span.style == title.style for span in column)
    return title.text.isupper() or alike <= max(2, len(column) // 2)
