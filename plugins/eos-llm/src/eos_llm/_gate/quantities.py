"""Rule 2: every quantity is in the source, with the same value, unit, subject and direction."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from .clauses import is_change
from .comparison import Comparison
from .measures import Measure, measures

_ROLES = {"from": "the starting value", "to": "the end value", "by": "the size of the change"}


def faults(comparison: Comparison) -> Iterator[str]:
    for said in measures(comparison.statement):
        if said.amount.article:
            continue
        written = said.term.text
        equal = [given for given in comparison.measures if same_value(said, given)]
        problems = [_difference(said, given, comparison) for given in equal]
        if all(problems) and not _from_heading(said, comparison):
            yield f'"{written}" {problems[0] if problems else "is not in the source"}'


def same_value(said: Measure, given: Measure) -> bool:
    ours, theirs = said.amount, given.amount
    if ours.vague and not theirs.vague:
        value, order = theirs.value, Fraction(ours.value)
        least = order if said.term.han else 2 * order
        return isinstance(value, Fraction) and not given.is_date and least <= value < 100 * order
    if ours.vague != theirs.vague or _unit(said) != _unit(given):
        return False
    if not ours.unit and "." in ours.written and "." in theirs.written and _is_version(given):
        return theirs.written == ours.written or theirs.written.startswith(ours.written + ".")
    if ours.unit == "bytes" and ours.value != theirs.value:
        small, large = sorted((Fraction(ours.value), Fraction(theirs.value)))
        return large * 1000 == small * 1024
    return ours.value == theirs.value


def _unit(measure: Measure) -> str:
    """ "Read 30 times" is a count, and "30 times faster" a multiple."""
    changes = any(map(is_change, measure.clause.terms)) or any(
        t.text == "as" for t in measure.clause.terms
    )
    return "" if measure.term.text.endswith("times") and not changes else measure.amount.unit


def _is_version(measure: Measure) -> bool:
    """Python 3.10 is not Python 3.1."""
    before = measure.clause.before(measure.term)
    return isinstance(measure.amount.value, str) or any(term.technology for term in before[-4:])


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
    if said.role != given.role and given.role and (said.role or _drops_start(said, given)):
        return f"is {_ROLES[given.role]} in the source"
    if said.role in ("from", "to") and not given.role and _is_taken(said.role, given, comparison):
        return f"is not {_ROLES[said.role]} in the source"
    if given.role == "by" and not said.role and _is_share(said):
        return f"is {_ROLES[given.role]} in the source"
    if said.is_date and given.is_date:
        return "dates something else in the source" if _swapped(said, given, comparison) else ""
    if said.direction and given.direction and said.direction != given.direction:
        return f"goes {given.direction} in the source, not {said.direction}"
    if _bound_differs(said, given):
        return f"is {given.bound or 'exactly'} that much in the source"
    if said.rates and given.rates and not said.rates & given.rates:
        return "is measured over another period in the source"
    if _counts_otherwise(said, given, comparison) or _swapped(said, given, comparison):
        return "measures something else in the source"
    return ""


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


def _counts_otherwise(said: Measure, given: Measure, comparison: Comparison) -> bool:
    theirs = given.counted or given.clause.terms + given.subject
    if any(term.means("team") and not comparison.matches(term) for term in said.counted[:1]):
        return not given.counted or not given.counted[0].means("people")
    if not said.counted or comparison.shared(said.counted, theirs):
        return False
    if any(term.means("people") for term in said.counted[:1] + given.counted[:1]):
        return False
    # A new word is left to rule 5; one that the source uses elsewhere has been moved.
    moved = [t for t in said.counted if comparison.matches(t) or (t.senses and given.counted)]
    in_front = given.clause.before(given.term)[-4:] if given.term.han else []
    return bool(moved) and not comparison.shared(moved, in_front)


def _swapped(said: Measure, given: Measure, comparison: Comparison) -> bool:
    """Whether the words around the value belong to something else in the source."""
    subject = said.subject
    own = comparison.shared(subject, given.subject)
    counted = comparison.shared(said.counted, given.counted)
    for rival in comparison.measures:
        if rival.is_date != given.is_date or rival.amount.article or rival.subject == given.subject:
            continue
        if same_value(said, rival) or rival.amount.unit != given.amount.unit:
            continue
        if len(counted) > len(comparison.shared(said.counted, rival.counted)):
            continue
        theirs = comparison.shared(subject, rival.subject)
        if len(theirs) > len(own) and not _also_stated(rival, said, comparison):
            return True
    if own or given.is_date or not given.subject or (said.counted and given.counted):
        return False
    if given.amount.unit == "seconds" and all(term.means("latency") for term in given.subject):
        return False  # the unit already says that it is a time
    if any(
        term.amount
        for term in said.clause.part_of(said.term)
        if not comparison.shared([term], given.clause.part_of(given.term))
    ):
        return False  # the other words may belong to the other amount
    elsewhere = [term for term in subject if comparison.matches(term)]
    return bool(elsewhere) and not any(map(comparison.kept, given.subject))


def _also_stated(rival: Measure, said: Measure, comparison: Comparison) -> bool:
    part = said.clause.part_of(said.term)
    return any(same_value(m, rival) for m in measures(comparison.statement) if m.term in part)
