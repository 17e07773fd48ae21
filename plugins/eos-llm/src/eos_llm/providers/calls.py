"""Read the tool calls in a model's turn, and send the turn back as it came."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from eos_core import Completion


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: dict[str, Any]
    """Empty if they could not be read."""

    def result(self, content: str) -> dict[str, Any]:
        return {"role": "tool", "tool_call_id": self.id, "content": content}


def tool_turn(reply: Completion, number: int) -> tuple[dict[str, Any] | None, list[ToolCall]]:
    """The turn to send back, and its calls. `number` keeps apart the ids made for calls with none.

    Nothing is taken out, since a service may sign its calls and refuse them without that. A turn
    with a call that no service would take back is None.
    """
    calls: list[ToolCall] = []
    sent, whole = [], True
    for at, call in enumerate(reply.message["tool_calls"]):
        function = call.get("function")
        function = function if isinstance(function, dict) else {}
        id, name, given = call.get("id"), function.get("name"), function.get("arguments") or "{}"
        if not isinstance(id, str) or not id or any(id == earlier.id for earlier in calls):
            id = f"eos{number:03}{at:03}"  # Mistral wants nine letters or digits.
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        try:
            arguments = json.loads(text)
        except (ValueError, RecursionError):
            arguments = None
        whole = whole and isinstance(name, str) and isinstance(arguments, dict)
        calls.append(ToolCall(id, str(name), arguments if isinstance(arguments, dict) else {}))
        function = {**function, "arguments": text}
        sent.append({"type": "function", **call, "id": id, "function": function})
    turn = {**reply.message, "content": reply.message.get("content") or "", "tool_calls": sent}
    return turn if whole else None, calls
