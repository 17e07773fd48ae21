"""Structured output from any provider, with one round of schema repair by instructor.

prompt = load_prompt("enrich").render(...)
proposals = ask_structured(Model.configured(ctx), [{"role": "user", "content": prompt}], Proposals)
"""

from __future__ import annotations

import json
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from eos_core import Completion, CompletionRequest, EosError
from eos_llm._model import visible_text
from eos_llm._prompts import load_prompt

Shape = TypeVar("Shape", bound=BaseModel)
Message = Mapping[str, Any]

_ECHO_CHARACTERS = 400


class Completes(Protocol):
    def complete(self, request: CompletionRequest) -> Completion: ...


class InvalidOutputError(EosError):
    """Neither the reply nor its repair had the form asked for. It never quotes either."""

    def __init__(self) -> None:
        super().__init__(
            "The model twice failed to answer in the JSON form that was asked for.",
            "Try again, or set ai.model to a stronger model.",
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
    repeats; small models do better with that than with the schema that is added without it.
    `reply` is an answer that the model has given already, and stands in for the first request.
    """
    schema = shape.model_json_schema()
    if form is None:
        form = load_prompt("structured").render(schema=json.dumps(schema, ensure_ascii=False))
        *earlier, last = messages
        messages = [*earlier, {**last, "content": f"{last['content']}\n\n{form}"}]
    replies: list[Completion] = []

    def ask(problem: str) -> str:
        sent = list(messages)
        if replies:
            if replies[0].finish_reason == "length":
                problem = "The reply was too long, and was cut off."
            repair = load_prompt("structured-repair").render(problem=problem, form=form)
            sent += [echo(replies[0], _ECHO_CHARACTERS), {"role": "user", "content": repair}]
        request = CompletionRequest(sent, schema=schema, max_tokens=max_tokens)
        replies.append(reply if reply and not replies else model.complete(request))
        return _json_in(visible_text(replies[-1]))

    return _validated(ask, shape)


def echo(completion: Completion, limit: int | None = None) -> dict[str, Any]:
    """A reply as it is sent back: with its reasoning, without calls that nothing answers."""
    kept = {key: value for key, value in completion.message.items() if key != "tool_calls"}
    return {**kept, "role": "assistant", "content": visible_text(completion)[:limit] or "(nothing)"}


def _validated(ask: Callable[[str], str], shape: type[Shape]) -> Shape:
    """Let instructor parse, validate and ask again.

    It is shown no conversation: it would merge neighbouring tool messages and add a prompt that
    has no version. Only its account of what was wrong goes to the model.
    """
    import instructor
    from instructor.core import InstructorRetryException
    from openai.types.chat import ChatCompletion, ChatCompletionMessage
    from openai.types.chat.chat_completion import Choice

    logging.getLogger("instructor").setLevel(logging.CRITICAL)

    def create(messages: list[dict[str, Any]], **_: Any) -> ChatCompletion:
        problem = re.sub(r"\s*\[type=.*|\s*For further information.*", "", messages[-1]["content"])
        message = ChatCompletionMessage(role="assistant", content=ask(problem[:_ECHO_CHARACTERS]))
        choice = Choice(index=0, finish_reason="stop", message=message)
        return ChatCompletion(
            id="", choices=[choice], created=0, model="", object="chat.completion"
        )

    patched = instructor.patch(create=create, mode=instructor.Mode.JSON)
    try:
        return patched(response_model=shape, messages=[], max_retries=1)
    except InstructorRetryException as error:
        cause = error.__cause__
        if isinstance(cause, Exception) and len(error.failed_attempts or ()) < 2:
            raise cause from None
        raise InvalidOutputError from None


def _json_in(text: str) -> str:
    """The JSON object in a reply, without a code fence or a remark around it."""
    start = max(text.find("{"), 0)
    try:
        return text[start : json.JSONDecoder().raw_decode(text, start)[1]]
    except (ValueError, RecursionError):
        return text or "(nothing)"
