"""Find the period in a line, at the precision it was written with."""

import datetime
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from eos_core import HAN, MONTH_NAMES


@dataclass(frozen=True)
class When:
    start: str | None = None
    end: str | None = None
    ongoing: bool = False


@dataclass(frozen=True)
class FoundPeriod:
    when: When
    begin: int
    stop: int
    is_range: bool
    stands_apart: bool
    """False for a date that is part of a phrase, like the year in "AI Hacks 2016"."""


_MONTHS = [name[:3] for name in MONTH_NAMES]
_MONTH = rf"(?:{'|'.join([*MONTH_NAMES, 'sept', *_MONTHS])})(?![a-z])\.?"
_SEASON = r"(?:spring|summer|fall|autumn|winter|q[1-4])"
# Templates leave "20XX" for the year. It marks an entry all the same, and gives no date.
_YEAR = r"(?:(?:19[4-9]|20[0-9x])[0-9x])"
_M = r"(?:1[0-2]|0?[1-9]|xx?)"
_D = r"(?:3[01]|[12][0-9]|0?[1-9])"
_TH = r"(?:st|nd|rd|th)?"
_POINT = (
    rf"(?:(?:{_D}{_TH}[ -])?{_MONTH}(?: {_D}{_TH},? |[ ,/-]{{0,2}}){_YEAR}"
    rf"|{_MONTH} ?['’‘-][0-9]{{2}}"
    rf"|{_SEASON},? ?(?:{_YEAR}|['’][0-9]{{2}})"
    rf"|{_YEAR} ?年(?: ?{_M} ?月(?: ?{_D} ?日)?| ?{_M}(?![0-9])| ?[春夏秋冬暑寒][季天期假]?)?"
    rf"|{_YEAR}(?:\. ?| ?/ ?){_M}(?:[./]{_D}(?![./]?[0-9]))?(?![0-9])月?"
    rf"|{_YEAR}-{_M}(?:-{_D}|(?!-{_D}(?![0-9])))(?![0-9]|[./][0-9])"
    rf"|{_YEAR}[ .](?:{_MONTH}|{_SEASON})(?! ?{_YEAR})"
    rf"|{_D}[./-]{_D}[./-]{_YEAR}"
    rf"|{_M}(?: ?/ ?|[.-]){_YEAR}"
    rf"|{_YEAR})(?![0-9])"
)
_SHORT = rf"(?:{_M}/[0-9]{{2}}|{_MONTH} [0-9]{{2}})(?![0-9])"
# As in 17.01-17.12. It is read only where the end shows that the year comes first.
_DOTTED = r"[0-2][0-9]\.(?:0[1-9]|1[0-2])(?![0-9%])"
_NOW = (
    r"(?:(?:present(?: day| time)?|current(?:ly)?|(?:right |till |until )?now|today|on-?going"
    r"|(?:till |to )?date|in progress)(?![a-z])|至 ?今|今|现在|現在|目前|在读|在职|进行中)"
)
_DASH = r"[-‐‑‒–—―−~～〜－→一]"
_TO = rf"(?: ?{_DASH}{{1,3}} ?| (?:to|until|till|through|thru) | ?[至到] ?)"
_EXPECTED = r"(?:expected|anticipated|exp\.|est\.|grad\.|graduat(?:ed|ing|ion)|class of|预计)"
_BEFORE = rf"(?:{_EXPECTED}(?: graduation| date| in)*[:：]? ?)?"
_AFTER = rf"(?: ?[(（]{_EXPECTED}[)）]| {_EXPECTED}$)?"
_PERIOD = re.compile(
    r"(?<![a-z0-9$€£¥#])(?<![0-9][.,/])(?:"
    rf"(?:from )?(?P<start>{_POINT}|\?{{2,4}})(?:"
    rf"{_TO}{_BEFORE}(?:(?P<end>{_POINT})|(?P<now>{_NOW}))"
    r"| ?(?P<still>至今|迄今|onwards?)"
    rf"|(?!(?<=[0-9]{{4}})-{_M}(?![0-9])){_TO}(?P<tail>[0-9]{{1,2}})(?: ?月|(?![0-9a-z%+.]| [a-z]))"
    rf"|(?P<open> ?{_DASH}{{1,2}})(?= ?(?:$|[)）|\t])))"
    rf"|(?P<early>{_SEASON}s? {_YEAR})(?:(?:,? and|,| &) (?:{_SEASON} )?(?P<late>{_YEAR}))+"
    rf"|(?P<first>{_MONTH}|{_SEASON}){_TO}(?P<last>(?:{_MONTH}|{_SEASON}),? ?{_YEAR})(?![0-9])"
    rf"|(?P<short>{_SHORT}){_TO}(?:(?P<short_end>{_SHORT})|{_NOW})"
    rf"|(?P<dotted>{_DOTTED})(?={_TO}(?:(?:1[3-9]|2[0-9])\.|{_NOW}))"
    rf"{_TO}(?:(?P<dotted_end>{_DOTTED})|{_NOW})"
    rf"|since (?P<since>{_POINT})"
    rf"|{_BEFORE}(?P<single>{_POINT})(?![a-z%+]|[.,][0-9])"
    rf"){_AFTER}",
    re.IGNORECASE,
)
_DURATION = re.compile(
    r"(?i)[(（]?(?:(?:less than a year|\d{1,2}\+? ?(?:years?|yrs?|months?|mos?|年|个月)),? ?){1,2}"
    r"[)）]?"
)
_BRIDGE = re.compile(rf"(?i)[^\w,，、;；&+()（）]{{1,5}}(?P<now>{_NOW}(?= ?(?:$|[^\w ])))?")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．／", "0123456789./")
_EDGE = "\t|｜丨,，;；:：()（）[]【】·•–—-/@"


@lru_cache(maxsize=4096)
def find_period(text: str) -> FoundPeriod | None:
    """The likeliest period in `text`: a range before one date, and one set apart before others."""
    text = text.translate(_FULL_WIDTH)
    if not re.search(r"[0-9?]{2}", text):
        return None
    found = [_read(match, text) for match in _PERIOD.finditer(text)]
    found += filter(None, [_bridged(*pair, text) for pair in zip_longest(found, found[1:])])
    return max(found, key=lambda one: (one.is_range, one.stands_apart), default=None)


def has_range(text: str) -> bool:
    """Whether `text` has a range of dates that is no part of a sentence, as a header does."""
    found = find_period(text[:200])
    return found is not None and found.is_range and found.stands_apart


def is_period(text: str) -> bool:
    """Whether `text` is a date or a range of dates, and nothing else."""
    found = find_period(text) if len(text) < 70 else None
    if found is None:
        return False
    rest = (text[: found.begin] + text[found.stop :]).strip(_EDGE + " .")
    return not rest or is_duration(rest)


def is_duration(text: str) -> bool:
    return _DURATION.fullmatch(text) is not None


def is_now(text: str) -> bool:
    return re.fullmatch(_NOW, text, re.IGNORECASE) is not None


def in_order(start: str | None, end: str | None) -> bool:
    return not start or not end or start[: len(end)] <= end[: len(start)]


def _read(match: re.Match[str], text: str) -> FoundPeriod:
    before, after = text[: match.start()].rstrip(" "), text[match.end() :].lstrip(" .")
    opens, closes = not before or before[-1] in _EDGE, not after or after[0] in _EDGE
    has_month = not re.fullmatch(rf"(?i){_YEAR} ?年?", match[0])
    if match["since"]:
        apart = opens and closes
    elif match["single"]:
        in_phrase = re.search(r"(?i)\b(?:in|since|of|by|from|for|on|until)$", before)
        apart = (opens and closes) or (has_month and (not before or not after) and not in_phrase)
    else:
        apart = opens or closes or re.match(f"[A-Z{HAN}]", after) is not None
    is_range = not match["single"] and (apart or not match["since"])
    return FoundPeriod(_when(match), match.start(), match.end(), is_range, apart)


def _bridged(first: FoundPeriod, second: FoundPeriod | None, text: str) -> FoundPeriod | None:
    """A range whose dash is an arrow, an icon or a table's rule, or was lost with its font."""
    start, bridge = first.when.start, _BRIDGE.match(text, first.stop)
    if first.is_range or not start or not bridge:
        return None
    if len(start) == 4 and text[: first.begin].rstrip(" ")[-1:].isalnum():
        return None  # The year in a name, like "AI Hacks 2016".
    if bridge["now"]:
        return FoundPeriod(When(start, ongoing=True), first.begin, bridge.end(), True, True)
    if second is None or second.is_range or second.begin != bridge.end():
        return None
    end = second.when.end or ""
    is_later = len(end) == len(start) and start < end
    return FoundPeriod(When(start, end), first.begin, second.stop, True, True) if is_later else None


def _when(match: re.Match[str]) -> When:
    if match["single"]:
        return When(_point(match["single"]), _point(match["single"]))
    if match["since"]:
        return When(_point(match["since"]), ongoing=True)
    if match["dotted"]:
        end = match["dotted_end"] and _point("20" + match["dotted_end"])
        return When(_point("20" + match["dotted"]), end, ongoing=not end)
    if match["early"]:
        return When(_point(match["early"]), _point(match["late"]))
    if match["short"]:
        start, end = (
            _point(re.sub(r"\d\d$", lambda year: _century(year[0]), match[name] or ""))
            for name in ("short", "short_end")
        )
        return When(start, end, ongoing=not match["short_end"])
    if match["first"]:
        start, end = _point(f"{match['first']} {match['last'][-4:]}"), _point(match["last"])
        # "Nov - Feb 2020" can only have begun the year before.
        if start and not in_order(start, end):
            start = f"{int(start[:4]) - 1}{start[4:]}"
        return When(start, end)
    start = _point(match["start"])
    if match["tail"] and start:
        return When(start, _tail(start, match["tail"]))
    return When(start, _point(match["end"] or ""), bool(match["now"] or match["still"]))


def _tail(start: str, digits: str) -> str | None:
    """The end of "2019–21", which is a year, or of "2019.03–06", which is a month."""
    if len(start) == 4:
        return _century(digits) if len(digits) == 2 else None
    return f"{start[:4]}-{int(digits):02}" if 1 <= int(digits) <= 12 else None


def _century(digits: str) -> str:
    return ("19" if digits >= "60" else "20") + digits


def _point(text: str) -> str | None:
    text = re.sub(r"(?i)q[1-4]", "", text).lower()
    if not re.search(_YEAR, text):
        text = re.sub(r"['’‘-](\d\d)$", lambda year: " " + _century(year[1]), text)
    year = re.search(r"\d{4}", text)
    if year is None:
        return None
    numbers = [int(n) for n in re.findall(r"\d+", f"{text[: year.start()]} {text[year.end() :]}")]
    if name := re.search(_MONTH, text):
        numbers.insert(0, _MONTHS.index(name[0][:3]) + 1)
    elif year.start() > 0 and len(numbers) == 2:
        if max(numbers) <= 12 and numbers[0] != numbers[1]:
            # 01/02/2024 is January to some and February to others. The year is certain.
            return year[0]
        numbers.sort()
    while numbers:
        try:
            datetime.date(int(year[0]), numbers[0], numbers[1] if numbers[1:] else 1)
            break
        except ValueError:
            numbers.pop()
    return "-".join([year[0], *(f"{number:02}" for number in numbers)])
