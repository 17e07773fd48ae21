"""Keeps of a model's start and end only what the text gives as that start and that end."""

from __future__ import annotations

import contextlib
import re
import unicodedata

from eos_core import Period, UsageError, date_bounds, parse_date

_YEAR = r"(?<!\d)(?:19|20)\d\d"
_MONTH = r"\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"(?<!\d)\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:{_DAY} )?{_MONTH}(?: {_DAY})?(?:,| of)?[ -]?{_YEAR}"
    rf"|(?<!\d)(?:\d\d?[./]){{1,2}}{_YEAR}"
    rf"|{_YEAR} ?年(?: ?\d\d? ?月(?:\d\d?[日号])?)?"
    rf"|{_YEAR}(?:(?:-\d\d?){{1,2}}|(?:[./]\d\d?){{1,2}}|[01]\d| {_MONTH})?)(?!\d)"
)
_TO = r" ?(?:[-–—~至到]+|to|until|through|and) ?"
_NOW = r"\b(?:present|current(?:ly)?|now|ongoing|today|since)\b|至今|目前|现在"
_RANGE = re.compile(rf"({_DATE})(?:{_TO}(?:[a-z]+ )??({_DATE})|(?:{_TO}| )?(?:{_NOW}))")
# A range within one year may name it only once.
_SHARED_YEAR = (
    (rf"({_MONTH})({_TO}{_MONTH},? ({_YEAR}))", r"\1 \3\2"),
    (rf"(({_YEAR}年)\d\d?月{_TO})(\d\d?月)", r"\1\2\3"),
    (rf"(({_YEAR}[./])\d\d?{_TO})(\d\d?)(?![\d./])", r"\1\2\3"),
)


def period_in(text: str, start: str, end: str) -> Period:
    """Where the text has a range, a start must be its left side and an end its right side."""
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFKC", text).lower())
    for pattern, replacement in _SHARED_YEAR:
        text = re.sub(pattern, replacement, text)
    if ranges := _RANGE.findall(text):
        starts, ends = [left for left, _ in ranges], [right for _, right in ranges if right]
        goes_on = len(ends) < len(ranges)
    else:
        starts = ends = re.findall(_DATE, text)
        goes_on = re.search(_NOW, text) is not None
    first, last = _shared(start, starts), _shared(end, ends)
    if first and last and date_bounds(first)[0] > date_bounds(last)[1]:
        return Period()
    ongoing = not last and goes_on and re.search(_NOW, end.lower()) is not None
    return Period(start=first, end=last, ongoing=ongoing)


def _shared(proposed: str, written: list[str]) -> str | None:
    """As much of a date as the text gives: models turn "2021" into "2021-01-01"."""
    try:
        date = parse_date(proposed)
    except UsageError:
        return None
    given = [_read(each) for each in written]
    parts = (date, date[:7], date[:4])
    return next((part for part in parts if any(each.startswith(part) for each in given)), None)


def _read(written: str) -> str:
    """A date, or only its year if the rest is unclear, as in "2019-20"."""
    with contextlib.suppress(UsageError):
        return parse_date(written.replace(" of", ""))
    return "".join(re.findall(_YEAR, written)[:1])
