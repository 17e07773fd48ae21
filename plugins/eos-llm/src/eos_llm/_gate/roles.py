"""Rule 4: the role is no stronger than the source's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from .clauses import Clause, Reading
from .comparison import Comparison
from .doers import PEOPLE
from .lexicon import is_past
from .terms import Term

COMMANDING = ("lead", "manage", "own", "found", "architect")
_POSSESSIVES = ("my", "your", "his", "her", "their")
# To have had help with a work is to have been its main doer.
_WAS_HELPED = re.compile(r"(?i)\bwith (?:the |some )?(?:help|assistance) (?:from|of)\b|[协帮]助下")
_STANDING = ("alone", "boss", "senior", "expert", "maintainer")


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        for term in clause.terms:
            if _overreaches(term, clause, comparison) or _drops_rank(term, clause, comparison):
                yield f'"{term.text}" is a stronger role than the source gives'
        if clause.agent == "self" or _credits_user(clause) or _lists_more(clause):
            yield from _takes_credit(clause, comparison)
        elif clause.agent == "other":
            yield from _gives_credit(clause, comparison)


def _lists_more(clause: Clause) -> bool:
    """Whether it only goes on with the objects of the user's verb: "wrote A, B and C"."""
    previous = clause.previous
    if not previous or previous.agent != "self" or not previous.verbs or len(clause.parts) < 2:
        return False
    tells = (t.means("be", "have") or t.amount or is_past(t.first_word) for t in clause.terms)
    return not (clause.opener or clause.verbs or clause.terms[0].han or any(tells))


def _credits_user(clause: Clause) -> bool:
    """Whether a clause makes work the user's with no verb: "your migration", "是你做的"."""
    return any(
        (owner.text.lower() in _POSSESSIVES or (owner.han and owner.means("self")))
        and (deed.is_a("actions") or deed.text == "work")
        and not any(word.means("preposition") for word in clause.before(owner)[-1:])
        and not any(word.text == "on" for word in clause.after(deed)[:1])
        for owner, deed in pairwise(clause.terms)
    )


def _is_led_by_user(term: Term, clause: Clause) -> bool:
    """Whether it is the "led by" of "led by you" or of "在你的带领下"."""
    near = clause.before(term)[-2:] if term.han else clause.after(term)[:2]
    return term.means("ledby") and any(
        word.means("self") and not word.means("engineer")
        for word in near
        if not (term.han and word is clause.terms[0])
    )


def _overreaches(term: Term, clause: Clause, comparison: Comparison) -> bool:
    if _is_led_by_user(term, clause):
        led = clause.following.terms if clause.following and not clause.topic else []
        places = comparison.closest(clause.terms + led)
        places += [
            place.previous
            for place in places
            if place.previous and place.previous.has("team", "people", "engineer")
        ]
        if any(p.agent == "self" and comparison.shared([term], p.verbs) for p in places):
            return False  # 在你的指导下, where the source has 指导
        return not any(_led(p) or any(_is_led_by_user(t, p) for t in p.terms) for p in places)
    if term.means(*COMMANDING) and term in clause.verbs and clause.agent == "self":
        if _is_compound(term, clause, comparison):
            return False
        return not any(_commands(match, clause, comparison) for match in comparison.matches(term))
    if term.stem in ("run", "带") and _has_staff(term, clause):
        repeated = any(match.stem == term.stem for match in comparison.matches(term))
        return not repeated and not any(map(_led, comparison.clauses))
    if term.means("responsible") and term in clause.verbs and not comparison.matches(term):
        places = comparison.closest(clause.terms)
        return bool(places) and not any(_did(place) for place in places)
    titled = _is_person(term) and clause.has("as") and _is_title(term, clause)
    titled = titled and not clause.has("ledby")
    if titled and _is_anothers_title(term, comparison):
        return True
    if not term.means(*_STANDING, *COMMANDING) or not term.content:
        return False
    if not comparison.matches(term):
        leader = term.means("boss") and any(
            _led(other) for other in comparison.closest(clause.terms)
        )
        return not leader and not comparison.in_heading(term)
    if term.means("alone"):
        places = [comparison.clause_of[match] for match in comparison.matches(term)]
        return not any(_concerns(clause, place, comparison) for place in places)
    if (
        term.means("boss", "architect")
        and _is_title(term, clause)
        and not _is_deputy(term, clause)
        and not comparison.in_heading(term)
    ):
        return not any(_commands(match, clause, comparison) for match in comparison.matches(term))
    return False


def _has_staff(verb: Term, clause: Clause) -> bool:
    governed = takewhile(lambda term: not term.means("preposition"), clause.after(verb))
    acts = verb.han or verb in clause.verbs
    return acts and any(term.means("team") or term.text in ("project", "项目") for term in governed)


def _drops_rank(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a title has lost the word that lowers it: "assistant manager", "副社长"."""
    if not term.means("boss", "teacher") or term in clause.verbs or _is_deputy(term, clause):
        return False
    matches = comparison.matches(term)
    return bool(matches) and all(_is_deputy(m, comparison.clause_of[m]) for m in matches)


def _is_deputy(title: Term, clause: Clause) -> bool:
    return any(word.means("deputy") for word in clause.before(title)[-2:] + clause.after(title)[:1])


def _is_compound(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a Chinese verb is only the front of a noun that the source has too: 管理后台."""
    compound = comparison.statement.text[term.start : term.end + 2]
    follows_word = any(word.content or word.means("fronted") for word in clause.before(term)[-1:])
    places = {match: comparison.clause_of[match] for match in comparison.matches(term)}
    noun = follows_word or any(_names(match, place) for match, place in places.items())
    return term.han and noun and any(compound in s.text for s in comparison.sources)


def _names(term: Term, place: Clause) -> bool:
    return any(word.means("fronted") for word in place.before(term)[-1:])


def _did(place: Clause) -> bool:
    return place.agent != "thing" and not (place.verbs and all(v.means("use") for v in place.verbs))


def _is_person(term: Term) -> bool:
    tool = term.is_a("actions") and not term.means(*COMMANDING) and not term.han  # a parser
    return (
        term.content
        and not tool
        and term.text.removesuffix("s").endswith(("er", "or", "ist", "师", "长"))
    )


def _is_anothers_title(term: Term, comparison: Comparison) -> bool:
    """Whether the source has this title only for someone that the user dealt with."""
    places = {match: comparison.clause_of[match] for match in comparison.matches(term)}
    return (
        bool(places)
        and not comparison.in_heading(term)
        and all(
            _is_person(match)
            and not _is_title(match, place)
            and not place.has("member", "together", "help")
            and match not in place.verbs
            for match, place in places.items()
        )
    )


def _led(clause: Clause) -> bool:
    leading = [verb for verb in clause.verbs if verb.means("lead", "manage")]
    denied = any(word.means("not") for verb in leading for word in clause.before(verb))
    return clause.agent == "self" and bool(leading) and not denied


def _is_title(term: Term, clause: Clause) -> bool:
    """Whether a word such as "lead" is what the user was: "as tech lead", "担任组长"."""
    after = clause.after(term)
    if after and after[0].means("assistant"):
        return False
    for word in reversed(clause.before(term)):
        if word.means("as"):
            return clause.agent != "other"
        if word.means("preposition", "fronted", "help", "member", "and") or word in clause.verbs:
            return False
    runs_on = len(after) > 4 and not after[0].means("preposition")
    runs_on = runs_on or any(word.text == "的" for word in after)
    articled = clause.terms[0].means("article")
    return not (clause.verbs or clause.previous or articled or runs_on)


def _commands(match: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether the source gives the user that command, and over the same thing."""
    place = comparison.clause_of[match]
    held = (match in place.verbs and place.agent == "self") or (
        _is_title(match, place) and not _is_plain_noun(match)
    )
    before = place.before(match)
    if match.means("maintain", "operate") and clause.has("team", "people", "staff", "engineer"):
        return False
    if not held or any(word.means("not") for word in before):
        return False
    return _concerns(clause, place, comparison)


def _is_plain_noun(term: Term) -> bool:
    """A shell command commands nobody, and a drive drives nothing."""
    inflected = term.text.endswith(("ed", "ing", "ship", "ment"))
    return not (term.han or inflected or term.means("boss", "architect", "own", "found"))


def _concerns(clause: Clause, place: Clause, comparison: Comparison) -> bool:
    """Whether `clause` is about `place`, or about what the source hangs on to it."""
    if not place.topic or not clause.topic or not place.verbs:
        return True
    reach = [place]
    for other in comparison.source_of[place].sentence_of(place):
        led_team = place.has("team", "people", "engineer") and other.agent != "thing"
        if other.previous in reach and (led_team or not other.verbs or other.agent != "self"):
            reach.append(other)
    about = (clause.direct_object(clause.verbs[-1]) if clause.verbs else []) or clause.topic
    about = [term for term in about if not term.is_a("actions")] or about
    if not any(map(comparison.matches, about)):
        return True  # a new subject is for rule 5 to refuse
    return any(comparison.shared(about, other.terms) for other in reach)


def _takes_credit(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse as the user's own what the source gives to a team, a helper or someone else."""
    if not clause.verbs and any(t.text in ("根据", "依据", "按照") for t in clause.terms[:2]):
        return  # it only says what the user went by
    owned = [deed for owner, deed in pairwise(clause.terms) if owner.text in ("你", "我")]
    for verb in clause.verbs + owned:  # 你编写的
        origins = comparison.origins(verb)
        if not verb.means("write", "design"):  # else another word for it claims no less
            origins = [origin for origin in origins if origin.text.lower() == verb.text.lower()]
        if origins and all(_has_another_doer(o, comparison.clause_of[o]) for o in origins):
            yield "the source says that someone else did this"
    for part in clause.parts:
        places = _places(part, clause, comparison)
        if places and all(place.agent == "other" for place in places):
            yield "the source says that someone else did this"
        elif places and not _admits_others(clause, comparison.statement):
            if all(_is_shared(place, comparison.source_of[place]) for place in places):
                yield "the source says that the user took part in this, not that they did it all"
            elif all(_coincides(place, comparison) for place in places):
                yield "the source doesn't say that the user brought this about"


def _has_another_doer(deed: Term, place: Clause) -> bool:
    """Whether a deed is another's: "set by the VP", "that my tutor wrote", 同事写的脚本."""
    after = place.after(deed)[:4]
    doer = [term for term in place.before(deed) if not term.means("have")][-1:]
    follows_doer = any(term.means(*PEOPLE) and not term.means("self") for term in doer)
    if deed.han and any(term.text in ("团队", "组") for term in doer):
        follows_doer = not any(term.means("we", "self") for term in place.before(deed)[-3:])
    if deed.han:
        return follows_doer and any(term.text == "的" for term in after[:1])
    if follows_doer and is_past(deed.first_word) and place.agent != "team":
        return True
    named = any(term.means("team", "member", *PEOPLE) for term in after)
    named = named and not any(term.means("self") for term in after)
    return deed not in place.verbs and named and after[0].text == "by" and not deed.means("use")


def _gives_credit(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "the architect helped me" where the user helped the architect."""
    user = [term for term in clause.terms if term.text in ("me", "you", "我", "你")]
    for verb in clause.verbs if user else ():
        places = {match: comparison.clause_of[match] for match in comparison.matches(verb)}
        if places and all(m in p.verbs and p.agent == "self" for m, p in places.items()):
            yield f'the source says "{verb.text}" of the user, not of someone else'


def _places(part: list[Term], clause: Clause, comparison: Comparison) -> list[Clause]:
    """Where the source tells of what is done in one part of a clause."""
    verbs = [verb for verb in clause.verbs if verb.content]
    told = [comparison.clause_of[match] for verb in verbs for match in comparison.matches(verb)]
    if referring := [place for place in told if _acts_on_a_pronoun(place, verbs)]:
        return referring
    head = list(takewhile(lambda term: not term.means("preposition") or term.han, part))
    if any(term in clause.topic and comparison.matches(term) for term in head):
        part = head
    topic = [t for t in part if t not in verbs and not t.means("article", "preposition")]
    about = [place for place in told if comparison.shared(topic, place.terms)]
    return comparison.closest(part, about or None)


def _acts_on_a_pronoun(place: Clause, verbs: list[Term]) -> bool:
    """Whether the source has these very verbs as "I added them", and names the thing elsewhere."""
    stems = {verb.stem for verb in place.verbs}
    if not verbs or place.agent != "self" or any(verb.stem not in stems for verb in verbs):
        return False
    return any(term.text in ("it", "them") for term in place.after(place.verbs[-1])[:1])


def _is_shared(place: Clause, source: Reading) -> bool:
    if place.agent == "team":
        return not any(_led(other) for other in source.clauses)
    # "Support dark mode" is a commit subject, and "Supported the launch" is help.
    helping = [v for v in place.verbs if v.means("help", "support", "together")]
    if any(
        v.text.lower() not in ("support", "supports") and not _only_enters(v, place)
        for v in helping
    ):
        return True
    if place.agent == "self" and any(term.means("together") for term in place.terms if term.han):
        return True
    if _is_one_of_several(place):
        return True
    opener, previous = place.opener, place.previous
    continues = place.agent == "self" and place.terms[0].text.endswith("ing")
    by_means = opener is not None and opener.text == "by"
    if previous and continues and not by_means and any(_changes(v) for v in place.verbs):
        return _is_shared(previous, source)
    return False


def _is_one_of_several(place: Clause) -> bool:
    """Whether the user only "was one of the developers", or 是开发者之一."""
    if place.terms[-1].text == "之一":
        return place.has("as")
    return any(verb.means("be") and word.text == "one of" for verb, word in pairwise(place.terms))


def _only_enters(verb: Term, place: Clause) -> bool:
    """To take part in a contest shares no credit, and 加入 mostly means to add."""
    if verb.means("add"):
        return not place.has("team")
    return verb.text == "参加" and place.has("contest")


def _changes(verb: Term) -> bool:
    return verb.means("up", "down", "save", "improve")


def _admits_others(clause: Clause, statement: Reading) -> bool:
    if _WAS_HELPED.search(statement.text):
        return any(other.has("together", "member", "we") for other in statement.clauses)
    if clause.has("help", "support", "ledby") or any(t.text == "一部分" for t in clause.terms):
        return True
    if any(one.means("self") and two.text == "and" for one, two in pairwise(clause.terms[:2])):
        return True  # "you and two others"
    sentence = statement.sentence_of(clause)
    if any(other.has("together", "member", "we") for other in sentence):
        return True
    for other in sentence:
        for term in other.terms:
            accompanied = any(
                t.text.lower() in ("with", "in", "on", "和", "与", "在") for t in other.before(term)
            )
            if term.means("team", "colleague") and accompanied:
                return True
    previous = clause.previous
    hangs_on = clause.terms[0].han or not clause.verbs or clause.verbs[0].text.endswith("ing")
    return previous is not None and hangs_on and _admits_others(previous, statement)


def _coincides(place: Clause, comparison: Comparison) -> bool:
    source = comparison.source_of[place]
    return place.agent == "thing" and any(clause.has("meanwhile") for clause in source.clauses)
