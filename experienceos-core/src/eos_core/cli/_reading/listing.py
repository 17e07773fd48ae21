"""`list`."""

from collections.abc import Iterator
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.dates import format_period
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.vocabulary import word_for
from eos_core._context import Context
from eos_core._model.summary import Filters, Summary
from eos_core._views.left_out import stray_key_notices
from eos_core.terminal import JsonOption, note, style


def _as_json(summary: Summary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "title": summary.title,
        "type": summary.type,
        "status": summary.status,
        "visibility": summary.visibility,
        "organization": summary.organization,
        "period": {"start": summary.start, "end": summary.end, "ongoing": summary.ongoing},
        "technology": summary.technology,
        "tags": summary.tags,
        "claims": summary.claims,
        "pending": summary.pending,
        "parent": summary.parent,
        "shared_as": summary.shared,
    }


def _row(summary: Summary, short: str, *, nested: bool) -> list[str]:
    marks = [word_for(summary.status)]
    if summary.visibility == "private":
        marks.append(tr("private, shared") if summary.shared else tr("private"))
    if summary.pending:
        marks.append(tr("pending"))
    return [
        style(short, "cyan"),
        f"└ {summary.title}" if nested else summary.title,
        word_for(summary.type),
        format_period(summary.start, summary.end, summary.ongoing, tr("present")),
        style(
            ", ".join(marks), "yellow" if summary.status == "draft" or summary.pending else "dim"
        ),
        str(summary.claims),
    ]


def _under_their_jobs(summaries: list[Summary]) -> Iterator[tuple[Summary, bool]]:
    """Each job, followed by its projects. One whose job isn't listed stands on its own."""
    jobs = {summary.id for summary in summaries if not summary.parent}
    projects: dict[str | None, list[Summary]] = {}
    for summary in summaries:
        projects.setdefault(summary.parent if summary.parent in jobs else None, []).append(summary)
    for summary in projects.get(None, ()):
        yield summary, False
        yield from ((project, True) for project in projects.get(summary.id, ()))


def list_(
    ctx: Context,
    filters: Filters,
    parent: Annotated[
        str | None, typer.Option(metavar="JOB", help="Only the projects of this job.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show at most this many.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    summaries = filters.select(everything := ctx.archive.summaries())
    if parent is not None:
        job = ctx.archive.resolve(parent)
        summaries = [summary for summary in summaries if summary.parent == job]
    shown = summaries[:limit]
    if as_json:
        terminal.print_json([_as_json(summary) for summary in shown])
    elif not everything:
        steps = (
            NextStep(
                tr("To import a repository"),
                (
                    "import",
                    "FOLDER",
                ),
            ),
            NextStep(
                tr("To write something down"),
                (
                    "log",
                    "TEXT",
                ),
            ),
        )
        ctx.notify(Notice(tr("The archive is empty."), "info", steps=steps))
    elif not summaries:
        note(
            tr.plural(
                "Your {n} experience does not match the filters.",
                "None of your {n} experiences matches the filters.",
                len(everything),
            )
        )
    else:
        short = ctx.archive.short_ids(summary.id for summary in shown)
        header = ["ID", tr("TITLE"), tr("TYPE"), tr("PERIOD"), tr("STATUS"), tr("CLAIMS")]
        rows = [_row(s, short[s.id], nested=nested) for s, nested in _under_their_jobs(shown)]
        terminal.table(header, rows)
        if len(shown) < len(summaries):
            note(style(tr("{n:,} of {total:,} shown.", n=len(shown), total=len(summaries)), "dim"))
    if stray := [summary for summary in shown if summary.stray_keys]:
        for notice in stray_key_notices(stray, ctx.archive.short_ids(s.id for s in stray)):
            ctx.notify(notice)


list_app = terminal.app(list_)
