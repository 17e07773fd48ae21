"""Lines a statement up with its sources, term by term, for the rules to read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from eos_core.technologies import canonical

from .clauses import Clause, Reading, is_change, read
from .lexicon import is_past, lexicon
from .measures import Measure, measures
from .terms import Term

# Senses that many unrelated words share, and so show no likeness between two of them.
_LOOSE = frozenset({"plain", "preposition", "article", "fronted", "but", "means", "self", "as"})
_BAD = ("latency", "cost", "bug", "crash", "churn", "memory", "downtime", "loss", "incident")
_GOOD = ("revenue", "profit", "coverage", "accuracy", "conversion", "retention", "throughput")


class Comparison:
    """A statement beside the texts and the headings of its sources."""

    def __init__(self, statement: str, texts: Iterable[str], headings: Iterable[str]) -> None:
        self.statement = read(statement)
        self.sources = [read(text) for text in dict.fromkeys(texts)]
        self.headings = [read(heading) for heading in dict.fromkeys(headings) if heading]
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
            self._matches[term] = _supporters(term, self.sources, acts=acts)
        return self._matches[term]

    def in_heading(self, term: Term) -> bool:
        found = _supporters(term, self.headings, acts=False)
        # A heading names things. That the user's role was "Teacher" doesn't say that they lectured.
        return any(not term.is_a("actions") or _same(term, other) or term.han for other in found)

    def kept(self, source_term: Term) -> bool:
        """Whether the statement has something that stands for a term of a source."""
        return source_term in self._kept

    @cached_property
    def _kept(self) -> set[Term]:
        return {match for term in self.statement.terms for match in self.matches(term)}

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
        closest = self.closest(clause.terms, (self.clause_of[match] for match in matches))
        return [match for match in matches if self.clause_of[match] in closest] or matches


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
    if not term.means("improve", "faster") or term.means("up") or other.means("improve"):
        return True
    clause = reading.clause_of[other]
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
    if term.technology or other.amount:
        return False
    words = other.text.lower().replace("-", " ").split()
    return len(words) > 1 and any(
        word.rstrip("s") == term.text.lower().rstrip("s") for word in words
    )


def _overlaps(word: str, other: Term, text: str) -> bool:
    """Whether `word` is written across `other`: Chinese may be cut differently in two texts."""
    return word in text[max(0, other.start - len(word) + 1) : other.end + len(word) - 1]
