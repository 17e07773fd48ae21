"""The words that one text has and another lacks."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eos_text import forms, inflections, is_unspaced, spans, stem, tokens

# Words whose coming and going changes no fact. "Not", "we", "to" and "by" do, and so are not here.
_EMPTY = frozenset(tokens("a an the of s i my you your that which its and also 的 了 我 你 您 并"))
# These may change a fact, but don't tell what a sentence is about.
_GRAMMAR = frozenset(
    tokens("""to by from in on at for with as or it is are was were be been has have had this
    these into so when while we our their than then 和 与 及 在 把 将 为 从 到 对""")
)
# Signs that are part of a figure, unlike punctuation: 40%, $5, <1, -3, 1.5, 3/4.
_SIGN = re.compile(r"[%‰$€£¥<>≤≥≈~+=×±]|(?<![\w)])[-−](?=\d)|(?<=\d)[./](?=\d)")


class Span(NamedTuple):
    """Some words as they were written, and where they stand in their text."""

    text: str
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Word(NamedTuple):
    """One token, folded."""

    token: str
    span: Span


@functools.lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[Word, ...]:
    """The tokens of a text, without punctuation."""
    return tuple(
        Word(token, Span(text[start:end], start, end))
        for token, (start, end) in zip(tokens(text), spans(text), strict=True)
        if len(token) > 1 or token.isalnum()
    )


def same_words(first: str, second: str) -> bool:
    """Whether two texts differ only in letter case, punctuation and tense."""
    ours, theirs = ([w.token for w in words_of(t) if w.token != "了"] for t in (first, second))
    signs = [_SIGN.findall(unicodedata.normalize("NFKC", text)) for text in (first, second)]
    if not ours or len(ours) != len(theirs) or signs[0] != signs[1]:
        return False
    return all(
        # Only the opening verb may gain an s: anywhere else it is likely to be a plural.
        one == other or (other in forms(one) and (at == 0 or _is_tense(one, other)))
        for at, (one, other) in enumerate(zip(ours, theirs, strict=True))
    )


def _is_tense(one: str, other: str) -> bool:
    plurals = {"people", "children", "indices", "matrices"}
    return not any(word in plurals or re.search("[^s]s$", word) for word in (one, other))


def content_keys(text: str) -> set[str]:
    """What a text is about: the stems of its words, and its pairs of Chinese characters."""
    return {key for _, keys in keyed_words(text) for key in keys}


def keyed_words(text: str) -> list[tuple[str, set[str]]]:
    """Each token that carries meaning, with the `content_keys` that it is part of."""
    found: list[tuple[str, set[str]]] = []
    previous = ""
    for token in tokens(text):
        if token in _EMPTY or token in _GRAMMAR:
            continue
        if is_unspaced(token):
            found.append((token, set()))
            for _, keys in found[-2:] if previous else ():
                keys.add(previous + token)
        elif len(token) > 1 and not token.isdigit():
            found.append((token, {_key(token)}))
        previous = token if is_unspaced(token) else ""
    return [(token, keys) for token, keys in found if keys]


@functools.lru_cache(maxsize=1 << 16)
def _key(token: str) -> str:
    """The stem, which for `built` and `wrote` has to be that of `build` and `write`."""
    own = inflections(token)
    bases = (form for form in sorted(forms(token) - own) if token in inflections(form))
    return stem(token if token.endswith(("ed", "ing", "s")) else next(bases, token))


def lacking(text: str, others: Sequence[str], *, found: Iterable[Span] = ()) -> list[Word]:
    """The words of a text that none of the others has in any form, apart from those `found`.

    A Chinese character means little alone, so it counts as known only beside the same neighbour.
    """
    known: set[str] = set()
    pairs: set[tuple[str, str]] = set()
    for other in others:
        theirs = [word.token for word in words_of(other) if word.token not in _EMPTY]
        known |= {form for token in theirs for form in forms(token)}
        pairs |= set(zip(["", *theirs], [*theirs, ""], strict=True))
    ours = [word for word in words_of(text) if word.token not in _EMPTY]
    around = ["", *(word.token for word in ours), ""]
    excused = list(found)

    def is_known(at: int, token: str) -> bool:
        if is_unspaced(token) and token not in _GRAMMAR:
            return (around[at], token) in pairs or (token, around[at + 2]) in pairs
        return token in known

    return [
        word
        for at, word in enumerate(ours)
        if not is_known(at, word.token) and not any(map(word.span.overlaps, excused))
    ]


def phrases(text: str, parts: Iterable[Span]) -> tuple[Span, ...]:
    """The parts in order, with neighbours joined into one."""
    joined: list[Span] = []
    for part in sorted(parts, key=lambda span: span.start):
        if joined and re.fullmatch(
            r"[\s'’._/-]?(?:(?:an?|the|of) |[的了])?", text[joined[-1].end : part.start]
        ):
            last = joined.pop()
            end = max(last.end, part.end)
            part = Span(text[last.start : end], last.start, end)
        joined.append(part)
    return tuple(joined)


def span_of(match: re.Match[str], group: int | str = 0) -> Span:
    return Span(match[group], *match.span(group))
