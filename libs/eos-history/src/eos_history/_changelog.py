"""Read the entries of a changelog in Markdown or reST."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from eos_history._markup import plain, without_code_blocks

_CHANGELOG = re.compile(
    r"(?i)(?:docs?/(?:source/)?)?(?:change[-_]?log|changes|history|news|release[-_]?notes|releases"
    r"|更新日志)(?:\.(?:md|markdown|rst|txt))?"
)
_ITEM = re.compile(r"\s*(?:[-*+]|\d\d?[.、])\s+")
_NOT_TEXT = re.compile(r"#{1,6}\s|\.\. |\(\S+\)=|\[[^\]]+\]: ")
_UNDERLINE = re.compile(r"([=~^*+#\"'-])\1{2,}")
_NUMBER = re.compile(r"(?<![\w/])[#!](\d+)|\b([A-Z][A-Z0-9]+-\d+)\b")
# A link or a label that opens an entry: `[BUG #12]:`, `#12:` or `Added:`.
_OPENING_LABEL = re.compile(r"^(?:\[?(?:[A-Za-z]+ )?#\d+\]?,? ?)+: ")
_CLOSING_NUMBERS = re.compile(r"(?<=[.)`])(?:,? #\d+)+\.?$")
_CREDIT = re.compile(r"(?i)\bthanks\b|\bthank you\b|\bcontributed by\b|感谢")
_WORD = re.compile(r"\w+")
_OPENING_WORDS = 8


class Entry(NamedTuple):
    """One item of a list, or one paragraph."""

    text: str
    """As plain text."""
    tickets: frozenset[str]
    """The issues and pull requests that it names, such as `#12`."""
    opening: str
    """Its `opening_words`, by which to find the commit that wrote it."""
    credits_another: bool


@lru_cache(maxsize=1 << 14)
def is_changelog(path: str) -> bool:
    """Whether a project would keep its changelog at `path`."""
    return bool(_CHANGELOG.fullmatch(path))


def opening_words(text: str) -> str:
    """The first few words of an entry as written, which stay the same when it is rewrapped."""
    return " ".join(_WORD.findall(text[:200])[:_OPENING_WORDS])


def entries(changelog: str) -> Iterator[Entry]:
    """The entries of a changelog, or of the lines that a commit added to one."""
    for written in _blocks(changelog):
        text = plain(written)
        tickets = frozenset(key or f"#{number}" for number, key in _NUMBER.findall(text))
        text = _CLOSING_NUMBERS.sub("", _OPENING_LABEL.sub("", text))
        yield Entry(text, tickets, opening_words(written), bool(_CREDIT.search(text)))


def _blocks(changelog: str) -> Iterator[str]:
    lines: list[str] = []
    for line in [*without_code_blocks(changelog).splitlines(), ""]:
        stripped, item = line.strip(), _ITEM.match(line)
        if _UNDERLINE.fullmatch(stripped):
            lines = []
        elif item or not stripped or _NOT_TEXT.match(stripped):
            if lines:
                yield "\n".join(lines)
            lines = [line[item.end() :]] if item else []
        else:
            lines.append(stripped)
