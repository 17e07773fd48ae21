"""What running work and whoever started it tell each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from eos_core._base.messages import tr


@dataclass(frozen=True)
class NextStep:
    """What the user can do next. The terminal prints the command, and the workbench a button.

    `command` is the words after `eos`. With `again`, they are flags to add to the command that
    has just run. A word in capitals, such as `TITLE`, is for the user to fill in.
    """

    label: str
    command: tuple[str, ...]
    again: bool = False

    def __str__(self) -> str:
        import shlex

        words = shlex.join(self.command)
        if self.again:
            return tr("{label}: add `{flags}`", label=self.label, flags=words)
        return tr("{label}: run `eos {command}`", label=self.label, command=words)


@dataclass(frozen=True)
class Notice:
    """Something that was skipped, partial or not understood.

    An `error` makes the command exit 1, though the rest of its work is kept. `settings` suggests
    values, such as `profile.name`; they are offered to the user for settings that are empty.
    `candidates` are identities that may be the user's, each with a label to show. A terminal asks
    about them, and adds those that are ticked to the profile.
    """

    text: str
    level: Literal["info", "warning", "error"] = "warning"
    settings: Mapping[str, str] = field(default_factory=dict)
    steps: tuple[NextStep, ...] = ()
    candidates: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ImportRequest:
    """What the core asks of a connector, beyond its options. It is the context's `request`."""

    regroup: bool = False
    """Group afresh the work that `open_to_regrouping` names."""
    unchanged: frozenset[str] = frozenset()
    """The parts of the source that have their old fingerprint, and needn't be read."""


@dataclass(frozen=True)
class Progress:
    """How far the work is. `step` and `data` let a page draw more than the message."""

    message: str
    done: int | None = None
    total: int | None = None
    step: str | None = None
    data: Mapping[str, Any] = field(default_factory=dict)
