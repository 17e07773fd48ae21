"""Part of rule 5: a statement adds nothing to its source, though the words may differ."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from . import relations
from .clauses import Clause, is_change
from .comparison import Comparison
from .lexicon import is_past, lexicon
from .names import is_name
from .terms import Term

# An unknown word is taken as paraphrase only among at least this many supported ones.
_SUPPORT_PER_NEW_WORD = 3
_MODESTY = ("help", "together", "member", "partly", "not", "try", "maybe", "pending")
_LEVELS = ("global", "national", "regional", "municipal", "campus")


def faults(comparison: Comparison) -> Iterator[str]:
    statement = comparison.statement
    supported = [t for t in statement.terms if (t.content or t.amount) and comparison.matches(t)]
    new = [(run, clause) for clause in statement.clauses for run in _new_runs(clause, comparison)]
    cost = sum(_size(run) / (2 if _is_general(run) else 1) for run, _ in new)
    affordable = _size(supported) >= _SUPPORT_PER_NEW_WORD * cost
    added = [run for run, clause in new if not (affordable and _rewords(run, clause, comparison))]
    if added:
        quoted = (f'"{statement.text[run[0].start : run[-1].end]}"' for run in added[:4])
        yield f"the source does not say {', '.join(quoted)}"
    elif not supported and not _is_quotation(comparison):
        yield "it says nothing that the source says"
    for clause in statement.clauses:
        for part in clause.parts:
            if _is_empty_claim(part, clause, comparison):
                yield f'the source does not say "{statement.text[part[0].start : part[-1].end]}"'


def _is_empty_claim(part: list[Term], clause: Clause, comparison: Comparison) -> bool:
    """Whether words that need no support add up to a claim: "and ran the project", 效果很好."""
    sentence = comparison.statement.sentence_of(clause)
    if not part or part is sentence[0].parts[0] or any(term.means("framing") for term in part):
        return False
    if part is not sentence[-1].parts[-1] and not any(term in clause.verbs for term in part):
        return False  # "and, as a result,"
    if any(term.content or term.amount or term.means(*_MODESTY) for term in part):
        return False
    words = [term for term in part if term.means("plain", "do", "attain", "plan")]
    new = [t for t in words if not (comparison.matches(t) or comparison.in_heading(t))]
    return len(new) > 1 or (
        len(new) == len(words) == 1 and len(new[0].text) > 1 and part is not clause.parts[0]
    )


def _is_quotation(comparison: Comparison) -> bool:
    words = [
        term
        for term in comparison.statement.terms
        if not (term.mark or term.means("self", "article"))
    ]
    return len(words) > 1 and all(map(comparison.matches, words))


def _size(terms: list[Term]) -> float:
    """A length in words, where one Chinese character is half of one."""
    return sum(0.5 if term.han and len(term.text) == 1 else 1 for term in terms)


def _new_runs(clause: Clause, comparison: Comparison) -> Iterator[list[Term]]:
    for is_new, run in groupby(clause.terms, lambda term: _is_new(term, clause, comparison)):
        if is_new:
            yield list(run)


def _is_new(term: Term, clause: Clause, comparison: Comparison) -> bool:
    if not term.content:
        prevents = term.means("prevent") and term in clause.verbs
        changes = _widens(term, clause, comparison) or _renames(term, clause, comparison)
        return not comparison.matches(term) and (prevents or changes)
    if comparison.matches(term):
        checks = (_is_displaced, _overextends, _is_other_kind)
        return any(check(term, clause, comparison) for check in checks)
    if is_name(term, comparison.statement) or (term.means("boss") and term not in clause.verbs):
        return False  # rules 3 and 4 have passed it
    if term.means("several"):
        return not _is_plural(term, clause, comparison)
    if relations.is_implied(term, clause, comparison) or _is_cut_apart(term, comparison):
        return False
    if _names_the_workplace(term, clause, comparison):
        return False
    # That a record is titled "Migration" doesn't say who migrated.
    acts = term in clause.verbs and clause.agent == "self"
    acts = acts and (not term.han or _is_completed(term, clause))
    return acts or not comparison.in_heading(term)


def _is_other_kind(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether an inferred word takes a stated one's place, as in "performance score"."""
    following = clause.after(term)[:1]
    if term in clause.verbs or is_change(term) or not comparison.is_inferred(term):
        return False
    return any(
        neighbour in following
        and other in place.topic
        and not (other.technology or comparison.kept(other))
        for neighbour, place, other in _opposites([term], clause, comparison)
    )


def _renames(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a word that is mostly grammar names another thing: "product recommendation"."""
    known = lexicon()
    if not (term.senses & known.kinds["things"]) - known.free - known.general:
        return False
    return term not in clause.verbs and any(
        neighbour in clause.topic and other in place.topic and not comparison.kept(other)
        for neighbour, place, other in _opposites([term], clause, comparison)
    )


def _widens(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a word for the whole stands in a part's place: "billing system" for its export."""
    return term.means("whole") and any(
        (neighbour in clause.topic or neighbour.amount)
        and other in place.topic
        and not comparison.kept(other)
        and not other.means("service", "platform", "app", "pipeline")
        for neighbour, place, other in _opposites([term], clause, comparison)
    )


def _is_completed(term: Term, clause: Clause) -> bool:
    """Whether 了 or 过 marks a Chinese word as an action."""
    return any(word.means("done") for word in clause.after(term)[:1])


def _overextends(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a word such as "all" is said of another thing than in the source."""
    things = [other for other in clause.after(term)[:3] if other.content]
    if not term.means("all") or not any(map(comparison.matches, things)):
        return False
    places = (comparison.clause_of[match] for match in comparison.matches(term))
    return not any(comparison.shared(things, place.terms) for place in places)


def _is_plural(several: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether the sources have more than one of what a word such as "several" counts."""
    if len(comparison.sources) > 1:
        return True
    for noun in clause.direct_object(several):
        for match in comparison.matches(noun):
            place = comparison.clause_of[match]
            counted = any(t.amount and t.amount.value != 1 for t in place.before(match)[-5:])
            if counted or match.text.endswith("s") or len(place.parts) > 1:
                return True
    return False


def _is_displaced(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a word from elsewhere in the source has taken the place of the right one."""
    if term in clause.verbs or is_change(term) or _size([term]) < 1 or _is_general([term]):
        return False
    homes = {comparison.clause_of[match] for match in comparison.matches(term)}
    for neighbour, place, other in _opposites([term], clause, comparison):
        if not other.content or comparison.kept(other) or other in place.verbs:
            continue
        if term.means(*_LEVELS) and other.means(*_LEVELS):
            return True
        if bool(term.technology) != bool(other.technology):
            continue
        if neighbour in clause.verbs and not term.technology:
            continue  # what a verb acts on is checked with the relations
        # The neighbour, or what is said of the two, must be foreign to the word's own clause.
        outcomes = [t for t in clause.terms if t.amount or is_change(t)]
        anchors = comparison.shared([neighbour, *outcomes], place.terms)
        strays = [
            a for a in anchors if not any(comparison.shared([a], home.terms) for home in homes)
        ]
        if strays and not is_change(neighbour) and not neighbour.amount:
            return True
    return False


def _is_cut_apart(term: Term, comparison: Comparison) -> bool:
    """Whether a Chinese word is only an accident of where two supported words meet."""
    text = comparison.statement.text
    pairs = (text[max(term.start - 1, 0) : term.start + 1], text[term.end - 1 : term.end + 1])
    given = "\n".join(source.text for source in comparison.sources)
    return term.han and len(term.text) == 2 and all(len(p) == 2 and p in given for p in pairs)


def _names_the_workplace(term: Term, clause: Clause, comparison: Comparison) -> bool:
    """Whether a Chinese word after 在 lies within a name that a heading has, however it was cut."""
    if not term.han or not any(word.text == "在" for word in clause.before(term)[-4:]):
        return False
    text = comparison.statement.text
    around = (text[at : at + 4] for at in range(max(term.end - 4, 0), term.start + 1))
    headings = "\n".join(heading.text for heading in comparison.headings)
    return any(len(words) == 4 and words in headings for words in around)


def _dropped(places: list[Clause], comparison: Comparison) -> list[Term]:
    return [t for place in places for t in place.terms if t.content and not comparison.kept(t)]


def _is_general(run: list[Term]) -> bool:
    return all(term.senses & lexicon().general for term in run)


def _rewords(run: list[Term], clause: Clause, comparison: Comparison) -> bool:
    """Whether new words can pass as another way to put what the source says.

    A known word cannot, unless it is a very general one: the word lists would have matched it. Nor
    can a word that is the action, stands alone, is simply added, or replaces a thing of the source.
    """
    general = _is_general(run)
    if any(term.means("not", "avert") for term in clause.before(run[0])[-1:]):
        return False  # "without errors" claims a lot
    if any(term.amount for term in clause.before(run[0])[-1:]) and _recounts(
        run, clause, comparison
    ):
        return False
    if run[0].text.endswith("ed") and general:
        return False  # only as a noun is it general
    if not general and _is_circumstance(run, clause):
        return False
    if any(map(is_change, clause.terms)) and any(term.means("latency", "speed") for term in run):
        return False  # what changed is the point of the clause
    if not general and (_size(run) > 1 or any(term.senses for term in run)):
        return False
    if any(comparison.matches(term) or term in clause.verbs for term in run):
        return False
    if _is_completed(run[-1], clause):
        return False
    if not general and (_hides_the_doer(run, clause) or _is_new_word(run, clause, comparison)):
        return False
    part = clause.part_of(run[0])
    if not any((term.content or term.amount) and comparison.matches(term) for term in part):
        return False
    dropped = _dropped(comparison.closest(clause.terms), comparison)
    if not general and _may_be_a_name(run[0], dropped):
        return False
    verb_like = not clause.verbs if run[0].han else run[0].text.endswith(("s", "ed", "ing"))
    for _, place, other in _opposites(run, clause, comparison):
        if other in dropped and (verb_like or other not in place.verbs):
            return False
    return general or bool(dropped) or _size(run) < 1


def _may_be_a_name(term: Term, dropped: list[Term]) -> bool:
    """Rule 3 can't tell a name in Chinese, or by a capital that opens the sentence."""
    if term.han:
        return any(other.technology for other in dropped)
    return term.text.istitle() and not term.text.endswith(("ed", "ing", "ly"))


def _recounts(run: list[Term], clause: Clause, comparison: Comparison) -> bool:
    """Whether it is counted in the place of what the source counts: users for downloads."""
    if any(
        term.content and comparison.matches(term)
        for term in clause.after(run[-1])[:1]
        if not term.rate
    ):
        return False
    figures = comparison.matches(clause.before(run[0])[-1])
    nouns = [t for f in figures for t in comparison.clause_of[f].after(f)[:2] if t.content]
    return any(not comparison.kept(noun) for noun in nouns)


def _is_circumstance(run: list[Term], clause: Clause) -> bool:
    """Whether it is all that a preposition governs, and so adds for whom, where or when."""
    before = [term for term in clause.before(run[0]) if not term.means("article")][-1:]
    alone = not any(term.content for term in clause.after(run[-1])[:1])
    return alone and any(t.means("preposition") and t.text not in ("of", "to") for t in before)


def _hides_the_doer(run: list[Term], clause: Clause) -> bool:
    """Whether it opens a clause ahead of an action, so that rule 4 couldn't tell who acts."""
    acts = any(t.is_a("actions") or is_past(t.first_word) for t in clause.after(run[-1])[:1])
    return acts and not any(term.content for term in clause.before(run[0]))


def _is_new_word(run: list[Term], clause: Clause, comparison: Comparison) -> bool:
    """Whether new Chinese characters make a word of their own, or change one: 解密 for 加密."""
    if not run[0].han:
        return False
    if any(term.text in "二两三四五六七八九十" for term in run):
        return True
    beside = [t for t in clause.before(run[0])[-1:] + clause.after(run[-1])[:1] if len(t.text) == 1]
    loose = [t for t in beside if t.han and t.senses <= {"plain", "new", "old"} and t.senses]
    if len(run) + sum(not comparison.matches(term) for term in loose) > 2:
        return True
    halves = (comparison.matches(term) for term in beside if term.content)
    return any(found and all(len(word.text) > 1 for word in found) for found in halves)


def _opposites(
    run: list[Term], clause: Clause, comparison: Comparison
) -> Iterator[tuple[Term, Clause, Term]]:
    """For each neighbour of some words, what stands on that side of it in a source."""
    for side, leftwards in ((clause.before(run[0])[::-1], True), (clause.after(run[-1]), False)):
        neighbour, linked = _nearest(side)
        for match in comparison.matches(neighbour) if neighbour else ():
            place = comparison.clause_of[match]
            other, also_linked = _nearest(
                place.after(match) if leftwards else place.before(match)[::-1]
            )
            if neighbour and other and linked == also_linked:
                yield neighbour, place, other


def _nearest(terms: list[Term]) -> tuple[Term | None, bool]:
    """The first word that isn't mere grammar, and whether a preposition comes before it."""
    linked = False
    for term in terms:
        linked = linked or term.means("preposition")
        if not term.means("article", "done", "preposition", "of"):
            return term, linked
    return None, linked
