"""Cuts English and Chinese text into terms: words, known phrases and amounts."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from eos_core.technologies import canonical, mentioned

from .lexicon import HAN, lemma, lexicon, stem
from .numerals import Amount, read_amount

_WORD = re.compile(
    r"(?<![a-z\d.])\.net(?![a-z])|[^\W\d_\u3400-\u9fff][^\W_\u3400-\u9fff]*"
    r"(?:\.(?:js|net|io|py|com|[eg])(?![a-z\d]))?(?:\+\+|#)?",
    re.IGNORECASE,
)
_MARK = re.compile(r"->|=>|[→~≈<>≤≥&、,;:()!?。\n—|·]|\.(?!\w)|(?<= )[-–](?= )")
_LONGEST_PHRASE = 4
_LONGEST_HAN_WORD = 6
_RATE = re.compile(r" ?/ ?(s|sec|second|min|minute|h|hr|hour|day|week|mo|month|yr|year)(?![a-z\d])")
_RATES = {"s": "second", "sec": "second", "min": "minute", "h": "hour", "hr": "hour"}
_RATES |= {"mo": "month", "yr": "year"}
_REWRITES = (
    (r"(?i)\bcan't", "cannot"),
    (r"(?i)\bwon't", "will not"),
    (r"(?i)n't\b", " not"),
    (
        r"(?i)\b(is|are|was|were|remains?|remained|still) "
        r"un(?!changed|touched|affected)(?=[a-z]{2,}ed\b)",
        r"\1 not ",
    ),
    (r"(?i)\b(older|longer|larger|bigger|higher) than(?= \d)", "more than"),
    (r"(?i)\b(shorter|smaller|lower) than(?= \d)", "less than"),
    (r"(?<=[到至为])原来的", ""),
    (r"(?<![A-Za-z])A/B(?![A-Za-z])", "AB"),
    (r"\bnone of (which|whom)\b", r"\1 did not"),
    (r"([月周日])活跃用户数?", r"\1活"),
    (r"[经由]([^,。]{2,8}?)指导(?![下了过])", r"在\1指导下"),
    (r"(?i)\ba single (?!sign|page|source)", "one "),
    (r"\bApache (?=[A-Z][a-z])(?!Software|Foundation|Licen)", ""),
    (r"(?i)\b(?:was|were|am|is|are) the author of\b", "wrote"),
    (r"(?i)\b(?:was|were|am|is|are) (?:one of|among) the authors of\b", "co-wrote"),
    (r"是([^,。;]{1,30}?)的(?:原|主要)?作者之一", r"共同编写了\1"),
    (r"(?<=[你我他她])是([^,。;]{1,30}?)的(?:原|主要)?作者", r"编写了\1"),
    (
        r"(架构|测试|运维|开发|研发|算法|平台|安全|前端|后端|数据|产品|设计|运营|硬件)"
        r"[组部](?![件合织装署分门长员])",
        r"\1团队",
    ),
    (r"((?:外部|第三方|外包)[\u3400-\u9fff]{0,4}?)(?:公司|机构)", r"\1团队"),
    (r"(?<![A-Za-z])AB ?[实试]验", "AB 测试"),
    (r"(?i)\b(is|are|was|were) incompatible\b", r"\1 not compatible"),
    (r"出自([你我他她])之?手", r"由\1开发"),
    (r"(?i)\bout of scope\b", "not included"),
    (r"(?i)\b((?:chose|choosing|picked) [\w .+#-]{1,30}?) over(?= [a-z])", r"\1 instead of"),
    (
        r"(?i)\b(?:shaved|knocked|cut|trimmed) (\d\S{0,9}(?: \w+)?) off(?: of)? "
        r"([\w -]{1,40}?)(?=$|[.,;]| (?:by|with|and)\b)",
        r"cut \2 by \1",
    ),
    (r"(?i)(?<=\w) times(?= (?:a|per|each|every) (?:day|week|month|year)\b)", ""),
    (r"((?:[省费价]|成本)[^,。]{0,12}[\d十百千万多])块(?=$|[。,;的])", r"\1元"),
    (r"(?<![A-Za-z\d])3[Dd](?=[\u3400-\u9fff]| [\u3400-\u9fff])", "三维"),
    (r"(?i)\b2fa\b", "two-factor authentication"),
    (r"一(?:个(?=月))?([天周月年])(?= ?[\d一两二三四五六七八九十]+ ?次)", r"每\1"),
    (
        r"(?i)\b(?:almost|nearly) (?=[a-z]+ed\b)(?!doubled|tripled|halved|quadrupled|eliminated)",
        "did not ",
    ),
    (r"(?<=\w)'(?:s|ve|m|re|d)\b", ""),
    (r"(?<=\w)'ll\b", " will"),
    (r"(?i)\bco(?=author|found|wr[io]t|develop|design)", "co-"),
    (r"(?i)\b(approx|e\.g|i\.e|etc|vs|inc|ltd|dr|prof)\.(?= )", r"\1"),
    (r"(?i)\b(re|pre|de|un|micro|multi|auto|right)-(?=[a-z])", r"\1"),
    (r"(?i)\b(\d\d)(?:th|st|nd|rd)[ -]percentile", r"p\1"),
    (r"(?i)(?<=\bto )zero(?=$|[.,;]| (?:by|in|with|after|through|and)\b)", "0"),
    (r"(?<=[到至为])零(?=$|[。,;])", "0"),
    (r"/([秒天日周月年]|分钟|小时)", r"每\1"),
    (
        r"(?<![第前后上下这那同每\d十])一([秒天周年]|个月)"
        r"(?=[可能就]?(?:以|够)?(?:节省|节约|省|少花|处理|产生|承载|发送|发出|达\d))",
        r"每\1",
    ),
    (r"(?<=[与和跟同])另外", ""),
    (r"(?<=[;。,])\s*另(?=[用为对在])", "另外"),
    (r"(?i)\b(?:solely|exclusively) (?=(?:in|on|for|with)\b)", "only "),
    (r"(?i)\b(?:leaves?|left|leaving) out\b", "did not include"),
    (r"(?i)\b([kmg])(?:ilo|ega|iga)?bits?(?: per second|/s)\b", r"\1bps"),
    (r"(?i)\bframes (?:per|a) second|帧每秒|帧/秒", "fps"),
)


@dataclass(eq=False)
class Term:
    """Its `senses` come from the word lists, and are empty for a word that they don't know."""

    text: str
    start: int
    senses: frozenset[str] = frozenset()
    stem: str = ""
    amount: Amount | None = None
    technology: str | None = None
    mark: bool = False

    def means(self, *senses: str) -> bool:
        return not self.senses.isdisjoint(senses)

    def is_a(self, kind: str) -> bool:
        """Whether one of its senses is in the word list of that name."""
        return not self.senses.isdisjoint(lexicon().kinds[kind])

    @property
    def implied(self) -> set[str]:
        """Senses that it supports without having them: a duration is a latency."""
        if self.amount:
            return {"latency"} if self.amount.unit == "seconds" else set()
        return lexicon().implied.get((self.technology or "").lower(), set())

    @property
    def rate(self) -> str:
        """Its sense if it is a word such as "daily", or else nothing."""
        return min((sense for sense in self.senses if sense.startswith("per_")), default="")

    @property
    def first_word(self) -> str:
        return self.text.split()[0].lower() if self.text.strip() else ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def han(self) -> bool:
        return HAN.match(self.text) is not None

    @property
    def content(self) -> bool:
        """Whether it says something that a source must support."""
        return not self.mark and not self.amount and self.senses.isdisjoint(lexicon().free)


def normalize(text: str) -> str:
    """One spelling for what reads the same: widths, quotes, contractions, invisible characters."""
    text = unicodedata.normalize("NFKC", text.replace("，", ", ").replace("’", "'"))
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    for pattern, plain in _REWRITES:
        text = re.sub(pattern, plain, text)
    return _RATE.sub(lambda rate: f" per {_RATES.get(rate[1], rate[1])}", text).strip()


def cut(text: str) -> Iterator[Term]:
    """The terms of a normalized text. Where two readings start together, the longer wins."""
    technologies = set(mentioned(text))
    at = 0
    while at < len(text):
        if text[at] == " ":
            at += 1
            continue
        term = _word(text, at, technologies)
        found = read_amount(text, at)
        if found and (term is None or found[1] > term.end or _is_numeral(term, found[1])):
            written = text[at : found[1]]
            term = Term(written, at, _implied(written), amount=found[0])
        if term is None and (mark := _MARK.match(text, at)):
            term = Term(mark[0], at, lexicon().look_up((mark[0],)), mark=True)
        if term:
            yield term
        at = term.end if term else at + 1


def _is_numeral(word: Term, amount_end: int) -> bool:
    return amount_end == word.end and not (word.han and word.senses)


def _implied(written: str) -> frozenset[str]:
    if written.lower() == "twice":
        return frozenset({"duplicate"})
    if re.match(r"(?i)halv|减半", written):
        return frozenset({"down"})
    return frozenset({"up"} if re.match(r"(?i)doubl|tripl|quadrupl|翻", written) else ())


def _word(text: str, at: int, technologies: set[str]) -> Term | None:
    if HAN.match(text, at):
        return _chinese_word(text, at)
    words: list[re.Match[str]] = []
    position = at
    while len(words) < _LONGEST_PHRASE and (word := _WORD.match(text, position)):
        words.append(word)
        position = word.end() + 1
        if text[word.end() : position] not in (" ", "-"):
            break
    for count in range(len(words), 0, -1):
        written = text[at : words[count - 1].end()]
        technology = canonical(written)
        if technology in technologies:
            return Term(written, at, stem=written.lower(), technology=technology)
        if count > 1 and " " in written and text.startswith("-", at + len(written)):
            continue  # "built on-call tools" are not built on anything
        if count == 2 and re.match(r"\w+s in \w", text[at:]):
            continue  # "the logs in storage" don't log in
        if count == 2 and re.match(r"run by \d", text[at:]):
            continue  # "shortened the run by 9 minutes" names no runner
        if count == 2 and re.match(r"(?i)\w+ duplicated? ", text[at:]):
            continue  # "removed duplicate alerts" has an adjective
        senses = lexicon().look_up(tuple(lemma(word[0]) for word in words[:count]))
        if not senses and count == 2 and "-" in written:
            senses = lexicon().look_up((lemma(written.replace("-", "")),))
        if "self" in senses and written.lower().endswith(("ed", "ing")):
            senses &= lexicon().kinds["actions"]  # "authored" is a deed, and "the author" a person
        if senses or count == 1:
            return Term(written, at, senses, stem(words[0][0]) if count == 1 else written.lower())
    return None


def _chinese_word(text: str, at: int) -> Term:
    """The longest known word, or else one character."""
    if text[at] == "无" and lexicon().look_up((text[at + 1 : at + 3],)) & lexicon().kinds["things"]:
        return Term("无", at, lexicon().look_up(("无",)), "无")  # 无数据 is not 无数
    for length in range(_LONGEST_HAN_WORD, 1, -1):
        written = text[at : at + length]
        if len(written) == length and written == written.strip():
            senses, technology = lexicon().look_up((written,)), canonical(written)
            if senses or technology:
                return Term(written, at, senses, written, technology=technology)
    return Term(text[at], at, lexicon().look_up((text[at],)), text[at])
