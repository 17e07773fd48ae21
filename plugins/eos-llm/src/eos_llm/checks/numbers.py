"""The figures of a text, in digits or in words, and whether another text gives them too."""

import functools
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from eos_core import MONTH_NAMES
from eos_llm.checks.words import Span, span_of
from eos_text import fold, tokens

_SMALL = tokens("""zero one two three four five six seven eight nine ten eleven twelve
thirteen fourteen fifteen sixteen seventeen eighteen nineteen""")
_TENS = tokens("twenty thirty forty fifty sixty seventy eighty ninety")
_ENGLISH = {word: n for n, word in enumerate(_SMALL)} | {
    w: 20 + 10 * n for n, w in enumerate(_TENS)
}
_CHINESE = {word: n for n, word in enumerate("零一二三四五六七八九")} | {"两": 2}
_SCALES = {"十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8, "w": 10**4, "k": 10**3}
_SCALES |= {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"m": 10**6, "bn": 10**9}
# For each dimension, its units and their sizes.
_DIMENSIONS = {
    "time": {
        "ms millisecond 毫秒": 1,
        "s sec second 秒": 1000,
        "min minute 分钟": 60_000,
        "h hr hour 小时 个小时": 3_600_000,
        "day 天": 86_400_000,
        "week 周": 604_800_000,
    },
    "months": {"month 个月": 1, "year 年": 12},
    "bytes": {"kb kilobyte": 1, "mb megabyte": 10**3, "gb gigabyte": 10**6, "tb terabyte": 10**9},
    "percent": {"% ％ percent": 1, "成": 10},
    "times": {"x × times fold 倍": 1},
}
_UNITS = {
    name: (dimension, size)
    for dimension, units in _DIMENSIONS.items()
    for names, size in units.items()
    for name in names.split()
}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_SCALE = r"(?: ?(?:[百千万亿]+|(?:dozen|hundred|thousand|million|billion)\b)|(?:[kmw]|bn)(?![a-z]))"
_MONTHS = [name[:3] for name in MONTH_NAMES]
_MONTH = "1[0-2]|0?[1-9]"
_FIGURE = re.compile(
    rf"(?:\b(?P<named>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.? |(?<![\d/])(?P<before>{_MONTH})/)?"
    r"(?P<year>(?<![\d.])(?:19|20)\d\d(?![\d%]| ?(?:ms|[km]b)\b))"
    rf"(?:[-/.](?P<after>{_MONTH})(?:[-/.][0-3]?\d)?(?![\d/])| ?年(?: ?(?P<han>{_MONTH}) ?月)?)?"
    r"|(?P<version>(?<![\d.])\d+(?:\.\d+){2,})"
    r"|(?P<vague>\b(?:dozens|hundreds|thousands|millions|billions)\b|[数上几][十百千万亿]+"
    r"|[十百千万亿]+级)"
    r"|(?P<factor>\b(?:doubl(?:ed|ing)(?!-)|tripl(?:ed|ing)|halv(?:ed|ing)|(?<=[ny] )half|twice)\b"
    r"|翻倍|翻番|减半|一半)"
    r"|(?P<percent>百分之)?(?P<currency>[$€£¥])?"
    r"(?:(?P<digits>(?:(?<![a-z\d.])|(?<=\bv))(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.．]\d+)?)"
    rf"|\b(?P<english>(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])})\b)?"
    rf"|(?:{'|'.join(_SMALL[2:])})\b|(?:a|one)(?= (?:dozen|hundred|thousand|million|billion)\b)"
    r"|one(?=[ -](?:second|minute|hour|week|month|year)\b))"
    # Chinese numerals are also parts of words (统一, 第三方, 十分), so a measure word must follow.
    r"|(?P<chinese>(?<=百分之)[零一二两三四五六七八九十百]+|(?!一(?![十百千万亿等年周]|个月|小时|分钟)|百分)"
    r"[一二两三四五六七八九十百千万][零一二两三四五六七八九十百千万亿]*"
    r"(?=[余多]?(?:[个名人位次台条项家份篇倍年天周秒套款轮行元张场]"
    r"|分钟|小时|毫秒|用户|等奖|成(?![员本功])))))"
    rf"(?P<scale>{_SCALE})?(?:[ -]?(?P<unit>{_UNIT})(?<!成(?=[员本功]))s?(?![a-z]))?",
    re.IGNORECASE,
)
# These words are seldom figures, so they are never faulted. In a source they still give one.
_IMPLIED = {"no none never": 0, "a an one once first single": 1, "second both pair": 2}
_IMPLIED |= {"third": 3, "fourth": 4, "fifth": 5}
_FACTORS = {"do": 2, "tw": 2, "翻倍": 2, "翻番": 2, "tr": 3}
# The word before a figure tells which figure it is: "to 240 ms" is not "by 240 ms".
_PART = re.compile(
    r"(?i)(?:(?P<start>\bfrom|[从由])|(?P<end>(?<!up )\bto|[低降升高短少加长小化增][到至])"
    r"|(?P<change>\bby|[低降升高短少加长小]了?))"
    r"(?: (?:about|around|roughly|nearly))?[\s约$€£¥~]*$"
)


class Figure(NamedTuple):
    span: Span
    value: Decimal | str
    """A version, or a vague amount such as `thousands`, is text."""
    dimension: str = ""
    unit: int = 1
    part: str = ""
    """`start`, `end` or `change`, if the text says which."""
    months: range = range(0)
    """Of a date: its month or all those of its year, counted from the year 0."""


@functools.lru_cache(maxsize=1024)
def figures(text: str) -> tuple[Figure, ...]:
    found = [_figure(match) for match in _FIGURE.finditer(text)]
    for at, (start, end) in enumerate(pairwise(found)):
        # "From 820 to 240 ms" and "from 50 minutes to 14" name their unit once.
        if (start.part, end.part) == ("start", "end") and not (start.dimension and end.dimension):
            whole = start if start.dimension else end
            for offset, each in enumerate((start, end)):
                found[at + offset] = each._replace(dimension=whole.dimension, unit=whole.unit)
    return tuple(found)


def _figure(match: re.Match[str]) -> Figure:
    span, written = span_of(match), match[0].lower()
    if match["year"]:
        named = match["named"] and _MONTHS.index(fold(match["named"])) + 1
        month = int(named or match["before"] or match["after"] or match["han"] or 0)
        first = 12 * int(match["year"]) + (month or 1)
        months = range(first, first + (1 if month else 12))
        return Figure(span, Decimal(match["year"]), "date", months=months)
    if match["version"] or match["vague"]:
        return Figure(span, written)
    if match["factor"]:
        factor = _FACTORS.get(written[:2])
        return Figure(span, Decimal(factor or 50), "times" if factor else "percent")
    if match["digits"]:
        value = Decimal(match["digits"].replace(",", "").replace("．", "."))
    elif match["english"]:
        value = Decimal(sum(_ENGLISH.get(w, 1) for w in re.split("[ -]", match["english"].lower())))
    else:
        value = Decimal(_chinese_value(match["chinese"]))
    for scale in re.findall("[a-z]+|[^ ]", (match["scale"] or "").lower()):
        value *= _SCALES.get(scale, 1)
    unit = "%" if match["percent"] else (match["unit"] or "").lower()
    part = _PART.search(match.string[max(0, span.start - 20) : span.start])
    return Figure(
        span,
        value,
        *_UNITS.get(unit, (match["currency"] or "", 1)),
        part=str(part.lastgroup) if part else "",
    )


def _chinese_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if character in _CHINESE:
            digit = _CHINESE[character]
        elif character in "万亿":
            total, digit = (total + digit or 1) * _SCALES[character], 0
        else:
            total, digit = total + (digit or 1) * _SCALES[character], 0
    return total + digit


def is_given(figure: Figure, sources: Sequence[str], context: str = "") -> bool:
    """Whether a source gives the figure. The context's dates give every month that they span."""
    known = [each for text in (*sources, context) for each in figures(text)]
    spanned = [month for each in figures(context) for month in each.months]
    if spanned and any(min(spanned) <= month <= max(spanned) for month in figure.months):
        return True
    if not figure.dimension and any(figure.value in _implied(source) for source in sources):
        return True
    return any(_is_equal(figure, each) and not _is_misplaced(figure, each) for each in known)


def _implied(text: str) -> set[int]:
    words = set(tokens(text))
    found = {n for names, n in _IMPLIED.items() if words & set(names.split())}
    found |= set(map(_chinese_value, re.findall("[零一二两三四五六七八九十]+", text)))
    return found | set(map(int, re.findall(r"\b[pP](\d\d)\b", text)))  # The percentile in p99.


def _is_equal(said: Figure, given: Figure) -> bool:
    if isinstance(said.value, str) or isinstance(given.value, str):
        return said.value == given.value
    if said.months and given.months:
        return any(month in given.months for month in said.months)
    if said.dimension == given.dimension:
        return said.value * said.unit == given.value * given.unit
    # A unit may be left out or unknown, but 40 is not 40% or 40x.
    dimensions = {said.dimension, given.dimension}
    return said.value == given.value and "" in dimensions and not dimensions & {"percent", "times"}


def _is_misplaced(said: Figure, given: Figure) -> bool:
    parts = {said.part, given.part}
    return parts == {"start", "end"} or (len(parts - {""}) == 2 and bool(said.dimension))
