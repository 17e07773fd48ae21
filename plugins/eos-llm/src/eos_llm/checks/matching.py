"""Finds, among many texts, those that a sentence is about."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from eos_core.technologies import aliases, mentioned
from eos_llm.checks.numbers import figures
from eos_llm.checks.roles import without_roles
from eos_llm.checks.words import content_keys, keyed_words
from eos_text import is_unspaced

Origin = TypeVar("Origin")

_CANDIDATES = 20
_MOST_SOURCES = 4
# Words that could open or fill any claim. Sharing them doesn't make two texts the same work.
_COMMON = content_keys(
    """add support implement fix use new build create make improve update design develop introduce
    write ship feature option method command system project team work reduce cut increase
    添加,新增,增加,实现,支持,功能,优化,完善,修改,修复,开发,设计,使用,基于,通过,相关,负责,完成,系统,项目,接口"""
)
_COMMON_WEIGHT = 0.3


@dataclass(frozen=True)
class Match(Generic[Origin]):
    """The texts that a sentence rests on, the closest first."""

    origins: tuple[Origin, ...]
    is_sure: bool
    """They tell of the same work, so that a difference from them is a conflict."""


@dataclass(frozen=True)
class _Entry(Generic[Origin]):
    text: str
    origin: Origin
    keys: frozenset[str]


class Index(Generic[Origin]):
    """Reads the texts once, and keeps those that share a word with the sentences to come."""

    def __init__(self, sentences: Sequence[str], texts: Iterable[tuple[str, Origin]]) -> None:
        self._spellings = {
            key: technology.lower()
            for technology in mentioned("\n".join(sentences))
            for spelling in aliases(technology)
            if len(words := content_keys(spelling)) == 1
            for key in words
        }
        wanted = {key for sentence in sentences for key in self._keys(sentence)}
        self._entries: list[_Entry[Origin]] = []
        self._having: dict[str, list[int]] = defaultdict(list)
        for text, origin in texts:
            keys = self._keys(text)
            if shared := keys & wanted:
                for key in shared:
                    self._having[key].append(len(self._entries))
                self._entries.append(_Entry(text, origin, keys))

    def candidates(self, sentence: str) -> list[Origin]:
        """The few texts that share the most and the rarest words with a sentence."""
        return [entry.origin for entry in self._candidates(sentence)]

    def matches(self, sentence: str) -> list[Match[Origin]]:
        """The best reading of a sentence, then any as good. It may join several texts."""
        candidates = self._candidates(sentence)
        words, keys = self._words(sentence), self._keys(sentence)
        told = {entry.text: _share(self._words(entry.text), keys) for entry in candidates}
        scored = []
        for first in candidates:
            chosen = _cover(first, candidates, words, told)
            known = frozenset().union(*(entry.keys for entry in chosen))
            said, own = _share(words, known), told[first.text]
            shared = _weight(words, first.keys)
            # A short claim may be told whole in one word, and a long one needs two in common.
            is_sure = (own >= 0.5 or said >= 0.75) and (shared >= 2 or own >= 0.9)
            is_near = said >= 0.5 or (own >= 0.6 and said >= 0.25)
            if is_near and (shared > 1 or (shared == 1 and own >= 0.75)):
                match = Match(tuple(entry.origin for entry in chosen), is_sure)
                scored.append((said + _share(words, first.keys) + own / 2, match))
        scored.sort(key=lambda each: -each[0])
        return [match for score, match in scored if score >= 0.9 * scored[0][0]]

    def _candidates(self, sentence: str) -> list[_Entry[Origin]]:
        scores: dict[int, float] = defaultdict(float)
        for key in sorted(self._keys(sentence) & self._having.keys()):
            rarity = math.log(2 + len(self._entries) / len(self._having[key]))
            for index in self._having[key]:
                scores[index] += rarity
        best = heapq.nlargest(
            _CANDIDATES, scores, key=lambda at: (scores[at], -len(self._entries[at].keys), -at)
        )
        return [self._entries[index] for index in best]

    def _keys(self, text: str) -> frozenset[str]:
        return frozenset(self._spellings.get(key, key) for key in content_keys(text) or {""})

    def _words(self, text: str) -> "_Words":
        """Figures and roles are what may be wrong, so they don't tell what a text is about."""
        for start, end in reversed([figure.span[1:] for figure in figures(text)]):
            text = f"{text[:start]}, {text[end:]}"
        return [
            (
                {self._spellings.get(key, key) for key in keys},
                (0.5 if is_unspaced(token) else 1) * (_COMMON_WEIGHT if keys & _COMMON else 1),
            )
            for token, keys in keyed_words(without_roles(text))
        ]


# Each word's keys, and its weight. Two Chinese characters weigh as much as a word.
_Words = list[tuple[set[str], float]]


def _weight(words: _Words, known: frozenset[str]) -> float:
    return sum(weight for keys, weight in words if keys & known)


def _share(words: _Words, known: frozenset[str]) -> float:
    return _weight(words, known) / (sum(weight for _, weight in words) or 1)


def _cover(
    first: _Entry[Origin], candidates: list[_Entry[Origin]], words: _Words, told: dict[str, float]
) -> list[_Entry[Origin]]:
    """A text, and the others that the rest of the sentence retells."""
    chosen, known = [first], first.keys
    retold = [entry for entry in candidates if told[entry.text] >= 0.5]
    while retold and len(chosen) < _MOST_SOURCES:
        rest = [(keys, weight) for keys, weight in words if not keys & known]
        gains = [(_weight(rest, entry.keys), told[entry.text]) for entry in retold]
        gain, share = max(gains)
        if gain < (1 if share >= 0.75 else 2):
            break
        chosen.append(retold[gains.index((gain, share))])
        known |= chosen[-1].keys
    return chosen
