"""OpenAI's Responses API, translated to and from chat-shaped messages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from eos_core import Completion, CompletionRequest, Context, ProviderError
from eos_llm._messages import tr
from eos_llm.providers.connection import Connection, OutputDetails


class _Usage(BaseModel):
    input_tokens: int | None = None
    output_tokens: int | None = None
    output_tokens_details: OutputDetails | None = None


class _Reply(BaseModel):
    output: list[dict[str, Any]]
    status: str | None = None
    error: dict[str, Any] | None = None
    incomplete_details: dict[str, Any] | None = None
    usage: _Usage | None = None

    def items(self, kind: str) -> list[dict[str, Any]]:
        return [item for item in self.output if item.get("type") == kind]


class ResponsesProvider:
    def __init__(self, ctx: Context) -> None:
        self._connection = Connection(ctx)

    def complete(self, request: CompletionRequest) -> Completion:
        body: dict[str, Any] = {
            "input": [item for message in request.messages for item in _items(message)],
            # Nothing is left on the service, so its reasoning has to travel with each request.
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        if request.tools:
            body["tools"] = [
                {"type": "function", "strict": False, **tool["function"]} for tool in request.tools
            ]
        if request.schema is not None:
            form = {"type": "json_schema", "name": "reply", "strict": False}
            body["text"] = {"format": {**form, "schema": dict(request.schema)}}
        if request.max_tokens:
            body["max_output_tokens"] = request.max_tokens
        create = self._connection.client.responses.with_raw_response.create
        return _completion(self._connection.send(create, body, _Reply))

    def abort(self) -> None:
        self._connection.abort()


def _items(message: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    if message["role"] == "tool":
        call_id, output = message["tool_call_id"], message["content"]
        yield {"type": "function_call_output", "call_id": call_id, "output": output}
        return
    yield from message.get("reasoning_items", ())
    if message.get("content"):
        yield {"role": message["role"], "content": message["content"]}
    for call in message.get("tool_calls", ()):
        yield {"type": "function_call", "call_id": call["id"], **call["function"]}


def _completion(reply: _Reply) -> Completion:
    if reply.status == "failed":
        code = (reply.error or {}).get("code")
        raise ProviderError(
            tr("The service failed to answer ({code}).", code=code),
            tr("Try later, or change ai.model."),
            retryable=code in ("server_error", "rate_limit_exceeded"),
        )
    content = (part for item in reply.items("message") for part in item.get("content") or ())
    parts = [part for part in content if isinstance(part, dict)]
    cut_by = (reply.incomplete_details or {}).get("reason")
    if cut_by == "content_filter" or any(part.get("type") == "refusal" for part in parts):
        raise ProviderError(
            tr("The model refused to answer."), tr("Reword it, or change ai.model.")
        )
    text = "".join(str(part.get("text", "")) for part in parts)
    message: dict[str, Any] = {"role": "assistant", "content": text}
    if calls := reply.items("function_call"):
        message["tool_calls"] = [
            {
                "id": call.get("call_id"),
                "type": "function",
                "function": {"name": call.get("name"), "arguments": call.get("arguments")},
            }
            for call in calls
        ]
    if reasoning := [item for item in reply.items("reasoning") if item.get("encrypted_content")]:
        message["reasoning_items"] = reasoning
    finish = "length" if reply.status == "incomplete" else "tool_calls" if calls else "stop"
    usage = reply.usage or _Usage()
    hidden = (usage.output_tokens_details or OutputDetails()).reasoning_tokens or 0
    return Completion(message, finish, usage.input_tokens or 0, usage.output_tokens or 0, hidden)
