"""The flags of `export html`."""

from pathlib import Path

from pydantic import Field

from eos_documents import TailoredOptions


class Options(TailoredOptions):
    one_page: bool = Field(False, description="A resume that prints to one A4 or Letter page.")
    template: Path | None = Field(None, description="A Jinja2 template of your own.")
