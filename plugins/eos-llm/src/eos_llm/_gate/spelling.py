"""Two spellings of one word that no list has: cut short, as initials, or with a hyphen."""

from __future__ import annotations

import re
from itertools import takewhile

from .clauses import Reading
from .lexicon import lemma
from .terms import Term

_SHORTEST_CLIP = 3
_SHORTEST_ROOT = 7
_LEFT_OUT_OF_INITIALS = ("of", "and", "for")


def respellings(term: Term, statement: Reading, source: Reading) -> list[Term]:
    """The terms of a source that spell a statement's term in another way."""
    if term.han or term.amount or term.mark:
        return []
    found = [other for other in source.terms if _is_kin(other, term)]
    for other in source.terms:
        if term in _written_out(other, statement):
            found.append(other)
    return found + _written_out(term, source)


def _is_kin(other: Term, term: Term) -> bool:
    return _clips(other, term) or _repeats(other, term) or _share_a_root(other, term)


def _share_a_root(other: Term, term: Term) -> bool:
    """ "Transcribing" and "transcription"."""
    words = [other.text.lower(), term.text.lower()]
    root = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False)))
    named = (
        other.technology
        or term.technology
        or (other.senses and term.senses)
        or other.means("engineer")
    )
    return not named and root >= _SHORTEST_ROOT and all(len(word) <= root + 5 for word in words)


def _clips(short: Term, long: Term) -> bool:
    """Whether `short` is `long` cut off, as "calc" is. A word that the lists know is whole."""
    start, word = short.text.lower(), long.text.lower()
    plain = start.isascii() and start.isalpha() and not (short.senses or short.technology)
    named = long.technology or long.text[0].isupper()
    fits = _SHORTEST_CLIP <= len(start) <= min(6, len(word) - 3)
    return plain and fits and not named and word.startswith(start)


def _repeats(again: Term, term: Term) -> bool:
    """To reparse is to parse."""
    word = again.text.lower()
    known = again.senses or again.technology
    return not known and word.startswith("re") and lemma(word[2:]) == lemma(term.text)


def _written_out(short: Term, reading: Reading) -> list[Term]:
    """The terms that `short` is the initials of, or that it writes as one word."""
    letters = short.text.removesuffix("s")
    if not (short.text.isascii() and short.text.isalpha()) or len(letters) < 3:
        return []
    if letters.isupper():
        gap = rf"[ -](?:(?:{'|'.join(_LEFT_OUT_OF_INITIALS)}) )?"
        pattern = gap.join(f"{letter}[a-z]+" for letter in letters)
    else:
        pattern = "(?=[a-z]+[ -][a-z])" + "[ -]?".join(short.text)
    found = re.search(rf"(?<![a-z]){pattern}(?![a-z])", reading.text, re.IGNORECASE)
    spans = (t for t in reading.terms if found and found.start() <= t.start < found.end())
    return list(spans) if found and re.search("[ -]", found[0]) else []
