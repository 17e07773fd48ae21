"""Structured output from any provider, with one round of schema repair by instructor.

prompt = load_prompt("enrich").render(...)
proposals = ask_structured(Model.configured(ctx), [{"role": "user", "content": prompt}], Proposals)
"""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from eos_core import Completion, CompletionRequest, EosError
from eos_llm._messages import tr
from eos_llm._prompts import load_prompt
from eos_llm.providers.budget import clip
from eos_llm.providers.model import visible_text

Shape = TypeVar("Shape", bound=BaseModel)
Message = Mapping[str, Any]

_REASK_TOKENS = 120


class Completes(Protocol):
    def complete(self, request: CompletionRequest) -> Completion: ...


class InvalidOutputError(EosError):
    """Neither the reply nor its repair had the form asked for. It never quotes either."""

    def __init__(self) -> None:
        super().__init__(
            tr("The model twice failed to answer in the JSON form that was asked for."),
            tr("Try again, or set ai.model to a stronger model."),
        )


def ask_structured(
    model: Completes,
    messages: Sequence[Message],
    shape: type[Shape],
    *,
    max_tokens: int = 1500,
    form: str | None = None,
    reply: Completion | None = None,
) -> Shape:
    """Ask for an instance of `shape`. Raises InvalidOutputError, or the provider's error.

    `form` is the caller's own description of the JSON, which `messages` already hold and a repair
    repeats. It takes the place of instructor's schema, which small models copy instead of filling.
    `reply` is an answer that the model has given already, and stands in for the first request.
    """
    import instructor
    from instructor.core import InstructorRetryException
    from openai.types.chat import ChatCompletion, ChatCompletionMessage
    from openai.types.chat.chat_completion import Choice

    # Its log and its exceptions quote the model's output.
    logging.getLogger("instructor").setLevel(logging.CRITICAL)
    schema, own = shape.model_json_schema(), list(messages)
    replies: list[Completion] = []

    def create(messages: list[Message], **_: Any) -> ChatCompletion:
        opening, reask = (messages[:-2], messages[-2:]) if replies else (messages, [])
        sent = [*(own if form else opening), *(_fitted(reask, replies[0], form) if reask else ())]
        request = CompletionRequest(sent, schema=schema, max_tokens=max_tokens)
        replies.append(reply if reply and not replies else model.complete(request))
        content = _json_in(visible_text(replies[-1]))
        message = ChatCompletionMessage(role="assistant", content=content)
        choice = Choice(index=0, finish_reason="stop", message=message)
        return ChatCompletion(
            id="", choices=[choice], created=0, model="", object="chat.completion"
        )

    patched = instructor.patch(create=create, mode=instructor.Mode.JSON)
    try:
        return patched(response_model=shape, messages=list(map(dict, own)), max_retries=1)
    except InstructorRetryException as error:
        cause = error.__cause__
        if isinstance(cause, Exception) and len(error.failed_attempts or ()) < 2:
            raise cause from None
        raise InvalidOutputError from None


def _fitted(reask: Sequence[Message], refused: Completion, form: str | None) -> list[Message]:
    """Instructor's re-ask, cut to fit a small context, with the reasoning that it drops."""
    said, problem = (clip(message["content"], _REASK_TOKENS) for message in reask)
    if refused.finish_reason == "length":
        problem += "\nThe reply was too long, and was cut off."
    repair = load_prompt("structured-repair").render(problem=problem, form=form or "").strip()
    kept = {key: value for key, value in refused.message.items() if key != "tool_calls"}
    return [{**kept, "role": "assistant", "content": said}, {"role": "user", "content": repair}]


def _json_in(text: str) -> str:
    """The JSON object in a reply, without a code fence or a remark around it."""
    start = max(text.find("{"), 0)
    try:
        return text[start : json.JSONDecoder().raw_decode(text, start)[1]]
    except (ValueError, RecursionError):
        return text or "(nothing)"
