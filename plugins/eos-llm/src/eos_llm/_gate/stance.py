"""Part of rule 5: what the source plans, guesses or gave up is not stated as a fact."""

from __future__ import annotations

from collections.abc import Iterator

from .clauses import Clause
from .comparison import Comparison
from .doers import is_gerund
from .lexicon import is_past
from .negation import SETBACKS, UNDOING, UNSURE, head, is_undone
from .terms import Term

_PENDING = ("pending", "nominate", "postpone")
_CAUSATIVES = ("使", "使得", "让")
_STILL_OPEN = ("pending", "planned", "想", "打算", "还没", "还没有", "还未", "尚未", "暂未", "待")


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        yield from _hedge(clause, comparison)
        yield from _limit(clause, comparison)
        yield from _setback(clause, comparison)
        yield from _undoing(clause, comparison)
        yield from _attainment(clause, comparison)
        yield from _borrowing(clause, comparison)


def _is_hedged(clause: Clause) -> bool:
    if clause.has(*UNSURE, "not", "partly", "evaluate", "investigate", "learn"):
        return True
    previous = clause.previous
    if previous and not previous.verbs and not previous.has(*UNSURE):
        previous = previous.previous  # "proposed, in an RFC, replacing"
    opener = clause.opener
    starts_anew = opener and opener.means("and", "but") and opener.text not in _CAUSATIVES
    return previous is not None and previous.has(*UNSURE) and not starts_anew


def _hedge(clause: Clause, comparison: Comparison) -> Iterator[str]:
    if clause.opener and clause.opener.text.lower() in ("once", "if", "when"):
        return
    if _tells_the_outcome(clause, comparison):
        return
    hedged = _is_hedged(clause)
    for term in clause.terms:
        origins = comparison.origins(term)
        repeated = term.means("do") and any(origin.text == term.text for origin in origins)
        if not (term.content or term.amount or repeated):
            continue
        if hedged and not _is_told_as_done(term, clause):
            continue
        cues = [_doubt(origin, comparison.clause_of[origin]) for origin in origins]
        if cues and all(cues) and cues[0] and not _is_aim(term, clause):
            yield f'the source only says "{cues[0].text}" of "{term.text}"; it is not a fact there'


def _is_told_as_done(term: Term, clause: Clause) -> bool:
    """Whether a verb is in the past, with nothing ahead of it to cast doubt."""
    if term not in clause.verbs or term.means("evaluate", "investigate", "learn"):
        return False
    past = is_past(term.first_word) or any(t.means("done") for t in clause.after(term)[:1])
    return past and not any(t.means(*UNSURE, "not", "partly", "be") for t in clause.before(term))


def _tells_the_outcome(clause: Clause, comparison: Comparison) -> bool:
    """Whether it gives the figure that was reached, in the words of the source's goal."""
    figures = [match for term in clause.terms if term.amount for match in comparison.origins(term)]
    places = [comparison.clause_of[figure] for figure in figures]
    return bool(places) and not any(_is_hedged(place) or place.topic for place in places)


def _doubt(term: Term, clause: Clause) -> Term | None:
    """The word that makes a term of the source a plan, a guess or a condition."""
    opener = clause.opener
    if opener and opener.text.lower() in ("if", "unless", "once") and clause.has("be"):
        return opener if term.is_a("actions") else None
    if opener and opener.text == "if" and clause.previous and clause.previous.has("not"):
        return opener if clause.previous.terms[-1].first_word in ("know", "sure", "tell") else None
    for cue in clause.terms:
        if cue.text == "could" and opener and opener.first_word == "so":
            continue  # an ability that was gained, not a guess
        if not cue.means(*UNSURE) or cue is term or _is_noun(cue, clause):
            continue
        if cue.start > term.start:
            passive = any(word.means("be") for word in clause.before(cue)[-2:])
            if passive and term.is_a("actions") and not head(cue, clause):
                return cue  # "the migration is planned"
        elif term in _intended(cue, clause) or term.amount or _is_han_deed(term, cue, clause):
            return cue
    return _only_weighed(term, clause)


def _intended(cue: Term, clause: Clause) -> list[Term]:
    """The head of a cue, with what it would act on: all of "plan to add typo tolerance"."""
    words = head(cue, clause)
    deeds = (w for w in words if cue.means("plan") and w in clause.verbs and w.is_a("actions"))
    return words + [term for verb in deeds for term in clause.direct_object(verb)]


def _only_weighed(term: Term, clause: Clause) -> Term | None:
    """The first verb of "evaluated moving it" or 调研了迁移到云上的可行性, which move nothing."""
    first = next(iter(clause.verbs), None)
    if not first or first.start >= term.start or not first.means("evaluate"):
        return None
    if term not in clause.part_of(first):
        return None
    if term.han:
        weighed = term in clause.verbs and any(word.means("of") for word in clause.after(term))
    else:
        before = clause.before(term)[-1]
        weighed = is_gerund(term) and (before is first or before.text == "of")
    return first if weighed else None


def _is_han_deed(term: Term, cue: Term, clause: Clause) -> bool:
    """Whether it is a verb, or what a light verb after the cue carries: 计划下月开展实验."""
    light = (word for word in clause.after(cue) if word.means("do") and word.start <= term.start)
    return term.han and (term in clause.verbs or any(light))


def _is_noun(cue: Term, clause: Clause) -> bool:
    """Whether a word such as "plan" names a thing here, as in "lesson plans for maths"."""
    after = clause.after(cue)
    if cue.stem == "target" and any(term.content for term in clause.before(cue)[-1:]):
        return not any(term.amount for term in after)  # "a build target for ARM"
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


def _is_unsettled(clause: Clause) -> bool:
    return clause.has(*UNSURE, "not", "partly", "some", *_PENDING)


def _attainment(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "received" or "completed" for what the source has only asked for, or begun."""
    if _is_unsettled(clause):
        return
    stems = {term.stem for term in comparison.clause_of}
    done = next((t for t in clause.terms if t.means("attain") and t.stem not in stems), None)
    finished = done is not None and done.means("do")
    about = clause.terms if clause.topic or not clause.previous else clause.previous.terms
    for place in comparison.closest(about) if done else ():
        others = comparison.source_of[place].clauses if finished else [place]
        cues = [t for other in others for t in other.terms if t.means(*_PENDING)]
        cues = [cue for cue in cues if not comparison.kept(cue)]
        if done and cues:
            yield f'the source says "{cues[0].text}", not "{done.text}"'


def _borrowing(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse a word that the source has only where it tells what hasn't happened."""
    if any(map(_is_unsettled, comparison.statement.sentence_of(clause))):
        return
    closest = comparison.closest(clause.terms)
    for term in clause.topic:
        cues = [
            _still_open(match, comparison.clause_of[match]) for match in comparison.matches(term)
        ]
        if not cues or not all(cues) or term.technology or comparison.in_heading(term):
            continue
        borrowed = not any(comparison.clause_of[m] in closest for m in comparison.matches(term))
        if cues[0] and (borrowed or clause.agent == "self") and not is_undone(term, clause):
            yield f'the source says "{cues[0].text}" of "{term.text}"'


def _still_open(term: Term, place: Clause) -> Term | None:
    """The word that says of a clause's subject that it is yet to come."""
    for word in place.after(term):
        if word.text.lower() in _STILL_OPEN:
            return word
        if word in place.verbs or word.means("preposition"):
            break
    return None


def _limit(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse a prototype, a part or a start that is told as the finished whole."""
    statement = comparison.statement
    if any(other.has("partly", "some", "help", *UNSURE) for other in statement.sentence_of(clause)):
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
        if not term.means("partly") or term.means("member"):
            continue
        if term.text == "部分" and term is place.terms[-1]:
            continue  # 数据校验部分 is the whole of a part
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
    if any(term.means(*SETBACKS, "not", *UNSURE) for term in comparison.statement.terms):
        return
    cues = []
    for place in comparison.closest(clause.terms):
        ended = [term for term in place.terms if term.means(*SETBACKS) and _befalls(term, place)]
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
    if any(other.has(*UNDOING, "skip") for other in statement.sentence_of(clause)):
        return
    cues = []
    for place in comparison.closest(clause.terms):
        verb = next(
            (v for v in place.verbs if v.means(*UNDOING, "skip") and not v.means("replace", "do")),
            None,
        )
        reach = place.after if verb and verb.means("revert") else place.direct_object
        undone = verb and comparison.shared(clause.topic or clause.terms, reach(verb))
        cues.append(verb if undone and not any(map(comparison.kept, place.verbs)) else None)
    if cues and all(cues) and cues[0]:
        yield f'the source says "{cues[0].text}", and the statement leaves that out'
