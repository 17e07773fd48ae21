"""`merge` and `delete`."""

from eos_core import terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._cases.records import delete_experience, merge_experiences
from eos_core._context import Context
from eos_core.cli._common.arguments import IdArgument, YesOption, named
from eos_core.terminal import note, say


def merge(ctx: Context, reference: IdArgument, other: IdArgument) -> None:
    """Fold the second experience into the first. `eos undo` parts them again."""
    merged = merge_experiences(ctx, reference, other)
    say(tr("Merged into {record}", record=named(ctx, merged.id, merged.title)))


def delete(ctx: Context, reference: IdArgument, yes: YesOption = False) -> None:
    """Delete an experience. It stays in history, and no import brings it back unasked."""
    experience = ctx.archive.get(reference)
    name = named(ctx, experience.id, experience.title)
    if not yes and not terminal.interactive():
        raise UsageError(
            tr("There is no terminal to ask on, so nothing was deleted."),
            steps=[NextStep(tr("To delete it"), ("-y",), again=True)],
        )
    if not yes and not terminal.confirm(tr("Delete {name}?", name=name)):
        note(tr("Nothing was deleted."))
        return
    delete_experience(ctx, experience.id)
    say(tr("Deleted {name}", name=name))
    note(str(NextStep(tr("To bring it back"), ("undo",))))


merge_app = terminal.app(merge)
delete_app = terminal.app(delete)
