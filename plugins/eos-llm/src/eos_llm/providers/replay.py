"""A provider that plays recorded turns, for the evals and the demo."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from eos_core import (
    Completion,
    CompletionRequest,
    Context,
    EosError,
    ProviderError,
    decode_text,
    os_reason,
)
from eos_llm._messages import tr


class RecordedTurn(BaseModel):
    """A call of a tool, a reply (text, or an object that is sent as JSON), or an outage."""

    model_config = ConfigDict(extra="forbid")

    call: str | None = None
    arguments: Any = {}
    say: Any = ""
    finish_reason: str | None = None
    outage: bool = False


class ReplayProvider:
    def __init__(self, turns: Sequence[RecordedTurn]) -> None:
        self._turns = turns
        self._next = 0

    def skip(self, finished: int) -> None:
        """Go to the reply that follows the first `finished`, as when a run is resumed."""
        replies = [at for at, turn in enumerate(self._turns) if not turn.outage]
        self._next = replies[finished] if finished < len(replies) else len(self._turns)

    def complete(self, request: CompletionRequest) -> Completion:
        if self._next == len(self._turns):
            raise ProviderError(tr("The recording has no more turns."), tr("Check ai.replay_file."))
        turn = self._turns[self._next]
        self._next += 1
        if turn.outage:
            raise ProviderError(tr("The recorded service is down."), retryable=True, retry_after=0)
        message: dict[str, Any] = {"role": "assistant", "content": _text(turn.say)}
        if turn.call:
            function = {"name": turn.call, "arguments": _text(turn.arguments)}
            call = {"id": f"call_{self._next}", "type": "function", "function": function}
            message["tool_calls"] = [call]
        return Completion(message, turn.finish_reason or ("tool_calls" if turn.call else "stop"))


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def from_settings(ctx: Context) -> ReplayProvider:
    name = ctx.settings.get("ai.replay_file")
    hint = tr("Set ai.replay_file to a JSON list of recorded turns.")
    if not name:
        raise EosError(tr("The replay provider has no recording."), hint)
    try:
        text = decode_text(Path(name).expanduser().read_bytes())
        return ReplayProvider(TypeAdapter(list[RecordedTurn]).validate_json(text))
    except OSError as error:
        raise EosError(
            tr("Cannot read {name}: {reason}.", name=name, reason=os_reason(error)), hint
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"[{part}]" for part in first["loc"])
        raise EosError(f"{name}{where}: {first['msg']}.", hint) from None
