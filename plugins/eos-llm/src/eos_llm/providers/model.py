"""The configured model: any provider, with this package's retries around it."""

from __future__ import annotations

import contextvars
import json
import queue
import re
import threading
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
    CancelledError,
    Completion,
    CompletionRequest,
    Context,
    EosError,
    LLMProvider,
    NextStep,
    Notice,
    Provider,
    ProviderError,
    write_atomically,
)
from eos_llm._messages import tr
from eos_llm.providers.hosts import host_of, is_ollama_cloud, is_this_machine

# A model that reasons spends its output tokens on that first, so it gets these on top.
_THINKING_TOKENS = 6000
_BACKOFF = wait_exponential(multiplier=0.5, max=8) + wait_random(0, 0.5)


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
            steps = (
                NextStep(tr("To name its server"), ("config", "set", "ai.base_url", "URL")),
                NextStep(tr("To name the model"), ("config", "set", "ai.model", "NAME")),
                NextStep(tr("To try it"), ("ai", "check")),
            )
            raise EosError(tr("No model is set."), steps=steps)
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
        self._thinks |= (cut_off and said_nothing) or completion.reasoning_tokens > 0
        self._thinks |= any(key.startswith("reasoning") and value for key, value in message.items())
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
        )(self._until_interrupted, request)
        # A reply cut inside an emoji holds half a character, which no file or request can hold.
        message = json.dumps(completion.message, ensure_ascii=False).encode(errors="replace")
        return replace(completion, message=json.loads(message))

    def _until_interrupted(self, request: CompletionRequest) -> Completion:
        """Make one request in a thread, so that this one can notice a cancellation."""
        outcomes: queue.SimpleQueue[Completion | BaseException] = queue.SimpleQueue()

        def send() -> None:
            try:
                outcomes.put(self.provider.complete(request))
            except BaseException as error:
                outcomes.put(error)

        threading.Thread(target=contextvars.copy_context().run, args=(send,), daemon=True).start()
        try:
            while True:
                try:
                    outcome = outcomes.get(timeout=0.1)
                    break
                except queue.Empty:
                    self._ctx.check_cancelled()
        except (CancelledError, KeyboardInterrupt):
            if abort := getattr(self.provider, "abort", None):
                abort()
            raise
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    def _before_retry(self, state: RetryCallState) -> None:
        self.retries += 1
        message = tr("The request failed. Trying again in {n:.0f} s", n=state.upcoming_sleep)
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
    base_url, model = ctx.settings.get("ai.base_url"), ctx.settings.get("ai.model")
    elsewhere = {}
    if base_url and not is_this_machine(base_url):
        elsewhere[host_of(base_url)] = tr("{host} is not this machine.", host=host_of(base_url))
    if is_ollama_cloud(model):
        elsewhere["ollama.com"] = tr(
            "{model} is a cloud model: Ollama sends its requests from this machine to ollama.com.",
            model=model,
        )
    file = ctx.folders.state / "ai" / "announced-hosts.txt"
    known = file.read_text("utf-8", "replace").split() if file.is_file() else []
    if new := [host for host in elsewhere if host not in known]:
        what = tr(
            "A brief sends it your question and the public view of the records that match, and "
            "more only with --status or --include. `interview`, `enrich` and `import --ai` send "
            "the record or file that you name, and what you type. `ai check` and `ai eval --live` "
            "send nothing of yours."
        )
        ctx.notify(Notice(" ".join([*(elsewhere[host] for host in new), what])))
        write_atomically(file, "\n".join([*known, *new]).encode())
