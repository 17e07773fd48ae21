"""The input and the output of the `extract` action, and what the model is asked for."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field


class ExtractInput(BaseModel):
    text: str = Field(max_length=200_000, description="A resume, or any account of one's work.")


class Extraction(BaseModel):
    model: str
    experiences: list[dict[str, Any]] = Field(description="Unsaved drafts.")
    withheld: list[str] = Field(description="What was kept out, and why.")


def _text(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return " ".join(str(value or "").split())
    return value


def _listed(value: Any) -> Any:
    return [] if not value else [value] if isinstance(value, str) else value


# Models write null for nothing, a number for a year, and a string for a list of one.
Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]


class Entry(BaseModel):
    title: Text = ""
    type: Text = ""
    organization: Text = ""
    role: Text = ""
    start: Text = ""
    end: Text = ""
    technology: Texts = []
    contribution: Texts = []
    challenge: Texts = []
    solution: Texts = []
    result: Texts = []


class Entries(BaseModel):
    experiences: list[Entry]
