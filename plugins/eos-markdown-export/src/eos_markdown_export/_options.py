"""The flags of the Markdown formats."""

from pydantic import Field

from eos_documents import TailoredOptions


class ProfileOptions(TailoredOptions):
    timeline: bool = Field(False, description="A short table by year instead.")


class ReviewOptions(TailoredOptions):
    pass


class StoriesOptions(TailoredOptions):
    query: str = Field("", description="Only the work that matches, the best first.")
