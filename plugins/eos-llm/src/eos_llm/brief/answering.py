"""The second half of a brief: the model chooses among the pieces that it read."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from eos_core import Completion
from eos_llm._prompts import load_prompt
from eos_llm.brief.conversation import Conversation
from eos_llm.brief.looking.tools import Tools
from eos_llm.brief.runs import Choice, Proposal
from eos_llm.checks import compare
from eos_llm.providers.budget import REPLY_TOKENS, as_json, clip
from eos_llm.providers.structured import ask_structured

_INLINE_HANDLES = re.compile(r" ?[(\[（【][cer]\d+(?:[,，、] ?[cer]\d+)*[)\]）】]")
_MOST_SUGGESTIONS = 5
_LONGEST_SUGGESTION = 400
_HANDLES_LISTED = 15


def _listed(value: Any) -> Any:
    return [] if value is None else [value] if isinstance(value, str) else value


def _worded(value: Any) -> Any:
    """Small models write a suggestion in the shape of a statement. That is no reason to pause."""
    items = _listed(value)
    if not isinstance(items, list):
        return items
    return [item.get("text", "") if isinstance(item, dict) else item for item in items]


Texts = Annotated[list[str], BeforeValidator(_listed)]
Suggestions = Annotated[list[str], BeforeValidator(_worded)]


class Chosen(BaseModel):
    # Small models copy the shape of the piece, whose key is "handle".
    cites: Texts = Field([], validation_alias=AliasChoices("cites", "handle", "handles"))
    text: str | None = None

    @property
    def handles(self) -> list[str]:
        """Small models write `"[c1, C2]"` for a list of two."""
        return list(dict.fromkeys(re.findall(r"[\w-]+", " ".join(self.cites).lower())))


class Answer(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)

    statements: list[Chosen]
    gaps: Suggestions = []
    next_actions: Suggestions = []


def answer_citing(read: Collection[str]) -> type[Answer]:
    """The form of an answer that cites only these handles.

    A class is made for each run because instructor's `context` would render records as templates.
    """

    class CitedAnswer(Answer):
        @model_validator(mode="after")
        def cite_what_was_read(self) -> CitedAnswer:
            if not all(statement.handles for statement in self.statements):
                raise ValueError('each statement needs a handle in "cites", or must be left out')
            cited = (handle for statement in self.statements for handle in statement.handles)
            if unread := [handle[:40] for handle in cited if handle not in read]:
                raise ValueError(f"no piece that you read has the handle {', '.join(unread[:5])}")
            return self

    return CitedAnswer


def choose(talk: Conversation, tools: Tools, given: Completion | None) -> Choice:
    """Ask for the answer, in a conversation of its own. `given` is one offered already.

    With no calls or results in it, that conversation suits any service, with or without tools.
    """
    draft = talk.checkpoint.draft
    form = _form(tools, draft=draft)
    pages = "\n".join(map(as_json, tools.pages))
    messages = [
        {"role": "system", "content": load_prompt("brief-choose").text},
        {"role": "user", "content": f"{pages}\n\n{form}"},
    ]
    expected, shape = talk.position + (0 if given else 1), answer_citing(tools.handles)
    try:
        answer = ask_structured(
            talk, messages, shape, max_tokens=REPLY_TOKENS, form=form, reply=given
        )
    finally:
        if talk.position > expected:
            talk.correct("schema_repair")
    gaps, actions = _fair(answer.gaps, tools), _fair(answer.next_actions, tools)
    if len(gaps) + len(actions) < len(_tidy(answer.gaps)) + len(_tidy(answer.next_actions)):
        talk.correct("dropped_suggestion")
    titles = [record.title_piece for record in (tools.found | tools.records).values()]
    searches = [tools.library.search(query) for query in (tools.question, *tools.queries)]
    return Choice(
        findings={h: tools.handles[h].key for chosen in answer.statements for h in chosen.handles},
        seen={piece.key: piece.digest for piece in (*titles, *tools.handles.values())},
        sentences=_sentences(answer) if draft else [],
        gaps=gaps,
        next_actions=actions,
        looked_for=list(dict.fromkeys(word for found in searches for word in found.looked_for)),
    )


def _form(tools: Tools, *, draft: bool) -> str:
    """The request for an answer. It has no sample sentence: a small model would copy that."""
    question = tools.question
    if not tools.handles:
        return load_prompt("brief-nothing").render(question=question)
    ranks = {piece.key: rank for rank, piece in enumerate(tools.matches())}
    handles = sorted(tools.handles, key=lambda h: ranks.get(tools.handles[h].key, len(ranks)))
    more = " and so on" if len(handles) > _HANDLES_LISTED else ""
    return load_prompt("brief-answer").render(
        question=clip(question, 100),
        first=handles[0],
        handles=", ".join(handles[:_HANDLES_LISTED]) + more,
        draft=load_prompt("brief-draft").text + "\n" if draft else "",
        text=', "text": sentence' if draft else "",
    )


def _sentences(answer: Answer) -> list[Proposal]:
    cites: dict[str, list[str]] = {}
    for chosen in answer.statements:
        for text in _tidy([_INLINE_HANDLES.sub("", chosen.text or "")]):
            cites[text] = list(dict.fromkeys([*cites.get(text, ()), *chosen.handles]))
    return [Proposal(text=text, cites=handles) for text, handles in cites.items()]


def _fair(texts: list[str], tools: Tools) -> list[str]:
    """The gaps or actions that bring in no name or number of their own."""
    read = [piece.text for piece in tools.handles.values()]
    known = "; ".join([tools.question, *(record.heading for record in tools.records.values())])
    short = [text for text in _tidy(texts) if len(text) <= _LONGEST_SUGGESTION]
    compared = ((text, compare(text, read, context=known)) for text in short[:_MOST_SUGGESTIONS])
    return [text for text, found in compared if not (found.numbers or found.names)]


def _tidy(texts: Iterable[str]) -> list[str]:
    flat = (" ".join(text.encode(errors="replace").decode().split()) for text in texts)
    return [text for text in dict.fromkeys(flat) if re.search(r"\w", text)]
