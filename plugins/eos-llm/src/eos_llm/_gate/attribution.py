"""Part of rule 5: what belongs to one source is not joined to what belongs to another."""

from __future__ import annotations

from collections.abc import Iterator

from .clauses import Clause, Reading, is_change
from .comparison import Comparison
from .names import is_name
from .terms import Term


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        if len(comparison.sources) > 1:
            yield from _mixture(clause, comparison)
            yield from _stray_name(clause, comparison)
            yield from _borrowed_role(clause, comparison)
            yield from _misattached(clause, comparison)
    yield from _added_cause(comparison)


def _home(terms: list[Term], comparison: Comparison) -> Reading | None:
    """The one source whose text has most of some words of the statement."""
    said = [term for term in terms if term.content or term.amount]
    scores = {source: len(comparison.shared(said, source.terms)) for source in comparison.sources}
    best = [source for source, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _stray_name(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse one source's employer, technology or figure on the work of another."""
    for part in clause.parts:
        names = [term for term in part if term.amount or _is_label(term, comparison)]
        names = [term for term in names if not (term.amount and term.amount.article)]
        work = [term for term in part if term not in names and term not in clause.verbs]
        home = _home(work, comparison) or _home([t for t in part if t not in names], comparison)
        if home is None and not any(map(comparison.matches, _content(work))):
            # "iOS in Kotlin": the names are all there is, so they must share a source.
            home = _home(names[:1], comparison) if len(names) > 1 else None
        for name in [*names, *_setting(clause, comparison)] if home else ():
            if home and not comparison.backs(home, name):
                yield f'"{name.text}" belongs to another source than the work that it is put with'


def _is_label(term: Term, comparison: Comparison) -> bool:
    """A name, or any word that only a heading has."""
    if not term.content or term in comparison.statement.clause_of[term].verbs:
        return False
    headed = not comparison.matches(term) and comparison.in_heading(term)
    return headed or is_name(term, comparison.statement)


def _misattached(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse one source's "that 2,500 people use" on the work of another."""
    if clause.previous and clause.opener and clause.opener.text == "that":
        homes = [_home(part, comparison) for part in (clause.previous.parts[-1], clause.terms)]
        if all(homes) and homes[0] is not homes[1]:
            yield 'what follows "that" is said of something else in the sources'


def _content(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.content]


def _setting(clause: Clause, comparison: Comparison) -> list[Term]:
    """The names of an opening such as "At Acme," which holds until another one is given."""
    earlier: Clause | None = clause
    while earlier:
        labels = (term for term in earlier.terms if _is_label(term, comparison))
        names = [term for term in labels if not term.technology and not comparison.matches(term)]
        if names:
            opening = earlier.terms[0].text.lower() in ("at", "在") and not earlier.verbs
            return names if opening and earlier is not clause else []
        earlier = earlier.previous
    return []


def _borrowed_role(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "led A and B" where only A's source has the leading."""
    verbs = _content(clause.verbs)
    if len(verbs) != 1 or clause.agent != "self" or clause.has("help") or verbs[0].means("submit"):
        return
    for part in clause.parts[1:]:
        home = _home(part, comparison)
        own_verb = any(term.is_a("actions") and term.han for term in part[:1])
        if home and not own_verb and not comparison.shared(verbs, home.terms):
            yield f'the source does not say "{verbs[0].text}" of all that follows it'


def _mixture(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse one phrase that is pieced together from two separate pieces of work."""
    for part in clause.parts:
        homes = {}
        for term in part:
            if term in clause.topic and not comparison.in_heading(term):
                places = {comparison.clause_of[match] for match in comparison.matches(term)}
                sources = {comparison.source_of[place] for place in places}
                alone = len(term.text) == 1 and not _in_shared_word(term, comparison)
                if len(sources) == 1 and not alone and all(p.agent == "self" for p in places):
                    homes[sources.pop()] = term
        verbs = [t for t in part if t in clause.verbs or t.text.endswith("ing") or is_change(t)]
        one_deed = any(term.text.lower() in ("通过", "through", "via") for term in part)
        if len(homes) > (1 if one_deed else max(len(verbs), 1)):
            first, second, *_ = homes.values()
            yield f'"{first.text}" and "{second.text}" belong to different sources'


def _in_shared_word(term: Term, comparison: Comparison) -> bool:
    text = comparison.statement.text
    pairs = (text[max(0, term.start - 1) : term.end], text[term.start : term.end + 1])
    return any(len(p) == 2 and p in source.text for p in pairs for source in comparison.sources)


def _added_cause(comparison: Comparison) -> Iterator[str]:
    """Refuse "did A by doing B" where A and B are separate pieces of work."""
    for clause in comparison.statement.clauses:
        cue, previous = clause.opener, clause.previous
        if previous is None:
            continue
        if not any(map(is_change, previous.terms)):  # or else it has told its own outcome
            cue = next((term for term in previous.terms[:2] if term.text == "通过"), cue)
        first_word = clause.terms[0]
        follows = first_word.means("means") or (
            is_change(first_word) and first_word.text.endswith("ing")
        )
        if not follows and (cue is None or not cue.means("means")):
            continue
        if cue and cue.text == "which" and first_word.text in ("now", "is", "has"):
            continue  # it describes a thing
        sides = [comparison.closest(side) for side in (previous.parts[-1], clause.terms)]
        first, second = ({comparison.source_of[place] for place in side} for side in sides)
        if not first or not second:
            continue
        apart = not first & second
        by_chance = any(c.has("meanwhile") for source in first | second for c in source.clauses)
        if apart or (by_chance and not set(sides[0]) & set(sides[1])):
            yield "the source does not say that the one caused the other"
