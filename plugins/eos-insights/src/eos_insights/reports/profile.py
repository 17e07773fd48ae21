"""The shape of a career: skills over time, technologies used together, and work by date."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations

from pydantic import BaseModel, Field

import eos_documents
from eos_core import ExperienceView, PeriodView, View, commit_sha, date_bounds
from eos_insights.reports.names import usual_names
from eos_insights.reports.stats import Coverage, count_once, coverage

_TOP_PAIRS = 10
_PAIRED = 100  # Pairs grow as a square, so only the most used technologies form them.

_Span = tuple[int, int]
"""Months counted from the year 0, both ends included."""


class Skill(BaseModel):
    name: str
    years: str = Field(description="`2018–2026`, or `within 2020–2024`, in the current language.")
    first_used: str
    last_used: str
    ongoing: bool
    months: int = Field(description="The months in which the user's own changes touched it.")
    approximate: bool = Field(description="Some of its records have no such months.")
    records: int
    spans: list[tuple[str, str]] = Field(description="The first and last of each run of months.")
    within: list[tuple[str, str]] = Field(description="The periods of records with no months.")


class Pair(BaseModel):
    technologies: tuple[str, str]
    records: int


class Year(BaseModel):
    year: int
    records: int
    claims: Coverage


class Month(BaseModel):
    month: str
    commits: int
    claims: int


class ProfileReport(BaseModel):
    skills: list[Skill] = Field(description="The most used first.")
    pairs: list[Pair]
    coverage_by_year: list[Year]
    activity: list[Month]
    undated: int = Field(description="Records left out of the skills for want of a past date.")


def build_profile(view: View, today: datetime.date | None = None) -> ProfileReport:
    now = month_number((today or datetime.date.today()).isoformat())
    written = Counter(name for summary in view.summaries() for name in summary.technology)
    names = usual_names(name for name, _ in written.most_common())
    records = list(view)
    parents = {record.id: record.parent for record in records}
    stacks = {r.id: {names[name] for name in r.technology if name in names} for r in records}
    skills = (_skill(used, names, parents, now) for used in eos_documents.skills_of(records))
    return ProfileReport(
        skills=list(filter(None, skills)),
        pairs=_pairs(stacks, parents),
        coverage_by_year=_years(records, parents),
        activity=_activity(records),
        undated=sum(not (r.technology_months or _span(r.period, now)) for r in records),
    )


def month_number(date: str) -> int:
    return int(date[:4]) * 12 + int(date[5:7]) - 1


def _month_name(number: int) -> str:
    return f"{number // 12:04}-{number % 12 + 1:02}"


def _span(period: PeriodView, now: int) -> _Span | None:
    """No future month is in it."""
    if not (start := period.start or period.end):
        return None
    first = month_number(date_bounds(start)[0])
    open_ended = period.ongoing and not period.end
    last = now if open_ended else min(now, month_number(date_bounds(period.end or start)[1]))
    return (first, last) if first <= last else None


def _merged(spans: Iterable[_Span]) -> list[tuple[str, str]]:
    merged: list[_Span] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return [(_month_name(first), _month_name(last)) for first, last in merged]


def _skill(
    used: eos_documents.Skill, names: Mapping[str, str], parents: Mapping[str, str | None], now: int
) -> Skill | None:
    months = {m for date in used.months if len(date) > 4 and (m := month_number(date)) <= now}
    periods = [record.period for record in used.undated_in]
    periods += [PeriodView(year, year, False) for year in used.months if len(year) == 4]
    vague = {period: span for period in periods if (span := _span(period, now))}
    dates = [*map(_month_name, months)]
    for period, (first, last) in vague.items():  # A bare year stays a year.
        dates.append(_month_name(first)[: len(period.start or period.end or "")])
        dates.append(
            _month_name(last)[: 7 if period.ongoing else len(period.end or period.start or "")]
        )
    if not dates:
        return None
    return Skill(
        name=names.get(used.name, used.name),
        years=used.years,
        first_used=min(dates),
        last_used=max(dates, key=lambda date: date_bounds(date)[1]),
        ongoing=any(period.ongoing and not period.end for period in vague),
        months=len(months),
        approximate=bool(vague),
        records=count_once(used.records, parents),
        spans=_merged((month, month) for month in months),
        within=_merged(vague.values()),
    )


def _years(records: list[ExperienceView], parents: Mapping[str, str | None]) -> list[Year]:
    """A claim counts once: in the year of its latest evidence, or else of its record's start."""
    proofs: defaultdict[int, Counter[str]] = defaultdict(Counter)
    holders: defaultdict[int, set[str]] = defaultdict(set)
    for record in records:
        for claim in record.claims:
            date = max(claim.months, default=record.period.start or record.period.end)
            if date and not (claim.pending or claim.unplaced):
                proofs[int(date[:4])][claim.proof] += 1
                holders[int(date[:4])].add(record.id)
    return [
        Year(
            year=year,
            records=count_once(holders[year], parents),
            claims=coverage(levels["verified"], levels["linked"], levels["self-reported"]),
        )
        for year, levels in sorted(proofs.items())
    ]


def _activity(records: list[ExperienceView]) -> list[Month]:
    """A commit that a job's claim and its project both cite counts once."""
    dates: dict[str, str] = {}
    claims: Counter[str] = Counter()
    for claim in (claim for record in records for claim in record.claims if not claim.pending):
        claims.update(claim.months)
        for item in claim.evidence:
            if item.kind == "commit" and item.date and not (item.pending or item.flawed):
                dates[commit_sha(item.location) or item.location] = item.date[:7]
    commits = Counter(dates.values())
    return [
        Month(month=month, commits=commits[month], claims=claims[month])
        for month in sorted({*commits, *claims})
        if len(month) > 4
    ]


def _pairs(stacks: Mapping[str, set[str]], parents: Mapping[str, str | None]) -> list[Pair]:
    uses = Counter(name for stack in stacks.values() for name in sorted(stack))
    common = {name for name, _ in uses.most_common(_PAIRED)}
    holders: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for id, stack in stacks.items():
        for pair in combinations(sorted(stack & common), 2):
            holders[pair].add(id)
    counts = {pair: count_once(ids, parents) for pair, ids in holders.items()}
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [Pair(technologies=pair, records=records) for pair, records in ranked[:_TOP_PAIRS]]
