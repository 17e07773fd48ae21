"""`update`. It imports little, since a run with nothing new should cost next to nothing."""

import shlex
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.imports.sources import (
    RememberedSource,
    forget_source,
    option_words,
    remembered_sources,
)
from eos_core._cases.imports.updating import UpdateReport, update
from eos_core._context import Context
from eos_core._plugins.descriptors import Command
from eos_core.cli._common.reporter import show_notice
from eos_core.terminal import JsonOption, note, say, style

_WAITING_SHOWN = 10


def update_(
    ctx: Context,
    offline: Annotated[bool, typer.Option("--offline", help="Make no request.")] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the sources, and update nothing.")
    ] = False,
    forget: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="Leave this source out from now on. Its records stay."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Bring in what is new in every source that was imported on this machine.

    It never asks and publishes nothing, so it is safe to schedule.
    """
    for name in forget or ():
        note(tr("Forgot {source}. Its records stay.", source=forget_source(ctx, name)[0].name))
    if listing:
        _list(ctx, remembered_sources(ctx), as_json)
    if listing or forget:
        return
    report = update(ctx, offline=offline)
    if as_json:
        terminal.print_json(_as_json(report))
    elif report.items:
        _show_changes(ctx, report)
    for notice in report.notices:
        show_notice(notice)
    if not as_json:
        _sum_up(ctx, report)
    if any(notice.level == "error" for notice in report.notices):
        raise typer.Exit(130 if report.interrupted else 1)


def _no_sources() -> None:
    note(tr("Nothing has been imported on this machine yet."))
    note(f"  {NextStep(tr('To begin'), ('import', 'FOLDER'))}")


def _list(ctx: Context, sources: list[RememberedSource], as_json: bool) -> None:
    if as_json:
        terminal.print_json([_source_json(source) for source in sources])
    elif sources:
        rows = [[each.name, each.connector, shlex.join(_flags(ctx, each))] for each in sources]
        terminal.table([tr("Source"), tr("Connector"), tr("Options")], rows)
    else:
        _no_sources()


def _flags(ctx: Context, source: RememberedSource) -> Iterator[str]:
    flags = dict(source.flags, **({"visibility": "private"} if source.private else {}))
    if job := flags.get("parent"):
        flags["parent"] = ctx.archive.short_ids([job])[job]
    return option_words({**source.options, **flags})


def _show_changes(ctx: Context, report: UpdateReport) -> None:
    from eos_core.cli._importing.preview import show_items
    from eos_core.cli._importing.verifying import tally

    show_items(ctx, report.items, say)
    if report.verdicts:
        say(tr("New evidence: {tally}.", tally=tally(report.verdicts)))


def _sum_up(ctx: Context, report: UpdateReport) -> None:
    if not report.sources:
        _no_sources()
    elif not report.items:
        complete = all(notice.level != "error" for notice in report.notices)
        say(tr("Nothing new.") if complete else tr("Nothing new in the sources that were read."))
    if not (waiting := report.waiting):
        return
    say(tr.plural("{n} record waits for you:", "{n} records wait for you:", len(waiting)))
    short = ctx.archive.short_ids(each.id for each in waiting)
    for each in waiting[:_WAITING_SHOWN]:
        pending = tr.plural("{n} pending change", "{n} pending changes", each.pending)
        state = tr.within("status", "draft") if each.status == "draft" else pending
        title = one_line(each.title, 60)
        say("  ", style(short[each.id], "cyan"), f"  {title}  ", style(state, "dim"))
    if (more := len(waiting) - _WAITING_SHOWN) > 0:
        say("  ", style(tr.plural("… and {n} more record", "… and {n} more records", more), "dim"))
    if ctx.plugins.has(Command, "checkin"):
        note(f"  {NextStep(tr('To go through them'), ('checkin',))}")
    note(f"  {NextStep(tr('To accept'), ('confirm', '--all'))}")


def _source_json(source: RememberedSource) -> dict[str, Any]:
    return {
        "source": source.name,
        "connector": source.connector,
        "options": source.options,
        **source.flags,
        "private": source.private,
    }


def _as_json(report: UpdateReport) -> dict[str, Any]:
    return {
        "changed": [
            {
                "id": item.experience.id,
                "title": item.experience.title,
                "outcome": item.outcome,
                "new_claims": item.new_claims,
                "new_evidence": item.new_evidence,
            }
            for item in report.items
        ],
        "verdicts": Counter(verdict.status for verdict in report.verdicts),
        "waiting": [
            {"id": each.id, "title": each.title, "status": each.status, "pending": each.pending}
            for each in report.waiting
        ],
    }


update_app = terminal.app(update_)
