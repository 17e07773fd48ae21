"""`export`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from eos_core._base.messages import tr
from eos_core._base.progress_line import progress_line
from eos_core._cases.exporting import export, write_output
from eos_core._context import Context
from eos_core._model.summary import Filters
from eos_core._plugins.descriptors import Exporter
from eos_core.cli._common.option_flags import app_with_flags
from eos_core.terminal import IncludeOption, note


def export_app(ctx: Context) -> typer.Typer:
    formats = sorted(ctx.plugins.all(Exporter), key=lambda each: each.name)

    def export_(
        ctx: Context,
        format: Annotated[
            str, typer.Argument(metavar="FORMAT", autocompletion=lambda: [f.name for f in formats])
        ],
        options: dict[str, Any],
        filters: Filters,
        out: Annotated[
            Path | None, typer.Option("--out", "-o", metavar="FILE", help="Else stdout.")
        ] = None,
        include: IncludeOption = None,
    ) -> None:
        _export(ctx, format, options, filters, out, include or [])

    about = tr(
        "Write the public view: confirmed, public records, without reflections, credentials or "
        "local paths. --status and --include widen it."
    )
    listed = (f"  {each.name:<12} {ctx.plugins.summary_of(each)}" for each in formats)
    about = "\n".join([about, "", "\b", tr("Formats:"), *listed])
    own = {"out", "include", "type", "status", "tag", "tech", "since", "until"}
    return app_with_flags(ctx, Exporter, export_, about, own)


def _export(
    ctx: Context,
    format: str,
    options: dict[str, Any],
    filters: Filters,
    out: Path | None,
    include: list[str],
) -> None:
    view = ctx.public_view(filters, include)
    data = export(ctx, format, view, options)
    if out is None or str(out) == "-":
        progress_line.wipe()
        sys.stdout.buffer.write(data)
    else:
        write_output(ctx.folders, out, data)
        note(tr("Wrote {out}", out=out))
    for notice in view.left_out_notices():
        ctx.notify(notice)
    if view.problems:
        ctx.archive.problems = view.problems
        note(
            tr.plural(
                "The export is incomplete: {n} record could not be read.",
                "The export is incomplete: {n} records could not be read.",
                len(view.problems),
            )
        )
        raise typer.Exit(1)
