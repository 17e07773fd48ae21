"""`history` and `undo`."""

import datetime
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from eos_core import terminal
from eos_core._archive.history import SETTINGS_FILE, History, Operation
from eos_core._archive.transaction import UndoPlan
from eos_core._base.errors import EosError, NotFoundError, UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.restoring import changes_to, restore_version
from eos_core._context import Context
from eos_core.terminal import JsonOption, note, say, style

_RECORDS_SHOWN = 10


def history(
    ctx: Context,
    reference: Annotated[
        str | None, typer.Argument(metavar="ID", help="A record, even a deleted one.")
    ] = None,
    before: Annotated[
        int | None, typer.Option(metavar="N", help="Print the record as it was before operation N.")
    ] = None,
    restore: Annotated[
        int | None,
        typer.Option(metavar="N", help="Bring the record back as it was before operation N."),
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show at most this many.")] = 50,
    as_json: JsonOption = False,
) -> None:
    """Show what changed and when, the newest first: in one record, or in all."""
    if restore is not None:
        if reference is None or before is not None:
            raise UsageError(tr("--restore needs a record's id, and cannot go with --before."))
        _restore(ctx, reference, restore, as_json)
        return
    id = None if reference is None else changes_to(ctx, reference)[0]
    operations = []
    for operation in ctx.archive.history():
        settings = id is None and any(c.name == SETTINGS_FILE for c in operation.changes)
        operation.changes = [
            c for c in operation.changes if c.kind == "record" and id in (None, c.name)
        ]
        if operation.changes or (settings and not as_json):
            operations.append(operation)
    if before is not None:
        _print_version(ctx, operations, before)
    elif as_json:
        terminal.print_json([_as_json(operation) for operation in operations[:limit]])
    elif not operations:
        note(tr("No change has been recorded."))
    else:
        for operation in operations[:limit]:
            _print_operation(operation, details=id is not None)
        if len(operations) > limit:
            total = f"{len(operations):,}"
            note(tr("{shown} of {total} shown; --limit shows more.", shown=limit, total=total))


def _restore(ctx: Context, reference: str, number: int, as_json: bool) -> None:
    restored = restore_version(ctx, reference, number)
    if as_json:
        terminal.print_json(
            {
                "id": restored.experience.id,
                "changes": [each.as_data() for each in restored.changes],
                "withheld": [each.as_data() for each in restored.withheld],
            }
        )
        return
    say(tr("Restored {title}.", title=restored.experience.title))
    for difference in restored.changes:
        say("      ", str(difference))
    if restored.withheld:
        say(tr("That version showed more, so your later choices stay:"))
    for difference in restored.withheld:
        say("      ", str(difference))


def _as_json(operation: Operation) -> dict[str, object]:
    changes = [
        {
            "id": change.name,
            "title": change.title,
            "details": change.details,
            "differences": [each.as_data() for each in change.differences],
        }
        for change in operation.changes
    ]
    return {
        "number": operation.number,
        "at": operation.at,
        "summary": operation.summary,
        "changes": changes,
    }


def _print_version(ctx: Context, operations: list[Operation], number: int) -> None:
    changes = [c for each in operations if each.number == number for c in each.changes if c.kept]
    if len(changes) != 1:
        raise NotFoundError(
            tr("Operation {number} has no one earlier version to print.", number=number),
            steps=[NextStep(tr("See its operations"), ("history", "ID"))],
        )
    sys.stdout.buffer.write(History(ctx.folders).versions.read(changes[0].kept))


def _print_operation(operation: Operation, details: bool) -> None:
    at = datetime.datetime.fromisoformat(operation.at.replace("Z", "+00:00")).astimezone()
    say(
        style(f"{operation.number:>4}", "cyan"),
        f"  {at:%Y-%m-%d %H:%M}  ",
        style(operation.title, "bold"),
    )
    _print_changes(operation, details)


def _print_changes(operation: Operation, details: bool) -> None:
    changes = [change for change in operation.changes if change.kind == "record"]
    for change in changes[:_RECORDS_SHOWN]:
        for line in change.lines() if details else [one_line(change.title or change.name, 80)]:
            say("      ", line)
    _print_rest(len(changes), say)


def _print_rest(records: int, write: Callable[..., None]) -> None:
    if (rest := records - _RECORDS_SHOWN) > 0:
        write("      ", tr.plural("and {n} more record", "and {n} more records", rest))


def undo(
    ctx: Context, yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")] = False
) -> None:
    """Take back the last operation whole. Run it again to go further back."""
    ctx.settings.skip_bad_lines(ctx.notify)
    plan = ctx.archive.plan_undo()
    of_a_sync = plan.operation.summary.startswith("sync")
    if of_a_sync:
        _print_what_a_sync_brought(plan.operation)
    for title, differences in plan.reveals.items():
        note(style(tr("This shows more of {title}, by taking back:", title=title), "yellow"))
        for difference in differences:
            note("      ", str(difference))
    if not (yes or _agreed(plan, of_a_sync)):
        note(tr("Nothing was undone."))
        return
    operation = ctx.archive.undo(expected=plan.operation.id)
    say(tr("Undid {operation}", operation=operation.title))
    if not of_a_sync:
        _print_changes(operation, details=False)


def _print_what_a_sync_brought(operation: Operation) -> None:
    say(tr("This takes back what a sync brought. The next sync does so on every machine."))
    changes = [c for c in operation.changes if c.kind == "record" or c.name == SETTINGS_FILE]
    for change in changes[:_RECORDS_SHOWN]:
        title = one_line(change.title or change.name, 80)
        if change.before is None:
            say("      ", tr("Removes {title}", title=title))
        elif change.after is None:
            say("      ", tr("Brings back {title}", title=title))
        else:
            say("      ", tr("Takes back in {title}:", title=title))
            for line in change.lines():
                say("        ", line)
    _print_rest(len(changes), say)


def _agreed(plan: UndoPlan, of_a_sync: bool) -> bool:
    if terminal.interactive():
        return not (of_a_sync or plan.reveals) or terminal.confirm(tr("Undo it?"))
    if of_a_sync and plan.reveals:  # The choice was made on another machine.
        raise EosError(
            tr("There is no terminal to ask on, so nothing was undone."),
            steps=[NextStep(tr("Undo it all the same"), ("--yes",), again=True)],
        )
    return True


history_app = terminal.app(history)
undo_app = terminal.app(undo)
