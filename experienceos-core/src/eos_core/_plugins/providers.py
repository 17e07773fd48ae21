"""What an LLM provider takes and gives. Messages and tools have the chat-completions shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from eos_core._base.errors import EosError


@dataclass(frozen=True)
class CompletionRequest:
    """One request to a model, in the shape of the chat-completions API."""

    messages: Sequence[Mapping[str, Any]]
    tools: Sequence[Mapping[str, Any]] = ()
    schema: Mapping[str, Any] | None = None
    """A JSON Schema, when the reply's content must be JSON."""
    max_tokens: int | None = None


@dataclass(frozen=True)
class Completion:
    """A model's answer to one request."""

    message: dict[str, Any]
    """The assistant's message, as it must be sent back in the next request."""
    finish_reason: str = "stop"
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0
    """How many of the output tokens went on reasoning, which may be hidden."""


class ProviderError(EosError):
    """A request failed. The caller, never the provider, retries a `retryable` one."""

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        *,
        retryable: bool = False,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message, hint)
        self.retryable = retryable
        self.retry_after = retry_after


class Provider(Protocol):
    """What the target of an `LLMProvider` makes."""

    def complete(self, request: CompletionRequest) -> Completion:
        """Make one request."""
