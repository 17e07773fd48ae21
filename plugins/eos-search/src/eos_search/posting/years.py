"""How long something was done, by the dates that the archive can show."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from eos_core import Summary, technologies
from eos_search.finding.matching import Match, view_period
from eos_search.index.entries import LABEL, TITLE
from eos_search.index.store import Index
from eos_search.question.concepts import Concept
from eos_search.question.periods import Period, months_of, this_month

_LONGEST_PAUSE = 6  # In months. Work that resumes within it counts as unbroken.
_JOBS = ("work", "internship")


class Span(NamedTuple):
    known: set[int]
    """The months of dated work, and of the short pauses in it."""
    possible: set[int]
    """With the whole periods of the records that name it without dates."""


def span_of(concept: Concept, matches: Mapping[int, Match], index: Index) -> Span:
    name = technologies.canonical(concept.text)
    dated: set[str] = set()
    known: set[int] = set()
    possible: set[int] = set()
    for entry, match in matches.items():
        record = index.record(entry)
        summary, stored = index.summaries[record], index.stored(record)
        if entry != index.entries[record].start:
            dated.update(months := index.entry(entry).months)
            possible |= set() if months else _period(summary)
            continue
        touched = [
            month
            for listed, months in stored.technology_months.items()
            if listed.casefold() == concept.text.casefold()
            or (name and technologies.canonical(listed) == name)
            for month in months
        ]
        dated.update(touched)
        if not touched and match.place >= TITLE and summary.type in _JOBS:
            known |= _period(summary)  # It is in the job's title.
        elif not touched and (match.place >= LABEL or not stored.technology_months):
            possible |= _period(summary)
    return _span(known | _unbroken(dated), possible, index)


def span_of_all_work(index: Index, *, paid: bool) -> Span:
    """With `paid`, work outside the recorded jobs is only possibly what is asked for."""
    known: set[int] = set()
    dated: set[str] = set()
    for record in index.entries:
        if index.summaries[record].type in _JOBS:
            known |= _period(index.summaries[record])
        else:
            dated.update(*index.stored(record).technology_months.values())
    other = _unbroken(dated)
    return _span(known if paid else known | other, other, index)


def _span(known: set[int], possible: set[int], index: Index) -> Span:
    period = view_period(index) or Period()
    window = range(period.first, min(period.last, this_month()) + 1)
    return Span(*({m for m in months if m in window} for months in (known, known | possible)))


def _unbroken(dates: Iterable[str]) -> set[int]:
    months = sorted({months_of(date)[0] for date in dates})
    pauses = (range(a, b) for a, b in pairwise(months) if b - a <= _LONGEST_PAUSE + 1)
    return set(months).union(*pauses)


def _period(summary: Summary) -> set[int]:
    """A bare year counts from or to its middle, so `2020 – 2022` is two years, and not three."""
    if not summary.start:
        return set()
    first = (sum(months_of(summary.start)) + 1) // 2
    if summary.ongoing and not summary.end:
        return set(range(first, this_month() + 1))
    return set(range(first, max(first, sum(months_of(summary.end or summary.start)) // 2) + 1))
