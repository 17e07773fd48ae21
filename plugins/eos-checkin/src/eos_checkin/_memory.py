"""What earlier check-ins asked, so that nothing is asked more often than promised."""

import contextlib
import datetime
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from eos_checkin._shapes import QuestionKind
from eos_core import Context, write_atomically


class Asked(BaseModel):
    kind: QuestionKind
    claim: str | None
    date: datetime.date


class Memory(BaseModel):
    asked: list[Asked] = []
    kept: dict[str, list[str]] = {}
    """The pieces that were kept in each draft. A draft has no mark for that on its claims."""


def _file(ctx: Context) -> Path:
    return ctx.folders.state / "checkin.json"


def recall(ctx: Context) -> Memory:
    """A missing or damaged file costs only a repeated question."""
    try:
        return Memory.model_validate_json(_file(ctx).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Memory()


@contextlib.contextmanager
def remembering(ctx: Context) -> Iterator[Memory]:
    """Saved outside history, so that `undo` reaches the last real change."""
    with ctx.archive.locked():
        memory = recall(ctx)
        before = memory.model_dump_json()
        yield memory
        if (after := memory.model_dump_json()) != before:
            _file(ctx).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(_file(ctx), after.encode())
