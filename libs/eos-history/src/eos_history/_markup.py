"""The little of Markdown and reST that headings and quoted sentences need."""

import re
from collections.abc import Iterator

_FENCED = re.compile(r"^[ \t]*(```|~~~)(?![`~]).*?(?:^[ \t]*\1|\Z)|<!--.*?(?:-->|\Z)", re.S | re.M)
_HEADING = re.compile(r"^#{1,6}[ \t]+(.+)|^ ?(\S.*)\n([=~^*+#\"'-])\3{2,}[ \t]*$", re.M)
_CODE = re.compile(r"`+[^`]*`+|^(?: {4}|\t).*|(?<!\S)[^\s_$=]*[_$=]\S*", re.M)
# In this order, each with what stands in its place.
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[:{](?:issue|pr|pull|gh\w*)[:}]`#?(\d+)`", r"#\1"),
        (r"(?:[:{][\w:-]+[:}])?(?<!`)`([^`<]+) <[^`>]+>`(?:__?)?", r"\1"),
        (r"[:{](?:ref|doc)[:}]`([^`]+)`", r"<\1>"),
        (r"(?<![^\s(])[:{][a-z][\w:-]+[:}]`[~!]?([^`\s][^`]*)`", r"`\1`"),
        (r"``([^`]+)``", r"`\1`"),
        (r"!\[[^\]]*\]\([^)]*\)", ""),
        (r"\[([^\[\]]+)\](?:\([^)]*\)|\[[^\[\]]*\])(?![^`]*`(?:\W|$))", r"\1"),
        (r"\[([^\[\]]+)\]\((?:https?:|[./#])[^)]*\)", r"\1"),
        (r"\*\*(\S[^*]*)\*\*", r"\1"),
    )
]


def without_code_blocks(text: str) -> str:
    """The text without its fenced blocks and HTML comments."""
    return _FENCED.sub("", text.replace("\r\n", "\n"))


def without_code(text: str) -> str:
    """The text without what is marked as code, or looks like it, as `$LS_COLORS` does."""
    return _CODE.sub(" ", text)


def sections(document: str) -> Iterator[tuple[str, str]]:
    """Each heading of a document, as plain text, with the text under it."""
    parts = _HEADING.split(without_code_blocks(document))
    for markdown, underlined, text in zip(parts[1::4], parts[2::4], parts[4::4], strict=True):
        yield plain(markdown or underlined).strip("# "), text


def plain(text: str) -> str:
    """One line of text, with links reduced to their words. Code keeps single backticks.

    A cross-reference that has no words of its own is left as `<target>`.
    """
    text = " ".join(text.split())
    if "`" in text or "[" in text or "*" in text:
        for pattern, replacement in _INLINE:
            text = pattern.sub(replacement, text)
    return text
