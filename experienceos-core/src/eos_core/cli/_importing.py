"""`import`: preview, ask, save."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.dates import format_period
from eos_core._base.errors import EosError
from eos_core._base.events import Notice
from eos_core._base.text import count, one_line
from eos_core._cases.importing import ImportItem, ImportPlan, plan_import, save_import
from eos_core._context import Context
from eos_core._plugins.descriptors import Connector
from eos_core.cli._arguments import YesOption, command_line
from eos_core.cli._option_flags import app_with_flags
from eos_core.cli._reporter import show_notice
from eos_core.terminal import JsonOption, note, say, style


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
        typer.Option(metavar="public|private", help="Private records stay out of exports."),
    ] = None,
    type_: Annotated[
        str | None, typer.Option("--type", metavar="TYPE", help="Such as work or open_source.")
    ] = None,
    organization: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom the work was for.")
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Bring back records that you deleted.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Turn sources into drafts. Importing again adds only what is new, and keeps your edits."""
    plan = plan_import(
        ctx,
        sources,
        options,
        type=type_,
        organization=organization,
        visibility=visibility,
        restore=restore,
    )
    items = plan.items
    changes = [item for item in items if item.outcome in ("new", "updated")]
    for item in items:
        _preview(item, note if as_json else say, leading=8 if len(changes) <= 3 else 3)
    for notice in plan.notices:
        show_notice(notice)
    if not visibility and any(
        i.outcome == "new" and i.experience.visibility == "public" for i in items
    ):
        note("To keep an employer's work out of exports, import it with --visibility private.")
    saving = bool(changes) and not dry_run and (yes or _agrees(len(changes)))
    if saving:
        # Afterwards, listing the archive would read again all that was just saved.
        short = ctx.archive.short_ids(item.experience.id for item in items)
        items = save_import(ctx, plan)
        _report(items, short)
    elif changes:
        note("Nothing was saved.")
    elif not items and not plan.notices:
        note("Nothing was found to import.")
    _offer_settings(ctx, plan, may_ask=saving and not yes)
    if as_json:
        terminal.print_json([_as_json(item, saving) for item in items])
    if any(notice.level == "error" for notice in plan.notices):
        raise typer.Exit(130 if plan.interrupted else 1)


def _agrees(number: int) -> bool:
    if not terminal.interactive():
        raise EosError("There is no terminal to ask on, so nothing was saved.", "Add -y to save.")
    return terminal.confirm(f"Save {count(number, 'record')}?", default=True)


def _preview(item: ImportItem, write: Callable[..., None], leading: int) -> None:
    record = item.experience
    title = style(one_line(record.title, 100), "bold")
    if item.outcome == "unchanged":
        write(title, ": nothing new.")
        return
    if item.outcome == "dismissed":
        write(title, ": you deleted this, so it stays away. To get it back, add --restore.")
        return
    period = format_period(record.period.start, record.period.end, record.period.ongoing)
    facts = (
        record.role,
        record.organization,
        period,
        record.type,
        record.visibility == "private" and "private",
    )
    write(title, style(f"  {item.outcome}", "green"))
    write("  ", style(" · ".join(one_line(fact, 60) for fact in facts if fact), "dim"))
    if record.technology and item.outcome == "new":
        write("  ", style(one_line(", ".join(record.technology), 100), "dim"))
    for text in item.new_claims[:leading]:
        write("  - ", one_line(text, 160))
    new = "" if item.outcome == "new" else "new "
    claims, evidence = (
        count(len(item.new_claims), f"{new}claim"),
        count(item.new_evidence, f"{new}item"),
    )
    write("  ", style(f"{claims}, {evidence} of evidence\n", "dim"))


def _report(items: list[ImportItem], short: dict[str, str]) -> None:
    saved = {i.experience.id: i.experience for i in items if i.outcome in ("new", "updated")}
    drafts = sum(record.status == "draft" for record in saved.values())
    parts = [count(drafts, "draft")] if drafts else []
    if len(saved) > drafts:
        parts.append(
            f"changes to {count(len(saved) - drafts, 'confirmed record')} (additions are pending)"
        )
    if parts:
        one = short.get(id := next(iter(saved)), id) if len(saved) == 1 else None
        note(
            f"Saved {' and '.join(parts)}. Review with `eos show {one or 'ID'}`, "
            f"then run `eos confirm {one or '--all'}`."
        )


def _offer_settings(ctx: Context, plan: ImportPlan, may_ask: bool) -> None:
    """A source may suggest the profile. It is set only on a yes to that very question."""
    suggested = {key: value for notice in plan.notices for key, value in notice.settings.items()}
    for key, value in suggested.items():
        if not key.startswith("profile.") or not value or ctx.settings.raw(key):
            continue
        if not may_ask:
            show_notice(Notice(f"To use it: {command_line('config', 'set', key, value)}", "info"))
        elif terminal.confirm(f"Set {key} to {value!r}?", default=True):
            ctx.settings.set(key, value)


def _as_json(item: ImportItem, saved: bool) -> dict[str, Any]:
    record = item.experience
    return {
        "id": None if item.outcome == "dismissed" else record.id,
        "title": record.title,
        "status": record.status,
        "outcome": item.outcome,
        "saved": saved and item.outcome in ("new", "updated"),
        "new_claims": item.new_claims,
        "new_evidence": item.new_evidence,
    }


def import_app(ctx: Context) -> typer.Typer:
    own = {"yes", "dry_run", "visibility", "type", "organization", "restore", "json"}
    return app_with_flags(ctx, Connector, import_, own)
