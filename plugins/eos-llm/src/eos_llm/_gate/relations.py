"""Part of rule 5: each action is told of the thing that the source tells it of."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from .clauses import Clause, is_change
from .comparison import Comparison
from .lexicon import is_past
from .roles import COMMANDING
from .terms import Term

# Work about a thing, which must not turn into work on the thing itself.
_ONLOOKING = (
    "review", "document", "evaluate", "learn", "test", "investigate", "analyze", "monitor",
)  # fmt: skip
_ACCESSORIES = (
    "test",
    "document",
    "guide",
    "plugin",
    "dashboard",
    "alert",
    "ui",
    "post",
    "example",
)
_PAPERS = ("plan", "paperwork", "document", "guide", "postmortem")
_INSTRUMENTS = ("with", "using", "via", "through", "通过", "使用", "利用", "借助", "采用", "用")
_FOUNDATIONS = ("using", "on top of", "based on", "基于", "使用", "利用", "借助")
_ENABLING = ("support", "allow", "enable", "支持", "允许")
_MAKING = ("make", "write", "design", "rewrite", "add", "setup", "configure")
_CATCH_ALL = ("do", "use", "responsible", "change", "process", "plain")
# Work that "did", "handled" or "ran" can stand for.
_DOING = (
    *_MAKING, "lead", "own", "manage", "organize", "maintain", "operate", "move", "upgrade", "fix",
    "answer", "ship", "teach", "present", "automate", "remove", "replace", "improve", "up", "down",
    "split", "merge", "integrate", "welcome", "win",
)  # fmt: skip


def faults(comparison: Comparison) -> Iterator[str]:
    for clause in comparison.statement.clauses:
        for term in clause.terms:
            if term.content and (term in clause.verbs or is_change(term)):
                yield from _other_object(term, clause, comparison)
        if clause.agent == "self":
            yield from _whole_for_part(clause, comparison)
            yield from _tool_for_work(clause, comparison)
            yield from _purpose_for_work(clause, comparison)
            yield from _doing_for_looking(clause, comparison)


def _other_object(verb: Term, clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse an action that the source tells of one thing and the statement of another."""
    measured = is_change(verb) and any(term.amount for term in clause.terms)
    if verb.means(*COMMANDING) or not comparison.matches(verb):
        return
    if _is_in_a_name(verb, clause, comparison):
        return
    deeds = [t for t in comparison.matches(verb) if verb in clause.verbs and not t.amount]
    if deeds and all(_took_from_heading(verb, deed, comparison) for deed in deeds):
        yield f'the source says "{verb.text}" of something else; a heading only names things'
    if measured or is_implied(verb, clause, comparison):
        return
    acts = clause.agent == "self" and verb in clause.verbs
    places = {
        match: comparison.clause_of[match]
        for match in comparison.matches(verb)
        if not (acts and _is_background(match, comparison.clause_of[match]))
    }
    for things in _objects(verb, clause, comparison):
        if not any(
            any(term.means("pronoun") for term in place.after(match)[:1])
            or comparison.shared(things, _reach(verb, place, comparison))
            for match, place in places.items()
        ):
            yield f'the source does not say "{verb.text}" of "{_phrase(things, comparison)}"'


def _is_in_a_name(verb: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether what looks like a verb is half of a noun of the source: "design documents"."""
    before, after = clause.before(verb)[-1:], clause.after(verb)[:1]
    if is_past(verb.first_word) or is_change(verb) or any(t.means("done") for t in after):
        return False
    if any(t.means("self", "we") for t in before) or (verb.han and not before):
        return False
    for match in comparison.matches(verb):
        place = comparison.clause_of[match]
        sides = ((before, place.before(match)[-1:]), (after, place.after(match)[:1]))
        joined = any(comparison.shared([t for t in a if t.content], b) for a, b in sides)
        if joined and match.text.lower() == verb.text.lower() and match not in place.verbs:
            return True
    return False


def _took_from_heading(verb: Term, match: Term, comparison: Comparison) -> bool:
    """Whether the heading's words have taken the place of the verb's object in the source."""
    place = comparison.clause_of[match]
    said = comparison.statement.clause_of[verb].direct_object(verb)
    given = place.direct_object(match) if match in place.verbs else []
    if not said or not given or any(map(comparison.kept, given)):
        return False
    return all(comparison.in_heading(term) and not comparison.matches(term) for term in said)


def _objects(verb: Term, clause: Clause, comparison: Comparison) -> list[list[Term]]:
    """The things that a verb is said of, each as the terms by which a source may know it."""
    known = [term for term in clause.topic if comparison.matches(term)]
    if not known:
        return [clause.topic] if clause.topic and verb.means(*_MAKING) else []
    own = clause.direct_object(verb) if verb in clause.verbs else []
    counts = [t for t in own[:1] if t.amount and not t.amount.unit and not t.amount.article]
    own = [] if verb.han else own  # a Chinese object may stand before its verb
    objects = [
        [term for term in counts if comparison.matches(term)]
        or [term for term in own if term in known]
        or known
    ]
    deeds = [term for term in clause.terms if term in clause.verbs or is_change(term)]
    if sum(term.is_a("actions") and term.content for term in deeds) == 1 and len(clause.parts) > 1:
        objects += [[term for term in part if term in known] for part in clause.parts]
    return [things for things in objects if things]


def _is_background(match: Term, place: Clause) -> bool:
    """Whether the source names an action only as a setting, or as another's.

    "Tests for the redesign" redesigns nothing, and "a bug reported by a user" reports nothing.
    """
    if match in place.verbs or is_change(match):
        return False
    if match.text.endswith("ing"):
        paper, link = [None, None, *place.before(match)][-2:]
        return bool(
            paper and link and paper.means(*_PAPERS) and link.text in ("for", "on", "about")
        )
    after = place.after(match)
    if _only_looks(place) or any(term.means(*_PAPERS) for term in after[:1]):
        return True
    if match.han:
        return False
    doers = [term for term in place.before(match)[-2:] if term.means("team", "colleague")]
    if doers and is_past(match.first_word) and not any(t.means("self") for t in after[:1]):
        return True  # "the tool that the platform team had created"
    if is_past(match.first_word) and len(after) > 1 and after[0].text == "by":
        return not any(t.means("self") or t.text.endswith("ing") for t in after[1:3])
    before = place.before(match)
    if any(term.text.lower() == "my" for term in before[-3:]):
        return False
    governor = next((term for term in reversed(before) if term.means("preposition")), place.opener)
    in_charge = any(verb.means("responsible", "help", "lead", "own") for verb in place.verbs)
    word = governor.text.lower() if governor else ""
    setting = word in ("for", "after", "before", "during") or (
        word in ("in", "on") and any(verb.content for verb in place.verbs)
    )
    return setting and not in_charge and not is_past(match.first_word)


def is_implied(verb: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a verb of making only spells out the source's own action or means.

    "Implemented batching" says what "Batched the writes" says, and "added a cache" what
    "cut latency with a cache" says.
    """
    if not verb.means("make", "add", "setup", "configure", "write", "adopt"):
        return False
    for term in clause.direct_object(verb):
        for match in comparison.matches(term):
            place = comparison.clause_of[match]
            if match in place.verbs:
                # To verify something is not to write tests, but to document it is to write a guide.
                same_word = term.stem == match.stem or match.means("document")
                if same_word or not match.means(*_ONLOOKING):
                    return place.agent in ("self", "team") and not match.means("help", "lead")
            elif _is_means(
                match, place, adding=not verb.means("make", "write") or verb.means("setup")
            ):
                return True
    return False


def _is_means(term: Term, place: Clause, *, adding: bool) -> bool:
    before = place.before(term)
    for index, word in enumerate(reversed(before)):
        if word.text.lower() in _INSTRUMENTS:
            following = before[len(before) - index :]
            if adding or word.text == "通过" or place.has("replace"):
                return True
            return any(t.text in ("a", "an") for t in following)
        if word.text.lower() in _ENABLING:
            return adding
        if word.means("preposition", "of") or word in place.verbs:
            return False
    return adding and place.agent == "thing" and any(map(is_change, place.after(term)[:2]))


def _reach(verb: Term, place: Clause, comparison: Comparison) -> list[Term]:
    """A clause with those of its sentence that tell of no other action or change."""
    sentence = comparison.source_of[place].sentence_of(place)
    if not (place.topic or any(term.amount for term in place.terms)):
        return comparison.source_of[place].terms  # "fix:" is said of all that follows
    if verb.means("improve", "faster") and not verb.means("up"):
        return [term for other in sentence for term in other.terms]  # whatever was worked on
    return [
        term
        for other in sentence
        if other is place or not _stands_apart(other, verb)
        for term in other.terms
    ]


def _stands_apart(clause: Clause, verb: Term) -> bool:
    if is_change(verb) and any(is_change(t) or t.means("not") or t.amount for t in clause.terms):
        return True
    if is_change(verb) and clause.has("unchanged"):
        return True
    return clause.agent != "thing" and any(term.content or term.amount for term in clause.verbs)


def _phrase(terms: list[Term], comparison: Comparison) -> str:
    return comparison.statement.text[terms[0].start : terms[-1].end]


def _whole_for_part(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "built the API" where the source built something for it."""
    for verb in clause.verbs:
        if not verb.means(*_MAKING, *COMMANDING, "responsible", "win", "organize"):
            continue
        if kind := _commit_kind(verb, comparison):
            yield f'the source tells only of "{kind.text}"'
        causative = verb.stem == "make" and any(term.means("do") for term in clause.after(verb))
        if causative or is_implied(verb, clause, comparison):
            continue
        lost = []
        for origin in comparison.origins(verb):
            place = comparison.clause_of[origin]
            made = _made(origin, place) if origin in place.verbs else []
            if verb.means(*COMMANDING) and any(
                t.means("team", "people", "engineer", "staff") for t in place.after(origin)
            ):
                made = []  # to lead a team is to lead what it does
            said = [term for term in _own_words(clause, comparison) if term is not verb]
            if verb.means("make") and not verb.means("add") and origin.means("add"):
                said = list(takewhile(lambda term: term.text != "with", said))
            abbreviated = any(
                t.technology and made and made[0].stem in t.stem.split() for t in said
            )
            lost.append([] if abbreviated or comparison.shared(said, made) else made)
        if lost and all(lost):
            thing = ("" if lost[0][0].han else " ").join(term.text for term in lost[0])
            yield f'in the source, "{verb.text}" applies only to "{thing}"'


def _tool_for_work(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse "built A and B" where the source built B on A."""
    if (
        len(clause.parts) < 2
        or len(clause.verbs) != 1
        or not clause.verbs[0].means("make", "write")
    ):
        return
    verb = clause.verbs[0]
    objects = takewhile(lambda t: not t.means("preposition", "fronted"), clause.after(verb))
    made = [term for term in objects if term.content and comparison.matches(term)]
    for part in clause.parts:
        words = [term for term in part if term in made]
        origins = [origin for term in words for origin in comparison.matches(term)]
        if origins and all(_is_foundation(o, comparison.clause_of[o]) for o in origins):
            yield f'the source only builds on "{_phrase(words, comparison)}"'


def _purpose_for_work(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse what a tool is known for in place of what was made with it: caching, for Redis."""
    for verb in clause.verbs:
        for thing in clause.direct_object(verb)[-1:]:
            tools = comparison.matches(thing)
            if thing.technology or not tools or not all(tool.technology for tool in tools):
                continue
            made = [
                comparison.clause_of[origin].direct_object(origin)
                for origin in comparison.origins(verb)
            ]
            if made and all(words and not comparison.kept(words[-1]) for words in made):
                yield f'the source does not say "{verb.text}" of "{thing.text}"'


def _is_foundation(term: Term, place: Clause) -> bool:
    for word in reversed(place.before(term)):
        if word.text.lower() in _FOUNDATIONS:
            return True
        if word in place.verbs or word.means("preposition", "of") or word.is_a("actions"):
            return False
    return False


def _commit_kind(verb: Term, comparison: Comparison) -> Term | None:
    """The "docs" or "test" that opens a commit subject, if the statement has lost it."""
    for origin in comparison.origins(verb):
        opening = comparison.source_of[comparison.clause_of[origin]].clauses[0].terms
        kind = opening[0]
        if len(opening) > 1 or kind.text not in ("docs", "test", "tests"):
            return None
        if not any(
            t.means(*_ACCESSORIES, "explain", "coverage", "paperwork")
            for t in comparison.statement.terms
        ):
            return kind
    return None


def _made(verb: Term, place: Clause) -> list[Term]:
    """A verb's object. "Wrote parser tests" makes tests, and no parser."""
    made = place.direct_object(verb)
    single = not any(term.means("and") for term in place.after(verb))
    return made[-1:] if made and single and made[-1].means(*_ACCESSORIES) else made


def _own_words(clause: Clause, comparison: Comparison) -> list[Term]:
    """The statement without its clauses that act on something else."""
    return [
        term
        for other in comparison.statement.clauses
        if other is clause or not (other.opener and other.opener.means("and") and clause.topic)
        for term in other.terms
    ]


def _only_looks(place: Clause) -> bool:
    return bool(place.verbs) and all(verb.means(*_ONLOOKING) for verb in place.verbs)


def _only_studies(place: Clause) -> bool:
    return bool(place.verbs) and all(verb.means("learn") for verb in place.verbs)


def _doing_for_looking(clause: Clause, comparison: Comparison) -> Iterator[str]:
    """Refuse a catch-all verb in place of a lesser one: "ran the failover" for "documented" it."""
    if any(verb.means("help") for verb in clause.verbs[:1]):
        studied = [p.verbs[0] for p in comparison.closest(clause.terms) if _only_studies(p)]
        if studied and not any(map(comparison.kept, studied)):
            yield f'the source says only "{studied[0].text}"'
    places = comparison.closest(clause.terms)
    for verb in clause.verbs[1:]:
        delivers = verb.means("do") and verb.means("ship") and not comparison.matches(verb)
        if delivers and places and all(map(_only_looks, places)):
            yield f'the source says only "{places[0].verbs[0].text}"'
    if not any(verb.means(*_CATCH_ALL) for verb in clause.verbs[:1]):
        return
    if clause.verbs[0].stem in ("make", "work"):
        return  # "made it faster" and "worked at" claim no deed of their own
    if clause.has("not") or any(verb.content and not verb.han for verb in clause.verbs):
        return
    lost = [_lesser(place, clause, comparison) for place in comparison.closest(clause.terms)]
    if lost and all(lost) and lost[0]:
        yield f'the source says only "{lost[0].text}"'


def _lesser(place: Clause, clause: Clause, comparison: Comparison) -> Term | None:
    """The word that makes the source's action a lesser one, if the statement drops it."""
    using = clause.verbs[0].means("use")
    if not using and (done := _done_for(place, clause, comparison)):
        return done
    if place.agent != "self" or not place.verbs:
        return None
    if all(verb.means(*_MAKING) for verb in place.verbs):
        words = [term for term in place.after(place.verbs[-1]) if term.means(*_PAPERS)]
        if not (words or using):
            words = _made(place.verbs[-1], place)
    elif _only_looks(place) or not (
        using
        or clause.verbs[0].stem
        in (
            "bring",
            "put",
            "set",
            "give",
            "get",
            "pull",
        )  # "brought it to" takes its sense from the source
        or any(v.means(*_DOING) or not v.content for v in place.verbs)
    ):
        words = place.verbs
    elif any(verb.means("fix", "remove") for verb in place.verbs) and not using:
        builds = clause.verbs[0].means("make") and clause.verbs[0].text != "做"
        words = place.verbs if builds else place.direct_object(place.verbs[-1])
    else:
        return None
    told = comparison.statement.terms if using else clause.terms  # "Using R, you analyzed"
    return words[0] if words and not comparison.shared(told, words) else None


def _done_for(place: Clause, clause: Clause, comparison: Comparison) -> Term | None:
    """What was done, if the statement keeps only whom or what it was done for."""
    cut = next((i for i, term in enumerate(place.terms) if term.text in ("for", "at")), 0)
    done = [term for term in place.terms[:cut] if term in place.topic]
    return done[-1] if done and not comparison.shared(clause.terms, done + place.verbs) else None
