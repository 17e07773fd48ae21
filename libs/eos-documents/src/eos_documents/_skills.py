"""Each technology with the time in which it is known to have been used."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from eos_core import ExperienceView, phrases
from eos_core.technologies import canonical
from eos_documents._messages import tr


@dataclass
class Skill:
    name: str
    months: set[str] = field(default_factory=set)
    """Those in which the user's own changes touched it."""
    undated_in: list[ExperienceView] = field(default_factory=list)
    """The records that list it without such months. It was used at some time within each."""
    records: set[str] = field(default_factory=set)

    @property
    def years(self) -> str:
        """`2018–2026`, or `within 2020–2024` where a record's period is all that is known."""
        periods = [record.period for record in self.undated_in]
        dates = [*self.months, *(date for p in periods for date in (p.start, p.end))]
        ongoing = any(p.ongoing and p.start and not p.end for p in periods)
        known, widest = phrases.years(self.months), phrases.years(dates, ongoing=ongoing)
        return widest if widest == known or len(widest) <= 4 else tr("within {years}", years=widest)


def skills_of(records: Iterable[ExperienceView]) -> list[Skill]:
    """The most used first. Spellings of one technology are one skill."""
    skills: dict[str, Skill] = {}
    weight: dict[str, float] = {}
    for record in records:
        for place, name in enumerate(filter(str.strip, record.technology)):
            key = (canonical(name) or name).casefold()
            skill = skills.setdefault(key, Skill(name))
            skill.records.add(record.id)
            months = record.technology_months.get(name, ())
            skill.months.update(months)
            if not months:
                skill.undated_in.append(record)
                # For the order only: what a person lists is worth about a year of commits.
                weight[key] = weight.get(key, 0) + 12 / (1 + place / 4)
    order = sorted(skills, key=lambda key: -len(skills[key].months) - weight.get(key, 0))
    return [skills[key] for key in order]


def skills_line(skills: Iterable[Skill]) -> str:
    """`Python, SQL (2018–2026); Go (within 2020–2024)`."""
    by_years: dict[str, list[str]] = {}
    for skill in skills:
        by_years.setdefault(skill.years, []).append(skill.name)
    undated = phrases.listed(by_years.pop("", ()))
    dated = (
        tr("{names} ({years})", names=phrases.listed(names), years=years)
        for years, names in by_years.items()
    )
    return tr("; ").join(filter(None, (*dated, undated)))
