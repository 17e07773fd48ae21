"""Where an interview stands. The answers themselves are in the record."""

from __future__ import annotations

from pathlib import Path

from pydantic import BaseModel, ValidationError

from eos_core import Context, write_atomically
from eos_llm.interview.questions import Question


class Progress(BaseModel):
    remaining: list[Question] = []
    discussed: list[str] = []
    """Claims that were asked about, so that a later interview goes on to others."""


def load(ctx: Context, id: str) -> Progress:
    """A lost or damaged file costs only the place: the questions are planned afresh."""
    try:
        return Progress.model_validate_json((_folder(ctx) / f"{id}.json").read_bytes())
    except (FileNotFoundError, ValidationError):
        return Progress()


def save(ctx: Context, id: str, progress: Progress) -> None:
    write_atomically(_folder(ctx) / f"{id}.json", progress.model_dump_json(indent=2).encode())


def unfinished(ctx: Context) -> str | None:
    """The record of the latest interview that was left half done."""
    existing = {summary.id for summary in ctx.archive.summaries()}
    files = sorted(_folder(ctx).glob("*.json"), key=lambda file: -file.stat().st_mtime)
    ids = (file.stem for file in files if file.stem in existing)
    return next((id for id in ids if load(ctx, id).remaining), None)


def _folder(ctx: Context) -> Path:
    return ctx.folders.state / "interviews"
