"""Read names, messages and files that were saved in any encoding."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from eos_core import EosError, decode_text

Read = Callable[[Iterable[str]], Mapping[str, bytes]]
"""Gives the start of each of some files of a project."""

LONGEST_READ = 1 << 18
CHINESE = re.compile(r"[\u3400-\u9fff]")
_LATIN_RUN = re.compile(r"[\xa1-\xff]{4}")
_CONTROL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def decode(data: bytes) -> str:
    """Text from a commit that may not say its encoding: UTF-8, else Chinese, else Western."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        text = _chinese(data) or data.decode("cp1252", "replace")
    else:
        if not text.isascii() and _LATIN_RUN.search(text):
            # `git commit` takes each byte that isn't UTF-8 for Latin-1, and stores it that way.
            original = b"".join(c.encode("latin-1" if c <= "\xff" else "utf-8") for c in text)
            text = _chinese(original) or text
    return _CONTROL.sub("", text).removeprefix("\ufeff")


def read_text(start: bytes) -> str:
    """The start of a file, which may have been cut in the middle of a character."""
    for cut in range(4 if len(start) >= LONGEST_READ else 0):
        with suppress(UnicodeDecodeError):
            return decode_text(start[: len(start) - cut].decode().encode())
    try:
        return decode_text(start)
    except EosError:
        return ""


def _chinese(data: bytes) -> str | None:
    """Western accents also decode as GBK, but to rare characters outside GB 2312."""
    try:
        text = data.decode("gbk")
    except UnicodeDecodeError:
        return None
    wide = [character for character in text if not character.isascii()]
    common = len("".join(wide).encode("gb2312", "ignore")) // 2
    return text if len(CHINESE.findall(text)) >= 2 and common >= 0.8 * len(wide) else None
