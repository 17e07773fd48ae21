"""`import`: preview, ask, save."""

import contextlib
import functools
import gc
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.errors import EosError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.imports.candidates import without_refused
from eos_core._cases.imports.importer import ImportItem
from eos_core._cases.imports.planning import ImportPlan, plan_import
from eos_core._cases.imports.saving import save_import
from eos_core._cases.imports.suggesting import parent_notices
from eos_core._cases.verifying import verify
from eos_core._context import Context
from eos_core._plugins.descriptors import Connector
from eos_core.cli._common.arguments import YesOption
from eos_core.cli._common.option_flags import app_with_flags
from eos_core.cli._common.reporter import show_notice
from eos_core.cli._importing.preview import show_highlights, show_items
from eos_core.cli._importing.questions import ask_what_is_public, ask_who, offer_settings
from eos_core.cli._importing.verifying import tally
from eos_core.terminal import JsonOption, note, say, style


@contextlib.contextmanager
def _without_collections() -> Iterator[None]:
    """An import keeps nearly all that it makes, so a search for cycles only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collections()
def import_(
    ctx: Context,
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE", help="A repository, a folder, github:USER or a resume."),
    ],
    options: dict[str, Any],
    yes: YesOption = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the preview and save nothing.")
    ] = False,
    visibility: Annotated[
        str | None,
        typer.Option(
            metavar="public|private", help="New records are private unless known to be public."
        ),
    ] = None,
    type_: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="Such as work or open_source.")
    ] = None,
    organization: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom the work was for.")
    ] = None,
    parent: Annotated[
        str | None, typer.Option(metavar="JOB", help="The job or degree that the work belongs to.")
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Bring back records that you deleted.")
    ] = False,
    regroup: Annotated[
        bool, typer.Option("--regroup", help="Group afresh the claims that you haven't touched.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    read = functools.partial(
        plan_import,
        ctx,
        sources,
        options,
        type=type_,
        organization=organization,
        visibility=visibility,
        parent=parent,
        restore=restore,
        regroup=regroup,
    )
    asking = terminal.interactive() and not (yes or dry_run)
    plan = read()
    if asking and not plan.interrupted and ask_who(ctx, plan):
        plan = read()
    plan.notices = list(without_refused(ctx, plan.notices))
    items, changes = plan.items, sum(item.changes for item in plan.items)
    show_items(ctx, items, note if as_json else say)
    for notice in plan.notices:
        if not notice.settings:  # Those are shown with their question.
            show_notice(notice)
    saving = bool(changes) and not dry_run and (yes or _agrees(changes))
    if saving:
        items = _save(ctx, plan, asking)
    else:
        if changes:
            note(tr("Nothing was saved."))
        elif not dry_run:
            save_import(ctx, plan)  # No record changes, but `update` learns of the source.
        if not items and not plan.notices:
            note(tr("Nothing was found to import."))
        offer_settings(ctx, plan, may_ask=False)
    if as_json:
        terminal.print_json([_as_json(item, saving) for item in items])
    if any(notice.level == "error" for notice in plan.notices):
        raise typer.Exit(130 if plan.interrupted else 1)


def _agrees(number: int) -> bool:
    if not terminal.interactive():
        raise EosError(
            tr("There is no terminal to ask on, so nothing was saved."),
            steps=[NextStep(tr("To save"), ("-y",), again=True)],
        )
    return terminal.confirm(tr.plural("Save {n} record?", "Save {n} records?", number), True)


def _save(ctx: Context, plan: ImportPlan, asking: bool) -> list[ImportItem]:
    public = ask_what_is_public(plan) if asking else ()
    # Afterwards, listing the archive would read again all that was just saved.
    short = ctx.archive.short_ids(item.experience.id for item in plan.items)
    alone = len(plan.items) == 1 and not ctx.archive.summaries()
    items = save_import(ctx, plan, public=public)
    saved = list({item.experience.id: item for item in items if item.changes}.values())
    offer_settings(ctx, plan, may_ask=asking)
    if asking and saved:
        _check_and_sum_up(ctx, saved)
    for notice in () if alone else parent_notices(ctx, saved):
        show_notice(notice)
    if saved:
        _next_steps(saved, short)
    return items


def _check_and_sum_up(ctx: Context, saved: list[ImportItem]) -> None:
    ids = [item.experience.id for item in saved]
    verdicts = verify(ctx, ids, offline=True, unchecked_only=True)
    note()
    new = [item for item in saved if item.outcome == "new" and item.new_claims]
    for item in sorted(new, key=lambda item: -len(item.new_claims))[:3]:
        note(style(one_line(item.experience.title, 100), "bold"))
        show_highlights(item, note, pieces=3)
        note()
    if checked := [verdict for verdict in verdicts if verdict.status != "skipped"]:
        note(tr("Evidence checked on this machine: {tally}.", tally=tally(checked)))


def _next_steps(saved: list[ImportItem], short: dict[str, str]) -> None:
    records = [item.experience for item in saved]
    drafts = sum(record.status == "draft" for record in records)
    if drafts:
        note(tr.plural("Saved {n} draft.", "Saved {n} drafts.", drafts))
    if confirmed := len(records) - drafts:
        note(
            tr.plural(
                "Saved changes to {n} confirmed record. Additions are pending.",
                "Saved changes to {n} confirmed records. Additions are pending.",
                confirmed,
            )
        )
    one = short.get(records[0].id, records[0].id) if len(records) == 1 else None
    steps = [
        NextStep(tr("To review"), ("show", one or "ID")),
        NextStep(tr("To accept"), ("confirm", one or "--all")),
    ]
    fields = (p.target for item in saved for p in item.new_proposals if not p.data)
    if flag := next((name for name in fields if name in ("type", "organization", "parent")), None):
        steps.append(
            NextStep(tr("To refuse one change"), ("confirm", one or "ID", "--refuse", flag))
        )
    if any(item.outcome == "new" and item.experience.visibility == "private" for item in saved):
        steps += [
            NextStep(tr("Then, to read it all"), ("export", "markdown", "--include", "private")),
            NextStep(tr("If private work is public"), ("set", one or "ID", "visibility", "public")),
        ]
    elif any(item.outcome == "new" for item in saved):
        steps.append(NextStep(tr("Then, to read it all"), ("export", "markdown")))
    for step in steps:
        note(f"  {step}")


def _as_json(item: ImportItem, saved: bool) -> dict[str, Any]:
    record = item.experience
    dismissed = item.outcome == "dismissed"
    return {
        "id": None if dismissed else record.id,
        "title": record.title,
        "status": record.status,
        "visibility": None if dismissed else record.visibility,
        "outcome": item.outcome,
        "saved": saved and item.changes,
        "new_claims": item.new_claims,
        "new_evidence": item.new_evidence,
    }


def import_app(ctx: Context) -> typer.Typer:
    own = {"yes", "dry_run", "visibility", "type", "organization", "parent", "restore", "regroup"}
    about = tr(
        "Turn sources into drafts. Importing again adds only what is new, and keeps your edits."
    )
    return app_with_flags(ctx, Connector, import_, about, {*own, "json"})
