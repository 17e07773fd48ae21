"""Read a query. Whatever is not syntax is text, so no query is an error."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from eos_search._tokens import is_unspaced, spans, tokens

_QUOTES = '"＂“”„「」『』'
_CHUNK = re.compile(
    rf"(?P<minus>(?<!\S)[-－](?![-－]))?"
    rf"(?:[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]|(?P<word>[^\s{_QUOTES}]+))"
)
PARTICLES = frozenset("的了和与及之在用做把是我")
_FILLERS = PARTICLES | set(
    re.findall(r"\w+", "a an the of to for in on at by with from and or i my we our that was s")
)


class Term(NamedTuple):
    """Tokens that belong together: a word, a name of several, a run of Chinese or a phrase."""

    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    """Where each token stands in the query."""
    quoted: bool = False
    joined: bool = False
    """Its tokens mean nothing apart, as in `3.12` or `A/B`."""


class Query(NamedTuple):
    required: list[list[list[Term]]]
    """Every clause must match: that is, any one of its alternatives, with all of its terms."""
    excluded: list[list[Term]]


def is_filler(word: str) -> bool:
    return word in _FILLERS


def parse(text: str, is_one_name: Callable[[tuple[str, ...]], bool]) -> Query:
    """`is_one_name` tells whether words that were typed apart may also be written as one."""
    query = Query([], [])
    chunks = list(_CHUNK.finditer(text))
    either = False
    for chunk in chunks:
        if chunk[0] in ("OR", "ＯＲ", "|") and len(chunks) > 1:
            either = bool(query.required)
        elif terms := list(_terms(chunk)):
            if chunk["minus"]:
                query.excluded.append(terms)
            elif either:
                query.required[-1].append(terms)
            else:
                query.required.append([terms])
            either = False
    # Without an OR, each term is a clause of its own.
    clauses = [
        clause
        for each in query.required
        for clause in ([each] if len(each) > 1 else [[[term]] for term in each[0]])
    ]
    clauses = _with_names(clauses, is_one_name)
    telling = [c for c in clauses if not (word := _lone_word(c)) or not is_filler(word)]
    distinct = [list({_wording(each): each for each in c}.values()) for c in telling or clauses]
    return Query(list({tuple(map(_wording, c)): c for c in distinct}.values()), query.excluded)


def _wording(terms: list[Term]) -> tuple[Term, ...]:
    """Equal for a repetition, which adds nothing but time."""
    return tuple(term._replace(spans=()) for term in terms)


def _terms(chunk: re.Match[str]) -> Iterator[Term]:
    group = "word" if chunk["phrase"] is None else "phrase"
    offset = chunk.start(group)
    places = [(start + offset, end + offset) for start, end in spans(chunk[group])]
    placed = list(zip(tokens(chunk[group]), places, strict=True))
    if group == "phrase":
        if placed:
            yield Term(tuple(word for word, _ in placed), tuple(places), quoted=True)
        return
    for script, run in groupby(placed, lambda pair: _script(pair[0])):
        words, where = zip(*run, strict=True)
        if script == "spaced" and words[-1] == "s" and not words[0].isdecimal() and words[:-1]:
            words, where = words[:-1], where[:-1]  # A possessive.
        if script != "punctuation":
            brief = all(len(word) == 1 or word.isdecimal() for word in words)
            yield Term(words, where, joined=script == "spaced" and brief)


def _script(token: str) -> str:
    if is_unspaced(token):
        return "unspaced"
    return "spaced" if len(token) > 1 or token.isalnum() else "punctuation"


def _lone_word(clause: list[list[Term]]) -> str | None:
    term = clause[0][0]
    return term.words[0] if len(clause) == len(term.words) == 1 and not term.quoted else None


def _with_names(
    clauses: list[list[list[Term]]], is_one_name: Callable[[tuple[str, ...]], bool]
) -> list[list[list[Term]]]:
    """Make one term of `amazon web services`, so that it can find AWS."""
    result, at = [], 0
    while at < len(clauses):
        clause, taken = clauses[at], 1
        for count in (3, 2):
            run = clauses[at : at + count]
            words = tuple(w for each in run if (w := _lone_word(each)) and not is_unspaced(w))
            if len(words) == count and is_one_name(words):
                clause, taken = [[Term(words, tuple(each[0][0].spans[0] for each in run))]], count
                break
        result.append(clause)
        at += taken
    return result
