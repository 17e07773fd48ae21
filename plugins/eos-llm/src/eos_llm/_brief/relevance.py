"""How much a text bears on a question. Unlike a search, it needs only some of the words."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from eos_core.technologies import aliases, canonical, mentioned
from eos_llm._gate.lexicon import HAN, lemma, lexicon, stem

_WORD = re.compile(r"[^\W_\u3400-\u9fff]+(?:\+\+|#)?")
_HAN_RUN = re.compile(r"[\u3400-\u9fff]+")
# The words that a question is asked with, as opposed to those that it is about.
_ASKING = frozenset(
    """a able about all also am an and any anyone anything archive are as at be been best but by
    can could demonstrate demonstrates did do does done ever evidence example examples experience
    experiences for from get give good had has have how i if in into is it its kind know list m me
    most much my of on or our please proof prove proves record records run s should show showing
    shown shows skill skills so some something summarise summarize t tell than that the their them
    there these they thing things this to up us use used using ve was we well were what when where
    whether which who why with work worked working would you your
    familiar understand build built create created develop developed made make
    write written wrote""".split()  # noqa: SIM905
)
_ASKING_IN_CHINESE = re.compile(
    "有没有|有什么|有哪些|是不是|能不能|为什么|怎么样|什么|哪些|哪个|是否|如何|怎么|能够|可以|证明|证据"
    "|说明|体现|表明|经验|经历|能力|方面|相关|关于|做过|用过|使用|具备|我们|请问|以及|写过|[我你的了吗呢吧和与]"
)
_SYNONYM = 0.5
# Senses so broad that sharing one says nothing about a topic.
_BROAD = frozenset({"make", "write", "add"})


@dataclass(frozen=True)
class _Topic:
    """One word of a question. `key` is a stem, or Chinese characters."""

    written: str
    key: str = ""
    technology: str | None = None
    synonyms: frozenset[str] = frozenset()


class Question:
    def __init__(self, text: str) -> None:
        self._topics = _topics(text)

    @property
    def words(self) -> list[str]:
        return [topic.written for topic in self._topics]

    def scores(self, texts: Sequence[str]) -> list[float]:
        """A score for each text, zero when it shares nothing. A rare word counts for more."""
        matches = [self._matches(text) for text in texts]
        spread = Counter(at for found in matches for at in found)
        weights = {at: math.log(1 + len(texts) / count) for at, count in spread.items()}
        return [
            sum(weights[at] * fit for at, fit in found.items()) * _focus(text)
            for found, text in zip(matches, texts, strict=True)
        ]

    def missing_from(self, texts: Sequence[str]) -> list[str]:
        """The question's words that no text has. Pairs of Chinese characters may be no words."""
        found = {at for text in texts for at in self._matches(text)}
        absent = (topic for at, topic in enumerate(self._topics) if at not in found)
        return [topic.written for topic in absent if not HAN.search(topic.written)]

    def _matches(self, text: str) -> dict[int, float]:
        folded = _fold(text)
        forms = {form for word in _WORD.findall(folded) for form in _forms(word)}
        chinese = not folded.isascii()

        def has(key: str) -> bool:
            return key in forms or (chinese and not key.isascii() and key in folded)

        found = {}
        for at, topic in enumerate(self._topics):
            if topic.technology:
                if _names(topic.technology, text, folded):
                    found[at] = 1.5
            elif has(topic.key):
                found[at] = 1.0
            elif any(map(has, topic.synonyms)):
                found[at] = _SYNONYM
        return found


def _focus(text: str) -> float:
    """A long text holds more words by chance."""
    return 1 / (1 + min(len(text), 300) / 300)


def _topics(text: str) -> list[_Topic]:
    folded, named = _fold(text), mentioned(text)
    if whole := canonical(text.strip()):
        named = [whole]
    topics = [_Topic(name, technology=name) for name in named]
    spelled = {word for name in named for a in aliases(name) for word in _WORD.findall(_fold(a))}
    for word in _WORD.findall(folded):
        if word not in _ASKING and word not in spelled:
            topics.append(_Topic(word, stem(word), synonyms=_synonyms(lemma(word))))
    for run in _HAN_RUN.findall(_ASKING_IN_CHINESE.sub(" ", folded)):
        # Chinese has no spaces, so every pair of neighbours stands in for a word.
        for at in range(len(run) - 1):
            known = (_synonyms(run[at : at + length]) for length in (4, 3, 2))
            synonyms = next(filter(None, known), frozenset())
            topics.append(_Topic(run[at : at + 2], run[at : at + 2], synonyms=synonyms))
        if len(run) == 1 and not topics and run not in "会有能在是做用过":
            topics.append(_Topic(run, run))
    return list({topic.key or topic.written: topic for topic in topics}.values())


def _names(technology: str, text: str, folded: str) -> bool:
    if not any(spelling in folded for spelling in _spellings(technology)):
        return False
    listed = (canonical(part.strip()) for part in re.split("[,;]", text))
    return technology in listed or technology in mentioned(text)


@cache
def _spellings(technology: str) -> tuple[str, ...]:
    return tuple(re.split("[ -]", _fold(alias))[0] for alias in aliases(technology))


def _synonyms(word: str) -> frozenset[str]:
    """What the gate's word lists give as the same, in both languages.

    Of a verb only the translations count: to move a file is no evidence of a migration.
    """
    known = lexicon()
    return frozenset(
        other
        for sense in known.look_up((word,))
        for other in _senses().get(sense, ())
        if sense in known.kinds["things"] or other.isascii() != word.isascii() or canonical(other)
    )


@cache
def _senses() -> dict[str, set[str]]:
    known = lexicon()
    topical = (known.kinds["things"] | known.kinds["actions"]) - known.free - _BROAD
    words = defaultdict(set)
    for (word, *more), senses in known.senses.items():
        if not more and not HAN.fullmatch(word):
            for sense in senses & topical:
                words[sense].add(word)
    for technology, senses in known.implied.items():  # To ask about databases is to ask of MySQL.
        for sense in senses if technology.isalnum() else ():
            words[sense].add(technology)
    return words


@lru_cache(maxsize=50_000)
def _forms(word: str) -> tuple[str, ...]:
    return word, stem(word), lemma(word)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
