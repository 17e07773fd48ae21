"""The period that a question names, such as `in 2023`, `last year` or `去年`."""

import datetime
import re
from collections.abc import Callable
from typing import NamedTuple

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_NUMBERS = {
    word: number
    for row in ("one two three four five six seven eight nine ten", "一 二 三 四 五 六 七 八 九 十")
    for number, word in enumerate(row.split(), 1)
} | {"两": 2, "a": 1}
NUMBER = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
_YEAR = r"(?:19[789]|20[0-4])\d"
_NAMED = rf"(?:{_MONTHS.replace(' ', '|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_DATE = (
    rf"(?:(?:{_NAMED}\.?|q[1-4]|h[12]) (?:of )?)?{_YEAR}"
    r"(?: ?年(?: ?\d{1,2} ?月|[上下]半年)?|-(?:0[1-9]|1[0-2])(?!\d))?"
)
_YEARS_AGO = {"this year": 0, "last year": 1, "今年": 0, "去年": 1, "前年": 2}
_EARLIEST, _LATEST = 0, 9999 * 12


class Period(NamedTuple):
    """In months since the year 0, both ends included."""

    first: int = _EARLIEST
    last: int = _LATEST
    text: str = ""

    def overlaps(self, start: str, end: str) -> bool:
        return months_of(start)[0] <= self.last and months_of(end)[1] >= self.first


def months_of(date: str) -> tuple[int, int]:
    """The first and the last month of `2023`, `2023-05` or `2023-05-17`."""
    year = int(date[:4]) * 12
    return (year + int(date[5:7]) - 1,) * 2 if len(date) > 4 else (year, year + 11)


def this_month() -> int:
    return months_of(datetime.date.today().isoformat())[0]


def number(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS[word.lower()]


def _date(text: str) -> tuple[int, int]:
    year = 12 * int(re.findall(_YEAR, text)[0])
    if text[:3] in _MONTHS.split():
        return (year + _MONTHS.split().index(text[:3]),) * 2
    if text[0] in "qh" or "半" in text:
        length = 3 if text[0] == "q" else 6
        first = year + length * (int(text[1]) - 1 if text[0] in "qh" else "下" in text)
        return first, first + length - 1
    month = re.search(r"[-年] ?(\d+)", text)
    return (year + int(month[1]) - 1,) * 2 if month else (year, year + 11)


def _calendar(unit: int, back: int) -> tuple[int, int]:
    first = (this_month() // unit - back) * unit
    return first, first + unit - 1


def _recent(count: str | None, unit: str) -> tuple[int, int]:
    length = 6 if count == "半" else number(count or "1") * (12 if unit in ("year", "年") else 1)
    return this_month() - length, this_month()


# The first pattern that matches is taken.
_READINGS: tuple[tuple[str, Callable[..., tuple[int, int]]], ...] = (
    (
        rf"(?:between |from |从)?({_DATE}) ?(?:-|–|—|~|to|and|until|through|到|至) ?({_DATE})",
        lambda start, end: (_date(start)[0], _date(end)[1]),
    ),
    (rf"since ({_DATE})|({_DATE}) ?(?:以来|至今)", lambda a, b: (_date(a or b)[0], _LATEST)),
    (rf"after ({_DATE})|({_DATE}) ?[以之]后", lambda a, b: (_date(a or b)[1] + 1, _LATEST)),
    (rf"before ({_DATE})|({_DATE}) ?[以之]前", lambda a, b: (_EARLIEST, _date(a or b)[0] - 1)),
    (f"({_DATE})", _date),
    (
        rf"(?:the last|the past|past|last(?= \S+ (?:year|month)s)) (?:({NUMBER}) )?(year|month)s?",
        _recent,
    ),
    (rf"(?:最近|过去|近)的? ?({NUMBER}|半) ?个?(年|月)", _recent),
    (rf"({NUMBER}) (?:years? ago)", lambda count: _calendar(12, number(count))),
    (f"({'|'.join(_YEARS_AGO)})", lambda words: _calendar(12, _YEARS_AGO[words])),
    ("(this|last) quarter|(本|这个|上个?)季度", lambda a, b: _calendar(3, (a or b)[0] in "l上")),
    ("(this|last) month|(本|这个|上个?)月", lambda a, b: _calendar(1, (a or b)[0] in "l上")),
)
_CUE = re.compile(r"\d{4}|year|month|quarter|[年月季]")


def read_period(text: str) -> tuple[Period | None, str]:
    """The period, and the text with spaces in its place. Quoted text holds none."""
    lowered = "".join(c.lower() if c.isascii() else c for c in text)
    lowered = re.sub(r'"[^"]*"', lambda quoted: " " * len(quoted[0]), lowered)
    for pattern, read in _READINGS if _CUE.search(lowered) else ():
        if found := re.search(rf"(?<![a-z\d_#./-])(?:{pattern})(?![a-z\d_-]|\.\d)", lowered):
            start, end = found.span()
            rest = text[:start] + " " * (end - start) + text[end:]
            return Period(*read(*found.groups()), text[start:end]), rest
    return None, text
