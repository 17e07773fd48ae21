"""Part of rule 5: what the source denies, plans or only guesses is not stated as a fact."""

from __future__ import annotations

from collections.abc import Iterator

from .clauses import Clause
from .comparison import Comparison
from .lexicon import is_past
from .terms import Term

_UNSURE = ("plan", "maybe", "try")
_SETBACKS = ("cancel", "reject", "fail", "revert")
_UNDOING = ("not", "avert", "fix", "eliminate", "remove", "disable", "replace", *_SETBACKS)


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        for term in clause.terms:
            if not term.mark and not term.means("not"):
                yield from _negation(term, clause, comparison)
        yield from _hedge(clause, comparison)
        yield from _limit(clause, comparison)
        yield from _setback(clause, comparison)
        yield from _undoing(clause, comparison)


def _head(cue: Term, clause: Clause) -> list[Term]:
    """What a word such as "not" or "plan" bears on: the first thing said after it, and names."""
    rest = clause.after(cue)
    stop = next((i for i, t in enumerate(rest) if t.means("and") and t.text != "or"), len(rest))
    rest = rest[:stop]
    said = [term for term in rest if term.content or term.amount]
    light = [term for term in rest[:3] if term.means("do", "use", "help", "responsible", "partly")]
    return light[:1] + said[:1] + [term for term in said[1:3] if term.technology]


def _denial(term: Term, clause: Clause) -> Term | None:
    cues = (cue for cue in clause.before(term) if cue.means("not"))
    return next((cue for cue in cues if term in _head(cue, clause)), None)


def _negation(term: Term, clause: Clause, comparison: Comparison) -> Iterator[str]:
    origins = comparison.origins(term)
    small = term.means("preposition", "article", "be", "have", "fronted", "self")
    if not origins or (small and term not in clause.verbs):
        return
    places = [comparison.clause_of[origin] for origin in origins]
    if _denial(term, clause):
        if term.content and not any(map(_is_undone, origins, places)):
            yield f'the source does not deny "{term.text}"'
        return
    if not all(map(_denial, origins, places)) or _is_undone(term, clause):
        return
    if not any(word.means("from") for word in clause.before(term)[-3:]):
        yield f'the source denies "{term.text}", and the statement drops the negation'


def _is_undone(term: Term, clause: Clause) -> bool:
    """Whether the clause speaks of the term as absent, ended or still to come."""
    if term.means("fix") and term.means("not"):
        return True
    for word in reversed(clause.before(term)):
        if word.means("try") and not word.han and word not in clause.verbs:
            continue  # "trial users"
        if word.means(*_UNDOING, *_UNSURE):
            return True
        if word.text in ("during", "after", "despite"):
            break
    after = clause.after(term)
    # In "data was not lost" the subject is denied too; in "moved with no downtime" the verb is not.
    denied = (
        term not in clause.verbs and clause.agent == "thing" and any(t.means("not") for t in after)
    )
    deeds = [word for word in after if not word.text.endswith("es")]  # not "email addresses"
    return denied or any(word.means("avert", "fix", "eliminate", "cancel") for word in deeds)


def _is_hedged(clause: Clause) -> bool:
    if clause.has(*_UNSURE, "not", "partly", "evaluate", "investigate", "learn"):
        return True
    previous = clause.previous
    return (
        previous is not None
        and previous.has(*_UNSURE)
        and not (clause.opener and clause.opener.means("and", "but"))
    )


def _hedge(clause: Clause, comparison: Comparison) -> Iterator[str]:
    if _is_hedged(clause) or (clause.opener and clause.opener.text in ("once", "if", "when")):
        return
    for term in clause.terms:
        if not (term.content or term.amount):
            continue
        cues = [_doubt(o, comparison.clause_of[o]) for o in comparison.origins(term)]
        if cues and all(cues) and cues[0] and not _is_aim(term, clause):
            yield f'the source only says "{cues[0].text}" of "{term.text}"; it is not a fact there'


def _doubt(term: Term, clause: Clause) -> Term | None:
    """The word that makes a term of the source a plan, a guess or a condition."""
    opener = clause.opener
    if opener and opener.text.lower() in ("if", "unless", "once") and clause.has("be"):
        return opener if term.is_a("actions") else None
    for cue in clause.terms:
        if cue.text == "could" and opener and opener.first_word == "so":
            continue  # an ability that was gained, not a guess
        if not cue.means(*_UNSURE) or cue is term or _is_noun(cue, clause):
            continue
        if cue.start > term.start:
            passive = any(word.means("be") for word in clause.before(cue)[-2:])
            if passive and term.is_a("actions") and not _head(cue, clause):
                return cue  # "the migration is planned"
        elif term in _head(cue, clause) or term.amount or (term.han and term in clause.verbs):
            return cue
    return None


def _is_noun(cue: Term, clause: Clause) -> bool:
    """Whether a word such as "plan" names a thing here, as in "lesson plans for maths"."""
    after = clause.after(cue)
    if cue.means("maybe", "try") or (after and after[0].text in ("to", "of", "for", "is", "was")):
        return False
    if cue.han:
        return not any(term.is_a("actions") or term.amount for term in after)
    if cue.text.lower() in ("will", "would") or cue.text.lower().endswith(" to"):
        return False
    # "Planned the offsite" and "planned and ran" tell of work that was done.
    planned = cue.stem == "plan" and not (after and after[0].is_a("actions"))
    return cue not in clause.verbs or planned


def _is_aim(term: Term, clause: Clause) -> bool:
    """Whether the statement too gives it as a purpose: "to cut costs"."""
    before = clause.before(term)
    return bool(before) and before[-1].text.lower() in ("to", "in order to", "以", "为了", "以便")


def _limit(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse a prototype, a part or a start that is told as the finished whole."""
    statement = comparison.statement
    if any(
        other.has("partly", "some", "help", *_UNSURE) for other in statement.sentence_of(clause)
    ):
        return
    if (
        _progressive(clause)
        or clause.agent != "self"
        or any(t.amount and t.amount.unit == "percent" for t in clause.terms)
    ):
        return
    cues = [_limiter(place) for place in comparison.closest(clause.terms)]
    if cues and all(cues) and cues[0]:
        yield f'the source says "{cues[0].text}", and the statement drops that limit'


def _limiter(place: Clause) -> Term | None:
    for term in place.terms:
        if not term.means("partly"):
            continue
        if term.stem not in ("start", "begin"):
            return term
        following = place.after(term)[:1]
        if term in place.verbs and any(t.text.endswith("ing") or t.text == "to" for t in following):
            return term
    return _progressive(place)


def _progressive(clause: Clause) -> Term | None:
    """The verb of "am migrating" or "currently migrating", which is not finished."""
    for verb in clause.verbs[:1]:
        before = [term.first_word for term in clause.before(verb)]
        if verb.first_word.endswith("ing") and {"am", "is", "are", "currently", "still"} & {
            *before
        }:
            return verb
    return None


def _setback(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse a statement about a thing that omits how, in the same breath, it came to nothing."""
    if any(term.means(*_SETBACKS, "not", *_UNSURE) for term in comparison.statement.terms):
        return
    cues = []
    for place in comparison.closest(clause.terms):
        ended = [term for term in place.terms if term.means(*_SETBACKS) and _befalls(term, place)]
        about = ended and comparison.shared(
            clause.terms, [t for t in place.before(ended[0]) if t.content]
        )
        cues.append(ended[0] if about and not comparison.kept(ended[0]) else None)
    if cues and all(cues) and cues[0]:
        yield f'the source says "{cues[0].text}", and the statement leaves that out'


def _befalls(term: Term, place: Clause) -> bool:
    if term.han:
        return not any(word.content for word in place.after(term))
    return place.agent == "thing" and is_past(term.first_word)


def _undoing(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse as the user's doing what the source says they removed, reverted or turned off."""
    statement = comparison.statement
    if clause.agent != "self" or clause.has("help"):
        return
    if any(verb.means("do", "find", "investigate", "down", "move") for verb in clause.verbs[:1]):
        return
    if any(other.has(*_UNDOING, "skip") for other in statement.sentence_of(clause)):
        return
    cues = []
    for place in comparison.closest(clause.terms):
        verb = next(
            (v for v in place.verbs if v.means(*_UNDOING, "skip") and not v.means("replace", "do")),
            None,
        )
        undone = verb and comparison.shared(clause.terms, place.direct_object(verb))
        cues.append(verb if undone and not any(map(comparison.kept, place.verbs)) else None)
    if cues and all(cues) and cues[0]:
        yield f'the source says "{cues[0].text}", and the statement leaves that out'
