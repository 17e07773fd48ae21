"""Counts over summaries. Only a period makes them open records, so they are instant at any size."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from eos_core import STATUSES, Summary, View
from eos_insights.reports.names import usual_names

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


def count_once(ids: Set[str], parents: Mapping[str, str | None]) -> int:
    """How many records, leaving out a job that one of its own projects stands for."""
    return len(ids - {parents.get(id) for id in ids})


def _in_period(view: View) -> list[Summary]:
    """Summaries that count only the work whose evidence, or else whose date, is in the period."""
    whole, parts = {summary.id: summary for summary in view.summaries()}, []
    for record in view:
        proofs = Counter(c.proof for c in record.claims if not (c.pending or c.unplaced))
        parts.append(
            whole[record.id]._replace(
                technology=record.technology,
                evidence=sum(not item.pending for item in record.evidence)
                + sum(record.hidden.values()),
                verified=proofs["verified"],
                linked=proofs["linked"],
                self_reported=proofs["self-reported"],
            )
        )
    return parts


def count_records(view: View) -> Stats:
    summaries = _in_period(view) if view.filters.since or view.filters.until else view.summaries()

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
    parents = {summary.id: summary.parent for summary in summaries if summary.parent}
    if not parents and all(names.get(spelling) == spelling for spelling in counts):
        return counts
    holders: defaultdict[str, set[str]] = defaultdict(set)
    for summary in summaries:
        for name in filter(None, map(names.get, summary.technology)):
            holders[name].add(summary.id)
    return Counter({name: count_once(ids, parents) for name, ids in holders.items()})


def _ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold(), item[0]))
