"""Part of rule 2: an amount measures the same thing as in the source."""

from __future__ import annotations

from .clauses import is_change
from .comparison import Comparison
from .measures import Measure, measures, same_value

# Chinese counters that count different kinds of thing. 个 counts most, but not lines or pages.
_COUNTERS = ("名位", "家", "篇", "台", "行", "页", "次场轮")
_NO_PIECES = ({"个", "行"}, {"个", "页"})


def differ(said: Measure, given: Measure, comparison: Comparison) -> bool:
    checks = (_counts_otherwise, swapped, _takes_a_rivals_subject)
    return any(check(said, given, comparison) for check in checks)


def _counts_otherwise(said: Measure, given: Measure, comparison: Comparison) -> bool:
    theirs = given.counted or given.clause.terms + given.subject
    counters = {said.term.text[-1], given.term.text[-1]}
    if sum(bool(counters & set(kind)) for kind in _COUNTERS) > 1 or counters in _NO_PIECES:
        return True
    if _is_team_size(given) and _counts_teams(said):
        return True
    if any(term.means("team") and not comparison.matches(term) for term in said.counted[:1]):
        return not given.counted or not given.counted[0].means("people")
    if _counts_a_modifier(said, given, comparison) or _counts_a_rivals(said, given, comparison):
        return True
    if not said.counted or comparison.shared(said.counted, theirs):
        return False
    if any(term.means("people") for term in said.counted[:1] + given.counted[:1]):
        return False
    # A new word is left to rule 5; one that the source uses elsewhere has been moved.
    moved = [t for t in said.counted if comparison.matches(t) or (t.senses and given.counted)]
    in_front = given.clause.before(given.term)[-4:] if given.term.han else []
    return bool(moved) and not comparison.shared(moved, in_front)


def _counts_a_rivals(said: Measure, given: Measure, comparison: Comparison) -> bool:
    """Whether the 15 of "nine clusters from version 11 to 15" has come to count the clusters."""
    if given.counted or given.role not in ("from", "to") or said.role:
        return False
    return any(
        comparison.shared(said.counted, rival.counted)
        for rival in comparison.measures
        if not (rival.role or rival.amount.article or comparison.kept(rival.term))
    )


def _counts_teams(measure: Measure) -> bool:
    teams = [term for term in measure.counted if term.means("team")]
    people = any(term.means("people") for term in measure.counted)
    return any(team.text.endswith("s") or (team.han and not people) for team in teams)


def _is_team_size(measure: Measure) -> bool:
    before = measure.clause.before(measure.term)[-2:]
    sized = len(before) == 2 and before[0].means("team") and before[1].text == "of"
    return sized or any(term.means("people", "engineer") for term in measure.counted[:1])


def _counts_a_modifier(said: Measure, given: Measure, comparison: Comparison) -> bool:
    """Whether "320 API tests" have become "320 APIs"."""
    ours, theirs = (
        next((t for t in m.counted if t.text.endswith("s")), None) for m in (said, given)
    )
    if not ours or not theirs or comparison.shared(said.counted, [theirs]):
        return False
    return bool(comparison.shared([ours], given.counted[: given.counted.index(theirs)]))


def swapped(said: Measure, given: Measure, comparison: Comparison) -> bool:
    """Whether the words around the value belong to something else in the source."""
    ours, theirs_next = (m.clause.after(m.term)[:1] for m in (said, given))
    if said.amount.unit == "percent" and comparison.shared(
        [t for t in ours if t.content], theirs_next
    ):
        return False  # "94% precision", wherever it stands
    if said.amount.unit == "percent" and any(t.content for t in theirs_next):
        labels = [
            term
            for rival in comparison.measures
            if rival.amount.unit == "percent" and not same_value(said, rival)
            for term in rival.clause.after(rival.term)[:1]
        ]
        if comparison.shared([t for t in ours if t.content and not is_change(t)], labels):
            return True  # and "88% recall" is not "88% precision"
    if not given.subject and not given.counted:
        return False  # "today we are at 71%" is about what came before
    subject = said.subject
    own = comparison.shared(subject, given.subject)
    if said.clause.previous and not said.clause.previous.verbs:  # "On real robots, …"
        own += comparison.shared(said.clause.previous.topic, given.subject)
    counted = comparison.shared(said.counted, given.counted)
    for rival in comparison.measures:
        if rival.is_date != given.is_date or rival.amount.article or rival.subject == given.subject:
            continue
        if same_value(said, rival) or rival.amount.unit != given.amount.unit:
            continue
        if len(counted) > len(comparison.shared(said.counted, rival.counted)):
            continue
        theirs = comparison.shared(subject, rival.subject)
        # Two subjects in a row may share words, and are told apart by their first.
        opens = subject[:1] == theirs[:1] != own[:1] and len(theirs) == len(own) > 1
        if (len(theirs) > len(own) or opens) and not _also_stated(rival, said, comparison):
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


def _takes_a_rivals_subject(said: Measure, given: Measure, comparison: Comparison) -> bool:
    """Whether it has lost its own subject, and has that of a figure which the statement omits."""
    own = given.clause.part_of(given.term)
    lost = [t for t in own if t in given.clause.topic and not comparison.kept(t)]
    for rival in comparison.measures:
        theirs = rival.clause.part_of(rival.term)
        if rival.term.start <= given.term.start or theirs is own or comparison.kept(rival.term):
            continue  # words ahead of both figures may be meant for both
        if rival.amount.unit != given.amount.unit or rival.amount.article or rival.is_date:
            continue
        if comparison.source_of[rival.clause] is not comparison.source_of[given.clause]:
            continue
        for term in said.clause.part_of(said.term):
            origins = comparison.matches(term) if term.content else []
            only_theirs = origins and all(origin in theirs for origin in origins)
            if only_theirs and (lost or (term in said.clause.verbs and not given.clause.verbs)):
                return True
    return False


def _also_stated(rival: Measure, said: Measure, comparison: Comparison) -> bool:
    part = said.clause.part_of(said.term)
    return any(same_value(m, rival) for m in measures(comparison.statement) if m.term in part)
