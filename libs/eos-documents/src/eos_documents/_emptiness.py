"""Tell the author why a document came out empty."""

from eos_core import Context, NextStep, Notice, View
from eos_documents._messages import tr


def explain_empty(view: View, ctx: Context) -> None:
    """What the view withholds, such as drafts, is listed by whoever ran the export."""
    if view.unfiltered().summaries():
        ctx.notify(tr("Nothing to export: no confirmed, public work matches the filters."))
    elif view.left_out():
        ctx.notify(tr("Nothing to export: no experience is both confirmed and public."))
    elif not view.problems:
        step = NextStep(tr("Import your work"), ("import", "FOLDER"))
        ctx.notify(Notice(tr("Nothing to export yet."), steps=(step,)))
