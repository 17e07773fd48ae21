"""The `match` action."""

from pathlib import Path

from pydantic import BaseModel, Field

from eos_core import Context
from eos_search.index.store import Index
from eos_search.posting.formats import file_text, plain_text
from eos_search.posting.judging import match_posting
from eos_search.posting.report import Report
from eos_text import topics, topics_file


class Posting(BaseModel):
    posting: str = Field("", description="The posting, as text, Markdown or HTML.")
    file: Path | None = Field(None, description="Or its file, which may be a PDF too.")


def run(given: Posting, ctx: Context) -> Report:
    text = plain_text(file_text(given.file) if given.file else given.posting)
    with Index(ctx.view, ctx) as index:
        return match_posting(text, index, topics(topics_file(ctx)))
