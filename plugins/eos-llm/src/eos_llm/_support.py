"""Finds, among many sources, those that support a sentence or come closest to it."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from eos_llm._gate import Source, judge, search_keys, tells_of_action

Origin = TypeVar("Origin")
Verdict = Literal["supported", "overstated", "not_found"]

_CANDIDATES = 10
_MOST_SOURCES = 4


@dataclass(frozen=True)
class Support(Generic[Origin]):
    verdict: Verdict
    origins: Sequence[Origin] = ()
    reason: str = ""


@dataclass(frozen=True)
class _Entry(Generic[Origin]):
    source: Source
    origin: Origin
    keys: frozenset[str]
    """Only the keys that some sentence has, so that memory follows the text and not the archive."""
    size: int

    @property
    def is_heading(self) -> bool:
        return self.source.text == self.source.heading


class Finder(Generic[Origin]):
    """Reads the sources once, for the sentences that will be asked about."""

    def __init__(self, texts: Iterable[str], sources: Iterable[tuple[Source, Origin]]) -> None:
        wanted = {key for text in texts for key in search_keys(text)}
        self._entries: list[_Entry[Origin]] = []
        self._having: dict[str, list[int]] = defaultdict(list)
        self._copies: dict[str, Origin] = {}
        for source, origin in sources:
            keys = search_keys(source.text)
            if not keys:
                self._copies.setdefault(source.text, origin)
            elif shared := keys & wanted:
                for key in shared:
                    self._having[key].append(len(self._entries))
                self._entries.append(_Entry(source, origin, frozenset(shared), len(keys)))

    def find(self, text: str) -> Support[Origin]:
        if text in self._copies:
            return Support("supported", [self._copies[text]])
        keys = search_keys(text)
        candidates = self._candidates(keys)
        if tells_of_action(text):
            # That a record is titled "Billing migration" doesn't say who migrated.
            candidates = [e for e in candidates if not e.is_heading or text in e.source.text]
        choices = [[entry] for entry in candidates]
        choices += [
            cover for first in candidates[:3] if len(cover := _cover(first, candidates, keys)) > 1
        ]
        refusals = []
        for entries in choices:
            judgement = judge(text, _sources(entries))
            if judgement.passed:
                return Support("supported", [entry.origin for entry in entries])
            if not judgement.other_language and _is_same_work(entries[0], keys):
                refusals.append((entries, judgement.reason))
        if not refusals:
            return Support("not_found")
        # Blame the sentence only for what its best sources together still don't say.
        together = [refusal for refusal in refusals if refusal[0][0] is refusals[0][0][0]]
        entries, reason = together[-1]
        return Support("overstated", [entry.origin for entry in entries], reason)

    def _candidates(self, keys: set[str]) -> list[_Entry[Origin]]:
        scores: dict[int, float] = defaultdict(float)
        for key in sorted(keys & self._having.keys()):
            rarity = math.log(2 + len(self._entries) / len(self._having[key]))
            for index in self._having[key]:
                scores[index] += rarity
        best = heapq.nlargest(
            _CANDIDATES,
            scores,
            key=lambda index: (scores[index], -self._entries[index].size, -index),
        )
        return [self._entries[index] for index in best]


def _cover(
    first: _Entry[Origin], candidates: list[_Entry[Origin]], keys: set[str]
) -> list[_Entry[Origin]]:
    """A source, and those that best supply what it lacks: a sentence may join several claims."""
    chosen, missing = [first], keys - first.keys
    while len(chosen) < _MOST_SOURCES:
        best = max(candidates, key=lambda entry: len(entry.keys & missing))
        gained = len(best.keys & missing)
        if gained < min(2, best.size) or 3 * len(best.keys & keys) < min(best.size, len(keys)):
            break
        chosen.append(best)
        missing -= best.keys
    return chosen


def _sources(entries: list[_Entry[Origin]]) -> list[Source]:
    """Across records there is no heading, or one employer's name would cover another's work."""
    if len({entry.source.heading for entry in entries}) > 1:
        return [Source(entry.source.text) for entry in entries]
    return [entry.source for entry in entries]


def _is_same_work(entry: _Entry[Origin], keys: set[str]) -> bool:
    shared = entry.keys & keys
    if all(key[0].isdigit() for key in shared):
        return False
    return len(shared) >= 2 and 2 * len(shared) >= min(entry.size, len(keys))
