"""Groups a text's terms into clauses."""

from __future__ import annotations

from functools import lru_cache

from .clauses import Clause, Reading
from .doers import PEOPLE, agent_of, is_gerund, is_verb, subject_of, verbs_of
from .lexicon import is_past, lemma, lexicon
from .terms import Term, cut, normalize

_FULL_STOPS = frozenset(".!?。;\n|·")
_HAN_WITH = ("同", "和", "与", "及", "以及", "跟", "或", "或者")  # these join nouns, not clauses
_PARTICLES = ("up", "down", "out", "back", "off", "over")


@lru_cache(maxsize=2048)
def read(text: str) -> Reading:
    """Read a text. Readings are shared between calls, so the rules must not change them."""
    text = normalize(text)
    clauses = _divide(list(cut(text)))
    for clause in clauses:
        if clause.previous:
            clause.previous.following = clause
        _join_particles(clause.terms)
        clause.verbs = verbs_of(clause)
        clause.agent = agent_of(clause)
        _tell_users_apart(clause)
    _tell_narrator_apart(clauses)
    return Reading(text, clauses)


def tells_of_action(text: str) -> bool:
    """Whether a text says that someone did something, and doesn't only name a job or a project."""
    return any(
        clause.agent == "self"
        and any(verb.content for verb in clause.verbs)
        and not clause.terms[-1].means(*PEOPLE)
        and not clause.terms[-1].text.endswith(("师", "员", "生"))
        for clause in read(text).clauses
    )


def _join_particles(terms: list[Term]) -> None:
    """Read "rolled the change back" as "rolled back the change"."""
    for index, term in enumerate(terms):
        for later in terms[index + 2 : index + 7]:
            if later.text.lower() in _PARTICLES and (term is terms[0] or is_past(term.text)):
                senses = lexicon().look_up((lemma(term.text), later.first_word))
                if senses & lexicon().kinds["actions"]:
                    term.senses = senses
                break


def _tell_users_apart(clause: Clause) -> None:
    """ "The user" may be the person described, but "the user table" is about other users."""
    subject = subject_of(clause)
    for term in clause.terms:
        if term.means("self") and term.means("write") and term is not subject:
            term.senses -= {"self"}  # "the author of" claims the writing
        if term.means("self") and term.is_a("things") and term is not subject:
            modifies = any(other.content for other in clause.after(term)[:1])
            if modifies or term.text.endswith("s") or (term.han and term is not clause.terms[0]):
                term.senses -= {"self"}


def _tell_narrator_apart(clauses: list[Clause]) -> None:
    """Where the user says "I", "she" is someone else."""
    if any(term.text in ("I", "我") for clause in clauses for term in clause.terms):
        for clause in clauses:
            subject = subject_of(clause)
            if subject and subject.text.lower() in ("he", "she", "they", "他", "她"):
                clause.agent = "other"


def _divide(terms: list[Term]) -> list[Clause]:
    clauses = [Clause([], 0)]
    for index, term in enumerate(terms):
        current = clauses[-1]
        punctuation = term.mark and not term.senses
        if punctuation and term.text in _FULL_STOPS:
            clauses.append(Clause([], current.sentence + 1))
        elif punctuation or _opens_clause(term, current.terms, terms[index + 1 : index + 4]):
            if current.terms:
                clauses.append(Clause([], current.sentence, previous=current))
            clauses[-1].opener = None if punctuation else term
        else:
            current.terms.append(term)
    return [clause for clause in clauses if clause.terms]


def _opens_clause(term: Term, so_far: list[Term], ahead: list[Term]) -> bool:
    ahead = [other for other in ahead if not other.means("also")]
    if not ahead:
        return False
    following = ahead[0]
    if term.means("but"):
        return True
    if term.means("relative"):
        return term.text.lower() != "that" or (
            bool(so_far) and (is_verb(following) or following.means("self", "we"))
        )
    if term.text.lower() == "by":
        return following.text.endswith("ing")
    if not term.means("and"):
        return False
    if not so_far:
        return term.text not in _HAN_WITH
    noun = any(t.content for t in so_far[:-1]) or any(t.means("article") for t in so_far[-2:-1])
    if so_far[-1].is_a("actions") and not noun:
        return False  # designed and built
    if term.han:
        return term.text not in _HAN_WITH
    if following.means("self", "we", "be", "have", "not") or is_past(following.first_word):
        return True
    if is_gerund(following) and any(map(is_gerund, so_far)):
        return any(term.means("article") for term in ahead[1:2])
    # "and the pass rate rose" starts anew, and so does an imperative: "and add tests".
    return following.means("article") and any(is_past(other.text) for other in ahead[1:])
