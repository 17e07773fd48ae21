"""Notices and errors as the page gets them, with next steps that it can turn into buttons."""

from collections.abc import Iterable
from typing import Any

from eos_core import Context, EosError, NextStep, Notice, Progress

# Which word of a command names a record.
_RECORD_AT = {
    **dict.fromkeys(
        ("add-item", "confirm", "history", "link", "set", "share", "show", "verify"), 1
    ),
    "claim": 2,
    "theme": 2,
}


def _record_json(ctx: Context, step: NextStep) -> dict[str, str] | None:
    at = None if step.again else _RECORD_AT.get(step.command[0])
    if at is None or step.command[at : at + 1] in ((), ("ID",)):
        return None
    try:
        record = ctx.archive.get(step.command[at])
    except EosError:  # A flag, or a record that a preview has yet to save.
        return None
    return {"id": record.id, "title": record.title}


def _steps_json(ctx: Context, steps: Iterable[NextStep]) -> list[dict[str, Any]]:
    return [{**vars(step), "record": _record_json(ctx, step)} for step in steps]


def notices_json(ctx: Context, events: Iterable[Notice | Progress]) -> list[dict[str, Any]]:
    return [
        {
            "text": event.text,
            "level": event.level,
            "settings": dict(event.settings),
            "candidates": list(event.candidates),
            "steps": _steps_json(ctx, event.steps),
        }
        for event in events
        if isinstance(event, Notice)
    ]


def error_json(ctx: Context, error: EosError) -> dict[str, Any]:
    return {"detail": error.message, "hint": error.hint, "steps": _steps_json(ctx, error.steps)}
