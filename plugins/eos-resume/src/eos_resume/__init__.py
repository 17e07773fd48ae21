"""Import resumes and LinkedIn exports, and export JSON Resume."""

import os
from collections.abc import Iterator

from eos_core import Connector, Exporter, hookimpl


def _claims(source: str) -> bool:
    path = os.path.expanduser(source)
    return os.path.isfile(path) or all(
        os.path.isfile(os.path.join(path, name)) for name in ("Positions.csv", "Profile.csv")
    )


@hookimpl
def eos_connectors() -> Iterator[Connector]:
    yield Connector(
        name="resume",
        summary="A resume in PDF, Word, Markdown, text or JSON Resume, or LinkedIn's data export.",
        target="eos_resume.connector:import_resume",
        options="eos_resume.options:ImportOptions",
        schemes=("resume",),
        claims=_claims,
        # It takes any file, and tells the format from the content, so most connectors go first.
        priority=-5,
    )


@hookimpl
def eos_exporters() -> Iterator[Exporter]:
    yield Exporter(
        name="json-resume",
        summary="A JSON Resume, for the themes and tools of jsonresume.org.",
        target="eos_resume.export:export_json_resume",
        options="eos_documents:TailoredOptions",
        suffix=".json",
        media_type="application/json",
    )
