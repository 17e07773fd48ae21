"""`eos ai brief` and `eos ai runs`."""

from datetime import datetime
from enum import Enum
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import Context, EosError, UsageError
from eos_core.terminal import IncludeOption, JsonOption, note, print_json, say, style, table

if TYPE_CHECKING:
    from eos_llm._brief.results import Brief, RunSummary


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
    format: Annotated[Format, typer.Option(help="How to print the brief.")] = Format.text,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Answer a question from the archive, with a source for every statement.

    With no model set, it quotes the claims that match best. A paused run exits 1.
    """
    from eos_llm._brief import action, workflow
    from eos_llm._brief.runs import Runs
    from eos_llm._model import Model, is_configured

    asked = " ".join(question or ())
    if resume is None:
        model = Model.configured(ctx) if is_configured(ctx) else None
        result = workflow.start(ctx, asked, model, status=status or (), include=include or ())
    else:
        began = Runs(ctx).load(Runs(ctx).resolve(resume))
        given = (asked.strip(), status, include)
        kept = (began.question, began.status, began.include)
        if any(new and new != old for new, old in zip(given, kept, strict=True)):
            raise UsageError(
                "A resumed run keeps its question, --status and --include.",
                "Leave them out, or leave out --resume to start a new run.",
            )
        result = action.resume(ctx, resume)
    _print(result, Format.json if as_json else Format.markdown if markdown else format)
    if pause := result.pause:
        again = f"Go on with: eos ai brief --resume {result.run_id}"
        error = EosError(pause.message, f"{pause.hint}\n{again}" if pause.hint else again)
        error.exit_code = 130 if pause.reason == "interrupted" else 1
        raise error


def _print(result: "Brief", format: Format) -> None:
    from eos_llm._brief.rendering import markdown_lines, text_lines

    if format is Format.json:
        print_json(result.model_dump(mode="json"))
    elif result.pause and not result.withheld:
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
    from eos_llm._brief.runs import Runs

    found = Runs(ctx).summaries()
    if as_json:
        print_json([run.report.model_dump(mode="json") for run in found])
    elif found:
        header = ("ID", "STARTED", "STATUS", "MODEL", "REQUESTS", "TOKENS", "QUESTION")
        table(header, [_row(run) for run in found])
    else:
        note("No runs yet. `eos ai brief` starts one when a model is set.")


def _row(run: "RunSummary") -> tuple[str, ...]:
    report = run.report
    why = f" ({report.pause_reason.replace('_', ' ')})" if report.pause_reason else ""
    return (
        report.id,
        f"{datetime.fromisoformat(report.started_at).astimezone():%Y-%m-%d %H:%M}",
        style(report.status + why, "green" if report.status == "complete" else "yellow"),
        report.model,
        str(len(report.requests)),
        f"{sum(request.input_tokens + request.output_tokens for request in report.requests):,}",
        run.question,
    )
