"""The flags that the resume connector adds to `eos import`."""

from pydantic import BaseModel, Field


class ImportOptions(BaseModel):
    ai: bool = Field(
        False,
        description="Send the resume's text to the configured model to read.",
        json_schema_extra={"repeat": False},
    )
