"""`eos sync`."""

import dataclasses
import json
from typing import Annotated, Any

import typer

from eos_core import Context, EosError, NextStep, Notice, UsageError, terminal
from eos_core.terminal import JsonOption, note, say, style
from eos_sync._conflicts import Dispute, disputes, settle
from eos_sync._deletions import Deletions, Direction
from eos_sync._messages import tr
from eos_sync._syncing import Sync, syncing

Names = list[str] | None
_TITLES_SHOWN = 20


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
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Send or apply a mass deletion without asking.")
    ] = False,
    undelete: Annotated[
        bool,
        typer.Option("--undelete", help="Keep, on both sides, the records that one has deleted."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Commit the archive to its own git repository. Exits 1 while a conflict waits for a choice."""
    if undelete and (yes or push is None):
        raise UsageError(tr("--undelete needs --push, and cannot go with --yes."))
    deletions = Deletions((lambda *_: None) if yes else _ask_before_deleting, undelete)
    with syncing(ctx, create=init) as run:
        for name in (*(keep or ()), *(take or ())):
            dispute = settle(ctx, name, take_other=name in (take or ()))
            note(tr("Settled {what} of {title}.", what=dispute.what, title=dispute.title))
        run.commit()
        if push is not None:
            run.exchange(push, deletions)
        held = run.held_settings()
    open_disputes = disputes(ctx)
    if as_json:
        terminal.print_json(
            {
                "committed": sorted(run.committed),
                "received": sorted(run.received),
                "deleted_here": deletions.titles["received"],
                "deleted_on_remote": deletions.titles["sent"],
                "conflicts": [dataclasses.asdict(dispute) for dispute in open_disputes],
                "held_settings": held,
            }
        )
    else:
        _print_outcome(run, deletions if push is not None else None)
        if init and push is None:
            note(
                str(
                    NextStep(
                        tr("Next, with a private remote"),
                        (
                            "sync",
                            "--push",
                            "REMOTE",
                        ),
                    )
                )
            )
        for dispute in open_disputes:
            _show(dispute)
    for key, value in held.items():
        typed = value if isinstance(value, str) else "" if value is None else json.dumps(value)
        text = tr(
            "Another machine changed {key}, which can decide what is sent where. "
            "It is not in effect here.",
            key=key,
        )
        ctx.notify(Notice(text, steps=(NextStep(tr("Accept it"), ("config", "set", key, typed)),)))
    for key in run.secret_settings():
        ctx.notify(tr("{key} holds a secret, so it stays on this machine.", key=key))
    if open_disputes or ctx.archive.problems:
        raise typer.Exit(1)


def _ask_before_deleting(direction: Direction, titles: list[str]) -> None:
    count = len(titles)
    if direction == "sent":
        heading = tr.plural(
            "{n} record is gone from this machine, and would be deleted on every other:",
            "{n} records are gone from this machine, and would be deleted on every other:",
            count,
        )
    else:
        heading = tr.plural(
            "Another machine deleted {n} record, which would be deleted here:",
            "Another machine deleted {n} records, which would be deleted here:",
            count,
        )
    note(_listing(heading, titles))
    if not (terminal.interactive() and terminal.confirm(tr("Delete them?"))):
        raise EosError(
            tr("Nothing was deleted, merged or pushed."),
            steps=[
                NextStep(tr("Keep them on every machine"), ("--undelete",), again=True),
                NextStep(tr("Delete them"), ("--yes",), again=True),
            ],
        )


def _listing(heading: str, titles: list[str]) -> str:
    lines = [heading, *sorted(titles)[:_TITLES_SHOWN]]
    if (rest := len(titles) - _TITLES_SHOWN) > 0:
        lines.append(tr("and {n} more", n=rest))
    return "\n  ".join(lines)


def _print_outcome(run: Sync, deletions: Deletions | None) -> None:
    count = len(run.committed)
    committed = tr.plural("Committed {n} changed file.", "Committed {n} changed files.", count)
    say(committed if count else tr("Nothing new to commit."))
    deleted = {tr("Committed as deleted:"): run.committed_deletions}
    if deletions:
        say(
            tr.plural(
                "Received {n} changed file. The remote is up to date.",
                "Received {n} changed files. The remote is up to date.",
                len(run.received),
            )
        )
        deleted = {
            tr("Deleted on the remote:"): deletions.titles["sent"],
            tr("Deleted here:"): deletions.titles["received"],
        }
    for heading, titles in deleted.items():
        if titles:
            say(_listing(heading, list(titles.values())))


def _quoted(value: Any) -> str:
    return tr("(deleted)") if value is None else json.dumps(value, ensure_ascii=False)


def _show(dispute: Dispute) -> None:
    heading = tr("Conflict in {title}: {what}", title=dispute.title, what=dispute.what)
    say("\n", style(heading, "yellow"))
    kept = tr("kept:   {value}", value=_quoted(dispute.kept))
    other = tr("other:  {value}", value=_quoted(dispute.other))
    say("  ", kept, style(f"  eos sync --keep {dispute.name}", "dim"))
    say("  ", other, style(f"  eos sync --take {dispute.name}", "dim"))


app = terminal.app(sync)
