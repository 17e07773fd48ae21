"""Counts over summaries. No record is opened, so they are instant at any size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from eos_core import STATUSES, Summary
from eos_insights._names import usual_names

_TOP = 15


@dataclass(frozen=True)
class Coverage:
    """Claims by proof level. A share runs from 0 to 1, and is 0 where there are no claims."""

    total: int
    verified: int
    linked: int
    self_reported: int
    verified_share: float
    linked_share: float
    self_reported_share: float


@dataclass(frozen=True)
class TechnologyCount:
    name: str
    records: int


@dataclass(frozen=True)
class Stats:
    records: int
    by_status: dict[str, int]
    by_type: dict[str, int]
    technologies: list[TechnologyCount]
    claims: Coverage
    evidence: int
    pending: int


def coverage(verified: int, linked: int, self_reported: int) -> Coverage:
    counts = (verified, linked, self_reported)
    shares = [round(count / (sum(counts) or 1), 4) for count in counts]
    return Coverage(sum(counts), *counts, *shares)


def count_records(summaries: Sequence[Summary]) -> Stats:
    def total(field: str) -> int:
        return sum(map(attrgetter(field), summaries))

    statuses = Counter(map(attrgetter("status"), summaries))
    return Stats(
        records=len(summaries),
        by_status={status: statuses[status] for status in STATUSES},
        by_type=dict(_ranked(Counter(map(attrgetter("type"), summaries)))),
        technologies=[TechnologyCount(*row) for row in _ranked(_technologies(summaries))[:_TOP]],
        claims=coverage(total("verified"), total("linked"), total("self_reported")),
        evidence=total("evidence"),
        pending=total("pending"),
    )


def _technologies(summaries: Sequence[Summary]) -> Counter[str]:
    """How many records name each technology. Two spellings in one record count once."""
    lists = [summary.technology for summary in summaries]
    counts = Counter(chain.from_iterable(map(set, lists)))
    names = usual_names(spelling for spelling, _ in _ranked(counts))
    if all(names.get(spelling) == spelling for spelling in counts):
        return counts
    return Counter(name for each in lists for name in set(map(names.get, each)) if name)


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold(), item[0]))
