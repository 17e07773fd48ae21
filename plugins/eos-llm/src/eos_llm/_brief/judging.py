"""What of a model's answer may be published. No I/O happens here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from eos_llm._brief.pieces import Cited
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Proof, Statement
from eos_llm._gate import Source, foreign_facts, judge

# What the user is told. The gate's own reason quotes the statement, so only the model gets that.
REASONS = {
    "citation": "it cited nothing that was read in this run",
    "quantity": "it gave a quantity that its source does not",
    "name": "it named something that its source does not",
    "role": "it claimed a stronger role than its source gives",
    "substance": "its source does not say what it said",
    "instruction": "it rested on text that gives orders to a model",
}
_WEAKEST_FIRST: tuple[Proof, ...] = ("self-reported", "linked", "verified")
_INLINE_HANDLES = re.compile(r" ?[(\[（【][ce]\d+(?:[,，、] ?[ce]\d+)*[)\]）】]")
_MOST_SUGGESTIONS = 5
_LONGEST_SUGGESTION = 400


def _listed(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str) else value


def _worded(value: Any) -> Any:
    """Small models write a suggestion in the shape of a statement. That is no reason to pause."""
    items = _listed(value)
    if not isinstance(items, list):
        return items
    return [item.get("text", item) if isinstance(item, dict) else item for item in items]


Texts = Annotated[list[str], BeforeValidator(_listed)]
Suggestions = Annotated[list[str], BeforeValidator(_worded)]


class Proposed(BaseModel):
    text: str
    # Small models copy the shape of the piece, whose key is "handle".
    cites: Texts = Field([], validation_alias=AliasChoices("cites", "handle", "handles"))

    @property
    def handles(self) -> list[str]:
        """Small models write `"[c1, C2]"` for a list of two."""
        return list(dict.fromkeys(re.findall(r"[\w-]+", " ".join(self.cites).lower())))


class Answer(BaseModel):
    statements: list[Proposed]
    gaps: Suggestions = []
    next_actions: Suggestions = []


@dataclass(frozen=True)
class Refusal:
    proposed: Proposed
    rule: str
    detail: str


def judge_statement(proposed: Proposed, read: Mapping[str, Cited]) -> list[Statement] | Refusal:
    """What to publish in the statement's place: itself, or quotes if it is a translation."""
    text = " ".join(_INLINE_HANDLES.sub("", proposed.text).split())
    if any(proposed.text.split() == source.piece.text.split() for source in read.values()):
        text = " ".join(proposed.text.split())  # A claim may itself say "(e2)".
    if not proposed.handles:
        return Refusal(proposed, "citation", "it cites no handle")
    if unread := [handle for handle in proposed.handles if handle not in read]:
        return Refusal(proposed, "citation", f"{unread[0][:40]} is not the handle of a piece")
    if not re.search(r"\w", text):
        return Refusal(proposed, "substance", "it says nothing")
    cited = [read[handle] for handle in proposed.handles]
    copied = [s for s in cited if _is_copy(text, s) and not s.piece.addresses_a_model]
    if copied:
        return [_statement(text, copied)]
    if any(source.piece.addresses_a_model for source in cited):
        return Refusal(proposed, "instruction", "it follows text in a record, which is only data")
    judgement = judge(text, _sources(cited))
    if judgement.other_language:
        return [quoted(source) for source in cited]
    if not judgement.passed:
        return Refusal(proposed, judgement.rule or "substance", judgement.reason)
    return [_statement(text, _without_padding(text, cited))]


def quoted(source: Cited) -> Statement:
    return _statement(source.piece.text, [source])


def fair_suggestions(texts: Iterable[str], question: str, read: Iterable[Cited]) -> list[str]:
    """The gaps or actions that bring in no name or number of their own."""
    sources = [source for source in read if not source.piece.addresses_a_model]
    allowed = [question, *{s.record.heading for s in sources}, *(s.piece.text for s in sources)]
    tidy = dict.fromkeys(" ".join(text.split()) for text in texts)
    worded = [text for text in tidy if re.search(r"\w", text) and len(text) <= _LONGEST_SUGGESTION]
    return [text for text in worded[:_MOST_SUGGESTIONS] if not foreign_facts(text, allowed)]


def _without_padding(text: str, cited: Sequence[Cited]) -> Sequence[Cited]:
    """Drop citations that have nothing to do with the statement; they would lend it their links."""
    scores = Question(text).scores([source.piece.text for source in cited])
    related = [
        source
        for source, score in zip(cited, scores, strict=True)
        if score and not judge(text, _sources([source])).other_language
    ]
    return related if len(related) < len(cited) and judge(text, _sources(related)).passed else cited


def _sources(cited: Iterable[Cited]) -> list[Source]:
    return [Source(source.piece.text, source.record.heading) for source in cited]


def _is_copy(text: str, source: Cited) -> bool:
    return text.rstrip(".。").split() == source.piece.text.strip().rstrip(".。").split()


def _statement(text: str, cited: Sequence[Cited]) -> Statement:
    return Statement(
        text=text,
        cites=[source.handle for source in cited],
        proof=min((source.piece.proof for source in cited), key=_WEAKEST_FIRST.index),
        quoted=_is_copy(text, cited[0]),
        sources=[source.quote() for source in cited],
    )
