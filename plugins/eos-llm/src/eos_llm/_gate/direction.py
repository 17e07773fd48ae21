"""Part of rule 5: two things don't trade places, as old and new or as cause and effect."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, takewhile

from .clauses import Clause
from .comparison import Comparison
from .terms import Term

# Words that read the same both ways round.
_SYMMETRIC = ("and", "be", "as", "of", "integrate", "merge", "evaluate", "together", "replace")
_STEPS = dict.fromkeys(("after", "先", "首先"), "earlier")
_STEPS |= dict.fromkeys(("before", "then", "再", "然后", "随后", "之后"), "later")


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        for label in (_ends, _causes, _parties, _steps):
            yield from _reversal(label, clause, comparison)
        yield from _exchange(clause, comparison)


def _ends(clause: Clause) -> dict[Term, str]:
    """For each thing in a move or a replacement, whether it is the "old" or the "new" one."""
    ends: dict[Term, str] = {}
    end = ""
    replacing = False
    for term in clause.terms:
        if term.text == "由" and not any(
            _points_to(t) and t.text != "向" for t in clause.after(term)
        ):
            end = ""  # it names the doer
        elif term.means("from"):
            end = "old"
        elif term.means("old", "new") and not end and clause.has("move") and term.han:
            ends[term] = "old"  # 把新平台的报表迁到
        elif term.text in ("改用", "换用"):
            end = "new"
        elif term.means("replace") and not term.means("move"):
            replacing = True
            earlier = [word for word in clause.before(term) if word.content]
            passive = any(
                w.means("be") or w.text in ("把", "将", "被") for w in clause.before(term)
            )
            ends.update(dict.fromkeys(earlier, "old" if passive else "new"))
            doer = dropwhile(lambda word: word.text != "被", clause.before(term))
            ends.update({word: "new" for word in doer if word.content})  # 旧的被新的取代
            end = "new" if passive else "old"
        elif term.text == "for" and any(t.text == "replacement" for t in clause.before(term)[-1:]):
            continue  # "a replacement for"
        elif _points_to(term) or (replacing and term.means("with")):
            start = clause.before(term)[-1:]
            if not end and start and start[0].technology and clause.has("move"):
                ends[start[0]] = "old"  # "the Oracle to Postgres migration"
            end = "new" if end or clause.has("move", "upgrade") else ""
        elif term.means("preposition", "and", "fronted"):
            end = ""
        elif end and (term in clause.topic or term.means("old", "new")) and not term.is_a("claims"):
            ends[term] = end
    # Where the ends are numbers, rule 2 has compared them, and other words belong to both.
    starts = [clause.after(term)[:2] for term in clause.terms if term.means("from")]
    return {} if any(term.amount for start in starts for term in start) else ends


def _points_to(term: Term) -> bool:
    if term.means("move") and term.text[-1] in "上入进":
        return True
    return term.means("to") or (term.text[-1] in "到至为成往" and not term.means("do", "make"))


def _causes(clause: Clause) -> dict[Term, str]:
    """The "cause" and the "effect" on the two sides of a word such as "caused" or "due to"."""
    sides: dict[Term, str] = {}
    for term in clause.terms:
        if term.means("causes", "caused_by"):
            backwards = term.means("caused_by")
            left, right = _phrase(clause.before(term)[::-1]), _phrase(clause.after(term))
            sides |= dict.fromkeys(left, "effect" if backwards else "cause")
            sides |= dict.fromkeys(right, "cause" if backwards else "effect")
    return sides


def _parties(clause: Clause) -> dict[Term, str]:
    """Who is "sending" and who "receiving", where Chinese marks them."""
    parties: dict[Term, str] = {}
    for term in clause.terms:
        if term.text in ("由", "向", "给"):
            party = _phrase(clause.after(term))[:1]
            parties |= dict.fromkeys(party, "sending" if term.text == "由" else "receiving")
    return parties


def _steps(clause: Clause) -> dict[Term, str]:
    """What comes "earlier" and what "later", where the text gives an order."""
    words = [term for term in clause.terms if term.content]
    opener = clause.opener.first_word if clause.opener else clause.terms[0].text
    if step := _STEPS.get(opener) or _STEPS.get(clause.terms[0].text):
        steps = dict.fromkeys(words, step)
    elif clause.following and (link := clause.following.opener) and link.text in _STEPS:
        steps = dict.fromkeys(words, "later" if _STEPS[link.text] == "earlier" else "earlier")
    else:
        steps = {}
    for mark in clause.terms[1:]:
        if mark.text in ("之前", "之后", "再"):
            order = ("later", "earlier") if mark.text == "之前" else ("earlier", "later")
            return {word: order[word.start > mark.start] for word in words}
    return steps


def _phrase(terms: Iterable[Term]) -> list[Term]:
    """The nearest run of words that name something."""
    rest = dropwhile(lambda term: term.means("article", "done", "be", "of"), terms)
    return list(takewhile(lambda term: term.content, rest))


def _reversal(
    label: Callable[[Clause], dict[Term, str]], clause: Clause, comparison: Comparison
) -> Iterator[str]:
    for term, side in label(clause).items():
        origins = comparison.origins(term)
        theirs = {label(comparison.clause_of[origin]).get(origin, side) for origin in origins}
        shared = label is _ends and _is_shared_head(term, clause)
        if theirs and side not in theirs and not shared and not term.means("move", "replace"):
            yield f'"{term.text}" is on the {theirs.pop()} side in the source, not the {side} side'


def _is_shared_head(term: Term, clause: Clause) -> bool:
    """Whether it ends a phrase of both sides: "from offset to cursor pagination"."""
    modified = any(word.content for word in clause.before(term)[-1:])
    return modified and not (term.han or term.technology) and not _phrase(clause.after(term))


def _exchange(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "B calls A" for "A calls B": the same word between them, and the sides changed."""
    for pivot in clause.terms:
        if pivot.amount or pivot.means("article", "done", *_SYMMETRIC) or pivot.text == "with":
            continue
        if pivot.text.endswith(("ion", "ing", "ment", "er")):
            continue  # "a model to predict churn" is a "churn prediction model"
        left, right = _sides(pivot, clause)
        for origin in comparison.origins(pivot) if left and right else ():
            if not pivot.content and origin.text != pivot.text:
                continue
            was_left, was_right = _sides(origin, comparison.clause_of[origin])
            crossed = comparison.shared(left, was_right) and comparison.shared(right, was_left)
            straight = comparison.shared(left, was_left) or comparison.shared(right, was_right)
            if crossed and not straight and len(origin.text) + len(pivot.text) > 2:
                yield f'the source has "{left[0].text}" and "{right[0].text}" the other way round'


def _sides(pivot: Term, clause: Clause) -> tuple[list[Term], list[Term]]:
    """The word on each side of a pivot. There is none behind a preposition, which may turn it."""
    before = dropwhile(lambda term: term.text in ("to", "is", "are"), clause.before(pivot)[::-1])
    after = dropwhile(lambda term: term.means("article", "done"), clause.after(pivot))
    left, right = (list(takewhile(lambda term: term.content, side)) for side in (before, after))
    return [term for term in left if term not in clause.verbs][:2], right[:2]
