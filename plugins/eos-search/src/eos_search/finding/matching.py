"""Find the entries that hold one concept, or that fall in a period."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from eos_search.index.entries import ASIDE, COMMIT, COMMIT_DIGITS, MONTH, TEXT, TITLE
from eos_search.index.store import Index
from eos_search.question.concepts import AS_TYPED, FORM, HINT, SURE, Concept
from eos_search.question.periods import Period, months_of

# Shorter than git's seven digits, it must not pass for a word or a number.
SHA = re.compile(r"[0-9a-f]{7,64}|(?=.*\d)(?=.*[a-f])[0-9a-f]{4,6}")
_FURTHER_WORDS, _BEST = 0.15, 1.8


class Match(NamedTuple):
    score: float
    place: float
    """The weight of the passage, such as `TITLE`."""
    strength: float


def matches_of(concept: Concept, index: Index) -> dict[int, Match]:
    """By entry. Each further word of a topic in one entry adds a little."""
    found: dict[int, Match] = {}
    further = _FURTHER_WORDS if concept.role == "topic" else 0
    hints: Counter[int] = Counter()
    for run, strength in sorted(concept.spellings.items()):
        matches = index.matches(run)
        for entry, (score, place) in matches.items():
            if further and strength <= SURE and place <= ASIDE:
                continue  # Another name of the topic, said in passing, is seldom about it.
            match = Match(score * strength, place, strength)
            if other := found.get(entry):
                less, more = sorted((match, other), key=lambda m: (m.strength >= FORM, m))
                match = more._replace(score=min(_BEST, more.score + further * less.score))
            found[entry] = match
        if strength <= HINT:
            hints.update(entry for entry, (_, place) in matches.items() if place > ASIDE)
    # Hints only add to a topic that is really there, unless several stand together.
    is_shown = any(match.strength > HINT for match in found.values())
    for entry in [entry for entry, match in found.items() if match.strength <= HINT]:
        if hints[entry] < (1 if is_shown else 2):
            del found[entry]
    for record, entries in index.entries.items() if concept.types else ():
        if index.summaries[record].type in concept.types:
            found[entries.start] = Match(_BEST, TITLE, AS_TYPED)
    if SHA.fullmatch(concept.text.lower()):
        found.update(dict.fromkeys(_citing(concept.text.lower(), index), Match(1, TEXT, AS_TYPED)))
    return found


def cited(sha: str, commits: tuple[str, ...]) -> list[str]:
    return [each for each in commits if each.startswith(sha) or sha.startswith(each)]


def _citing(sha: str, index: Index) -> list[int]:
    near = index.matches([COMMIT + sha[:COMMIT_DIGITS]])
    found = [entry for entry in near if cited(sha, index.entry(entry).commits)]
    in_prose = () if sha.isalpha() or sha.isdecimal() else index.terms(sha)
    return found + [entry for term in in_prose for entry in index.matches([term])]


def view_period(index: Index) -> Period | None:
    since, until = index.filters.since, index.filters.until
    if not (since or until):
        return None
    return Period(months_of(since or "0001")[0], months_of(until or "9999")[1])


def falls_in(period: Period, index: Index) -> Callable[[int], bool]:
    """Tells of an entry by its own dates or, if it has none, by those of its record."""
    inside: set[int] = set()
    dated: set[int] = set()
    for term in index.terms(MONTH):
        if month := term.removeprefix(MONTH):
            dated.update(entries := index.matches([term]))
            inside.update(entries if period.overlaps(month, month) else ())
    if period.text.isdecimal():  # `ICPC 2019` may stand in the text of an undated record.
        inside.update(index.matches([period.text]))

    def test(entry: int) -> bool:
        if entry in inside or entry in dated:
            return entry in inside
        summary = index.summaries[index.record(entry)]
        return bool(summary.first_day) and period.overlaps(summary.first_day, summary.last_day)

    return test
