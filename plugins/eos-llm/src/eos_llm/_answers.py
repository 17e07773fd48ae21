"""The user's answers to questions, typed at a terminal or piped in one to a line."""

from __future__ import annotations

import os
import queue
import sys
import threading
from collections import deque

import typer

from eos_core import decode_text, terminal

# A script may hand down a pipe that it never writes to, and that must not hang a command.
_FIRST_ANSWER_SECONDS = 3.0
_CHUNK = 1 << 20
_YES = ("y", "yes", "是")
_NO = ("n", "no", "否")


class Answers:
    """The end of the input raises `typer.Abort`, as Ctrl-D does."""

    def __init__(self) -> None:
        self.typed = terminal.interactive()
        self._lines: deque[str] = deque()
        self._started = False
        self._ended = False

    @property
    def unused(self) -> int:
        """How many piped lines have arrived that no question took."""
        return sum(map(bool, self._lines))

    def available(self) -> bool:
        """Whether there is a person to ask, or a piped line to take."""
        if not (self.typed or self._lines or self._ended):
            self._lines += _read_lines(None if self._started else _FIRST_ANSWER_SECONDS)
            self._started, self._ended = True, not self._lines
        return self.typed or bool(self._lines)

    def ask(self, question: str) -> str:
        if self.typed:
            return terminal.ask(question)
        if not self.available():
            raise typer.Abort
        answer = self._lines.popleft()
        terminal.note(f"{question}: {answer}")
        return answer

    def confirm(self, question: str, default: bool = False) -> bool:
        """A piped line that is neither yes nor no declines, and is kept for the next question."""
        if self.typed:
            return terminal.confirm(question, default)
        if self.available() and self._lines[0].lower() not in ("", *_YES, *_NO):
            self._lines.appendleft("n")
        answer = self.ask(question).lower()
        return answer in _YES if answer else default


def _read_lines(timeout: float | None) -> list[str]:
    """The next whole lines of stdin. A thread waits for them: Windows can't poll a pipe."""
    try:
        descriptor = sys.stdin.fileno()
    except (AttributeError, OSError, ValueError):
        return []
    arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=lambda: arrived.put(_to_line_end(descriptor)), daemon=True).start()
    try:
        text = decode_text(arrived.get(timeout=timeout))
    except queue.Empty:
        return []
    return [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []


def _to_line_end(descriptor: int) -> bytes:
    """Reads below `sys.stdin`, whose lock a waiting thread would hold when Python exits."""
    data = b""
    while not data.endswith((b"\n", b"\n\0")):
        try:
            chunk = os.read(descriptor, _CHUNK)
        except OSError:
            break
        if not chunk:
            break
        data += chunk
    return data
