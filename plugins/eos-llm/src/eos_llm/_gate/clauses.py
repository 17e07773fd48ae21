"""A text as the rules see it: clauses of terms."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import Literal

from .terms import Term

Agent = Literal["self", "team", "other", "thing"]


@dataclass(eq=False)
class Clause:
    """`verbs` are the actions of its agent, and `opener` is the word that joins it on."""

    terms: list[Term]
    sentence: int
    opener: Term | None = None
    previous: Clause | None = None
    following: Clause | None = None
    verbs: list[Term] = field(default_factory=list)
    agent: Agent = "thing"

    def has(self, *senses: str) -> bool:
        return any(term.means(*senses) for term in self.terms)

    def before(self, term: Term) -> list[Term]:
        return self.terms[: self.terms.index(term)]

    def after(self, term: Term) -> list[Term]:
        return self.terms[self.terms.index(term) + 1 :]

    @cached_property
    def topic(self) -> list[Term]:
        """What it is about: its content, apart from its verbs and words of change."""
        return [
            term
            for term in self.terms
            if term.content and term not in self.verbs and not is_change(term)
        ]

    @cached_property
    def parts(self) -> list[list[Term]]:
        """Its terms, divided at each "and"."""
        parts: list[list[Term]] = [[]]
        for term in self.terms:
            if term.means("and"):
                parts.append([])
            else:
                parts[-1].append(term)
        return parts

    def direct_object(self, verb: Term) -> list[Term]:
        """What a verb acts on: "tests" in "wrote tests for the API" and in "写了接口的测试"."""
        words: list[Term] = []
        for term in self.after(verb):
            if term.means("of"):
                words = []
            elif term.means("preposition", "relative") and words:
                break
            elif (term.content or term.amount or term.means("example")) and term not in self.verbs:
                words.append(term)
        if verb.han and not words and any(term.means("of") for term in self.before(verb)):
            front = takewhile(lambda term: not term.means("of"), reversed(self.before(verb)))
            return [term for term in front if term in self.topic][::-1]  # 员工的考勤管理
        return words

    def part_of(self, term: Term) -> list[Term]:
        return next((part for part in self.parts if term in part), [term])


@dataclass(eq=False)
class Reading:
    """A text as the rules see it."""

    text: str
    clauses: list[Clause]

    @cached_property
    def terms(self) -> list[Term]:
        return [term for clause in self.clauses for term in clause.terms]

    @cached_property
    def clause_of(self) -> dict[Term, Clause]:
        return {term: clause for clause in self.clauses for term in clause.terms}

    def sentence_of(self, clause: Clause) -> list[Clause]:
        return [other for other in self.clauses if other.sentence == clause.sentence]


def is_change(term: Term) -> bool:
    return term.means("up", "down", "improve", "faster", "slower", "save")
