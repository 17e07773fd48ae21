"""`eos backup` and `eos restore`."""

import datetime
import os
from pathlib import Path
from typing import Annotated

import typer

from eos_core import Context, EosError, NextStep, UsageError, terminal, write_output
from eos_core.terminal import JsonOption, note, pad, say, style
from eos_sync import _restoring
from eos_sync._backup import gather, pack, unpack
from eos_sync._messages import tr
from eos_sync._snapshot import record_id, require_home

_LINES = 40
_CHANGES_SHOWN = 12
_ACTIONS = {
    "add": tr.mark("add"),
    "replace": tr.mark("replace"),
    "remove": tr.mark("remove"),
    "keep": tr.mark("keep"),
}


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
    ctx.settings.skip_bad_lines(ctx.notify)
    path = Path(out or ".").expanduser()
    if path.is_dir() or (out or "").endswith(("/", os.sep)):
        path /= f"experienceos-{datetime.datetime.now():%Y%m%d-%H%M%S}.zip"
    elif path.exists() and not path.is_file():
        raise UsageError(
            tr("{path} is not a file, so a backup there could not be checked.", path=path)
        )
    files = gather(ctx)
    write_output(ctx.folders, path, pack(files))
    path.chmod(0o600)
    if unpack(path) != files:
        raise EosError(
            tr("{path} does not read back as it was written.", path=path), tr("Check the disk.")
        )
    records = sum(record_id(name) is not None for name in files)
    if as_json:
        terminal.print_json({"file": str(path), "records": records})
    else:
        say(
            tr.plural(
                "Wrote and checked {path}: {n} record, with settings and history.",
                "Wrote and checked {path}: {n} records, with settings and history.",
                records,
                path=path,
            )
        )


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
        raise EosError(tr("There is no file {path}.", path=file))
    ctx.settings.skip_bad_lines(ctx.notify)
    files = unpack(file)
    steps = _restoring.plan(ctx, files, exact=exact)
    _preview(steps)
    if all(step.action == "keep" for step in steps):
        say(
            tr("Nothing else differs.")
            if steps
            else tr("The home already holds everything in the backup.")
        )
        return
    if not (dry_run or yes or terminal.interactive()):
        raise EosError(
            tr("There is no terminal to ask on, so nothing was restored."),
            steps=[NextStep(tr("Restore it"), ("-y",), again=True)],
        )
    if dry_run or not (yes or terminal.confirm(tr("Restore?"))):
        note(tr("Nothing was restored."))
        return
    with ctx.archive.locked():
        # Something may have been hidden while the question waited.
        _restoring.apply(
            ctx, _restoring.plan(ctx.child(on_event=lambda _: None), files, exact=exact)
        )
    note(tr("Restored."))
    note("  ", str(NextStep(tr("To take it back"), ("undo",))))


def _preview(steps: list[_restoring.Step]) -> None:
    shown = sorted(
        (step for step in steps if step.label),
        key=lambda s: (s.action == "add" and record_id(s.path) is not None, not s.withheld),
    )
    shown = [step for n, step in enumerate(shown) if n < _LINES or step.changes or step.withheld]
    for step in shown:
        colour = "green" if step.action == "add" else "yellow"
        say(style(pad(tr(_ACTIONS[step.action]), 8), colour), step.label)
        # What comes back may be what the user dropped, so none of that is cut.
        told = [d for n, d in enumerate(step.changes) if n < _CHANGES_SHOWN or d.action == "added"]
        for difference in told:
            say(" " * 10, str(difference))
        if more := len(step.changes) - len(told):
            say(" " * 10, tr("and {n} more", n=more))
        if step.withheld:
            say(" " * 10, style(tr("The backup shows more, so your later choices stay:"), "green"))
        for difference in step.withheld:
            say(" " * 12, str(difference))
    if rest := len(steps) - len(shown):
        others = tr.plural(
            "and {n} more file, history included", "and {n} more files, history included", rest
        )
        say(style(others, "dim"))


backup_app = terminal.app(backup)
restore_app = terminal.app(restore)
