"""What running work tells whoever started it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Notice:
    """Something that was skipped, partial or not understood.

    An `error` makes the command exit 1, though the rest of its work is kept. `settings` suggests
    values, such as `profile.name`; they are offered to the user for settings that are empty.
    """

    text: str
    level: Literal["info", "warning", "error"] = "warning"
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Progress:
    """How far the work is. `step` and `data` let a page draw more than the message."""

    message: str
    done: int | None = None
    total: int | None = None
    step: str | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
