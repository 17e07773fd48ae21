"""The flags of the Markdown formats."""

from typing import Literal

from pydantic import BaseModel, Field


class _Options(BaseModel):
    lang: Literal["en", "zh"] = Field("en", description="The language of the headings: en or zh.")
    all: bool = Field(False, description="Show every claim and every link.")


class ProfileOptions(_Options):
    timeline: bool = Field(False, description="A short table by year instead.")


class ReviewOptions(_Options):
    pass


class StoriesOptions(_Options):
    query: str = Field("", description="Only the experiences that match, the best first.")
