"""Chat completions, as OpenAI, DeepSeek, GLM and Ollama all speak them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from eos_core import Completion, CompletionRequest, Context, ProviderError
from eos_llm._providers.connection import Connection

_MESSAGE_KEYS = ("role", "content", "tool_calls", "tool_call_id", "reasoning_content")


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    tool_calls: list[dict[str, Any]] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: Any = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class ChatProvider:
    def __init__(self, ctx: Context) -> None:
        self._connection = Connection(ctx)

    def complete(self, request: CompletionRequest) -> Completion:
        body: dict[str, Any] = {"messages": [_outgoing(message) for message in request.messages]}
        if request.tools:
            body["tools"] = list(request.tools)
        if request.schema is not None:
            # DeepSeek and GLM have no `json_schema`; the prompt describes the form.
            body["response_format"] = {"type": "json_object"}
        if request.max_tokens:
            body["max_tokens"] = request.max_tokens
        create = self._connection.client.chat.completions.with_raw_response.create
        reply = self._connection.send(create, body, _Reply)
        choice, usage = reply.choices[0], reply.usage or _Usage()
        if choice.message.refusal or choice.finish_reason in ("content_filter", "sensitive"):
            raise ProviderError("The model refused to answer.", "Reword it, or change ai.model.")
        if choice.finish_reason in ("network_error", "insufficient_system_resource"):
            raise ProviderError("The service broke off its answer.", "Try later.", retryable=True)
        return Completion(
            _incoming(choice.message),
            choice.finish_reason or "stop",
            usage.prompt_tokens or 0,
            usage.completion_tokens or 0,
        )


def _outgoing(message: Mapping[str, Any]) -> dict[str, Any]:
    """A resumed run may hold another provider's private keys, which a strict server refuses."""
    return {key: message[key] for key in _MESSAGE_KEYS if key in message}


def _incoming(message: _Message) -> dict[str, Any]:
    content = message.content or ""
    if not isinstance(content, str):
        content = "".join(str(part.get("text", "")) for part in content)
    kept = message.model_dump(include={"tool_calls", "reasoning_content", "reasoning"})
    return {"role": "assistant", "content": content} | {
        key: value for key, value in kept.items() if value is not None and value != []
    }
