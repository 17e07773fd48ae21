"""`eos backup` and `eos restore`."""

import datetime
import os
from pathlib import Path
from typing import Annotated

import typer

from eos_core import Context, EosError, UsageError, terminal, write_output
from eos_core.terminal import JsonOption, count, note, say, style
from eos_sync import _restoring
from eos_sync._backup import gather, pack, unpack
from eos_sync._snapshot import record_id, require_home

_LINES = 40


def backup(
    ctx: Context,
    out: Annotated[
        str | None,
        typer.Option("--out", "-o", metavar="FILE", help="A file or a folder; else here."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a zip of the records, settings and history, with checksums, and check it."""
    require_home(ctx)
    path = Path(out or ".").expanduser()
    if path.is_dir() or (out or "").endswith(("/", os.sep)):
        path /= f"experienceos-{datetime.datetime.now():%Y%m%d-%H%M%S}.zip"
    elif path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a file, so a backup there could not be checked.")
    files = gather(ctx)
    write_output(ctx.folders, path, pack(files))
    path.chmod(0o600)
    if unpack(path) != files:
        raise EosError(f"{path} does not read back as it was written.", "Check the disk.")
    records = sum(record_id(name) is not None for name in files)
    if as_json:
        terminal.print_json({"file": str(path), "records": records})
    else:
        say(f"Wrote and checked {path}: {count(records, 'record')}, with settings and history.")


def restore(
    ctx: Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A zip that `eos backup` wrote.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check and preview only.")] = False,
    exact: Annotated[
        bool, typer.Option("--exact", help="Also remove the records that the backup lacks.")
    ] = False,
) -> None:
    """Check a backup, show what it would change, and restore it. `eos undo` takes that back."""
    if not file.is_file():
        raise EosError(f"There is no file {file}.")
    steps = _restoring.plan(ctx, unpack(file), exact=exact)
    if not steps:
        say("The home already holds everything in the backup.")
        return
    shown = sorted(
        (step for step in steps if step.label),
        key=lambda s: s.action == "add" and record_id(s.path) is not None,
    )
    for step in shown[:_LINES]:
        say(style(f"{step.action:<8}", "green" if step.action == "add" else "yellow"), step.label)
    if rest := len(steps) - len(shown[:_LINES]):
        say(style(f"and {count(rest, 'more file')}, history included", "dim"))
    if not (dry_run or yes or terminal.interactive()):
        raise EosError("There is no terminal to ask on, so nothing was restored.", "Add -y.")
    if dry_run or not (yes or terminal.confirm("Restore?")):
        note("Nothing was restored.")
        return
    _restoring.apply(ctx, steps)
    note("Restored. To take it back: eos undo")


backup_app = terminal.app(backup)
restore_app = terminal.app(restore)
