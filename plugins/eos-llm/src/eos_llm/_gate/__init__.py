"""The gate: does a statement say more than its sources do?

It decides by rules, with no model and no I/O. `terms`, `reader` and `measures` read a text,
`comparison` lines a statement up with its sources, and each rule has a module that lists faults.
Where the rules can't tell, they refuse.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from . import names, quantities, roles, substance
from .comparison import Comparison
from .doers import name_the_user
from .keys import narrow, search_keys
from .language import is_translation, language_of
from .measures import measures, same_value
from .reader import tells_of_action
from .terms import normalize

__all__ = [
    "Judgement",
    "Rule",
    "Source",
    "foreign_facts",
    "judge",
    "language_of",
    "search_keys",
    "tells_of_action",
]

Rule = Literal["citation", "language", "quantity", "name", "role", "substance"]

# The rules compare every clause with every other, so runaway text must not reach them.
_LONGEST_STATEMENT = 1000
_LONGEST_SOURCE = 2000


@dataclass(frozen=True)
class Source:
    """One cited piece. Its heading is its record's title, organization, role, dates and stack."""

    text: str
    heading: str = ""


@dataclass(frozen=True)
class Judgement:
    """The gate's answer. `reason` quotes words of the statement, so it suits a repair prompt."""

    passed: bool
    rule: Rule | None = None
    reason: str = ""

    @property
    def other_language(self) -> bool:
        """Rules can't judge a translation: quote the source in its place."""
        return self.rule == "language"


def judge(statement: str, sources: Sequence[Source]) -> Judgement:
    """Judge one statement against the pieces that it cites."""
    if not sources:
        return Judgement(False, "citation", "it cites no source")
    if any(_is_copy(statement, source.text) for source in sources):
        return Judgement(True)
    if len(statement) > _LONGEST_STATEMENT:
        return Judgement(False, "substance", "it is too long to check; say one thing at a time")
    if is_translation(statement, [source.text for source in sources]):
        return Judgement(False, "language", "it is not in the language of its source")
    comparison = _compare(name_the_user(statement, [source.text for source in sources]), sources)
    rules: dict[Rule, Iterator[str]] = {
        "quantity": quantities.faults(comparison),
        "name": names.faults(comparison),
        "role": roles.faults(comparison),
    }
    # There is one chance of repair, so name a fault of each kind. Rule 5 would only repeat them.
    found = {rule: fault for rule, faults in rules.items() if (fault := next(faults, None))}
    if found:
        return Judgement(False, next(iter(found)), "; ".join(found.values()))
    fault = next(substance.faults(comparison), None)
    return Judgement(False, "substance", fault) if fault else Judgement(True)


def foreign_facts(text: str, allowed_texts: Sequence[str]) -> list[str]:
    """The names and numbers in `text` that none of `allowed_texts` has."""
    comparison = _compare(text, [Source(each) for each in allowed_texts])
    numbers = [
        said.term.text
        for said in measures(comparison.statement)
        if not said.amount.article
        and not (said.amount.unit == "rank" and said.term.text.isalpha())  # "a first step"
        and not any(same_value(said, given) for given in comparison.measures)
    ]
    return list(dict.fromkeys([*numbers, *names.foreign(comparison)]))


def _compare(statement: str, sources: Sequence[Source]) -> Comparison:
    narrowed = [(narrow(s.text, statement, _LONGEST_SOURCE), s.heading) for s in sources]
    return Comparison(statement, narrowed)


def _is_copy(statement: str, text: str) -> bool:
    said, given = (normalize(words).rstrip(".。").casefold().split() for words in (statement, text))
    return bool(said) and said == given
