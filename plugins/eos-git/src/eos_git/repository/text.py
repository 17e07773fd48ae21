"""Turn git's names, messages and files into text."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from eos_core import EosError, decode_text

Read = Callable[[Iterable[str]], Mapping[str, bytes]]
"""Gives the start of each of some files of a project."""

LONGEST_READ = 1 << 18
_LATIN_RUN = re.compile(r"[\x80-\xff]{4}")
_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def decode(data: bytes) -> str:
    """A name or a message, without control codes. A damaged one must not stop the import."""
    try:
        text = decode_text(data)
    except EosError:
        text = data.decode("utf-8", "replace")
    if not text.isascii() and _LATIN_RUN.search(text):
        # `git commit` takes each byte that isn't UTF-8 for Latin-1, and stores it that way.
        with suppress(EosError):
            text = decode_text(
                b"".join(c.encode("latin-1" if c <= "\xff" else "utf-8") for c in text)
            )
    return _CONTROL.sub("", text)


def read_text(start: bytes) -> str:
    """The text of a file, or of as many whole lines as were read. Empty if it is no text."""
    if len(start) >= LONGEST_READ and b"\0" not in start:
        start = start.rpartition(b"\n")[0] or start
    try:
        return decode_text(start)
    except EosError:
        return ""
