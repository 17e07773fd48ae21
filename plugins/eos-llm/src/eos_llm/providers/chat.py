"""Chat completions, as OpenAI, DeepSeek, GLM and Ollama all speak them."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from eos_core import Completion, CompletionRequest, Context, ProviderError
from eos_llm._messages import tr
from eos_llm.providers.connection import Connection, OutputDetails
from eos_llm.providers.failures import CapReachedError


class _Message(BaseModel):
    # What else a service sends, such as reasoning or a signature, it may want back.
    model_config = ConfigDict(extra="allow")

    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[dict[str, Any]] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: OutputDetails | None = None


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class ChatProvider:
    def __init__(self, ctx: Context) -> None:
        self._connection = Connection(ctx)

    def complete(self, request: CompletionRequest) -> Completion:
        body: dict[str, Any] = {"messages": list(request.messages)}
        if request.tools:
            body["tools"] = list(request.tools)
        if request.schema is not None:
            # DeepSeek and GLM have no `json_schema`; the prompt describes the form.
            body["response_format"] = {"type": "json_object"}
        if request.max_tokens:
            body["max_tokens"] = request.max_tokens
        create = self._connection.client.chat.completions.with_raw_response.create
        try:
            reply = self._connection.send(create, body, _Reply)
        except CapReachedError:
            return Completion({"role": "assistant", "content": ""}, "length")
        choice, usage = reply.choices[0], reply.usage or _Usage()
        if choice.message.refusal or choice.finish_reason in ("content_filter", "sensitive"):
            raise ProviderError(
                tr("The model refused to answer."), tr("Reword it, or change ai.model.")
            )
        if choice.finish_reason in ("network_error", "insufficient_system_resource"):
            raise ProviderError(
                tr("The service broke off its answer."), tr("Try later."), retryable=True
            )
        return Completion(
            _incoming(choice.message),
            choice.finish_reason or "stop",
            usage.prompt_tokens or 0,
            usage.completion_tokens or 0,
            (usage.completion_tokens_details or OutputDetails()).reasoning_tokens or 0,
        )

    def abort(self) -> None:
        self._connection.abort()


def _incoming(message: _Message) -> dict[str, Any]:
    content = message.content or ""
    if not isinstance(content, str):
        content = "".join(str(part.get("text", "")) for part in content)
    kept = message.model_dump(exclude={"role", "content"})
    return {"role": "assistant", "content": content} | {
        key: value for key, value in kept.items() if value is not None and value != []
    }
