"""Notices and progress, on stderr."""

import sys
import time

import typer

from eos_core._base.events import Notice, Progress
from eos_core._base.text import one_line, printable
from eos_core._context import Context
from eos_core.terminal import note, style

_BAR = 20


def show_notice(notice: Notice) -> None:
    if notice.level == "info":
        note(notice.text)
    else:
        note(
            style(f"{notice.level}: ", "red" if notice.level == "error" else "yellow"), notice.text
        )


class Reporter:
    """One line that is redrawn on a terminal; in a log, a line now and then for slow work."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._next = 0.0 if self._terminal else None
        self._drawn = False

    def __call__(self, event: Notice | Progress) -> None:
        if isinstance(event, Notice):
            show_notice(event)
        elif self._terminal and event.total and event.done == event.total:
            self._clear()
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
        # The cursor goes back to the start, and wrapping is off, so the next line replaces this.
        sys.stderr.write(f"\r\x1b[K\x1b[?7l{line}\x1b[?7h\r")
        sys.stderr.flush()
        self._drawn = True

    def _clear(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._drawn = False

    def finish(self, ctx: Context) -> None:
        """Whatever the command, a record or a plugin that it had to do without is named."""
        self._clear()
        if archive := ctx._loaded.get("archive"):
            for problem in archive.problems:
                show_notice(Notice(f"skipped {problem}"))
        if plugins := ctx._loaded.get("plugins"):
            for failure in plugins.failures:
                show_notice(Notice(f"plugin {failure}"))
