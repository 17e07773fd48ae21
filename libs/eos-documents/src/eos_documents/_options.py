"""The flags that several formats have."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from eos_core import current_language


class DocumentOptions(BaseModel):
    lang: Literal["en", "zh"] | None = Field(
        None, description="The language of the headings: en or zh. Else that of the messages."
    )
    all: bool = Field(False, description="Leave out no claim and no link.")

    @property
    def language(self) -> str:
        return self.lang or current_language()


class TailoredOptions(DocumentOptions):
    for_: Path | None = Field(None, description="A job posting to choose and order by.")
    posting: str = Field("", description="The text of a job posting, in place of its file.")
