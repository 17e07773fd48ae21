"""Lines a statement up with its sources, term by term, for the rules to read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from eos_core.technologies import canonical

from .clauses import Clause, Reading, is_change
from .lexicon import is_past, lexicon
from .measures import Measure, measures
from .reader import read
from .spelling import respellings
from .terms import Term

# Senses that many unrelated words share, and so show no likeness between two of them.
_LOOSE = frozenset(
    {"plain", "preposition", "article", "fronted", "but", "means", "self", "as", "causes", "attain"}
    | {"framing"}
)
_BAD = ("latency", "cost", "bug", "crash", "churn", "memory", "downtime", "loss", "incident")
_PROSE = ("document", "guide", "post", "paper", "postmortem", "paperwork", "reporting", "readme")
_GOOD = ("revenue", "profit", "coverage", "accuracy", "conversion", "retention", "throughput")


class Comparison:
    """A statement beside the texts and the headings of its sources."""

    def __init__(self, statement: str, texts_and_headings: Sequence[tuple[str, str]]) -> None:
        self.statement = read(statement)
        readings = {text: read(text) for pair in texts_and_headings for text in pair}
        self._pairs = [(readings[text], readings[head]) for text, head in texts_and_headings]
        self.sources = list(dict.fromkeys(source for source, _ in self._pairs))
        self.headings = list(dict.fromkeys(head for _, head in self._pairs if head.text))
        self.clauses = [clause for source in self.sources for clause in source.clauses]
        self.source_of = {clause: source for source in self.sources for clause in source.clauses}
        self.clause_of = {term: clause for clause in self.clauses for term in clause.terms}
        self._matches: dict[Term, list[Term]] = {}

    @cached_property
    def measures(self) -> list[Measure]:
        return [measure for source in self.sources for measure in measures(source)]

    def matches(self, term: Term) -> list[Term]:
        """The terms of the sources' texts that support a term of the statement."""
        if term not in self._matches:
            acts = term in self.statement.clause_of[term].verbs
            found = _supporters(term, self.sources, acts=acts)
            if not found and term.content:
                found = [o for s in self.sources for o in respellings(term, self.statement, s)]
            self._matches[term] = [other for other in found if not self._is_spent(other, term)]
        return self._matches[term]

    def _is_spent(self, other: Term, term: Term) -> bool:
        """Whether a source's word is repeated as a name for something, and so backs no deed too.

        "The root cause" that wasn't found doesn't support "found", nor "end-to-end tests" "all".
        """
        statement = self.statement
        if other.rate and not term.rate and any(t.rate == other.rate for t in statement.terms):
            return term.means("each", "all")  # "per second" isn't "on each node" as well
        acts = term in statement.clause_of[term].verbs
        if not (acts or (term.is_a("claims") and term.senses & other.senses)):
            return False
        if _same(term, other) or other.amount or other in self.clause_of[other].verbs:
            return False
        return any(
            said.text.lower() == other.text.lower()
            and said not in statement.clause_of[said].verbs
            and not is_change(said)
            for said in statement.terms
        )

    def backs(self, source: Reading, term: Term) -> bool:
        """Whether one source, or that source's own heading, has a term of the statement."""
        readings = [source, *(head for text, head in self._pairs if text is source)]
        written = any(term.text.lower() in reading.text.lower() for reading in readings)
        if term.amount and not self.matches(term) and not self.in_heading(term):
            return True  # "from 50 to 18 minutes": rule 2 has read the unit that it borrows
        return written or bool(_supporters(term, readings, acts=False))

    def is_inferred(self, term: Term) -> bool:
        """Whether a term only follows from the sources' words, and is none of them."""
        return not any(
            _same(term, match) or term.senses & match.senses or not match.senses
            for match in self.matches(term)
        )

    def in_heading(self, term: Term) -> bool:
        found = _supporters(term, self.headings, acts=False)
        # A heading names things. That the user's role was "Teacher" doesn't say that they lectured.
        return any(not term.is_a("actions") or _same(term, other) or term.han for other in found)

    def kept(self, source_term: Term) -> bool:
        """Whether the statement has something that stands for a term of a source."""
        return source_term in self._kept

    @cached_property
    def _kept(self) -> set[Term]:
        return {
            match
            for term in self.statement.terms
            for match in self.matches(term)
            if term.amount or not match.amount  # "latency" follows from 80 ms, but doesn't state it
        }

    def shared(self, terms: Iterable[Term], others: Sequence[Term]) -> list[Term]:
        """Those of the statement's `terms` that one of the source's `others` supports."""
        return [term for term in terms if any(match in others for match in self.matches(term))]

    def closest(self, terms: list[Term], among: Iterable[Clause] | None = None) -> list[Clause]:
        """The source clauses that share most with some terms of the statement; several if tied."""
        said = [term for term in terms if term.content or term.amount]
        candidates = self.clauses if among is None else dict.fromkeys(among)
        scores = {other: len(self.shared(said, other.terms)) for other in candidates}
        best = max(scores.values(), default=0)
        return [other for other, score in scores.items() if score == best and score]

    def origins(self, term: Term) -> list[Term]:
        """The matches of a term whose surroundings are most like its own."""
        matches = self.matches(term)
        clause = self.statement.clause_of[term]
        if not (term.content and term in clause.verbs):  # a verb is known by what it acts on
            matches = [match for match in matches if _same(term, match)] or matches
        closest = self.closest(clause.terms, (self.clause_of[match] for match in matches))
        near = [match for match in matches if self.clause_of[match] in closest] or matches
        return [match for match in near if _same(term, match)] or near


def _supporters(term: Term, readings: Sequence[Reading], *, acts: bool) -> list[Term]:
    if term.mark:
        return []
    senses = term.senses - _LOOSE
    if acts and not term.han and term.is_a("actions"):
        senses &= lexicon().kinds["actions"]
    wanted = {supporter for sense in senses for supporter in lexicon().supporters[sense]}
    found = []
    for reading in readings:
        spelled_out = term.han and not term.amount and term.text in reading.text
        for other in reading.terms:
            if acts and other.senses & wanted and not other.senses & senses:
                # "Documented" supports "wrote", but a mere document doesn't.
                found += [other] * (_may_act(other, reading) and _agrees(term, other, reading))
            elif other.senses & wanted or (not acts and wanted and other.implied & wanted):
                found += [other] * _agrees(term, other, reading)
            elif spelled_out and not other.means("ledby"):
                found += [other] * _overlaps(term.text, other, reading.text)
            elif _same(term, other) or (not acts and _in_phrase(term, other)):
                found.append(other)
        found += [m.term for m in measures(reading) if m.direction in wanted and m.role == "to"]
    return found


def _may_act(term: Term, reading: Reading) -> bool:
    clause = reading.clause_of[term]
    if term in clause.verbs or is_change(term) or term.means("instead", "not"):
        return True
    if not any(verb.content and not verb.means("lead", "own") for verb in clause.verbs):
        return True  # "led the development of"
    return term.first_word.endswith("ing") or is_past(term.first_word)


def _agrees(term: Term, other: Term, reading: Reading) -> bool:
    """Whether a change is for the better, where the statement says so: more latency is not."""
    clause = reading.clause_of[other]
    if term.means("document") and other.means("write") and not other.means("document"):
        return clause.has(*_PROSE)  # to write a parser documents nothing
    if term.means("up", "down") and other.means("improve") and not term.senses & other.senses:
        if clause.has(*_BAD):
            return term.means("down")
        return term.means("up") and (clause.has(*_GOOD) or any(t.amount for t in clause.terms))
    if not term.means("improve", "faster") or term.means("up") or other.means("improve"):
        return True
    if clause.has(*_BAD):
        return not other.means("up")
    return not (other.means("down") and clause.has(*_GOOD))


def _same(term: Term, other: Term) -> bool:
    if term.amount or other.amount:
        ours, theirs = term.amount, other.amount
        return bool(ours and theirs and (ours.value, ours.unit) == (theirs.value, theirs.unit))
    if term.technology:
        # "Spring Boot" in a source supports "Spring", and "go" there supports "Golang".
        theirs_named = other.technology or canonical(other.text) or ""
        return term.technology == theirs_named or term.technology in theirs_named.split()
    if other.technology:
        return canonical(term.text) == other.technology or term.text.lower() in other.stem.split()
    return term.stem == other.stem


def _in_phrase(term: Term, other: Term) -> bool:
    """Whether a word is part of a known phrase, as "request" is of "pull request"."""
    words = other.text.lower().replace("-", " ").split()
    if term.technology or other.amount or "non" in words:
        return False
    return len(words) > 1 and any(
        word.rstrip("s") == term.text.lower().rstrip("s") for word in words
    )


def _overlaps(word: str, other: Term, text: str) -> bool:
    """Whether `word` is written across `other`: Chinese may be cut differently in two texts."""
    if other.text in (f"{prefix}{word}" for prefix in "非不无反未"):
        return False
    return word in text[max(0, other.start - len(word) + 1) : other.end + len(word) - 1]
