"""Part of rule 5: a small word doesn't turn into its opposite, as "until" into "since"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from .clauses import Reading
from .comparison import Comparison
from .lexicon import entries
from .terms import Term

_REQUIRING = re.compile(r"(?i)\b(?:requir|need|must)|需|须")


def faults(comparison: Comparison) -> Iterator[str]:
    statement = comparison.statement
    for anchor, sides in _contrasts():
        if anchor == "required" and not any(_REQUIRING.search(s.text) for s in comparison.sources):
            continue
        for ours, theirs in permutations(sides, 2):
            for said in ours.finditer(statement.text):
                near = _neighbours(said, statement, anchor)
                given = _beside(near, theirs, anchor, comparison)
                if given and not _beside(near, ours, anchor, comparison):
                    kept = (
                        _neighbours(m, statement, anchor) for m in theirs.finditer(statement.text)
                    )
                    if not any(set(words) & set(near) for words in kept):
                        yield f'the source says "{given}", not "{said[0]}"'


def _beside(near: list[Term], side: re.Pattern[str], anchor: str, comparison: Comparison) -> str:
    """The word of one side that a source has next to the same neighbours, if any."""
    for source in comparison.sources:
        for found in side.finditer(source.text):
            if comparison.shared(near, _neighbours(found, source, anchor)):
                return found[0]
    return ""


def _neighbours(found: re.Match[str], reading: Reading, anchor: str) -> list[Term]:
    ends_a_word = any(term.end == found.end() for term in reading.terms)
    if anchor == "before" and not ends_a_word:
        return []  # the 前 of 前端
    words = [term for term in reading.terms if term.content or term.amount]
    before = [term for term in words if found.start() - 12 < term.end <= found.start()][-1:]
    after = [term for term in words if found.end() <= term.start < found.end() + 16]
    after = after[: 2 if found[0] in ("if", "when", "unless") else 1]
    return {
        "before": before,
        "after": after,
    }.get(anchor, before + after)


@cache
def _contrasts() -> list[tuple[str, list[re.Pattern[str]]]]:
    return [
        (anchor, [_pattern(side.split()) for side in " ".join(words).split("|")])
        for anchor, words in entries("contrasts")
    ]


def _pattern(words: list[str]) -> re.Pattern[str]:
    spelled = (rf"\b{word.replace('_', '[ -]')}\b" if word.isascii() else word for word in words)
    return re.compile("|".join(spelled), re.IGNORECASE)
