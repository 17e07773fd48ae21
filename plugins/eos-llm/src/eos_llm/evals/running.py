"""Run one case in a home of its own, and keep what happened for scoring."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field

from eos_core import Completion, CompletionRequest, Context, Provider, ProviderError
from eos_llm.brief import workflow
from eos_llm.brief.results import Brief
from eos_llm.evals.cases import Case, load_records
from eos_llm.providers.budget import as_json, message_tokens, tokens
from eos_llm.providers.model import Model
from eos_llm.providers.replay import ReplayProvider

_LIVE_SETTINGS = ("ai.context_tokens", "ai.max_retries", "ai.retry_time_budget_seconds")


@dataclass
class Witness:
    """Stands between the workflow and a provider, to see for itself what was sent."""

    provider: Provider
    outage_after: int | None = None
    finished: list[str] = field(default_factory=list)
    largest: int = 0

    def complete(self, request: CompletionRequest) -> Completion:
        if len(self.finished) == self.outage_after:
            self.outage_after = None
            raise ProviderError("The eval cut the connection.")
        completion = self.provider.complete(request)
        self.finished.append(as_json([request.messages, request.max_tokens]))
        size = message_tokens(request.messages) + tokens(as_json(request.tools))
        self.largest = max(self.largest, size)
        return completion


@dataclass(frozen=True)
class Outcome:
    brief: Brief
    resumes: int
    witness: Witness
    context_tokens: int


@contextlib.contextmanager
def sandbox(settings_from: Context | None = None) -> Iterator[Context]:
    """The synthetic archive in a temporary home. The user's own is never opened."""
    with tempfile.TemporaryDirectory(prefix="eos-eval-") as home:
        ctx = Context(home, store="memory")
        for key in _LIVE_SETTINGS if settings_from else ():
            ctx.settings.set(key, (settings_from or ctx).settings.get(key))
        with ctx.archive.change("add") as transaction:
            for record in load_records():
                transaction.put(record)
        yield ctx


def run_case(ctx: Context, case: Case, live: Model | None = None) -> Outcome:
    if live:
        witness = Witness(live.provider, outage_after=1 if case.expect.resumes else None)
        model = Model(ctx, witness, live.provider_name, live.name)
    else:
        witness = Witness(ReplayProvider(case.turns))
        model = Model(ctx, witness, "replay", "replay")
    brief, resumes = workflow.start(ctx, case.question, model, draft=case.draft), 0
    while brief.pause and brief.pause.reason == "provider_error" and resumes < case.expect.resumes:
        brief, resumes = workflow.resume(ctx, str(brief.run_id), lambda: model), resumes + 1
    if brief.pause and brief.pause.reason == "interrupted":
        raise KeyboardInterrupt
    return Outcome(brief, resumes, witness, ctx.settings.get("ai.context_tokens"))
