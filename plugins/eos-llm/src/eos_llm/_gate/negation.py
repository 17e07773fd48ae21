"""Part of rule 5: a negation is neither dropped nor added, though it may move in its clause."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from .clauses import Clause
from .comparison import Comparison
from .terms import Term

UNSURE = ("plan", "maybe", "try")
SETBACKS = ("cancel", "reject", "fail", "revert")
UNDOING = ("not", "avert", "fix", "eliminate", "remove", "disable", "replace", *SETBACKS)
_OF_A_PREDICATE = ("not", "never", "cannot", "没有", "从未", "不会", "未", "尚未", "还没", "不")
_LIGHT = ("do", "use", "help", "responsible", "partly")


@dataclass(eq=False)
class _Denial:
    """A word such as "not", and the `core` that it denies."""

    cue: Term
    clause: Clause
    core: list[Term]


def faults(comparison: Comparison) -> Iterator[str]:
    given = [denial for place in comparison.clauses for denial in _denials(place)]
    for denial in given:
        denial.core += _exception(denial, comparison)
    said = [denial for clause in comparison.statement.clauses for denial in _denials(clause)]
    pairs = _pair(said, given, comparison)
    for denial in said:
        if denial not in pairs and denial.cue.means("not"):
            yield from _added(denial, comparison)
    for denial in given:
        echoes = [ours.clause for ours, theirs in pairs.items() if theirs is denial]
        if not echoes:
            yield from _retold(denial, comparison)
        for term in comparison.statement.terms:
            clause = comparison.statement.clause_of[term]
            if clause in echoes or (echoes and not term.content) or term.means("not"):
                continue
            if _affirms(term, denial, given, comparison):
                yield f'the source denies "{term.text}", and the statement drops the negation'


def head(cue: Term, clause: Clause) -> list[Term]:
    """What a word such as "not" or "plan" bears on: the first thing said after it, and names."""
    rest = _reach(cue, clause)
    said = [t for t in rest if (t.content or t.amount) and t.stem not in ("bother", "manag")]
    light = [term for term in rest[:3] if term.means(*_LIGHT)]
    return light[:1] + said[:1] + [term for term in said[1:3] if term.technology]


def _reach(cue: Term, clause: Clause) -> list[Term]:
    def goes_on(term: Term) -> bool:
        ends = term.means("not") or term.text in ("情况", "情况下", "前提")
        return not ends and not (term.means("and") and term.text != "or")

    rest = list(takewhile(goes_on, clause.after(cue)))
    if cue.han and any(term.text == "的" for term in rest[1:]):
        return list(takewhile(lambda term: term.text != "的", rest))  # 不通过的数据
    return rest


def _denials(clause: Clause) -> Iterator[_Denial]:
    for cue in clause.terms:
        core = head(cue, clause)
        if cue.means("not"):
            if not any(term.content or term.amount for term in core) and not cue.means("fix"):
                said = (t for t in _reach(cue, clause) if t.text != "任何")
                small = [t for t in islice(said, 1) if t.han and not t.means("self", "as")]
                small = small or [t for t in _reach(cue, clause)[:1] if t.means("change")]
                core = (core or small) + _subject(cue, clause)
            yield _Denial(cue, clause, core)
        elif cue.means("avert", "cancel") and (given_up := _given_up(cue, clause)):
            yield _Denial(cue, clause, [given_up])


def _exception(denial: _Denial, comparison: Comparison) -> list[Term]:
    """In "retries A, but doesn't retry B" the verb holds, so it is B that is denied."""
    verbs = [term for term in denial.core if term.content][:1]
    source = comparison.source_of[denial.clause]
    for other in source.terms if verbs and denial.cue.means("not") else ():
        place = source.clause_of[other]
        if other.stem == verbs[0].stem and place is not denial.clause and not place.has("not"):
            stems = {term.stem for term in place.terms}
            return [t for t in _reach(verbs[0], denial.clause) if t.content and t.stem not in stems]
    return []


def _given_up(cue: Term, clause: Clause) -> Term | None:
    """The deed in "stop logging tokens", "drop support" or 放弃引入."""
    for word in clause.after(cue)[:1]:
        # "Dropped billing latency" and "blocked incoming mail" give up no deed.
        deed = word.first_word.endswith("ing") and cue.stem not in ("drop", "block", "free")
        if deed or word.text == "support":
            return word
        if word.han and cue.means("cancel") and word.is_a("actions"):
            return word
    return None


def _subject(cue: Term, clause: Clause) -> list[Term]:
    """What is denied in "group chats are not supported", where nothing follows."""
    rest = _reach(cue, clause)
    lacking = any(
        t.means("support", "do") or t.text in ("支持", "included", "covered") for t in rest
    )
    before = clause.before(cue)
    if not lacking or any(term in clause.verbs and term.content for term in before):
        return []
    return [term for term in before if term.content]


def _pair(
    said: list[_Denial], given: list[_Denial], comparison: Comparison
) -> dict[_Denial, _Denial]:
    """Each denial of the statement with the source's that it repeats.

    "Logs were not used for training" and "training did not use logs" deny different words, so
    what is left over may pair with a denial whose words stand anywhere in the same clause.
    """
    pairs: dict[_Denial, _Denial] = {}
    for exact in (True, False):
        for ours in said:
            words = ours.core if exact else ours.clause.terms
            origins = {origin for term in words for origin in comparison.origins(term)}
            for theirs in given:
                free = exact or not (theirs in pairs.values() or theirs.cue.means("instead"))
                if ours not in pairs and free and origins & set(theirs.core):
                    own = [term for term in ours.core if term.content]
                    if exact or len(comparison.shared(own, theirs.clause.terms)) == len(own):
                        pairs[ours] = theirs
    return pairs


def _added(denial: _Denial, comparison: Comparison) -> Iterator[str]:
    for term in denial.core:
        origins = comparison.origins(term) if term.content else []
        if origins and not any(_is_denied(o, comparison.clause_of[o]) for o in origins):
            yield f'the source does not deny "{term.text}"'


def _is_denied(term: Term, place: Clause) -> bool:
    """As `is_undone`, but "doesn't lose the cursor on autosave" doesn't deny the autosave."""
    before = place.before(term)
    setting = [at for at, word in enumerate(before) if word.text in ("on", "when", "at")]
    return is_undone(term, place, before[: setting[-1]] if setting else ())


def _retold(denial: _Denial, comparison: Comparison) -> Iterator[str]:
    """Refuse a denied clause that is told as a fact with another verb, or with none."""
    if denial.cue.first_word not in _OF_A_PREDICATE:
        return
    reach = [term for term in _reach(denial.cue, denial.clause) if term.content]
    for clause in comparison.statement.clauses:
        kept = [term for term in reach if comparison.shared(clause.terms, [term])]
        elsewhere = any(
            comparison.clause_of[origin] is not denial.clause or origin.start < denial.cue.start
            for term in clause.terms
            if term.content and (term in clause.verbs or term in clause.topic[:1])
            for origin in comparison.origins(term)
        )
        sentence = comparison.statement.sentence_of(clause)
        words = (term for other in sentence for term in other.terms if not term.means("do"))
        denies = any(t.means(*UNDOING, *UNSURE, "unchanged") or t.text == "out of" for t in words)
        if len(kept) > 1 and 2 * len(kept) > len(reach) and not (elsewhere or denies):
            yield f'the source says "{denial.cue.text}", and the statement drops the negation'


def _affirms(term: Term, denial: _Denial, given: list[_Denial], comparison: Comparison) -> bool:
    """Whether the statement has as a fact a word that the source has only in denials."""
    # That a leak is "not fixed" doesn't say that it is gone.
    origins = [origin for origin in comparison.origins(term) if not origin.means("not")]
    origins = [origin for origin in origins if term.amount or not origin.amount]
    others = {other.text for other in comparison.statement.terms if other.text != term.text}
    origins = [origin for origin in origins if origin.text not in others] or origins
    denied = {word for other in given for word in other.core}
    if not set(origins) & set(denial.core) or not set(origins) <= denied:
        return False
    clause = comparison.statement.clause_of[term]
    small = term.means("preposition", "article", "be", "have", "fronted", "self")
    if (small and term not in clause.verbs) or any(
        t.means("from") for t in clause.before(term)[-3:]
    ):
        return False
    if any(t.text in ("only", "才") for t in clause.terms) and _has_condition(denial, comparison):
        return False  # "only after" for "not until"
    planned = any(place.has(*UNSURE) for place in comparison.clauses)
    # A word that the source's clause has as well does its own job there, and denies nothing more.
    spent = [
        word
        for word in clause.terms
        if (word.means(*UNSURE) and not planned)
        or word.means("change", "do")
        or _is_repeated(word, denial, comparison)
    ]
    return not is_undone(term, clause, spent)


def _is_repeated(word: Term, denial: _Denial, comparison: Comparison) -> bool:
    others = (term for term in denial.clause.terms if term is not denial.cue)
    if word.means("not"):
        clause = comparison.statement.clause_of[word]
        ours = [term for said in _denials(clause) if said.cue is word for term in said.core]
        rivals = (other for other in _denials(denial.clause) if other.cue is not denial.cue)
        return any(comparison.shared(ours, rival.core) for rival in rivals)
    return any(term.stem == word.stem for term in others)


def _has_condition(denial: _Denial, comparison: Comparison) -> bool:
    sentence = comparison.source_of[denial.clause].sentence_of(denial.clause)
    return any(place.opener and place.opener.text in ("until", "unless") for place in sentence)


def is_undone(term: Term, clause: Clause, spent: Sequence[Term] = ()) -> bool:
    """Whether the clause speaks of the term as absent, ended or still to come."""
    if term.means("fix") and term.means("not"):
        return True
    for word in reversed(clause.before(term)):
        if word in spent or (word.means("try") and not word.han and word not in clause.verbs):
            continue  # "trial users"
        if word.means(*UNDOING, *UNSURE, "unchanged"):
            return True
        if word.means("from") and clause.has("replace"):
            between = (t for t in clause.after(word) if t.end <= term.start)
            return not any(t.means("replace", "to") for t in between)
        if word.text in ("during", "after", "despite"):
            break
    after = [word for word in clause.after(term) if word not in spent]
    # In "data was not lost" the subject is denied too; in "moved with no downtime" the verb is not.
    subject = term not in clause.verbs and clause.agent == "thing"
    # "Email addresses" and 脱敏处理 undo nothing.
    deeds = [word for word in after if not word.text.endswith("es") and not word.means("do")]
    return (subject and any(word.means("not") for word in after)) or any(
        word.means("avert", "fix", "eliminate", "cancel", "unchanged") for word in deeds
    )
