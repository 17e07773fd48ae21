"""Start and resume a brief. The command line, the action and the evals all come through here."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from importlib.metadata import version

from eos_core import CancelledError, Context, EosError, Filters, Notice, ProviderError, UsageError
from eos_llm._brief import answering, reading
from eos_llm._brief.budget import as_json
from eos_llm._brief.conversation import Conversation
from eos_llm._brief.library import Library
from eos_llm._brief.quoting import best_matches, quoting_brief
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Brief, Pause, PauseReason
from eos_llm._brief.runs import Checkpoint, Runs
from eos_llm._brief.tools import DEFINITIONS, Tools
from eos_llm._model import Model
from eos_llm._prompts import load_prompt
from eos_llm._providers.replay import ReplayProvider
from eos_llm._structured import InvalidOutputError

MAX_QUESTION = 1000

_PROMPTS = ("brief-system", "brief-answer", "brief-nothing", "brief-repair", "structured-repair")
_CORRECTIONS = reading.CORRECTIONS | answering.CORRECTIONS
_CLOSEST = 3


def start(
    ctx: Context,
    question: str,
    model: Model | None,
    *,
    status: Sequence[str] = (),
    include: Sequence[str] = (),
    scenario: str = "",
    pace: float = 0,
) -> Brief:
    """Answer a question. With no model, the brief only quotes, and leaves no run behind."""
    # An argument in the wrong encoding arrives with surrogates, which no file or request can hold.
    question = question.encode(errors="replace").decode().strip()
    if not question:
        raise UsageError("The question is empty.", 'Try: eos ai brief "What shows that I can …?"')
    if len(question) > MAX_QUESTION:
        raise UsageError(
            f"The question has {len(question):,} characters, past the limit of {MAX_QUESTION:,}."
        )
    checkpoint = Checkpoint.new(question, status=status, include=include, scenario=scenario)
    library = _library(ctx, checkpoint)
    if model is None:
        return quoting_brief(library, question)
    with Runs(ctx).held(checkpoint.report.id):
        return _run(ctx, model, checkpoint, library, pace)


def resume(ctx: Context, run_id: str, model: Model, *, pace: float = 0) -> Brief:
    """Go on with a run. A complete one is shown again, at no cost if nothing has changed."""
    runs = Runs(ctx)
    with runs.held(run_id):
        checkpoint = runs.load(run_id)
        if isinstance(model.provider, ReplayProvider):
            model.provider.skip(sum(request.finished for request in checkpoint.report.requests))
        return _run(ctx, model, checkpoint, _library(ctx, checkpoint), pace)


def prompt_version() -> str:
    """One version for all that a brief tells a model, the tools' descriptions included."""
    versions = [load_prompt(name).version for name in _PROMPTS]
    numbers = ".".join(version.partition("-")[0][1:] for version in versions)
    return f"v{numbers}-{hashlib.sha256(as_json([versions, DEFINITIONS]).encode()).hexdigest()[:8]}"


def _library(ctx: Context, checkpoint: Checkpoint) -> Library:
    view = ctx.public_view(Filters.parse(status=checkpoint.status), checkpoint.include)
    for line in view.left_out():
        ctx.notify(Notice(f"Left out {line}", "info"))
    return Library(ctx, view)


def _run(
    ctx: Context, model: Model, checkpoint: Checkpoint, library: Library, pace: float
) -> Brief:
    report = checkpoint.report
    resumed, changes = bool(report.prompt_version), _changes(checkpoint, library)
    report.status, report.pause_reason, report.tools, report.corrections = "running", None, [], []
    if not checkpoint.turns:
        report.provider, report.model = model.provider_name, model.name
    report.prompt_version, report.package_version = prompt_version(), version("eos-llm")
    brief = Brief(question=checkpoint.question, run_id=report.id, report=report)
    talk = Conversation(ctx, model, checkpoint, pace)
    tools = Tools(library, checkpoint.question)
    reader = reading.Reading(talk, tools)
    talk.save()
    try:
        about = {"question": brief.question, "finished_requests": len(checkpoint.turns)}
        talk.tell("start", f"Run {report.id}", resumed=resumed, **about)
        brief.pause = _converse(talk, tools, reader, brief)
    except (CancelledError, KeyboardInterrupt):
        brief.pause = _stopped(brief, "interrupted", EosError("The run was interrupted."))
    except (ProviderError, OSError) as error:
        failure = error if isinstance(error, EosError) else EosError(f"The run failed: {error}")
        brief.pause = _stopped(brief, "provider_error", failure)
    brief.model = report.model
    brief.status = report.status = "paused" if brief.pause else "complete"
    report.pause_reason = brief.pause.reason if brief.pause else None
    talk.save()
    if talk.diverged and not changes:
        changes = ["The archive or a setting has changed since this run began."]
    if talk.diverged:
        changes.append("The replies that rested on the old version were asked for again.")
    brief.notes = changes + [_CORRECTIONS[name] for name in report.corrections]
    if _misses_the_question(brief) and report.pause_reason in (None, "all_withheld"):
        matches = best_matches(library, checkpoint.question)
        brief.closest = [m.quote() for m in matches if not m.piece.addresses_a_model][:_CLOSEST]
    return brief


def _converse(
    talk: Conversation, tools: Tools, reader: reading.Reading, brief: Brief
) -> Pause | None:
    given = reader.read()
    answer_began = talk.position - (1 if given else 0)
    try:
        answering.Answering(talk, tools, reader.messages, brief).answer(given)
    except InvalidOutputError as error:
        talk.forget_from(answer_began)
        return _stopped(brief, "invalid_answer", error)
    if brief.withheld and not brief.statements:
        talk.forget_from(answer_began)
        message = "Every statement was withheld."
        return Pause(reason="all_withheld", message=message, hint="A stronger model may do better.")
    return None


def _misses_the_question(brief: Brief) -> bool:
    """A weak model may say only true things and still pass over the claim that was asked for."""
    question = Question(brief.question)
    quotes = [f"{q.title}; {q.text}" for statement in brief.statements for q in statement.sources]
    return not quotes or (bool(question.words) and not any(question.scores(quotes)))


def _stopped(brief: Brief, reason: PauseReason, error: EosError) -> Pause:
    brief.statements = []  # Half an answer would read as the whole of it.
    return Pause(reason=reason, message=error.message, hint=error.hint)


def _changes(checkpoint: Checkpoint, library: Library) -> list[str]:
    """What is no longer as it was when the run stopped."""
    changes = []
    if checkpoint.report.prompt_version not in ("", prompt_version()):
        changes.append("The prompt has changed since this run began.")
    for id, digest in list(checkpoint.records.items()):
        record = library.get(id)
        if record is None:
            changes.append("A record that this run read has changed: it is gone, or now hidden.")
        elif record.digest != digest:
            changes.append(f"The record “{record.title}” has changed since this run read it.")
        if record is None or record.digest != digest:
            del checkpoint.records[id]
    return changes
