"""The flags of `export html`."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field


class Options(BaseModel):
    lang: Literal["en", "zh"] = Field("en", description="The language of the headings: en or zh.")
    all: bool = Field(False, description="Leave out no claim and no link, whatever the size.")
    template: Path | None = Field(None, description="A Jinja2 template of your own.")
