"""Cut free text into terms: words, names of several words, identifiers and Chinese words."""

import re
from collections.abc import Container, Iterator
from itertools import groupby
from typing import NamedTuple

from eos_core import technologies
from eos_search.index.entries import is_ambiguous
from eos_search.question.concepts import Lexicon, Words
from eos_text import is_unspaced, spans, tokens

_LONGEST_NAME, _LONGEST_CHINESE = 5, 8  # In tokens.
# What a Chinese word costs, by its length. The cheapest way to cut a run is taken.
_LISTED, _FILLER = 0.5, 0.6
_HELD, _UNKNOWN = {1: 2.5, 2: 1.0, 3: 1.7}, {1: 2.6, 2: 3.0, 3: 4.2}


class Term(NamedTuple):
    text: str
    words: Words
    start: int
    end: int
    named: bool
    """It is written as a name: `Stripe` within a sentence, `GPU`, or `Go` for the language."""


def terms_of(text: str, lexicon: Lexicon, fillers: Container[str]) -> Iterator[Term]:
    """`fillers` are the words that the caller will pass over. They help to cut Chinese."""
    words, places = tokens(text), spans(text)
    mentioned = technologies.mentioned(text)
    capitals_tell = any(text[start].islower() for start, _ in places) or not text.isascii()

    def term(first: int, end: int) -> Term:
        start, stop = places[first][0], places[end - 1][1]
        written = text[start:stop]
        if end - first == 1 and is_ambiguous(words[first]):
            named = technologies.canonical(written) in mentioned
        else:
            opens = not re.search(r"[^\s.!?:•*-]\s*$", text[max(0, start - 4) : start])
            capital = written[0].isupper() and not opens and capitals_tell
            named = len(written) > 1 and (capital or written.isupper())
        return Term(written, tuple(words[first:end]), start, stop, named)

    def gap(at: int) -> str:
        return text[places[at - 1][1] : places[at][0]]

    at = 0
    for script, run in groupby(words, _script):
        end = at + len(list(run))
        if script == "unspaced":
            for length in _chinese_lengths(tuple(words[at:end]), lexicon, fillers):
                yield term(at, at + length)
                at += length
        while script == "spaced" and at < end:
            reach = joined = at + 1
            while reach < min(end, at + _LONGEST_NAME) and gap(reach) in (" ", "-", "/", "_", ""):
                reach += 1
            while joined < end and _binds(words[joined - 1], gap(joined), words[joined]):
                joined += 1
            names = (n for n in range(reach, joined, -1) if _is_one(tuple(words[at:n]), lexicon))
            stop = next(names, joined)
            yield term(at, stop)
            at = stop
        at = end


def _script(token: str) -> str:
    if is_unspaced(token):
        return "unspaced"
    return "spaced" if len(token) > 1 or token.isalnum() else "punctuation"


def _binds(left: str, gap: str, right: str) -> bool:
    """`max_retry_count`, `os.path`, `3.12`, `A/B` and `e-commerce` are each one term."""
    if gap in ("-", "/"):
        return min(len(left), len(right)) == 1 and (gap == "-" or len(left) == len(right))
    return gap in ("_", "__", ".", "::")


def _is_one(words: Words, lexicon: Lexicon) -> bool:
    if lexicon.is_one_term(words):
        return True
    # `real time`, where a record says `realtime`.
    whole = len(words) == 2 and min(map(len, words)) > 3 and not lexicon.strict
    return whole and bool(lexicon.index.matches(["".join(words)]))


def _chinese_lengths(run: Words, lexicon: Lexicon, fillers: Container[str]) -> list[int]:
    """There is no dictionary: a word is what the tables list, or what the index holds."""

    def cost(word: Words) -> float:
        if "".join(word) in fillers:
            return _FILLER
        if lexicon.is_one_term(word):
            return _LISTED
        if len(word) not in _HELD:
            return float("inf")
        return (_HELD if lexicon.index.matches(word) else _UNKNOWN)[len(word)]

    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(run) + 1):
        starts = range(max(0, end - _LONGEST_CHINESE), end)
        best.append(min((best[s][0] + cost(run[s:end]), [*best[s][1], end - s]) for s in starts))
    return best[-1][1]
