"""Reads a number with its unit, however English or Chinese spells it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction


@dataclass(frozen=True)
class Amount:
    """A value in the base unit of its dimension, so that 1.5 s equals 1,500 ms."""

    value: Fraction | str
    unit: str = ""
    unit_size: Fraction = Fraction(1)
    written: str = ""
    at_least: bool = False  # 200+, 两百多
    vague: bool = False  # hundreds, 数百: `value` is the order of magnitude
    article: bool = False  # one, 一个: may be no count at all


def _table(text: str) -> dict[str, Fraction]:
    pairs = (entry.split("=") for entry in text.split())
    return {word: Fraction(value) for words, value in pairs for word in words.split(",")}


def _any(words: Iterable[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


_SMALL = _table("""
    one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12
    thirteen=13 fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19 twenty=20
    thirty=30 forty=40 fifty=50 sixty=60 seventy=70 eighty=80 ninety=90
    零,〇=0 一=1 二,两,俩=2 三=3 四=4 五=5 六=6 七=7 八=8 九=9""")
_SCALES = _table("""
    十=10 dozen=12 hundred,百=100 thousand,千,k=1e3 万,w=1e4 十万=1e5 million,百万,m,mn=1e6 千万=1e7
    亿=1e8 billion,bn,b=1e9 trillion=1e12""")
_ORDINALS = _table("""
    first=1 second,runner-up=2 third=3 fourth=4 fifth=5 sixth=6 seventh=7 eighth=8 ninth=9
    tenth=10""")
_UNITS = {
    "seconds": _table("""
        ns,nanosecond,纳秒=1e-9 μs,microsecond,微秒=1e-6 ms,msec,millisecond,毫秒=1e-3
        s,sec,second,秒,秒钟=1 min,minute,分钟=60 刻钟=900
        h,hr,hour,小时,个小时,钟头,个钟头=3600 day,天=86400 week,wk,周,星期,个星期=604800"""),
    "months": _table("month,个月=1 quarter,个季度=3 year,yr,年=12 decade=120"),
    "bytes": _table("""
        byte,字节=1 kb,kib,kilobyte=1e3 mb,mib,megabyte,兆=1e6 g,gb,gib,gigabyte=1e9
        tb,tib,terabyte=1e12 pb,petabyte=1e15"""),
    "percent": _table("%,percent,pct=1 成=10") | {"per cent": Fraction(1)},
    "points": _table("pp,个百分点=1 个基点=1e-2")
    | {"percentage point": Fraction(1), "basis point": Fraction(1, 100)},
    "times": _table("x,×,times,fold,倍=1"),
    "dollars": _table("$,us$,usd,dollar,美元,美金=1"),
    "euros": _table("€,eur,euro,欧元=1"),
    "pounds": _table("£,gbp,pound,英镑=1"),
    "yuan": _table("¥,rmb,cny,yuan,元,块钱,元人民币=1"),
    "meters": _table("""
        mm,millimeter,millimetre,毫米=1e-3 cm,centimeter,centimetre,厘米=1e-2 meter,metre,米=1
        km,kilometer,kilometre,公里,千米=1e3"""),
    "hectares": _table("hectare,公顷=1 亩=1/15"),
    "degrees celsius": _table("°c,摄氏度=1") | {"degrees celsius": Fraction(1)},
    "grams": _table("gram,克=1 kg,kilogram,公斤,千克=1e3 ton,tonne,吨=1e6"),
    "bits per second": _table("bps=1 kbps=1e3 mbps=1e6 gbps=1e9"),
    "hertz": _table("hz,hertz,赫兹=1 khz,kilohertz=1e3 mhz,megahertz=1e6 ghz,gigahertz=1e9"),
    "amperes": _table("μa,ua,microamp,微安=1e-6 ma,milliamp,毫安=1e-3"),
    "frames per second": _table("fps,帧=1"),
    "rank": _table("st,nd,rd,th,等=1"),
}
_UNIT_OF = {word: (name, size) for name, table in _UNITS.items() for word, size in table.items()}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_IDIOMS: dict[str, tuple[int | Fraction, str]] = {
    r"doubl(?:ed|ing|es)\b|double(?= the)|twice(?= as| the)|翻了?一[番倍]|翻[倍番]": (2, "times"),
    r"tripl(?:ed|ing|es?)\b": (3, "times"),
    r"quadrupl(?:ed|ing|es?)\b": (4, "times"),
    r"an order of magnitude|一个数量级": (10, "times"),
    r"(?:a|one) year and a half|一年半": (18, "months"),
    r"half a year|半年": (6, "months"),
    r"一个半月": (Fraction(3, 2), "months"),
    r"半个?月": (Fraction(1, 2), "months"),
    r"a quarter of an hour": (900, "seconds"),
    r"three[ -]quarters of an hour": (2700, "seconds"),
    r"half an hour|半个?小时": (1800, "seconds"),
    r"(?:an|one) hour and a half|一个半小时": (5400, "seconds"),
    r"half a second|半秒": (Fraction(1, 2), "seconds"),
    r"half a minute|半分钟": (30, "seconds"),
    r"half a day|半天": (43200, "seconds"),
    r"half a million": (500_000, ""),
    r"half a dozen": (6, ""),
    r"halv(?:ed|ing|es?)\b|half\b|一半|减半|过半|半数": (50, "percent"),
    r"(?:a|one)[ -]third\b(?!-| p)": (Fraction(100, 3), "percent"),
    r"two[ -]thirds": (Fraction(200, 3), "percent"),
    r"(?<=by )a quarter|a quarter(?= of)|one[ -]quarter\b": (25, "percent"),
    r"a quarter(?= (?:less|fewer|more|smaller|larger|lower|higher|faster)\b)": (25, "percent"),
    r"three[ -]quarters": (75, "percent"),
    r"(?:a|one)[ -]fifth\b": (20, "percent"),
    r"twice\b|a pair of|a couple of": (2, ""),
}

_HAN_DIGITS = "零〇一二两俩三四五六七八九"
_HAN_NUMBER = (
    f"[{_HAN_DIGITS}十百千][{_HAN_DIGITS}十百千万亿]{{0,30}}(?:点[{_HAN_DIGITS}]{{1,9}}[万亿]?)?"
)
_COUNTERS = "个名位人条次场篇份张台家项款套件笔例门本届期轮批种所支座组页行道节部类处间辆封首块"
_ONES = _any([word for word in _SMALL if word.isascii()])
_BIG = "hundred|thousand|million|billion|dozen"
_DIGITS = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d{1,9})?|\d{1,40}(?:\.\d{1,9})?"
_END = r"(?![a-z])"
_AFTER_SCALE = r"(?:(?<=hundred )|(?<=thousand )|(?<=llion ))"  # "nine and twelve" are two numbers
_NUMBER = re.compile(
    rf"(?P<before>(?:us\$|[$€£¥]|(?:usd|eur|gbp|rmb|cny) ?|[百千万]分之|第 ?|no\. ?|v(?=\d)))?"
    rf"(?:(?P<digits>{_DIGITS})(?P<more>[多余])?"
    rf"(?: ?(?P<scale>(?:{_BIG}|trillion|bn|mn|k)(?![a-z\d])|[十百千]?[万亿]|[百千](?![米克]))"
    rf"|(?P<letter>[mbw]){_END})?"
    rf"|(?P<words>(?:a(?= (?:{_BIG}))|{_ONES})(?:[ -](?:{_AFTER_SCALE}(?:and )?(?:{_ONES})"
    rf"|(?<=ty[ -])(?:{_ONES})|{_BIG}){_END}){{0,8}})(?:{_END}|(?=fold))"
    rf"|(?P<han>{_HAN_NUMBER}))(?P<half> and a half)?(?P<plus>\+| ?[多余])?"
    rf"(?:[ -]?(?P<unit>{_any(_UNIT_OF)})s?(?:(?<![a-z])|{_END})(?P<and_half>(?<=[年时])半)?)?"
    rf"(?P<counter> ?[{_COUNTERS}])?",
    re.IGNORECASE,
)
_VAGUE = re.compile(
    rf"(?:(?P<lead>tens|hundreds) of )?(?P<big>{_BIG})s\b"
    r"|[数几上](?P<han>[十百千]?[万亿]|[十百千])|(?P<level>[十百千]?[万亿])级别?",
    re.IGNORECASE,
)
_MONTH = re.compile(
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DATE_PART = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?: ?年度?|(?=[-/.][01]?\d(?!\d)))"
    r"|(?P<month>(?<=(?:19|20)\d\d[-/.])[01]?\d(?!\d)"
    r"|(?:1[0-2]|0?[1-9])(?=[/.](?:19|20)\d\d(?!\d))"
    r"|(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])(?= ?月))"
    r"(?: ?月份?)?|(?<=月)(?P<day>[0-3]?\d)[日号]"
)
_VERSION = re.compile(r"v?(\d+(?:\.\d+){2,})")
_HAN_FRACTION = re.compile(r"([二三四五六七八九十])分之([一二三四五六七八九])")
_TENTHS = re.compile(r"([一二两三四五六七八九])成([一二三四五六七八九])")
_ONE_IN = re.compile(r"(?:1|one) in (10{0,2}(?:,000){1,3}|10{1,9})(?![,.]?\d)", re.IGNORECASE)
_SLASHED = re.compile(r"(?<![\d/])([1-4])/([2-5])(?![\d/])")
_ORDINAL = re.compile(rf"(?:{_any(_ORDINALS)})\b(?![ -]party)", re.IGNORECASE)
_IDIOM = re.compile("|".join(f"({pattern})" for pattern in _IDIOMS), re.IGNORECASE)
# "In a week" is a duration, and "three times a week" is not.
_ONE_PERIOD = re.compile(r"an? (second|minute|hour|day|week|month|year|decade)\b", re.IGNORECASE)
_BEFORE_DURATION = re.compile(
    r"\b(?:in|for|within|took|takes?|over|about|after|under|than|to|from|nearly|almost|spent) $"
)


def read_amount(text: str, at: int) -> tuple[Amount, int] | None:
    """The amount that starts at `at`, and where it ends."""
    for reader in (_calendar, _idiom, _vague, _number):
        found = reader(text, at)
        if found:
            return found
    return None


def _calendar(text: str, at: int) -> tuple[Amount, int] | None:
    if match := _DATE_PART.match(text, at):
        written = match["year"] or match["month"] or match["day"]
        value = Fraction(int(written)) if written.isdigit() else _chinese(written)
        return Amount(value, "month" if match["month"] else ""), match.end()
    if match := _MONTH.match(text, at):
        if match[0] == "May" and at == 0 and not re.match(r" \d", text[match.end() :][:2]):
            return None
        return Amount(
            Fraction(_MONTHS.split().index(match[0][:3].lower()) + 1), "month"
        ), match.end()
    if match := _VERSION.match(text, at):
        return Amount(match[1], written=match[1]), match.end()
    return None


def _idiom(text: str, at: int) -> tuple[Amount, int] | None:
    if match := _IDIOM.match(text, at):
        value, unit = list(_IDIOMS.values())[(match.lastindex or 1) - 1]
        return Amount(Fraction(value), unit), match.end()
    if match := _HAN_FRACTION.match(text, at):
        return Amount(100 * _chinese(match[2]) / _chinese(match[1]), "percent"), match.end()
    if match := _TENTHS.match(text, at):
        return Amount(10 * _SMALL[match[1]] + _SMALL[match[2]], "percent"), match.end()
    if match := _ONE_IN.match(text, at):
        return Amount(Fraction(100, int(match[1].replace(",", ""))), "percent"), match.end()
    if (match := _SLASHED.match(text, at)) and int(match[1]) < int(match[2]):
        return Amount(Fraction(100 * int(match[1]), int(match[2])), "percent"), match.end()
    before = text[max(0, at - 12) : at].lower()
    if (match := _ONE_PERIOD.match(text, at)) and _BEFORE_DURATION.search(before):
        unit, size = _UNIT_OF[match[1].lower()]
        return Amount(size, unit), match.end()
    if match := _ORDINAL.match(text, at):
        opens_a_list = text[match.end() : match.end() + 1] == "," and not before
        if not opens_a_list and not before.endswith(("per ", "/", "at ")):
            return Amount(_ORDINALS[match[0].lower()], "rank"), match.end()
    return None


def _vague(text: str, at: int) -> tuple[Amount, int] | None:
    match = _VAGUE.match(text, at)
    if not match:
        return None
    scale = _scale(match["big"] or match["han"] or match["level"])
    lead = {"tens": 10, "hundreds": 100}.get((match["lead"] or "").lower(), 1)
    return Amount(scale * lead, vague=True), match.end()


def _number(text: str, at: int) -> tuple[Amount, int] | None:
    match = _NUMBER.match(text, at)
    if not match:
        return None
    before = (match["before"] or "").lower().strip()
    unit, size = _UNIT_OF.get((match["unit"] or before).lower(), ("", Fraction(1)))
    if before in ("第", "no."):
        unit, size = "rank", Fraction(1)
    elif before.endswith("分之"):
        unit, size = "percent", Fraction(1, 10 ** "百千万".index(before[0]))
    if match["han"] and len(match["han"]) == 1 and not (unit or match["counter"]):
        return None
    value = _value(match) + (Fraction(1, 2) if match["half"] or match["and_half"] else 0)
    amount = Amount(
        value * size,
        unit,
        size,
        written=match["digits"] or "",
        at_least=bool(match["plus"] or match["more"]),
        article=value == 1 and not unit and not match["digits"],
    )
    if match["scale"] or match["letter"]:
        amount = replace(amount, written="")
    # 人 is both a counter and the thing counted, so it is left to be read as a word.
    keeps_counter = match["counter"] and (unit not in ("", "rank") or "人" in match["counter"])
    return amount, match.start("counter") if keeps_counter else match.end()


def _value(match: re.Match[str]) -> Fraction:
    if match["han"]:
        return _chinese(match["han"])
    if match["words"]:
        return _english(match["words"])
    scale = match["scale"] or match["letter"]
    return Fraction(match["digits"].replace(",", "")) * (_scale(scale) if scale else 1)


def _scale(word: str) -> Fraction:
    word = word.lower()
    return _SCALES.get(word) or _SCALES[word[0]] * _SCALES[word[1]]


def _english(words: str) -> Fraction:
    total = group = Fraction(0)
    for word in re.split("[ -]", words.lower()):
        if word in _SMALL:
            group += _SMALL[word]
        elif word in ("hundred", "dozen"):
            group = (group or Fraction(1)) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], Fraction(0)
    return total + group


def _chinese(numeral: str) -> Fraction:
    whole, _, decimals = numeral.partition("点")
    if decimals:
        digits = "".join(str(_SMALL[char]) for char in decimals if char in _SMALL)
        return (_chinese(whole) + Fraction(f"0.{digits}")) * _SCALES.get(decimals[-1], 1)
    total = section = digit = Fraction(0)
    for char in whole:
        if char in _SMALL:
            digit = digit * 10 + _SMALL[char]
        elif char in "万亿":
            total += ((section + digit) or 1) * _SCALES[char]
            section = digit = Fraction(0)
        else:
            section, digit = section + (digit or 1) * _SCALES[char], Fraction(0)
    # A last digit straight after a scale is one place below it: 一千五 is 1,500.
    if digit and len(whole) > 1 and whole[-2] in _SCALES:
        digit *= _SCALES[whole[-2]] / 10
    return total + section + digit
