"""A record as the index holds it: passages of text, and the position of each token in them.

A position tells more than order. Its top bits are the kind of passage, and each passage starts a
new window, so ranking learns where a word stands, and beside what, from positions alone.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from eos_core import commit_sha, technologies
from eos_search._tokens import tokens
from eos_search._words import is_ambiguous

if TYPE_CHECKING:
    from eos_core import ClaimView, ExperienceView

TITLE, LABEL, CLAIM, PROSE, EVIDENCE = range(5)
KIND_BITS = 40
WINDOW_BITS = 7
AS_A_NAME = "^"
"""Marks an ordinary word where it names a technology."""
COMMIT = "@"
"""Marks the first digits of a SHA. Whole SHAs would be most of the terms of a large import."""
COMMIT_DIGITS = 3

_CAMEL_CASE = re.compile(r"(?<![A-Za-z])[A-Za-z][a-z]*(?:[A-Z]+[a-z]+)+")


class Passage(NamedTuple):
    start: int
    """The position of its first token. Its `commits` take the positions after its last."""
    field: str
    text: str
    claim: str | None
    proof: str | None
    commits: tuple[str, ...]


class Document(NamedTuple):
    passages: list[Passage]
    positions: dict[str, list[int]]
    length: int


def passage_at(passages: Sequence[Passage], position: int) -> Passage:
    return passages[max(0, bisect_right(passages, position, key=lambda each: each.start) - 1)]


def analyze(record: ExperienceView) -> Document:
    passages = []
    positions: defaultdict[str, list[int]] = defaultdict(list)
    window = length = 0
    for kind, passage in _passages(record):
        words = tokens(passage.text)
        terms = words + [COMMIT + sha[:COMMIT_DIGITS] for sha in passage.commits]
        if not terms:
            continue
        start = kind << KIND_BITS | window << WINDOW_BITS
        passages.append(passage._replace(start=start))
        extras = _extra_terms(words, passage)
        for position, term in enumerate(terms, start):
            positions[term].append(position)
            for extra in extras.get(term, ()) if extras else ():
                positions[extra].append(position)
        window += (len(terms) >> WINDOW_BITS) + 1
        length += len(words)
    return Document(passages, positions, length)


def _extra_terms(words: list[str], passage: Passage) -> dict[str, list[str]]:
    """What else a token is found under: as a name, or by the parts of `PaymentGateway`."""
    extras = {}
    if ambiguous := set(filter(is_ambiguous, words)):
        listed = passage.field in ("technology", "tags")
        named = technologies.mentioned(passage.text)
        for word in ambiguous:
            initials = len(word) == 2 and re.search(rf"(?a)\b{word.upper()}\b", passage.text)
            if listed or initials or technologies.canonical(word) in named:
                extras[word] = [AS_A_NAME + word]
    if not passage.text[1:].islower():
        for name in _CAMEL_CASE.findall(passage.text):
            if not technologies.canonical(name):
                parts = re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]{2,}", name)
                extras[name.lower()] = [*dict.fromkeys(part.lower() for part in parts)]
    return extras


def _passages(record: ExperienceView) -> Iterator[tuple[int, Passage]]:
    """In the order of their kinds, which keeps every list of positions sorted."""

    def plain(field: str, text: str) -> Passage:
        return Passage(0, field, text, None, None, ())

    yield TITLE, plain("title", record.title)
    yield LABEL, plain("organization", record.organization)
    yield LABEL, plain("role", record.role)
    yield LABEL, plain("technology", ", ".join(record.technology))
    yield LABEL, plain("tags", ", ".join(record.tags))
    shas = {item.location: commit_sha(item.location) for item in record.evidence}
    cited_by: dict[str, ClaimView] = {}
    for claim in record.claims:
        commits = tuple(filter(None, (shas.get(item.location) for item in claim.evidence)))
        yield CLAIM, Passage(0, claim.field, claim.text, claim.id, claim.proof, commits)
        cited_by.update((item.id, claim) for item in claim.evidence)
    for field in ("description", "context", "reflection"):
        yield PROSE, plain(field, getattr(record, field))
    for item in record.evidence:
        sha, citing = shas[item.location], cited_by.get(item.id)
        repeats = citing is not None and citing.text == item.description
        text = f"{'' if repeats else item.description} {'' if sha else item.location}".strip()
        if citing:
            yield EVIDENCE, Passage(0, "evidence", text, citing.id, citing.proof, ())
        else:
            yield EVIDENCE, Passage(0, "evidence", text, None, None, (sha,) if sha else ())
