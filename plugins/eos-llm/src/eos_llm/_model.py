"""The configured model: any provider, with this package's retries around it."""

from __future__ import annotations

import json
import re
import time
from dataclasses import replace

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    stop_before_delay,
    wait_exponential,
    wait_random,
)

from eos_core import (
    Completion,
    CompletionRequest,
    Context,
    EosError,
    LLMProvider,
    Notice,
    Provider,
    ProviderError,
    write_atomically,
)
from eos_llm._providers.hosts import host_of, is_this_machine

# A model that reasons spends its output tokens on that first, so it gets these on top.
_THINKING_TOKENS = 6000
_BACKOFF = wait_exponential(multiplier=0.5, max=8) + wait_random(0, 0.5)
_SET_UP = (
    "Run `eos config set ai.base_url URL` and `eos config set ai.model NAME`, then `eos ai check`."
)


def is_configured(ctx: Context) -> bool:
    return bool(ctx.settings.get("ai.model")) or ctx.settings.get("ai.provider") == "replay"


class Model:
    def __init__(self, ctx: Context, provider: Provider, provider_name: str, name: str) -> None:
        self.provider = provider
        self.provider_name = provider_name
        self.name = name
        self.retries = 0
        """How many requests have been sent again so far."""
        self._ctx = ctx
        self._thinks = False

    @classmethod
    def configured(cls, ctx: Context) -> Model:
        """The model that the settings name. A new host is announced before anything is sent."""
        if not is_configured(ctx):
            raise EosError("No model is set.", _SET_UP)
        kind = ctx.settings.get("ai.provider")
        provider = ctx.plugins.load(ctx.plugins.get(LLMProvider, kind))(ctx)
        if kind != "replay":
            _announce_host(ctx)
        return cls(ctx, provider, kind, ctx.settings.get("ai.model") or kind)

    def complete(self, request: CompletionRequest) -> Completion:
        thought = self._thinks
        completion = self._with_retries(request)
        message = completion.message
        said_nothing = not visible_text(completion) and not message.get("tool_calls")
        cut_off = completion.finish_reason == "length"
        self._thinks |= (cut_off and said_nothing) or any(
            key.startswith("reasoning") and value for key, value in message.items()
        )
        if cut_off and self._thinks and not thought and request.max_tokens:
            self.retries += 1
            return self._with_retries(request)
        return completion

    def _with_retries(self, request: CompletionRequest) -> Completion:
        if self._thinks and request.max_tokens:
            request = replace(request, max_tokens=request.max_tokens + _THINKING_TOKENS)
        attempts = stop_after_attempt(self._ctx.settings.get("ai.max_retries") + 1)
        budget = stop_before_delay(self._ctx.settings.get("ai.retry_time_budget_seconds"))
        self._ctx.check_cancelled()
        completion = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, ProviderError) and e.retryable),
            stop=attempts | budget,
            wait=_wait,
            sleep=lambda seconds: pause(self._ctx, seconds),
            before_sleep=self._before_retry,
            reraise=True,
        )(self.provider.complete, request)
        # A reply cut inside an emoji holds half a character, which no file or request can hold.
        message = json.dumps(completion.message, ensure_ascii=False).encode(errors="replace")
        return replace(completion, message=json.loads(message))

    def _before_retry(self, state: RetryCallState) -> None:
        self.retries += 1
        message = f"The request failed. Trying again in {state.upcoming_sleep:.0f} s"
        self._ctx.progress(message, step="retry")


def visible_text(completion: Completion) -> str:
    """A reply's text without the `<think>` block that some models open with."""
    text = str(completion.message.get("content") or "")
    return re.sub(r"(?s)\A\s*<think>.*?(?:</think>|\Z)", "", text).strip()


def pause(ctx: Context, seconds: float) -> None:
    """Sleep, but wake to a cancellation."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 0.05))
        ctx.check_cancelled()


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.retry_after if isinstance(error, ProviderError) else None
    return _BACKOFF(state) if asked is None else asked


def _announce_host(ctx: Context) -> None:
    base_url = ctx.settings.get("ai.base_url")
    if not base_url or is_this_machine(base_url):
        return
    host, file = host_of(base_url), ctx.folders.state / "ai" / "announced-hosts.txt"
    known = file.read_text("utf-8", "replace").split() if file.is_file() else []
    if host not in known:
        ctx.notify(
            Notice(
                f"{host} is not this machine. A brief sends it your question and the public view "
                "of the records that match, and more only with --status or --include. `interview`, "
                "`enrich` and `import --ai` send the record or file that you name, and what you "
                "type. `ai check` and `ai eval --live` send nothing of yours."
            )
        )
        write_atomically(file, "\n".join([*known, host]).encode())
