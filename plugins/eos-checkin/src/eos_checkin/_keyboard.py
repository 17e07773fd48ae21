"""Answers, from single keys in a terminal or from lines in a pipe."""

import contextlib
import io
import itertools
import os
import stat
import sys
import unicodedata
from collections.abc import Iterator, Mapping

import typer

from eos_checkin._messages import tr
from eos_core import UsageError, decode_text, terminal
from eos_core.terminal import note, style


class Stop(Exception):
    """The user has left, or the answers have run out."""


class Keyboard:
    def __init__(self) -> None:
        self._lines: Iterator[str] | None = None
        self.silent = False
        """No one is there, and nothing was piped in."""
        if not (terminal.interactive() and _has_keys()):
            lines = _piped_lines()
            first = list(itertools.islice(lines, 1))
            self._lines, self.silent = itertools.chain(first, lines), not first

    def choose(self, choices: Mapping[str, str], default: str) -> str:
        """One of the keys of `choices`, which maps each to its label. `q` always stops."""
        labels = {**choices, "q": tr("quit")}
        parts = ["    "]
        for key, label in labels.items():
            shown = f"{key}/⏎" if key == default else key
            parts += [style(shown, "cyan"), style(f" {label}  ", "dim")]
        note(*parts)
        while True:
            typed = self._key() if self._lines is None else self._line()
            key = unicodedata.normalize("NFKC", typed).strip().lower() or default
            if key == "q":
                raise Stop
            if key in choices:
                return key
            # A script that is out of step must not go on to decide other things.
            if self._lines is not None:
                raise UsageError(
                    tr(
                        "{answer!r} is not one of the keys {keys}.",
                        answer=typed[:60],
                        keys=" ".join(labels),
                    ),
                    tr("What was decided before it is saved."),
                )

    def write(self, start: str = "") -> str:
        """A line of text. In a terminal, `start` is there to edit."""
        text = self._line() if self._lines is not None else _edited(start)
        if text.strip().lower() == "q":
            raise Stop
        return text.strip()

    def _line(self) -> str:
        if (line := next(self._lines or iter(()), None)) is None:
            raise Stop
        return line.rstrip("\n")

    def _key(self) -> str:
        try:
            key = typer.getchar()
        except EOFError:
            raise Stop from None
        if not key:  # The terminal has closed.
            raise Stop
        return key if key in "\r\n" or key.strip() else "?"


def _has_keys() -> bool:
    try:
        return os.isatty(sys.stdin.fileno())
    except OSError:
        return False


def _piped_lines() -> Iterator[str]:
    """A file is decoded whole. A pipe is read as it comes, since it may never end."""
    if (buffer := getattr(sys.stdin, "buffer", None)) is None:
        return iter(sys.stdin or ())
    if stat.S_ISREG(os.fstat(buffer.fileno()).st_mode):
        return io.StringIO(decode_text(buffer.read()))
    return map(decode_text, buffer)


def _edited(start: str) -> str:
    with contextlib.suppress(ImportError):  # Windows has none, and edits lines by itself.
        import readline

        safe = "".join(each if each.isprintable() else " " for each in start)
        readline.set_startup_hook(lambda: readline.insert_text(safe))
    try:
        return input("    > ")
    except EOFError:
        raise Stop from None
