"""Mend the ranges of dates and the headings that a narrow rail breaks over several lines."""

import re

from eos_resume.language.characters import ends_open
from eos_resume.language.dates import find_period, in_order, is_duration, is_now, is_period
from eos_resume.language.headings import heading_kind
from eos_resume.language.vocabulary import COMPANY, DEGREE, ROLE, SCHOOL
from eos_resume.layout.spans import Span

_CONNECTOR = re.compile(r"(?i)[-–—~|↓至]|to")


def join_stacked(region: list[Span]) -> list[Span]:
    spans = sorted(region, key=lambda span: span.y)
    taken: set[Span] = set()
    for at, upper in enumerate(spans):
        if upper in taken or len(upper.text) > 32:
            continue
        near, last = spans[max(0, at - 3) : at + 12], upper
        for lower in spans[at + 1 : at + 12]:
            is_below = 0.5 * upper.size < lower.y - last.y < 3.2 * upper.size
            if is_below and lower.left < upper.x1 and upper.left < lower.x1:
                joined = _heading(upper, last, lower) or _period(upper, lower, near)
                if joined is None:
                    break
                upper.text, last = joined, lower
                taken.add(lower)
    return [span for span in spans if span not in taken]


def _heading(upper: Span, last: Span, lower: Span) -> str | None:
    text = f"{upper.text} {lower.text}"
    is_tight = lower.y - last.y < 1.6 * upper.size and lower.bullet is None
    is_alike = upper.style == lower.style and upper.text.isupper() == lower.text.isupper()
    if not (is_alike and is_tight and heading_kind(text)):
        return None
    kinds = {heading_kind(upper.text), heading_kind(lower.text)}
    are_two = len(kinds) == 2 and None not in kinds
    is_one = re.match(r"(?i)(?:and|&) |experiences?$|history$", lower.text)
    return text if not are_two or is_one or ends_open(upper.text.lower()) else None


def _period(upper: Span, lower: Span, near: list[Span]) -> str | None:
    first = find_period(upper.text) if is_period(upper.text.removesuffix(" to")) else None
    if first is None or (first.is_range and first.when.end):
        # The line may break within the last date, as in "May 2019 – June" over "2021".
        text = f"{upper.text} {lower.text}"
        is_broken = find_period(upper.text) and not is_duration(lower.text)
        return text if is_broken and is_period(text) else None
    if first.when.ongoing:
        return None
    if _CONNECTOR.fullmatch(lower.text):
        return f"{upper.text} –"
    above, below = _beside(upper, near), _beside(lower, near)
    are_two = is_period(lower.text) and _ends_in_dash(upper) == _ends_in_dash(lower)
    if are_two and lower.bullet is None and above and _are_alike(above, below):
        return None
    # A leading dash was taken for a bullet.
    text = f"{upper.text} {'- ' * (lower.bullet is not None)}{lower.text}"
    if is_period(text) and not is_duration(lower.text):
        return text
    if is_now(lower.text):
        return f"{upper.text} – {lower.text}"
    second = find_period(lower.text) if is_period(lower.text) else None
    if second is None or second.is_range or _are_alike(above, below):
        return None
    is_rising = in_order(first.when.start, second.when.start)
    return f"{upper.text} – {lower.text}" if is_rising else f"{lower.text} – {upper.text}"


def _ends_in_dash(date: Span) -> bool:
    return _CONNECTOR.fullmatch(date.text.split()[-1][-2:].lstrip("0123456789")) is not None


def _beside(date: Span, near: list[Span]) -> Span | None:
    level = (span for span in near if span is not date and abs(span.y - date.y) < date.size / 2)
    return next((span for span in level if not is_period(span.text)), None)


def _are_alike(upper: Span | None, lower: Span | None) -> bool:
    """Two lines of one kind are two entries. A title and what follows it share their dates."""
    if upper is None or lower is None:
        return upper is lower
    above, below = (
        {sign for sign in (ROLE, COMPANY, SCHOOL, DEGREE) if sign.search(span.text)}
        for span in (upper, lower)
    )
    is_one_style = upper.style == lower.style and (upper.bullet is None) == (lower.bullet is None)
    return is_one_style and not (above and below and above.isdisjoint(below))
