"""Find the records that hold one term of a query, in the words typed or in others."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from eos_search._index import Index, Postings
from eos_search._passages import AS_A_NAME, COMMIT, COMMIT_DIGITS
from eos_search._query import PARTICLES, Term, is_filler
from eos_search._tokens import is_unspaced, tokens
from eos_search._words import beginnings, is_ambiguous, is_form_of, other_names

# Shorter than git's seven digits, it must not pass for a word or a number.
_SHA = re.compile(r"[0-9a-f]{7,64}|(?=.*\d)(?=.*[a-f])[0-9a-f]{4,6}")


class Match(NamedTuple):
    exact: bool
    weight: float
    pieces: Sequence[Sequence[int]]
    """The sorted positions of the match. A term whose parts stand apart has a piece for each."""


Matches = dict[int, Match]


class Matcher:
    def __init__(self, index: Index) -> None:
        self.index = index
        self._words: dict[str, Matches] = {}

    def is_one_name(self, words: tuple[str, ...]) -> bool:
        return bool(other_names(words) or self.index.postings("".join(words)))

    def term(self, term: Term, *, apart: bool = True) -> Matches:
        """`apart` allows the parts of a compound to stand anywhere in the record."""
        words = term.words
        if len(words) == 1 and not term.quoted:
            return self.word(words[0])
        found = _matches(self.sequence(words), exact=True)
        if term.quoted:
            return found
        others = _matches(self._renamed(words), exact=False)
        if apart and is_unspaced(words[0]):
            return {**self._compound(words, found), **others, **found}
        if apart and not term.joined:
            parts = [word for word in words if not is_filler(word)] or words
            scattered = all_of(self.word(word) for word in dict.fromkeys(parts))
            return {
                **scattered,
                **others,
                **{r: m for r, m in scattered.items() if m.exact},
                **found,
            }
        return {**others, **found}

    def word(self, word: str) -> Matches:
        if word not in self._words:
            exact = _union([self.index.postings(word), self._commits(word)])
            others = _union([self._forms(word), self._renamed((word,)), self._split(word)])
            found = _matches(others, exact=False)
            # `go` is more likely to mean the language than the verb.
            named = self.index.postings(AS_A_NAME + word) if is_ambiguous(word) else exact
            for record, positions in exact.items():
                if record in others:
                    positions = sorted({*positions, *others[record]})
                found[record] = Match(True, 1.0 if record in named else 0.4, (positions,))
            self._words[word] = found
        return self._words[word]

    def sequence(self, words: Sequence[str]) -> Postings:
        """Where these tokens stand side by side."""
        return _side_by_side(map(self.index.postings, words))

    def _forms(self, word: str) -> Postings:
        if _SHA.fullmatch(word) and not word.isalpha() and not word.isdecimal():
            return _union(map(self.index.postings, self.index.terms(word)))  # A SHA in prose.
        near = {term for start in beginnings(word) for term in self.index.terms(start)}
        forms = (term for term in {*near, f"{word}.js"} - {word} if is_form_of(word, term))
        return _union(map(self.index.postings, forms))

    def _renamed(self, words: tuple[str, ...]) -> Postings:
        found = []
        for name in other_names(words):
            if len(name) == 1 and is_ambiguous(name[0]):
                found.append(self.index.postings(AS_A_NAME + name[0]))
            else:
                found += [self.sequence(name), self.sequence((*name[:-1], f"{name[-1]}s"))]
        if len(words) > 1 and not any(map(str.isdecimal, words[:-1])):
            as_one = "".join(words)
            found += [self.index.postings(as_one), self._forms(as_one)]
        return _union(found)

    def _split(self, word: str) -> Postings:
        """`realtime` where the record says `real-time`."""
        cuts = range(1, len(word)) if 4 <= len(word) <= 30 and not word.isdecimal() else ()
        return _union(self.sequence((word[:at], word[at:])) for at in cuts)

    def _commits(self, word: str) -> Postings:
        found: Postings = {}
        if not _SHA.fullmatch(word):
            return found
        for record in self.index.postings(COMMIT + word[:COMMIT_DIGITS]):
            if positions := [
                passage.start + len(tokens(passage.text)) + number
                for passage in self.index.passages(record)
                for number, sha in enumerate(passage.commits)
                if sha.startswith(word) or word.startswith(sha)
            ]:
                found[record] = positions
        return found

    def _compound(self, characters: Sequence[str], whole: Matches) -> Matches:
        """Records that hold each character of a run of Chinese beside one of its neighbours.

        So 支付网关 finds 支付 here and 网关 there, with no dictionary to say where the run divides.
        One character may stand alone, as 锁 does in 分布式锁. In a run of three that is a last
        resort, or 数据库 would find every 数据 with a 仓库.
        """
        needed = [at for at, character in enumerate(characters) if character not in PARTICLES]
        if len(characters) < 3 or not needed:
            return {}
        postings = self.index.postings
        pairs = list(pairwise(characters))
        neighbourhoods = {(characters[at], tuple(pairs[max(at - 1, 0) : at + 1])) for at in needed}
        holders = set.intersection(*(set(postings(each)) for each, _ in neighbourhoods))
        distinct = list(dict.fromkeys(pairs))
        covered: Matches = {}
        nearly: Matches = {}
        for record in holders - whole.keys():
            runs = {p: _run([postings(each).get(record, ()) for each in p]) for p in distinct}
            alone = [each for each, near in neighbourhoods if not any(map(runs.get, near))]
            if len(alone) < 2:
                pieces = [*filter(None, runs.values()), *(postings(each)[record] for each in alone)]
                (nearly if alone else covered)[record] = Match(False, 0.5 if alone else 0.8, pieces)
        return covered if len(characters) == 3 and (whole or covered) else {**nearly, **covered}


def all_of(each: Iterable[Matches]) -> Matches:
    first, *rest = each
    for other in rest:
        first = {
            record: Match(
                match.exact and also.exact,
                min(match.weight, also.weight),
                (*match.pieces, *also.pieces),
            )
            for record, match in first.items()
            if (also := other.get(record))
        }
    return first


def _matches(postings: Postings, *, exact: bool) -> Matches:
    weight = 1.0 if exact else 0.9
    return {record: Match(exact, weight, (positions,)) for record, positions in postings.items()}


def _union(each: Iterable[Postings]) -> Postings:
    union: Postings = {}
    for postings in each:
        both = {r: sorted({*union[r], *postings[r]}) for r in union.keys() & postings.keys()}
        union.update(postings)
        union.update(both)
    return union


def _side_by_side(each: Iterable[Postings]) -> Postings:
    wanted = []
    for postings in each:
        if not postings:  # The rest need not be read.
            return {}
        wanted.append(postings)
    if len(wanted) == 1:
        return wanted[0]
    records = set.intersection(*map(set, {id(each): each for each in wanted}.values()))
    return {r: run for r in records if (run := _run(postings[r] for postings in wanted))}


def _run(places: Iterable[Sequence[int]]) -> list[int]:
    """Every position of every unbroken run through the lists, one step in each."""
    steps = iter(places)
    ends, length = set(next(steps)), 1
    for positions in steps:
        length += 1
        if not (ends := {position for position in positions if position - 1 in ends}):
            return []
    return sorted({end - back for end in ends for back in range(length)})
