"""Reads what each amount in a text measures: its subject, its direction and its bound."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, takewhile

from .clauses import Clause, Reading, is_change
from .lexicon import is_past
from .numerals import Amount
from .terms import Term

_BOUNDS = ("under", "over", "about")


@dataclass(eq=False)
class Measure:
    """`role` tells a start ("from") and an end ("to") from a difference ("by")."""

    term: Term
    amount: Amount
    clause: Clause
    role: str
    bound: str
    direction: str
    counted: list[Term]

    @property
    def is_date(self) -> bool:
        written = self.term.text[:4]
        is_year = written.isdigit() and 1900 < int(written) < 2100 and not self.amount.unit
        return is_year or self.amount.unit == "month"

    @property
    def subject(self) -> list[Term]:
        """The words around it that say what was measured."""
        clause: Clause | None = self.clause
        words = _nouns(self.clause.part_of(self.term), self.clause)
        while clause and not words:
            words, clause = _nouns(clause.terms, clause), clause.previous
        return words + [verb for verb in self.clause.verbs if verb.content and not is_change(verb)]

    @property
    def rates(self) -> set[str]:
        part = self.clause.part_of(self.term)
        return {term.rate for term in part if term.rate}


def _nouns(terms: list[Term], clause: Clause) -> list[Term]:
    return [term for term in terms if term in clause.topic or term.means("latency")]


@lru_cache(maxsize=2048)
def measures(reading: Reading) -> list[Measure]:
    """Every amount of a text, in order."""
    found = [
        _measure(term, term.amount, clause)
        for clause in reading.clauses
        for term in clause.terms
        if term.amount
    ]
    for first, second in pairwise(found):
        if first.clause.sentence == second.clause.sentence:
            _pair(first, second)
    if len(found) == 1 and found[0].role == "from" and not found[0].direction:
        found[0].role = ""  # "data from 1,200 people" is no change
    return found


def _measure(term: Term, amount: Amount, clause: Clause) -> Measure:
    before, after = clause.before(term), clause.after(term)
    bound = "over" if amount.at_least else ""
    rose_to = before and before[-1].text == "up to" and any(t.means("from", "up") for t in before)
    crossed = bool(before) and before[-1].text in ("below", "above")  # "fell below 5"
    if before and not rose_to and (bound_word := _bound(before[-1], amount)):
        bound, before = bound_word, before[:-1]
    elif after and after[0].text in ("以上", "以内", "以下", "左右", "above", "below"):
        bound = _bound(after[0], amount)
    elif len(before) > 1 and before[-2].text in ("至少", "至多", "最多") and is_change(before[-1]):
        bound = _bound(before[-2], amount)
    counted = [] if amount.unit else _counted(after)
    role = _role(term, before, after)
    role = "to" if crossed and role == "by" else role
    return Measure(term, amount, clause, role, bound, _direction(term, clause), counted)


def _bound(word: Term, amount: Amount) -> str:
    if word.text.lower() in ("over", "within") and amount.unit in ("seconds", "months"):
        return "about"  # "over three months" usually means during them
    return next((bound for bound in _BOUNDS if word.means(bound)), "")


def _counted(after: list[Term]) -> list[Term]:
    """The noun phrase that follows a count."""
    if after and after[0].text in ("of", "的"):
        after = after[1:]
    phrase = takewhile(
        lambda term: (
            not term.amount
            and not term.means(
                "preposition", "and", "be", "article", "of", "fronted", "to", "relative"
            )
            and not term.rate
        ),
        after[:5],
    )
    words = [term for term in phrase if term.content or term.means("team", "people", "self")]
    return words[:1] + [term for term in words[1:] if not is_past(term.text)]


def _role(term: Term, before: list[Term], after: list[Term]) -> str:
    before = [t for t in before if not t.means("of", "article") and t.text not in ("just", "only")]
    if len(before) > 1 and before[-1].text == "了" and before[-2].text[-1] in "到至":
        before.pop()
    last = before[-1] if before else None
    if last is None:
        return "by" if after and is_change(after[0]) else ""
    ending = last.text.lower().split()[-1]
    if any(word.text.endswith("幅") for word in before[-2:]):
        return "by"  # 降幅为
    if last.means("from") or ending == "from":
        return "from"
    if last.means("to") or ending == "to" or ending[-1] in "到至":
        return "to"
    changed = is_change(last) or (last.means("by") and any(is_change(t) for t in before))
    is_share = term.amount is not None and term.amount.unit in ("percent", "times", "points")
    if changed or (is_share and any(is_change(other) for other in after[:1])):
        return "by"
    return ""


def _direction(term: Term, clause: Clause) -> str:
    """Up or down, by the nearest word of change in its part of the clause, or before that."""
    nearby = sorted(clause.part_of(term), key=lambda other: abs(other.start - term.start))
    for other in nearby + clause.before(term)[::-1]:
        if other.means("improve", "faster"):
            return ""  # better may be more or less
        if other.means("up", "down", "save"):
            return "up" if other.means("up") else "down"
    return ""


def _pair(first: Measure, second: Measure) -> None:
    """Let the two ends of a change complete each other: "from 800 to 200 ms"."""
    if first.clause is second.clause and second.role == "to" and first.role in ("", "from"):
        start, end = first, second
    elif second.role == "from" and first.role in ("", "to") and _ends_there(second):
        start, end = second, first
    else:
        return
    _borrow_unit(first, second)
    _borrow_unit(second, first)
    old, new = start.amount, end.amount
    if old.unit != new.unit and {old.unit, new.unit} != {"seconds", "months"}:
        return
    start.role, end.role = "from", "to"
    rates = {term.rate for term in start.clause.terms if term.rate}
    comparable = old.unit == new.unit and len(rates) < 2
    if comparable and isinstance(old.value, Fraction) and isinstance(new.value, Fraction):
        start.direction = end.direction = "up" if new.value > old.value else "down"


def _borrow_unit(bare: Measure, other: Measure) -> None:
    if bare.amount.unit or bare.counted or bare.is_date or other.is_date:
        return
    bare.counted = other.counted
    if isinstance(bare.amount.value, Fraction):
        value = bare.amount.value * other.amount.unit_size
        bare.amount = replace(bare.amount, unit=other.amount.unit, value=value)


def _ends_there(measure: Measure) -> bool:
    return not any(term.amount for term in measure.clause.after(measure.term)[:3])
