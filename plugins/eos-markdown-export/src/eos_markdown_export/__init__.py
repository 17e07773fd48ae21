"""Export a profile, a timeline, a review and interview stories as Markdown."""

from collections.abc import Iterator

from eos_core import Exporter, hookimpl


@hookimpl
def eos_exporters() -> Iterator[Exporter]:
    for name, module, summary in (
        ("markdown", "profile", "A profile for a README or a manager, or a table by year."),
        ("review", "review", "What you did between --since and --until, by theme."),
        ("stories", "stories", "A card for each notable piece of work, for an interview."),
    ):
        yield Exporter(
            name=name,
            summary=summary,
            target=f"eos_markdown_export._{module}:export",
            options=f"eos_markdown_export._options:{module.capitalize()}Options",
            suffix=".md",
            media_type="text/markdown; charset=utf-8",
        )
