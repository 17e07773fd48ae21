"""What `interview`, `enrich` and `extract` share: the record a model sees, and its refusals."""

from __future__ import annotations

from eos_core import Experience, ExperienceView, format_period

# The gate's own reason quotes the proposal, and a refused proposal is never shown.
_REFUSALS = {
    "language": "it was not in your language",
    "quantity": "it gave a quantity that you did not",
    "name": "it named something that you did not",
    "role": "it claimed a stronger role than you gave",
}


def refusal(rule: str | None) -> str:
    """Why the gate refused a proposal, in words that don't repeat it."""
    return _REFUSALS.get(rule or "", "it said something that you did not")


def heading_of(record: Experience | ExperienceView) -> str:
    """The facts about a record as a whole, on which any of its claims may draw."""
    period = format_period(record.period.start, record.period.end, record.period.ongoing)
    facts = (record.title, record.organization, record.role, period, ", ".join(record.technology))
    return "; ".join(fact for fact in dict.fromkeys(facts) if fact)
