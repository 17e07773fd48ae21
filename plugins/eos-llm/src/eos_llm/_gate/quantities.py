"""Rule 2: every quantity is in the source, with the same value, unit, subject and direction."""

from __future__ import annotations

import re
from collections.abc import Iterator

from . import subjects
from .comparison import Comparison
from .measures import Measure, measures, same_value

_ROLES = {"from": "the starting value", "to": "the end value", "by": "the size of the change"}


def faults(comparison: Comparison) -> Iterator[str]:
    for said in measures(comparison.statement):
        if said.amount.article:
            if _shrinks_a_count(said, comparison):
                yield f'"{said.term.text}" is not the number that the source gives'
            continue
        written = said.term.text
        equal = [given for given in comparison.measures if same_value(said, given)]
        problems = [_difference(said, given, comparison) for given in equal]
        if all(problems) and not _from_heading(said, comparison):
            yield f'"{written}" {problems[0] if problems else "is not in the source"}'


def _shrinks_a_count(said: Measure, comparison: Comparison) -> bool:
    """ "One" may be a mere article, but not of what the source counts: one node for 3 nodes."""
    counts = [m for m in comparison.measures if comparison.shared(said.counted[:1], m.counted[:1])]
    part = any(term.text == "of" for term in said.clause.after(said.term)[:1])
    return bool(counts) and not part and all(count.amount.value != 1 for count in counts)


def _from_heading(said: Measure, comparison: Comparison) -> bool:
    """A heading gives dates, versions and numbers inside names, but measures nothing."""
    if said.role == "by" or (said.is_date and _dated_otherwise(said, comparison)):
        return False
    return any(
        same_value(said, given)
        and (not said.counted or said.is_date or any(map(comparison.in_heading, said.counted)))
        for heading in comparison.headings
        for given in measures(heading)
    )


def _dated_otherwise(said: Measure, comparison: Comparison) -> bool:
    return any(
        given.is_date and given.amount.unit == said.amount.unit and not comparison.kept(given.term)
        for given in comparison.measures
    )


def _difference(said: Measure, given: Measure, comparison: Comparison) -> str:
    """How the use of an equal value differs from the source's, or nothing if it doesn't."""
    if given.part and not comparison.kept(given.part.term):
        return f'is the whole in the source, of which it tells of "{given.part.term.text}"'
    if _is_label(given, comparison) and said.counted and not _is_label(said, comparison):
        return "is only a reference number in the source"
    if said.role != given.role and given.role and (said.role or _drops_start(said, given)):
        return f"is {_ROLES[given.role]} in the source"
    if said.role in ("from", "to") and not given.role and _is_taken(said.role, given, comparison):
        return f"is not {_ROLES[said.role]} in the source"
    if given.role == "by" and not said.role and (_is_share(said) or _is_span(said, given)):
        return f"is {_ROLES[given.role]} in the source"
    if said.is_date and given.is_date:
        return (
            "dates something else in the source"
            if subjects.swapped(said, given, comparison)
            else ""
        )
    if said.direction and given.direction and said.direction != given.direction:
        return f"goes {given.direction} in the source, not {said.direction}"
    if _bound_differs(said, given):
        return f"is {given.bound or 'exactly'} that much in the source"
    if said.rates and given.rates and not said.rates & given.rates:
        return "is measured over another period in the source"
    if subjects.differ(said, given, comparison):
        return "measures something else in the source"
    return ""


def _is_label(measure: Measure, comparison: Comparison) -> bool:
    """Whether it is the number of something, as in "#482" or "PAY-17", and counts nothing."""
    reading = comparison.source_of.get(measure.clause, comparison.statement)
    before = reading.text[: measure.term.start]
    return re.search(r"(?:#|[A-Z]-|\b(?i:pr|issue|ticket|request) )$", before) is not None


def _is_span(said: Measure, given: Measure) -> bool:
    """Whether "3 weeks early" has become "in 3 weeks"."""
    return given.clause.has("early", "late") and not said.clause.has("early", "late")


def _is_share(said: Measure) -> bool:
    """Whether it is a part of something, as in "for 40% of customers", and no change."""
    before, after = said.clause.before(said.term)[-1:], said.clause.after(said.term)
    return bool(after) and after[0].text == "of" and any(t.means("preposition") for t in before)


def _is_taken(role: str, given: Measure, comparison: Comparison) -> bool:
    return any(rival.clause is given.clause and rival.role == role for rival in comparison.measures)


def _drops_start(said: Measure, given: Measure) -> bool:
    """Whether a starting value is given as if it were the result."""
    if given.role != "from" or said.is_date:
        return False
    clause = said.clause
    in_the_past = any(t.text in ("was", "were", "took", "had") for t in clause.terms)
    return not (in_the_past or clause.has("from") or sum(bool(t.amount) for t in clause.terms) > 1)


def _bound_differs(said: Measure, given: Measure) -> bool:
    rose_to = any(term.text == "up to" for term in said.clause.terms) and given.role == "to"
    if said.bound == given.bound or said.amount.vague or rose_to:
        return False
    if said.bound == "under" and any(t.text == "within" for t in given.clause.before(given.term)):
        return False
    if given.bound == "under":
        return said.bound != "about" or said.amount.unit not in ("seconds", "months")
    return said.bound in ("over", "under")
