"""`history` and `undo`."""

import datetime
import sys
from typing import Annotated

import typer

from eos_core import terminal
from eos_core._archive.history import History, Operation
from eos_core._archive.naming import resolve
from eos_core._base.errors import NotFoundError
from eos_core._base.text import count, one_line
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
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show at most this many.")] = 50,
    as_json: JsonOption = False,
) -> None:
    """Show what changed and when, the newest first: in one record, or in all."""
    operations = list(ctx.archive.history())
    for operation in operations:
        operation.changes = [change for change in operation.changes if change.kind == "record"]
    if reference is not None:
        titles = {c.name: c.title for each in reversed(operations) for c in each.changes}
        try:
            id = ctx.archive.resolve(reference)
        except NotFoundError:
            id = resolve(reference, titles)
        for operation in operations:
            operation.changes = [change for change in operation.changes if change.name == id]
    operations = [operation for operation in operations if operation.changes]
    if before is not None:
        _print_version(ctx, operations, before)
    elif as_json:
        terminal.print_json([_as_json(operation) for operation in operations[:limit]])
    elif not operations:
        note("No change has been recorded.")
    else:
        for operation in operations[:limit]:
            _print_operation(operation, details=reference is not None)
        if len(operations) > limit:
            note(f"{limit:,} of {len(operations):,} shown; --limit shows more.")


def _number(operation: Operation) -> int:
    return int(operation.id[:8])


def _as_json(operation: Operation) -> dict[str, object]:
    changes = [{"id": c.name, "title": c.title, "details": c.details} for c in operation.changes]
    return {
        "number": _number(operation),
        "at": operation.at,
        "summary": operation.summary,
        "changes": changes,
    }


def _print_version(ctx: Context, operations: list[Operation], number: int) -> None:
    changes = [c for each in operations if _number(each) == number for c in each.changes if c.kept]
    if len(changes) != 1:
        raise NotFoundError(
            f"Operation {number} has no one earlier version to print.", "See `eos history ID`."
        )
    sys.stdout.buffer.write(History(ctx.folders).versions.read(changes[0].kept))


def _print_operation(operation: Operation, details: bool) -> None:
    at = datetime.datetime.fromisoformat(operation.at.replace("Z", "+00:00")).astimezone()
    say(
        style(f"{_number(operation):>4}", "cyan"),
        f"  {at:%Y-%m-%d %H:%M}  ",
        style(operation.summary, "bold"),
    )
    _print_changes(operation, details)


def _print_changes(operation: Operation, details: bool) -> None:
    changes = [change for change in operation.changes if change.kind == "record"]
    for change in changes[:_RECORDS_SHOWN]:
        for line in change.details if details else [one_line(change.title or change.name, 80)]:
            say("      ", line)
    if len(changes) > _RECORDS_SHOWN:
        say(f"      and {count(len(changes) - _RECORDS_SHOWN, 'more record')}")


def undo(ctx: Context) -> None:
    """Take back the last operation whole. Run it again to go further back."""
    operation = ctx.archive.undo()
    say("Undid ", style(operation.summary, "bold"))
    _print_changes(operation, details=False)


history_app = terminal.app(history)
undo_app = terminal.app(undo)
