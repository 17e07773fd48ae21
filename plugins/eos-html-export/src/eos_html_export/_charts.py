"""The timeline and the skills by year, as numbers for the template to draw.

Nothing here reads the clock. Ongoing work runs to the month in which a record was last saved,
so the same archive always gives the same page.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from eos_core import ExperienceView, date_bounds
from eos_documents import HONOURS, skills_of
from eos_html_export._cards import Card

_AXIS_LABELS, _SKILL_ROWS, _SKILL_YEARS = 8, 12, 12


@dataclass(frozen=True)
class Bar:
    """Positions are percentages of the axis."""

    card: Card
    left: float
    width: float
    marks: list[float]


@dataclass(frozen=True)
class Timeline:
    bars: list[Bar]
    ticks: list[tuple[int, float]]


@dataclass(frozen=True)
class Skills:
    years: list[int]
    gathers_earlier: bool
    """Whether the first column also stands for the years before it."""
    rows: list[tuple[str, list[int | None]]]
    """Each skill with its shade in each year, from 0 to 3. None is a year that it may have had."""
    others: list[str]


class Career:
    """When each experience took place and which skills it lists, by the anchor of its card."""

    def __init__(self, cards: Sequence[Card], last_saved: str) -> None:
        self._cards = cards
        known = {card.anchor: _known_months(card.record) for card in cards}
        if re.match(r"[0-9]{4}-(0[1-9]|1[0-2])", last_saved):
            now = _months(last_saved[:7])[0]
        else:  # Written by hand. An end may be a plan, but a start has happened.
            now = max((min(months) for months in known.values() if months), default=0)
        self._spans = {
            card.anchor: (min(months), max(*months, now if _goes_on(card.record) else 0))
            for card in cards
            if (months := known[card.anchor])
        }
        self.years = {card.anchor: self._active_years(card) for card in cards}
        self._ranked = skills_of(card.record for card in cards)
        self.skills = {
            card.anchor: [s.name for s in self._ranked if card.record.id in s.records]
            for card in cards
        }
        self._anchors = {card.record.id: card.anchor for card in cards}

    def _active_years(self, card: Card) -> list[int]:
        """An imported history tells which years had work, and the years between don't count."""
        if card.anchor not in self._spans:
            return []
        first, last = (month // 12 for month in self._spans[card.anchor])
        record = card.record
        imported = [claim for claim in record.claims if claim.created_by.startswith("import:")]
        if _goes_on(record) or not imported or not all(claim.date for claim in imported):
            return list(range(first, last + 1))
        years = {int(month[:4]) for claim in record.claims for month in claim.months}
        return sorted({first, last} | {year for year in years if first <= year <= last})

    @property
    def all_years(self) -> list[int]:
        return sorted({year for years in self.years.values() for year in years})

    @property
    def all_skills(self) -> list[str]:
        return sorted({name for names in self.skills.values() for name in names}, key=_alphabetical)

    def timeline(self) -> Timeline:
        if not self._spans:
            return Timeline([], [])
        first, last = self.all_years[0], self.all_years[-1]
        length = (last + 1 - first) * 12

        def at(month: float) -> float:
            return round(100 * (month - first * 12) / length, 2)

        bars = []
        for card in self._cards:
            if card.record.type not in HONOURS and (span := self._spans.get(card.anchor)):
                dates = {month for claim in card.record.claims for month in claim.months}
                months = {_months(date)[0] for date in dates if len(date) > 4}
                width = max(0.8, round(at(span[1] + 1) - at(span[0]), 2))
                marks = [at(month + 0.5) for month in sorted(months)]
                bars.append(Bar(card, min(at(span[0]), 99.2), width, marks))
        step = (last - first) // _AXIS_LABELS + 1
        ticks = [(year, at(year * 12)) for year in range(first, last + 1, step)]
        return Timeline(bars, [(year, x) for year, x in ticks if x <= 93])

    def skills_by_year(self) -> Skills:
        months: dict[str, Counter[int]] = {}
        within: dict[str, set[int]] = {}
        for skill in self._ranked:
            possible = {y for r in skill.undated_in for y in self.years[self._anchors[r.id]]}
            if (skill.months or possible) and len(months) < _SKILL_ROWS:
                months[skill.name] = Counter(int(month[:4]) for month in skill.months)
                within[skill.name] = possible
        others = [name for name in self.all_skills if name not in months]
        if not months:
            return Skills([], False, [], others)
        known = [year for name in months for year in (*months[name], *within[name])]
        first = max(min(known), max(known) - _SKILL_YEARS + 1)
        columns = list(range(first, max(known) + 1))

        def shade(name: str, year: int) -> int | None:
            years = range(min(known) if year == first else year, year + 1)
            if used := max(months[name][each] for each in years):
                return math.ceil(min(used, 12) / 4)
            return 0 if within[name].isdisjoint(years) else None

        rows = [(name, [shade(name, year) for year in columns]) for name in months]
        return Skills(columns, first > min(known), rows, others)


def _alphabetical(name: str) -> tuple[str, str]:
    return name.casefold(), name


def _goes_on(record: ExperienceView) -> bool:
    return record.period.ongoing and not record.period.end


def _months(date: str) -> tuple[int, int]:
    """The first and last month that a date covers, counted from the year 0."""
    first, last = (int(day[:4]) * 12 + int(day[5:7]) - 1 for day in date_bounds(date))
    return first, last


def _known_months(record: ExperienceView) -> set[int]:
    """A claim dated only `2024` doesn't stretch a period that ended in March of that year."""
    period = [date for date in (record.period.start, record.period.end) if date]
    years = {date[:4] for date in period}
    claimed = {month for claim in record.claims for month in claim.months} - years
    return {month for date in (*period, *claimed) for month in _months(date)}
