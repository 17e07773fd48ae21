"""`confirm`."""

from typing import Annotated

import typer

from eos_core import terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.confirming import confirm_experiences, refuse_pending
from eos_core._context import Context
from eos_core.cli._common.arguments import named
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
    refuse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CHANGE",
            help="Refuse only this field, label or pending claim, and confirm nothing.",
        ),
    ] = None,
) -> None:
    drafts = [NextStep(tr("To see the drafts"), ("list", "--status", "draft"))]
    if bool(references) == everything:
        raise UsageError(tr("Name the records to confirm, or give --all."), None, drafts)
    if refuse:
        if discard or not references or len(references) > 1:
            raise UsageError(tr("--refuse takes one record, and goes without --discard."))
        record = refuse_pending(ctx, references[0], refuse)
        name = named(ctx, record.id, record.title)
        say(tr("Refused {changes} in {record}", changes=", ".join(refuse), record=name))
        return
    if everything:
        references = [s.id for s in ctx.archive.summaries() if s.status == "draft" or s.pending]
    changed = confirm_experiences(ctx, references, discard=discard) if references else []
    short = ctx.archive.short_ids(experience.id for experience in changed)
    for experience in changed:
        name = f"{short[experience.id]}  {one_line(experience.title, 80)}"
        if discard:
            say(tr("Discarded what was pending in {record}", record=name))
        else:
            say(tr("Confirmed {record}", record=name))
    if not changed:
        note(tr("Nothing is waiting to be confirmed."))


confirm_app = terminal.app(confirm)
