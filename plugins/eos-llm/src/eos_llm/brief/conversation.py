"""A run's requests, each kept as soon as it finishes.

A resume has no path of its own: the workflow starts again from the top, and a request that is
the same as the kept one gets the kept reply. Tool results are always built from the archive as
it is now, so a record that has since changed or become private is never sent again, and a reply
that rested on it is never used.
"""

from __future__ import annotations

import hashlib
import json
import time
from typing import Any

from eos_core import Completion, CompletionRequest, Context
from eos_llm._messages import tr
from eos_llm.brief.looking.pieces import Record
from eos_llm.brief.results import RequestReport, ToolUse
from eos_llm.brief.runs import Checkpoint, Runs, Turn
from eos_llm.providers.failures import ToolsRefusedError
from eos_llm.providers.model import Model, pause

# The finish reasons of a turn in which the model could not be asked to call a tool.
NO_TOOLS, OTHER_MODEL = "no_tools", "other_model"
_SILENCE = {"role": "assistant", "content": ""}


class Conversation:
    def __init__(self, ctx: Context, model: Model, checkpoint: Checkpoint, pace: float) -> None:
        self.context_tokens: int = ctx.settings.get("ai.context_tokens")
        self.checkpoint = checkpoint
        self.position = 0
        self.diverged = False
        """Whether a kept reply had to be dropped, because its request is no longer the same."""
        self._ctx = ctx
        self._model = model
        self._pace = pace
        self._replaying = bool(checkpoint.turns)

    @property
    def spent(self) -> int:
        return sum(turn.tokens for turn in self.checkpoint.turns[: self.position])

    def complete(self, request: CompletionRequest) -> Completion:
        turns = self.checkpoint.turns
        asked = json.dumps([request.messages, request.tools, request.schema], sort_keys=True)
        digest = hashlib.sha256(asked.encode()).hexdigest()
        if self.position < len(turns) and turns[self.position].request != digest:
            del turns[self.position :]
            self.diverged = True
        if self.position == len(turns):
            self._replaying = False
            turns.append(self._turn(request, digest))
            self.save()
        turn = turns[self.position]
        self.position += 1
        return Completion(turn.message, turn.finish_reason)

    def _turn(self, request: CompletionRequest, digest: str) -> Turn:
        model = f"{self._model.provider_name} {self._model.name}"
        if request.tools and any(turn.model != model for turn in self.checkpoint.turns):
            # A service refuses calls that lack its own signatures or reasoning.
            reply = Completion(_SILENCE, OTHER_MODEL)
        else:
            reply = self._ask(request)
        return Turn(
            request=digest,
            prompt_version=self.checkpoint.report.prompt_version,
            message=reply.message,
            finish_reason=reply.finish_reason,
            tokens=reply.input_tokens + reply.output_tokens,
            model=model,
        )

    def _ask(self, request: CompletionRequest) -> Completion:
        self.tell("model", tr("Waiting for the model"))
        report = self.checkpoint.report
        report.provider, report.model = self._model.provider_name, self._model.name
        entry = RequestReport(seconds=0, finished=False)
        started, retries = time.monotonic(), self._model.retries
        self.save()
        try:
            reply = self._model.complete(request)
        except ToolsRefusedError:
            reply = Completion(_SILENCE, NO_TOOLS)
        finally:
            entry.seconds = round(time.monotonic() - started, 3)
            entry.retries = self._model.retries - retries
            report.requests.append(entry)
        entry.finished = True
        entry.input_tokens, entry.output_tokens = reply.input_tokens, reply.output_tokens
        return reply

    def forget_from(self, position: int) -> None:
        """Drop replies that led nowhere, so that a resume asks afresh."""
        del self.checkpoint.turns[position:]

    def save(self) -> None:
        Runs(self._ctx).save(self.checkpoint)

    def tell(self, step: str, message: str, **data: Any) -> None:
        data |= {"run_id": self.checkpoint.report.id, "replayed": self._replaying}
        self._ctx.progress(message, step=step, data=data)
        if not self._replaying:
            pause(self._ctx, self._pace)

    def saw(self, record: Record) -> None:
        self.checkpoint.records[record.id] = record.digest

    def used(self, tool: ToolUse) -> None:
        self.checkpoint.report.tools.append(tool)

    def correct(self, correction: str) -> None:
        if correction not in self.checkpoint.report.corrections:
            self.checkpoint.report.corrections.append(correction)
