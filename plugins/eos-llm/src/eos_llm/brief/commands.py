"""`eos ai brief` and `eos ai runs`."""

from datetime import datetime
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import Context, EosError, NextStep, UsageError, current_language, in_language
from eos_core.terminal import IncludeOption, JsonOption, note, print_json, say, style, table
from eos_llm._messages import tr

if TYPE_CHECKING:
    from eos_llm.brief.results import Brief, RunSummary

_STATES = {
    "running": tr.mark("running"),
    "complete": tr.mark("complete"),
    "interrupted": tr.mark("paused (interrupted)"),
    "provider_error": tr.mark("paused (provider error)"),
    "invalid_answer": tr.mark("paused (invalid answer)"),
}


class Format(str, Enum):
    text = "text"
    markdown = "markdown"
    json = "json"


def brief(
    ctx: Context,
    question: Annotated[list[str] | None, typer.Argument(metavar="QUESTION")] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="ID", help="Go on with a run, or show it again.")
    ] = None,
    status: Annotated[
        list[str] | None,
        typer.Option("--status", metavar="STATUS", help="Read these: draft, active, archived."),
    ] = None,
    include: IncludeOption = None,
    draft: Annotated[
        bool, typer.Option("--draft", help="Also have the model propose a paragraph to send.")
    ] = False,
    format: Annotated[Format, typer.Option(help="How to print the brief.")] = Format.text,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Answer a question from the archive, in the archive's own words and with their proof.

    A model chooses the findings. With none set, they are the best matches. A paused run exits 1.
    """
    from eos_llm.brief import action

    asked = " ".join(question or ()).strip()
    format = Format.json if as_json else Format.markdown if markdown else format
    with in_language("en" if format is Format.json else current_language()):
        if resume is None:
            result = action.ask(ctx, asked, draft=draft, status=status or (), include=include or ())
        else:
            _refuse_changes(ctx, resume, (asked, status, include, draft))
            result = action.resume(ctx, resume)
    _print(result, format)
    if pause := result.pause:
        again = NextStep(
            tr("To go on"),
            (
                "ai",
                "brief",
                "--resume",
                str(result.run_id),
            ),
        )
        error = EosError(pause.message, pause.hint, [again])
        error.exit_code = 130 if pause.reason == "interrupted" else 1
        raise error


def _refuse_changes(ctx: Context, reference: str, given: tuple[object, ...]) -> None:
    from eos_llm.brief.runs import Runs

    began = Runs(ctx).load(Runs(ctx).resolve(reference))
    kept = (began.question, began.status, began.include, began.draft)
    if any(new and new != old for new, old in zip(given, kept, strict=True)):
        raise UsageError(
            tr("A resumed run keeps its question, --status, --include and --draft."),
            tr("Leave them out, or leave out --resume to start a new run."),
        )


def _print(result: "Brief", format: Format) -> None:
    from eos_llm.brief.rendering import markdown_lines, text_lines

    if format is Format.json:
        print_json(result.model_dump(mode="json"))
    elif result.pause:
        for line in result.notes:
            note(line)
    elif format is Format.markdown:
        for line in markdown_lines(result):
            say(line)
    else:
        for parts in text_lines(result):
            say(*parts)


def runs(ctx: Context, as_json: JsonOption = False) -> None:
    """List the runs of `ai brief`, the newest first.

    --json prints their reports, which hold no question, answer or record text.
    """
    from eos_llm.brief.runs import Runs

    found = Runs(ctx).summaries()
    if as_json:
        print_json([run.report.model_dump(mode="json") for run in found])
    elif found:
        header = (
            "ID",
            tr("STARTED"),
            tr("STATUS"),
            tr("MODEL"),
            tr("REQUESTS"),
            tr("TOKENS"),
            tr("QUESTION"),
        )
        table(header, [_row(run) for run in found])
    else:
        note(tr("No runs yet. `eos ai brief` starts one when a model is set."))


def _row(run: "RunSummary") -> tuple[str, ...]:
    report = run.report
    state = tr(_STATES.get(report.pause_reason or report.status, _STATES["invalid_answer"]))
    return (
        report.id,
        f"{datetime.fromisoformat(report.started_at).astimezone():%Y-%m-%d %H:%M}",
        style(state, "green" if report.status == "complete" else "yellow"),
        report.model,
        str(len(report.requests)),
        f"{sum(request.input_tokens + request.output_tokens for request in report.requests):,}",
        run.question,
    )
