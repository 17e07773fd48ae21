"""`confirm`, `merge` and `delete`."""

from typing import Annotated

import typer

from eos_core import terminal
from eos_core._base.errors import UsageError
from eos_core._base.text import one_line
from eos_core._cases.records import confirm_experiences, delete_experience, merge_experiences
from eos_core._context import Context
from eos_core.cli._arguments import IdArgument, YesOption, named
from eos_core.terminal import note, say


def confirm(
    ctx: Context,
    references: Annotated[list[str] | None, typer.Argument(metavar="ID")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every draft and all that is pending.")
    ] = False,
    discard: Annotated[
        bool, typer.Option("--discard", help="Refuse what is pending instead.")
    ] = False,
) -> None:
    if bool(references) == everything:
        raise UsageError(
            "Name the records to confirm, or give --all.", "See `eos list --status draft`."
        )
    if everything:
        references = [s.id for s in ctx.archive.summaries() if s.status == "draft" or s.pending]
    changed = confirm_experiences(ctx, references, discard=discard) if references else []
    short = ctx.archive.short_ids(experience.id for experience in changed)
    for experience in changed:
        done = "Discarded what was pending in" if discard else "Confirmed"
        say(f"{done} {short[experience.id]}  {one_line(experience.title, 80)}")
    if not changed:
        note("Nothing is waiting to be confirmed.")


def merge(ctx: Context, reference: IdArgument, other: IdArgument) -> None:
    """Fold the second experience into the first. `eos undo` parts them again."""
    merged = merge_experiences(ctx, reference, other)
    say(f"Merged into {named(ctx, merged.id, merged.title)}")


def delete(ctx: Context, reference: IdArgument, yes: YesOption = False) -> None:
    """Delete an experience. It stays in history, and no import brings it back unasked."""
    experience = ctx.archive.get(reference)
    name = named(ctx, experience.id, experience.title)
    if not yes and not terminal.interactive():
        raise UsageError("There is no terminal to ask on, so nothing was deleted.", "Add -y.")
    if not yes and not terminal.confirm(f"Delete {name}?"):
        note("Nothing was deleted.")
        return
    delete_experience(ctx, experience.id)
    say(f"Deleted {name}")
    note("To get it back: eos undo")


confirm_app = terminal.app(confirm)
merge_app = terminal.app(merge)
delete_app = terminal.app(delete)
