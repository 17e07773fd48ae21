"""Find the terms in titles and headings: the words and short phrases that could name a theme."""

import re
from collections.abc import Iterator
from functools import lru_cache

from eos_history._general_words import ABBREVIATIONS, GENERAL_CHINESE, NAME_LITTLE, NAME_NOTHING
from eos_history._subjects import WORD, chinese_runs, topic_stem
from eos_text import stem

Term = str
"""Stems with spaces between them, or a few Chinese characters."""

_LONGEST_ENGLISH, _LONGEST_CHINESE = 3, 6
# A word, with what stands before it. `HTTP/2`, `UTF-16` and `multi-line` are one word each.
_TOKEN = re.compile(
    r"([^A-Za-z]*)([A-Z]+[/-]\d+\b|(?:[Mm]ulti-|[Nn]on-|[Ss]ub-)?[A-Za-z][A-Za-z0-9]*)"
)
_WITHIN_A_PHRASE = (" ", "-", "_")


_NOUNS = frozenset(map(stem, NAME_LITTLE.split()))
_IDENTIFIER = re.compile(r"\b\w*[A-Za-z][A-Z][a-z]\w*", re.ASCII)


@lru_cache(maxsize=1 << 15)
def word_term(word: str) -> Term:
    """The term that a word is. It is empty for words such as "the" and "update"."""
    word = ABBREVIATIONS.get(word.lower(), word)
    # "progress" tells nothing of a commit, but "progress bar" names a thing.
    if (noun := stem(word.lower())) in _NOUNS:
        return noun
    first = topic_stem(re.sub("[/-]", "", word))
    # The stemmer leaves "embed" of "embedding", and "emb" of "embed".
    return stem(first) if first.endswith("ed") else first


_NAME_NOTHING = frozenset(map(word_term, NAME_NOTHING.split()))
_GENERAL = _NAME_NOTHING | frozenset(map(word_term, NAME_LITTLE.split()))


def terms(text: str) -> dict[Term, str]:
    """Each term of a text, with the way in which it is written there."""
    found: dict[Term, str] = {}
    open_phrases: list[tuple[Term, str]] = []
    for before, word in _TOKEN.findall(text):
        if not (term := word_term(word)):
            open_phrases = []
            continue
        if before in _WITHIN_A_PHRASE:
            open_phrases = [
                (f"{start} {term}", f"{written}{before}{word}")
                for start, written in open_phrases[1 - _LONGEST_ENGLISH :]
            ]
            open_phrases.append((term, word))
        else:
            open_phrases = [(term, word)]
        found.update(open_phrases)
    if not text.isascii():
        found.update((part, part) for run in chinese_runs(text) for part in _parts(run))
    return found


def whole_terms(text: str) -> dict[Term, str]:
    """The terms that stand by themselves, as both do in "Authentication and permissions"."""
    found = terms(text)
    return {
        term: written
        for term, written in found.items()
        if not any(is_within(term, other) for other in found)
    }


def identifier_parts(text: str) -> list[Term]:
    """The terms inside a text's camel-case names, of which the last says what a thing is."""
    if text[1:].islower():
        return []
    return [word_term(part) for name in _IDENTIFIER.findall(text) for part in WORD.findall(name)]


def is_within(term: Term, longer: Term) -> bool:
    """Whether `term` is a part of `longer`, and not all of it."""
    if term not in longer or term == longer:
        return False
    return not term.isascii() or f" {term} " in f" {longer} "


def is_general(term: Term) -> bool:
    """Whether a term could be said of any program."""
    if term.isascii():
        return _GENERAL.issuperset(term.split())
    return len(GENERAL_CHINESE.sub("", term)) < 2


def names_nothing(term: Term) -> bool:
    """Whether a term is general, and begins or ends with a verb or a word of upkeep."""
    words = term.split()
    return is_general(term) and not _NAME_NOTHING.isdisjoint((words[0], words[-1]))


def _parts(run: str) -> Iterator[str]:
    """Chinese has no spaces, so any few characters might be a word."""
    for start in range(len(run) - 1):
        for end in range(start + 2, min(start + _LONGEST_CHINESE, len(run)) + 1):
            yield run[start:end]
