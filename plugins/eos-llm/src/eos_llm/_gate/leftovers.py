"""Part of rule 5: what the source leaves for later, or leaves out, doesn't join what was done."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .clauses import Clause
from .comparison import Comparison
from .lexicon import is_past
from .negation import SETBACKS, UNSURE
from .terms import Term

_FOR_LATER = re.compile(
    r"(?i)\b(?:(?:is|are|was|were|remains?) (?:still )?(?:planned|proposed|postponed|deferred)"
    r"|next steps?|future work|on the (?:roadmap|backlog|wish ?list)|to-?do list|yet to be"
    r"|(?:never|not(?: yet)?) (?:been )?(?:started|begun|built|done))\b"
    r"|下一步|下一阶段|后续工作|留[作待到]|打算|排在|待办|(?:方案|设想|规划|构想)阶段"
    r"|^(?:计划|预计|拟)|(?:计划|预计|拟)[于在]?(?:明|下|年底|后续)"
)
_EXCEPTING = ("except", "excluding", "apart from", "other than")
_RESERVING = ("not", "avert", "unchanged", "skip", "instead", *SETBACKS)
_RESERVATIONS = (
    "still",
    "remain",
    "remains",
    "aside",
    "exempting",
    "exception",
    "only",
    "仍",
    "除外",
)


def faults(comparison: Comparison) -> Iterator[str]:
    for place in comparison.clauses:
        yield from _for_later(place, comparison)
        yield from _left_out(place, comparison)
        yield from _dropped_exception(place, comparison)


def _wording(clause: Clause, text: str) -> str:
    return text[clause.terms[0].start : clause.terms[-1].end]


def _taken(words: list[Term], comparison: Comparison) -> Iterator[tuple[Term, Clause]]:
    """The words of the statement that have no other support than these words of a source."""
    for clause in comparison.statement.clauses:
        for term in clause.terms:
            matches = comparison.matches(term) if term.content and len(term.text) > 1 else []
            if matches and all(match in words for match in matches):
                yield term, clause


def _reserves(clauses: list[Clause], place: Clause, comparison: Comparison) -> bool:
    """Whether the statement holds something back, in a word that isn't from another matter."""
    return any(
        term.text.lower() in _RESERVATIONS
        or not comparison.matches(term)
        or any(origin in place.terms for origin in comparison.origins(term))
        for clause in clauses
        for term in clause.terms
        if term.means(*_RESERVING) or term.text.lower() in _RESERVATIONS
    )


def _with_neighbours(clause: Clause) -> list[Clause]:
    return [other for other in (clause.previous, clause, clause.following) if other]


def _lead_in(place: Clause) -> list[Term]:
    """The subject that a clause shares with the one before: "B was discussed but not begun"."""
    previous = place.previous
    goes_on = place.opener and (place.opener.han or not place.topic)
    if not (previous and place.opener and goes_on):
        return []
    return previous.terms if previous.agent == "thing" or place.opener.text == "还" else []


def _for_later(place: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "built A and B" where B is the next step."""
    cue = _FOR_LATER.search(_wording(place, comparison.source_of[place].text))
    if not cue:
        return
    for term, clause in _taken(_lead_in(place) + place.terms, comparison):
        if not any(
            _FOR_LATER.search(_wording(other, comparison.statement.text))
            or other.has(*UNSURE, "pending", "postpone", "discuss")
            or any(t.means("not") and t.text.lower() not in _EXCEPTING for t in other.terms)
            for other in _with_neighbours(clause)
        ):
            yield f'the source says "{cue[0]}" of "{term.text}"; it is not done there'


def _left_out(place: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "converted A and B" where the source goes on: "B was not converted"."""
    cue = next((term for term in place.terms if term.means("not")), None)
    if not cue or cue.text.lower() in _EXCEPTING or cue.means("instead", "from", "fix"):
        return
    reason = _lead_in(place)  # 旧系统因不兼容而未接入
    subject = place.before(cue) or (reason if any(term.means("not") for term in reason) else [])
    if any(term in place.verbs and term.content and not term.han for term in subject):
        return
    last = [term for term in place.terms if term.means("not")][-1]
    denied = [t for t in place.after(last) if t.content or t.is_a("actions") or is_past(t.text)][:1]
    for term, clause in _taken(subject, comparison):
        near = _with_neighbours(clause)
        told = [t for other in near for t in other.terms]
        if comparison.shared(told, denied) and not _reserves(near, place, comparison):
            yield f'the source says "{cue.text}" of "{term.text}", and the statement drops that'


def _dropped_exception(place: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "all A" for "all A except B"."""
    cue = next((t for t in place.terms if t.text.lower() in (*_EXCEPTING, "除外")), None)
    if not cue:
        return
    excepted = place.before(cue) if cue.han else place.after(cue)
    rule = place.before(cue) if not cue.han else []
    rule = rule or (place.previous.terms if place.previous else [])
    statement = comparison.statement
    sweeping = comparison.shared([t for t in statement.terms if t.means("all", "each")], rule)
    named = any(comparison.kept(term) for term in excepted if term.content)
    if sweeping and not named and not _reserves(statement.clauses, place, comparison):
        yield f'the source says "{cue.text}", and the statement drops that exception'
    for term, clause in _taken(excepted, comparison) if cue.han else ():
        if not _reserves(statement.sentence_of(clause), place, comparison):
            yield f'the source makes an exception of "{term.text}"'
