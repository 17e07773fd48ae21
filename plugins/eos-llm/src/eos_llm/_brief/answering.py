"""The second half of a brief: take an answer, judge it, and give what fails one more chance."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from eos_core import Completion, CompletionRequest
from eos_llm._brief.budget import REPLY_TOKENS, clip, message_tokens, tokens
from eos_llm._brief.conversation import Conversation
from eos_llm._brief.excerpts import standing
from eos_llm._brief.judging import (
    REASONS,
    Answer,
    Proposed,
    Refusal,
    fair_suggestions,
    judge_statement,
)
from eos_llm._brief.pieces import Cited
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Brief, Withheld
from eos_llm._brief.tools import Tools
from eos_llm._gate import language_of
from eos_llm._prompts import load_prompt
from eos_llm._structured import InvalidOutputError, ask_structured

CORRECTIONS = {
    "schema_repair": "The model's answer was not in the right form, and was asked for again.",
    "gate_repair": "The gate refused a statement, and the model was asked to correct it.",
    "quoted_translation": "A statement in another language was replaced by its source.",
    "dropped_suggestion": "A suggestion was dropped, as for a name or number that nothing gave.",
}
_MOST_STATEMENTS = 30


class Answering:
    def __init__(
        self, talk: Conversation, tools: Tools, messages: Sequence[Mapping[str, Any]], brief: Brief
    ) -> None:
        self._talk = talk
        self._tools = tools
        self._messages = messages
        self._brief = brief

    def answer(self, given: Completion | None) -> None:
        """Fill in the brief. `given` is an answer that the model has offered already."""
        form = self._form()
        answer = self._ask([] if given else [_user(form)], form, given)
        refusals = self._judge(answer.statements, final=False)
        if refusals:
            self._talk.correct("gate_repair")
            try:
                repaired = self._repair(refusals)
            except InvalidOutputError:
                pass
            else:
                refusals = self._judge(repaired.statements, final=True)
                answer.gaps = repaired.gaps or answer.gaps
                answer.next_actions = repaired.next_actions or answer.next_actions
        brief = self._brief
        brief.withheld = [Withheld(rule=r.rule, reason=REASONS[r.rule]) for r in refusals]
        brief.gaps, brief.next_actions = self._fair(answer.gaps), self._fair(answer.next_actions)
        counts = {"passed": len(brief.statements), "withheld": len(brief.withheld)}
        self._talk.tell("gate", "Checked each statement against its source", **counts)

    def complete(self, request: CompletionRequest) -> Completion:
        """Send a request, without the model's own last reply if that would overflow it."""
        messages = list(request.messages)
        if message_tokens(messages) > self._talk.context_tokens - REPLY_TOKENS:
            messages = [*self._messages, messages[-1]]
        return self._talk.complete(
            CompletionRequest(messages, schema=request.schema, max_tokens=request.max_tokens)
        )

    def _ask(self, more: list[dict[str, Any]], form: str, given: Completion | None) -> Answer:
        expected = self._talk.position + (0 if given else 1)
        messages = [*self._messages, *more]
        try:
            return ask_structured(
                self, messages, Answer, max_tokens=REPLY_TOKENS, form=form, reply=given
            )
        finally:
            if self._talk.position > expected:
                self._talk.correct("schema_repair")

    def _form(self) -> str:
        """The request for an answer. It has no sample statement: a small model would copy that."""
        question = clip(self._tools.question, 100)
        if not (read := list(self._tools.handles.values())):
            return load_prompt("brief-nothing").render(question=question)
        asked = Question(self._tools.question)
        scores = asked.scores([f"{cited.record.title}; {cited.piece.text}" for cited in read])
        ranks = {
            cited.handle: (cited.piece.addresses_a_model, -score * standing(cited.piece))
            for cited, score in zip(read, scores, strict=True)
        }
        handles = sorted(ranks, key=ranks.__getitem__)
        listed = ", ".join(handles[:25]) + (" and so on" if len(handles) > 25 else "")
        prompt = load_prompt("brief-answer")
        return prompt.render(question=question, first=handles[0], handles=listed)

    def _judge(self, statements: Iterable[Proposed], *, final: bool) -> list[Refusal]:
        refusals = []
        distinct = {(proposed.text, *proposed.handles): proposed for proposed in statements}
        for proposed in list(distinct.values())[:_MOST_STATEMENTS]:
            outcome = judge_statement(proposed, self._tools.handles)
            if isinstance(outcome, Refusal):
                refusals.append(outcome)
                self._tell_refusal(outcome, final=final)
                continue
            if outcome[0].quoted and language_of(outcome[0].text) != language_of(proposed.text):
                self._talk.correct("quoted_translation")
            for statement in outcome:
                known = ((kept.text, kept.cites) for kept in self._brief.statements)
                if (statement.text, statement.cites) not in known:
                    self._brief.statements.append(statement)
        return refusals

    def _tell_refusal(self, refusal: Refusal, *, final: bool) -> None:
        reason = REASONS[refusal.rule]
        about: dict[str, Any] = {"rule": refusal.rule, "reason": reason, "final": final}
        if self._talk.checkpoint.scenario:  # Only the demo's synthetic refusals are put on show.
            sources = [source.piece.text for source in self._cited_by(refusal)]
            about |= {"statement": refusal.proposed.text, "detail": refusal.detail}
            about["sources"] = sources
        self._talk.tell("refused", f"Refused a statement: {reason}", **about)

    def _repair(self, refusals: Sequence[Refusal]) -> Answer:
        """Tell the model why, and show the nearest answer that would pass.

        Its own answer is not sent back, since a small model would only repeat it.
        """
        lines: list[str] = []
        nearest: dict[str, str] = {}
        room = self._talk.context_tokens - REPLY_TOKENS - message_tokens(self._messages) - 220
        for refusal in refusals:
            line = f"- {_json(clip(refusal.proposed.text, 60))}: {clip(refusal.detail, 60)}"
            source = self._nearest(refusal)
            room -= tokens(line) + (tokens(source.piece.text) + 15 if source else 0)
            if room > 0 or not lines:
                lines.append(line)
            if room > 0 and source:
                nearest[source.handle] = source.piece.text
        statements = [{"cites": [handle], "text": text} for handle, text in nearest.items()]
        example = _json({"statements": statements, "gaps": [], "next_actions": []})
        form = load_prompt("brief-repair").render(refusals="\n".join(lines), example=example)
        return self._ask([_user(form)], form, None)

    def _nearest(self, refusal: Refusal) -> Cited | None:
        """The piece that the statement seems to be about, unless it is published already."""
        read = [c for c in self._tools.handles.values() if not c.piece.addresses_a_model]
        texts = [cited.piece.text for cited in read]
        scores = Question(refusal.proposed.text).scores(texts)
        if not any(scores):  # It is about nothing that was read, so the question has to guide.
            scores = Question(self._tools.question).scores(texts)
        if not any(scores):
            return None
        best = read[scores.index(max(scores))]
        published = any(best.handle in statement.cites for statement in self._brief.statements)
        return None if published else best

    def _cited_by(self, refusal: Refusal) -> list[Cited]:
        read = self._tools.handles
        return [read[handle] for handle in refusal.proposed.handles if handle in read]

    def _fair(self, texts: list[str]) -> list[str]:
        kept = fair_suggestions(texts, self._tools.question, self._tools.handles.values())
        if len(kept) < len(set(texts)):
            self._talk.correct("dropped_suggestion")
        return kept


def _user(content: str) -> dict[str, Any]:
    return {"role": "user", "content": content}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
