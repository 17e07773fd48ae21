"""The facts about a record as a whole, on which any of its claims may draw."""

from eos_core import Experience, ExperienceView, format_period


def heading_of(record: Experience | ExperienceView) -> str:
    """Its title, organization, role, dates and technologies."""
    period = format_period(record.period.start, record.period.end, record.period.ongoing)
    facts = (record.title, record.organization, record.role, period, ", ".join(record.technology))
    return "; ".join(fact for fact in dict.fromkeys(facts) if fact)
