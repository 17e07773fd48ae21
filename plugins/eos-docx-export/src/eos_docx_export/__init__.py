"""Export one page as a plain Word file."""

from collections.abc import Iterator

from eos_core import Exporter, hookimpl


@hookimpl
def eos_exporters() -> Iterator[Exporter]:
    yield Exporter(
        name="docx",
        summary="A resume of one page, as a Word file that application forms can read.",
        target="eos_docx_export._document:export",
        options="eos_documents:TailoredOptions",
        suffix=".docx",
        media_type="application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    )
