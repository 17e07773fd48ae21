"""Notices and progress, on stderr."""

import os
import sys
import time

import typer

from eos_core._base.events import Notice, Progress
from eos_core._base.messages import tr
from eos_core._base.progress_line import progress_line
from eos_core._base.text import one_line, printable
from eos_core._context import Context
from eos_core.terminal import note, style

_BAR = 20


def show_notice(notice: Notice) -> None:
    if notice.level == "info":
        note(notice.text)
    else:
        note(
            style(tr("error: "), "red")
            if notice.level == "error"
            else style(tr("warning: "), "yellow"),
            notice.text,
        )
    for step in notice.steps:
        note(f"  {step}")


class Reporter:
    """One line that is redrawn on a terminal; in a log, a line now and then for slow work."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._next = 0.0 if self._terminal else None

    def __call__(self, event: Notice | Progress) -> None:
        if isinstance(event, Notice):
            show_notice(event)
        elif self._terminal and event.total and event.done == event.total:
            progress_line.wipe()
        elif self._next is None:
            self._next = time.monotonic() + 1
        elif time.monotonic() >= self._next or (self._terminal and not event.total):
            self._draw(event)

    def _draw(self, event: Progress) -> None:
        self._next = time.monotonic() + (0.1 if self._terminal else 5)
        counted = f"{event.done or 0:,}/{event.total:,} " if event.total else ""
        if not self._terminal:
            note(f"{one_line(event.message)} {counted}".strip())
            return
        filled = min(_BAR, _BAR * (event.done or 0) // (event.total or 1))
        bar = "█" * filled + "░" * (_BAR - filled) + " " if event.total else ""
        line = printable(
            one_line(bar + counted + event.message, typer.get_terminal_size().columns - 1)
        )
        progress_line.draw(line)

    def finish(self, ctx: Context) -> None:
        """Whatever the command, a record or a plugin that it had to do without is named."""
        progress_line.wipe()
        if archive := ctx._loaded.get("archive"):
            for problem in archive.problems:
                show_notice(Notice(tr("skipped {problem}", problem=problem)))
        if plugins := ctx._loaded.get("plugins"):
            for failure in plugins.failures:
                show_notice(Notice(tr("plugin {failure}", failure=failure)))
