"""Keep every request inside the model's context, since some servers cut an overflow silently."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

REPLY_TOKENS = 600

_PARTS = re.compile(r"[A-Z]?[a-z]+|[^\w\s]+|\S")


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def tokens(text: str) -> int:
    """A high estimate, made without the model's tokenizer.

    Small vocabularies spend a token on each digit and two on a Chinese character, so a count of
    characters would be out by a factor of eight.
    """
    return sum(
        1 + len(part) // (7 if part.isalpha() else 4) if part.isascii() else 2 * len(part)
        for part in _PARTS.findall(text)
    )


def message_tokens(messages: Iterable[Mapping[str, Any]]) -> int:
    total = 0
    for message in messages:
        calls = (call["function"] for call in message.get("tool_calls", ()))
        total += 12 + tokens(message["content"])
        total += sum(16 + tokens(f"{call['name']} {call['arguments']}") for call in calls)
    return total


def clip(text: str, allowed: int) -> str:
    """As much of the start of `text` as fits, with a mark where it was cut."""
    size = len(text)
    while size > 1 and (used := tokens(text[:size])) > allowed:
        size = min(size - 1, max(size * allowed // used, 1))
    return text if size == len(text) else text[:size].rstrip() + "…"
