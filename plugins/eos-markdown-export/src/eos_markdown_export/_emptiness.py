"""Tell the author why a document came out empty."""

from eos_core import Context, View


def explain_empty(view: View, ctx: Context) -> None:
    """What the view withholds, such as drafts, is listed by whoever ran the export."""
    if view.unfiltered().summaries() and not view.summaries():
        ctx.notify("Nothing to export: no confirmed, public experience matches the filters.")
    elif view.left_out():
        ctx.notify("Nothing to export: no experience is both confirmed and public.")
    elif not view.problems:
        ctx.notify("Nothing to export yet: run `eos import FOLDER` or `eos add`.")
