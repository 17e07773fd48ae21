"""Export a self-contained HTML portfolio."""

from collections.abc import Iterator

from eos_core import Exporter, hookimpl


@hookimpl
def eos_exporters() -> Iterator[Exporter]:
    yield Exporter(
        name="html",
        summary="A portfolio whose claims open to their evidence, or a resume of one page.",
        target="eos_html_export._page:export",
        options="eos_html_export._options:Options",
        suffix=".html",
        media_type="text/html; charset=utf-8",
    )
