"""The gate: does a statement say more than its sources do?"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from eos_core.technologies import mentioned

__all__ = ["Judgement", "Rule", "Source", "foreign_facts", "judge"]

Rule = Literal["citation", "language", "quantity", "name", "role", "substance"]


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
    said = " ".join(source.text for source in sources)
    if _chinese(statement) != _chinese(said):
        return Judgement(False, "language", "it is not in the language of its source")
    new = foreign_facts(statement, [said, *(source.heading for source in sources)])
    if new:
        rule: Rule = "quantity" if new[0][0].isdigit() else "name"
        return Judgement(False, rule, f'"{new[0]}" is not in the source')
    words = _words(statement)
    if len(words & _words(said)) * 2 < len(words):
        return Judgement(False, "substance", "the source does not say this")
    return Judgement(True)


def foreign_facts(text: str, allowed_texts: Sequence[str]) -> list[str]:
    """The names and numbers in `text` that none of `allowed_texts` has."""
    allowed = _facts("\n".join(allowed_texts))
    return [fact for fact in _facts(text) if fact not in allowed]


def _facts(text: str) -> list[str]:
    return re.findall(r"\d+(?:\.\d+)?", text) + mentioned(text)


def _words(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}|[\u3400-\u9fff]", text.lower())}


def _chinese(text: str) -> bool:
    return re.search(r"[\u3400-\u9fff]", text) is not None
