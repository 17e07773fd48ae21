"""Start and resume a brief. The command line, the action and the evals all come through here."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from eos_core import CancelledError, Context, EosError, Filters, NextStep, ProviderError, UsageError
from eos_llm._messages import tr
from eos_llm._prompts import load_prompt
from eos_llm.brief import presenting
from eos_llm.brief.conversation import Conversation
from eos_llm.brief.looking.library import Library
from eos_llm.brief.looking.tools import DEFINITIONS, Tools
from eos_llm.brief.reading import Reading
from eos_llm.brief.results import Brief, Pause, PauseReason
from eos_llm.brief.runs import Checkpoint, Choice, Runs
from eos_llm.providers.budget import as_json
from eos_llm.providers.model import Model
from eos_llm.providers.replay import ReplayProvider
from eos_llm.providers.structured import InvalidOutputError

MAX_QUESTION = 1000

_PROMPTS = (
    "brief-system",
    "brief-choose",
    "brief-answer",
    "brief-draft",
    "brief-nothing",
    "structured-repair",
)
_CLOSEST = 3


def start(
    ctx: Context,
    question: str,
    model: Model | None,
    *,
    draft: bool = False,
    status: Sequence[str] = (),
    include: Sequence[str] = (),
    scenario: str = "",
    pace: float = 0,
) -> Brief:
    """Answer a question. With no model, the brief is a search, and leaves no run behind."""
    # An argument in the wrong encoding arrives with surrogates, which no file or request can hold.
    question = question.encode(errors="replace").decode().strip()
    if not question:
        raise UsageError(tr("The question is empty."), tr('Try "What shows that I can …?"'))
    if len(question) > MAX_QUESTION:
        raise UsageError(
            tr(
                "The question has {n:,} characters, past the limit of {limit:,}.",
                n=len(question),
                limit=MAX_QUESTION,
            )
        )
    checkpoint = Checkpoint.new(
        question, status=status, include=include, scenario=scenario, draft=draft
    )
    library = _library(ctx, checkpoint)
    if model is None:
        brief = presenting.without_a_model(library, question)
    else:
        with Runs(ctx).held(checkpoint.report.id):
            brief = _run(ctx, model, checkpoint, library, pace)
    _tell_left_out(ctx, library)
    return brief


def resume(ctx: Context, run_id: str, get_model: Callable[[], Model], *, pace: float = 0) -> Brief:
    """Go on with a run. A finished one is shown again, and needs no model."""
    runs = Runs(ctx)
    with runs.held(run_id):
        checkpoint = runs.load(run_id)
        library = _library(ctx, checkpoint)
        if checkpoint.report.status == "complete" and not checkpoint.choice:
            from eos_llm.brief.earlier_runs import choice_in_replies

            checkpoint.choice = choice_in_replies(checkpoint, library)
        if checkpoint.choice:
            brief = presenting.of_run(checkpoint, library)
        else:
            model = get_model()
            if isinstance(model.provider, ReplayProvider):
                model.provider.skip(sum(each.finished for each in checkpoint.report.requests))
            brief = _run(ctx, model, checkpoint, library, pace)
    _tell_left_out(ctx, library, asked_as=("ai", "brief", checkpoint.question))
    return brief


def prompt_version() -> str:
    """One version for all that a brief tells a model, the tools' descriptions included."""
    versions = [load_prompt(name).version for name in _PROMPTS]
    numbers = ".".join(version.partition("-")[0][1:] for version in versions)
    return f"v{numbers}-{hashlib.sha256(as_json([versions, DEFINITIONS]).encode()).hexdigest()[:8]}"


def _library(ctx: Context, checkpoint: Checkpoint) -> Library:
    view = ctx.public_view(Filters.parse(status=checkpoint.status), checkpoint.include)
    return Library(ctx, view)


def _tell_left_out(ctx: Context, library: Library, asked_as: tuple[str, ...] = ()) -> None:
    """A resumed run keeps its view, so there a wider one takes a whole new command, `asked_as`."""
    for notice in library.view.left_out_notices():
        steps = (
            NextStep(step.label, (*asked_as, *step.command)) if step.again and asked_as else step
            for step in notice.steps
        )
        ctx.notify(replace(notice, steps=tuple(steps)))


def _run(
    ctx: Context, model: Model, checkpoint: Checkpoint, library: Library, pace: float
) -> Brief:
    from importlib.metadata import version

    report = checkpoint.report
    resumed, changes = bool(report.prompt_version), _changes(checkpoint, library)
    report.status, report.pause_reason, report.tools, report.corrections = "running", None, [], []
    if not checkpoint.turns:
        report.provider, report.model = model.provider_name, model.name
    report.prompt_version, report.package_version = prompt_version(), version("eos-llm")
    talk = Conversation(ctx, model, checkpoint, pace)
    tools = Tools(library, checkpoint.question)
    reader = Reading(talk, tools)
    talk.save()
    pause = None
    try:
        about = {"question": checkpoint.question, "finished_requests": len(checkpoint.turns)}
        talk.tell("start", tr("Run {id}", id=report.id), resumed=resumed, **about)
        finished = checkpoint.model_copy(update={"choice": _converse(talk, tools, reader)})
        _tell_outcome(talk, presenting.of_run(finished, library))
        # The replies have done their work, and may quote what is later hidden.
        checkpoint.choice, checkpoint.turns = finished.choice, []
    except InvalidOutputError as error:
        pause = _pause("invalid_answer", error)
    except (CancelledError, KeyboardInterrupt):
        pause = _pause("interrupted", EosError(tr("The run was interrupted.")))
    except ProviderError as error:
        pause = _pause("provider_error", error)
    except OSError as error:
        pause = _pause("provider_error", EosError(tr("The run failed: {error}", error=error)))
    report.status, report.pause_reason = ("paused", pause.reason) if pause else ("complete", None)
    talk.save()
    if talk.diverged:
        changes = changes or [tr("The archive or a setting has changed since this run began.")]
        changes.append(tr("The replies that rested on the old version were asked for again."))
    brief = presenting.of_run(checkpoint, library)
    brief.status, brief.pause = "paused" if pause else "complete", pause
    brief.notes[:0] = changes
    return brief


def _converse(talk: Conversation, tools: Tools, reader: Reading) -> Choice:
    from eos_llm.brief.answering import choose

    given = reader.read()
    answer_began = talk.position - (1 if given else 0)
    try:
        choice = choose(talk, tools, given)
    except InvalidOutputError:
        talk.forget_from(answer_began)
        raise
    # A weak model may choose only true things and still pass over the one that was asked for.
    found = tools.library.search(tools.question)
    matches = (*found.matches, *found.best(_CLOSEST))
    if not any(match.piece.key in choice.findings.values() for match in matches):
        choice.closest = [match.piece.key for match in found.best(_CLOSEST)]
    return choice


def _tell_outcome(talk: Conversation, brief: Brief) -> None:
    for withheld in brief.withheld:
        about: dict[str, object] = {"rule": withheld.rule, "reason": withheld.reason, "final": True}
        if withheld.statement:
            sources = [brief.statements[number - 1].text for number in withheld.findings]
            about |= {"statement": withheld.statement, "detail": withheld.reason}
            about["sources"] = sources
        talk.tell("refused", tr("Left a sentence out of the draft"), **about)
    counts = {"passed": len(brief.statements), "withheld": len(brief.withheld)}
    talk.tell("gate", tr("Quoted each finding from the archive"), **counts)


def _pause(reason: PauseReason, error: EosError) -> Pause:
    return Pause(reason=reason, message=error.message, hint=error.hint)


def _changes(checkpoint: Checkpoint, library: Library) -> list[str]:
    """What is no longer as it was when the run stopped."""
    changes = []
    if checkpoint.report.prompt_version not in ("", prompt_version()):
        checkpoint.records.clear()
        changes.append(tr("The prompt has changed since this run began."))
    for id, digest in list(checkpoint.records.items()):
        record = library.get(id)
        if record is None:
            changes.append(
                tr("A record that this run read has changed: it is gone, or now hidden.")
            )
        elif record.digest != digest:
            changes.append(
                tr("The record “{title}” has changed since this run read it.", title=record.title)
            )
        if record is None or record.digest != digest:
            del checkpoint.records[id]
    return changes
