"""`eos sync`."""

import dataclasses
import json
import shlex
from collections.abc import Collection
from typing import Annotated, Any

import typer

from eos_core import Context, terminal
from eos_core.terminal import JsonOption, count, note, say, style
from eos_sync._conflicts import Dispute, disputes, settle
from eos_sync._syncing import syncing

Names = list[str] | None


def sync(
    ctx: Context,
    init: Annotated[bool, typer.Option("--init", help="Make the home a git repository.")] = False,
    push: Annotated[
        str | None,
        typer.Option(
            metavar="REMOTE", help="Also fetch, merge and push: a URL, a path or a remote's name."
        ),
    ] = None,
    keep: Annotated[
        Names,
        typer.Option(metavar="CONFLICT", help="Settle a conflict with the value that was kept."),
    ] = None,
    take: Annotated[
        Names, typer.Option(metavar="CONFLICT", help="Settle a conflict with the other value.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Commit the archive to its own git repository. Exits 1 while a conflict waits for a choice."""
    with syncing(ctx, create=init) as run:
        for name in (*(keep or ()), *(take or ())):
            dispute = settle(ctx, name, take_other=name in (take or ()))
            note(f"Settled {dispute.what} of {dispute.title}.")
        run.commit()
        if push is not None:
            run.exchange(push)
        held = run.held_settings()
    open_disputes = disputes(ctx)
    if as_json:
        terminal.print_json(
            {
                "committed": sorted(run.committed),
                "received": sorted(run.received),
                "conflicts": [dataclasses.asdict(dispute) for dispute in open_disputes],
                "held_settings": held,
            }
        )
    else:
        say(f"Committed {_files(run.committed)}." if run.committed else "Nothing new to commit.")
        if push is not None:
            say(f"Received {_files(run.received)}. The remote is up to date.")
        elif init:
            note("Next, with a private remote: eos sync --push REMOTE")
        for dispute in open_disputes:
            _show(dispute)
    for key, value in held.items():
        typed = shlex.quote(
            value if isinstance(value, str) else "" if value is None else json.dumps(value)
        )
        ctx.notify(
            f"Another machine changed {key}, which can decide what is sent where. It is not in "
            f"effect here. To accept it: eos config set {key} {typed}"
        )
    if open_disputes or ctx.archive.problems:
        raise typer.Exit(1)


def _files(paths: Collection[str]) -> str:
    return count(len(paths), "changed file")


def _quoted(value: Any) -> str:
    return "(deleted)" if value is None else json.dumps(value, ensure_ascii=False)


def _show(dispute: Dispute) -> None:
    say(style("\nConflict ", "yellow"), "in ", style(dispute.title, "bold"), f": {dispute.what}")
    say(f"  kept:   {_quoted(dispute.kept)}", style(f"  eos sync --keep {dispute.name}", "dim"))
    say(f"  other:  {_quoted(dispute.other)}", style(f"  eos sync --take {dispute.name}", "dim"))


app = terminal.app(sync)
