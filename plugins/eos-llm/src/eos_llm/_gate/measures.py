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
# Bounds that may stand a few words ahead of their amount.
_LIMITS = dict.fromkeys(("至少", "最少", "下限", "minimum"), "over")
_LIMITS |= dict.fromkeys(("至多", "最多", "上限", "maximum"), "under")

_FORMERLY = ("以前", "过去", "以往", "原来", "原先", "原本", "previously", "formerly", "originally")
_NOW = ("现在", "目前", "如今", "现", "now")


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
    part: Measure | None = None
    """The 14 of "14 of 60", if this is the 60."""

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
        rates = [term for term in self.clause.part_of(self.term) if term.rate]
        if len(rates) > 1 and sum(bool(term.amount) for term in self.clause.terms) > 1:
            rates = [min(rates, key=self._distance)]  # "from 1 a week to 3 a day"
        return {term.rate for term in rates}

    def _distance(self, other: Term) -> int:
        return max(other.start - self.term.end, self.term.start - other.end)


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


def _measure(term: Term, amount: Amount, clause: Clause) -> Measure:
    before, after = clause.before(term), clause.after(term)
    bound = "over" if amount.at_least else ""
    rose_to = before and before[-1].text == "up to" and any(t.means("from", "up") for t in before)
    crossed = bool(before) and before[-1].text in ("below", "above")  # "fell below 5"
    spread = len(before) > 1 and before[-2].means("split", "distribute")  # "over 8 runners"
    if before and not (rose_to or spread) and (bound_word := _bound(before[-1], amount)):
        beyond = [word.text for word in before[-2:]] == ["in", "over"]
        bound, before = "over" if beyond else bound_word, before[:-1]
    elif (
        after
        and after[0].text in ("以上", "以内", "以下", "左右", "above", "below", "under")
        and not any(t.means("article") for t in after[1:2])
    ):
        bound = _bound(after[0], amount)
    elif trailing := _bound_after_noun(after):
        bound = _bound(trailing, amount)
    else:
        near = takewhile(lambda word: not word.amount, reversed(before[-5:]))
        limits = [word.text for word in near if word.text in _LIMITS]
        # In "raised the minimum to 18" the limit is what is measured.
        if limits and not (limits[0].isascii() and any(map(is_change, before))):
            bound = _LIMITS[limits[0]]
    counted = (
        [] if amount.unit else _counted([t for t in after if not (t.han and t in clause.verbs)])
    )
    role = _role(term, before, after)
    role = "to" if crossed and role == "by" else role
    return Measure(term, amount, clause, role, bound, _direction(term, clause), counted)


def _bound(word: Term, amount: Amount) -> str:
    if word.text.lower() in ("over", "within") and amount.unit in ("seconds", "months"):
        return "about"  # "over three months" usually means during them
    return next((bound for bound in _BOUNDS if word.means(bound)), "")


def _bound_after_noun(after: list[Term]) -> Term | None:
    """The 以内 of 5厘米以内, which stands after what is counted."""
    noun = list(takewhile(lambda term: term.han and term.content, after[:3]))
    return next((t for t in after[len(noun) :][:1] if t.text in ("以上", "以内", "以下")), None)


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
            and term.text not in ("中", "里", "内", "了")
        ),
        after[:5],
    )
    words = [
        term for term in phrase if term.content or term.means("team", "people", "self", "staff")
    ]
    return words[:1] + [term for term in words[1:] if not is_past(term.text)]


def _role(term: Term, before: list[Term], after: list[Term]) -> str:
    before = [t for t in before if not t.means("of", "article") and t.text not in ("just", "only")]
    if len(before) > 1 and before[-1].text == "了" and before[-2].text[-1] in "到至":
        before.pop()
    last = before[-1] if before else None
    if after and after[0].means("early", "late") and term.amount and term.amount.unit:
        return "by"
    if last is None or (len(before) == 1 and last.text == "为"):
        return "by" if after and is_change(after[0]) else ""
    ending = last.text.lower().split()[-1]
    if last.means("causes"):
        return "by" if after and _is_comparative(after[0]) else ""  # "led to 27% fewer"
    if any(word.text.endswith("幅") for word in before[-2:]):
        return "by"  # 降幅为
    if last.means("early", "late") or (
        last.text == "了" and before[0] is not last and before[-2].means("early", "late")
    ):
        return "by"
    if (
        last.means("from")
        or ending == "from"
        or (
            last.text in ("为", "是")
            and before[-2:][0].means("from")
            and len(before[-2:][0].text) > 1
        )
    ):
        return "from"
    if (
        last.means("to")
        or ending == "to"
        or (ending[-1] in "到至" and not last.means("find", "attain"))
    ):
        return "to"
    changed = is_change(last) or (last.means("by") and any(is_change(t) for t in before))
    is_share = term.amount is not None and term.amount.unit in ("percent", "times", "points")
    if changed or (is_share and any(map(_is_comparative, after[:1]))):
        return "by"
    return ""


def _is_comparative(word: Term) -> bool:
    return is_change(word) or word.text in ("more", "longer")


def _direction(term: Term, clause: Clause) -> str:
    """Up or down, by the nearest word of change in its part of the clause, or before that."""
    after = clause.after(term)
    if any(word.text in ("up", "down") for word in clause.before(term)[-1:]):
        return clause.before(term)[-1].text
    if (
        after
        and after[0].text in ("more", "longer")
        and not any(t.is_a("claims") for t in after[1:2])
    ):
        return "up"
    nearby = sorted(clause.part_of(term), key=lambda other: abs(other.start - term.start))
    for other in nearby + clause.before(term)[::-1]:
        if other.means("improve", "faster") and not (other.means("up") and _is_gain(clause)):
            return ""  # better may be more or less
        if other.means("up", "down", "save"):
            return "up" if other.means("up") else "down"
    return ""


def _is_gain(clause: Clause) -> bool:
    """Whether 提升 can only mean more here. Of a time or a speed it may mean less time."""
    return not clause.has("latency", "speed", "performance", "efficient", "cost", "memory", "bug")


def _pair(first: Measure, second: Measure) -> None:
    """Let the two ends of a change complete each other: "from 800 to 200 ms"."""
    between = first.clause.after(first.term)[:3] if first.clause is second.clause else []
    words = [t.text for t in takewhile(lambda t: t is not second.term, between) if t.text != "the"]
    if words in (["of"], ["out of"]) and first.amount.unit == "rank":
        first.role = second.role = ""  # "3rd out of 42"
        return
    if words in (["of"], ["out of"]) and not first.amount.unit and not second.amount.unit:
        first.counted, first.role, second.role, second.part = second.counted, "", "", first
        return
    from_to = first.clause is second.clause and second.role == "to" and first.role in ("", "from")
    if from_to or (_follows(first, _FORMERLY) and _follows(second, _NOW)):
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
    end.amount = replace(new, article=False)  # "from five to one"
    rates = {term.rate for term in start.clause.terms if term.rate}
    comparable = old.unit == new.unit and len(rates) < 2
    if comparable and isinstance(old.value, Fraction) and isinstance(new.value, Fraction):
        start.direction = end.direction = "up" if new.value > old.value else "down"


def _follows(measure: Measure, words: tuple[str, ...]) -> bool:
    return any(term.text.lower() in words for term in measure.clause.before(measure.term))


def _borrow_unit(bare: Measure, other: Measure) -> None:
    if bare.amount.unit or bare.counted or bare.is_date or other.is_date:
        return
    bare.counted = other.counted
    if isinstance(bare.amount.value, Fraction):
        value = bare.amount.value * other.amount.unit_size
        bare.amount = replace(bare.amount, unit=other.amount.unit, value=value)


def _ends_there(measure: Measure) -> bool:
    return not any(term.amount for term in measure.clause.after(measure.term)[:3])
