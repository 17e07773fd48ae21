"""Part of rule 5: what the source says of some things is not said of more of them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from .clauses import Clause
from .comparison import Comparison
from .lexicon import is_past
from .terms import Term


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        for term in clause.terms:
            if term.means("not", "all", "each", "per"):
                yield from _unqualified(term, clause, comparison)
            if term.means("each", "per") and not term.rate:
                yield from _other_unit(term, clause, comparison)
            if term.text.lower() in ("across", "throughout"):
                yield from _spread(term, clause, comparison)
        if len(clause.parts) > 1:
            yield from _stretched(clause, comparison)
    yield from _whole_for_subset(comparison)


def _noun_phrase(word: Term, clause: Clause) -> list[Term]:
    rest = [term for term in clause.after(word) if not term.means("article", "of")]
    return list(takewhile(lambda term: term.content and term not in clause.verbs, rest))


def _unqualified(word: Term, clause: Clause, comparison: Comparison) -> Iterator[str]:
    """After "no" or "all", fewer words say more: "no bugs" for "no critical bugs"."""
    said = _noun_phrase(word, clause)
    if not said or any(term.amount for term in clause.after(word)[:1]):
        return
    lost = []
    for origin in comparison.origins(said[0]):
        place = comparison.clause_of[origin]
        cues = [
            cue for cue in place.before(origin) if cue.senses & word.senses & {"not", "all", "each"}
        ]
        phrase = _noun_phrase(cues[-1], place) if cues else []
        qualifiers = phrase[: phrase.index(origin)] if origin in phrase else []
        lost.append([t for t in qualifiers if not comparison.kept(t) and not t.is_a("actions")])
    if lost and all(lost):
        yield f'the source says "{word.text}" only of what is "{lost[0][0].text}"'


def _other_unit(word: Term, clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "per company" for "per user"."""
    said = [term for term in clause.after(word)[:3] if not term.amount]
    given = [
        term
        for place in comparison.clauses
        for cue in place.terms
        if cue.means("each", "per") and not cue.rate
        for term in place.after(cue)[:1]
    ]
    if said and given and not word.han and not comparison.shared(said, given):
        if any(map(comparison.kept, given)) and comparison.matches(said[0]):
            return
        yield f'the source counts per "{given[0].text}", not per "{said[0].text}"'


def _spread(word: Term, clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "across the product", unless the source's own text names that reach."""
    after = clause.after(word)
    if after and after[0].means("article") and not any(map(comparison.matches, after[1:4])):
        yield f'the source does not say "{word.text} {" ".join(t.text for t in after[:2])}"'


def _stretched(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "5x on Linux and Windows" where the source says something else of Windows."""
    said = [
        t for t in clause.terms if (t in clause.verbs and t.content) or (t.amount and t.amount.unit)
    ]
    for part in clause.parts:
        if any(term in said for term in part) or not said:
            continue
        homes = _segments(part, comparison)
        rivals = [_rival(said, segment, place, comparison) for segment, place in homes]
        if rivals and all(rivals) and rivals[0]:
            named = comparison.statement.text[part[0].start : part[-1].end]
            yield f'of "{named}" the source says "{rivals[0].text}"'


def _segments(part: list[Term], comparison: Comparison) -> list[tuple[list[Term], Clause]]:
    """The parts of the sources' clauses that share most with a part of the statement."""
    words = [term for term in part if term.content]
    scored = [
        (len(comparison.shared(words, segment)), segment, place)
        for place in comparison.clauses
        for segment in place.parts
    ]
    best = max((score for score, _, _ in scored), default=0)
    return [(segment, place) for score, segment, place in scored if score == best and score]


def _rival(
    said: list[Term], segment: list[Term], place: Clause, comparison: Comparison
) -> Term | None:
    """The segment's own verb or figure, if the statement has put another in its place."""
    verbs, units = [t for t in said if not t.amount], {t.amount.unit for t in said if t.amount}
    for term in segment:
        if term.amount:
            if term.amount.unit in units and not comparison.kept(term):
                return term
        elif term in place.verbs or (place.agent != "self" and is_past(term.first_word)):
            weaker = term.means("partly", "investigate", "evaluate") or place.agent != "self"
            if verbs and weaker and not comparison.shared(verbs, place.terms):
                return term
    return None


def _whole_for_subset(comparison: Comparison) -> Iterator[str]:
    """Refuse "7 patches were merged" for "7 patches, of which 5 were merged"."""
    statement = comparison.statement
    if any(term.means("some", "partly", "most", "member") for term in statement.terms):
        return
    for place in comparison.clauses:
        count = _subset(place)
        if count is None or comparison.kept(count):
            continue
        for term in statement.terms:
            origins = comparison.matches(term) if term.content else []
            if origins and all(origin in place.terms for origin in origins):
                yield f'the source says "{term.text}" only of "{count.text}" of them'


def _subset(place: Clause) -> Term | None:
    """The count in "其中 5 个", "of which 5", "5 of them" or "one was merged"."""
    words = " ".join(term.text.lower() for term in place.terms[:4])
    opened = place.opener is not None and place.opener.text in ("which", "whom")
    previous = place.previous.terms[-1].text if place.previous else ""
    if (opened and previous == "of") or any(cue in words for cue in ("其中", "of them", "of whom")):
        return next((t for t in place.terms if t.amount or t.first_word == "one"), None)
    first, *rest = place.terms
    return (
        first if first.amount and not first.amount.unit and rest and rest[0].means("be") else None
    )
