"""The shape of a career: skills over time, technologies used together, and coverage by year."""

import datetime
from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from pydantic import BaseModel, Field

from eos_core import ExperienceView, View, date_bounds
from eos_insights._names import usual_names
from eos_insights._stats import Coverage, coverage

_TOP_PAIRS = 10
_PAIRED = 100  # Pairs grow as a square, so only the most used technologies form them.


class Skill(BaseModel):
    name: str
    first_used: str
    last_used: str
    ongoing: bool
    months: int = Field(description="Calendar months in use. Overlaps count once.")
    approximate: bool = Field(description="Some months come from a date that is only a year.")
    records: int
    spans: list[tuple[str, str]] = Field(description="The first and last month of each stretch.")


class Pair(BaseModel):
    technologies: tuple[str, str]
    records: int


class Year(BaseModel):
    year: int
    records: int
    claims: Coverage


class ProfileReport(BaseModel):
    skills: list[Skill] = Field(description="The longest used first.")
    pairs: list[Pair]
    coverage_by_year: list[Year]
    undated: int = Field(description="Records left out of the skills for want of a past date.")


class _Stretch(NamedTuple):
    """Months counted from the year 0, both ends included, with the dates as they were written."""

    first: int
    last: int
    start: str
    end: str
    ongoing: bool


def build_profile(view: View, today: datetime.date | None = None) -> ProfileReport:
    this_month = (today or datetime.date.today()).isoformat()[:7]
    written = Counter(name for summary in view.summaries() for name in summary.technology)
    names = usual_names(name for name, _ in written.most_common())
    stretches: defaultdict[str, list[_Stretch]] = defaultdict(list)
    proofs: defaultdict[int, Counter[str]] = defaultdict(Counter)
    records: Counter[int] = Counter()
    stacks, undated = [], 0
    for record in view:
        stacks.append({names[name] for name in record.technology if name in names})
        if stretch := _stretch(record, this_month):
            for name in stacks[-1]:
                stretches[name].append(stretch)
        else:
            undated += 1
        by_year = _proof_by_year(record)
        records.update(by_year.keys())
        for year, levels in by_year.items():
            proofs[year].update(levels)
    skills = [_skill(name, used) for name, used in stretches.items()]
    return ProfileReport(
        skills=sorted(skills, key=lambda skill: (-skill.months, skill.name.casefold())),
        pairs=_pairs(stacks),
        coverage_by_year=[
            Year(
                year=year,
                records=records[year],
                claims=coverage(levels["verified"], levels["linked"], levels["self-reported"]),
            )
            for year, levels in sorted(proofs.items())
        ],
        undated=undated,
    )


def month_number(date: str) -> int:
    return int(date[:4]) * 12 + int(date[5:7]) - 1


def _month_name(number: int) -> str:
    return f"{number // 12:04}-{number % 12 + 1:02}"


def _stretch(record: ExperienceView, this_month: str) -> _Stretch | None:
    """The period, with an end that it lacks taken from the claims. No future month is counted."""
    period = record.period
    known = [claim.date for claim in record.claims if claim.date and not claim.pending]
    known += filter(None, (period.start, period.end))
    if not known:
        return None
    ongoing = period.ongoing and not period.end
    start = period.start or min(known)
    end = this_month if ongoing else period.end or max(known, key=lambda date: date_bounds(date)[1])
    if date_bounds(end)[1][:7] > this_month:
        end = this_month[: len(end)]
    first = month_number(date_bounds(start)[0])
    last = min(month_number(date_bounds(end)[1]), month_number(this_month))
    return _Stretch(first, last, start[:7], end[:7], ongoing) if first <= last else None


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(last, merged[-1][1]))
        else:
            merged.append((first, last))
    return merged


def _skill(name: str, used: list[_Stretch]) -> Skill:
    spans = _merged([(each.first, each.last) for each in used])
    exact = _merged([(s.first, s.last) for s in used if len(s.start) > 4 and len(s.end) > 4])
    return Skill(
        name=name,
        first_used=min(used, key=lambda each: each.first).start,
        last_used=max(used, key=lambda each: each.last).end,
        ongoing=any(each.ongoing for each in used),
        months=sum(last - first + 1 for first, last in spans),
        approximate=exact != spans,
        records=len(used),
        spans=[(_month_name(first), _month_name(last)) for first, last in spans],
    )


def _proof_by_year(record: ExperienceView) -> dict[int, list[str]]:
    """Each claim counts once: in the year of its own date, or else the year that the work began."""
    years = defaultdict(list)
    for claim in record.claims:
        if not claim.pending and (date := claim.date or record.period.start or record.period.end):
            years[int(date[:4])].append(str(claim.proof))
    return years


def _pairs(stacks: list[set[str]]) -> list[Pair]:
    uses = Counter(name for stack in stacks for name in sorted(stack))
    common = {name for name, _ in uses.most_common(_PAIRED)}
    pairs = Counter(pair for stack in stacks for pair in combinations(sorted(stack & common), 2))
    ranked = sorted(pairs.items(), key=lambda item: (-item[1], item[0]))
    return [Pair(technologies=pair, records=records) for pair, records in ranked[:_TOP_PAIRS]]
