"""Write text so that a Markdown reader shows exactly that text.

These files are often read unrendered, so a character is escaped only where it could mean
something: `snake_case`, `R&D`, `$40k` and `p95 < 9 ms` stay as they are.
"""

import re
from collections.abc import Iterable
from urllib.parse import quote

from eos_documents import code_spans

_ENTITY = re.compile(r"&(?=#?\w{1,32};)")
_INLINE = re.compile(
    r"[\\`*\[\]|]"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|(?<=\{)[{%]"  # Site generators run a template engine over Markdown.
    r"|(?:(?<= )|^)#(?=#{0,99}$)"  # A heading drops its closing hashes.
)
_PAIRED = "~$"  # Strikethrough and mathematics need two.
_BLOCK_MARK = re.compile(r"[#>+=:-]|\d{1,9}(?=[.)](?: |$))")


def text(value: str) -> str:
    """Text on one line, for any place in a document."""
    return _unmarked(_inline(value, value))


def claim_words(value: str) -> str:
    """Like `text`, but what the author put in backticks is code."""
    line, parts = " ".join(value.split()), []
    for part, is_code in code_spans(line):
        # Nothing can be escaped inside code, so code that a table or a template would act on isn't.
        if is_code and not re.search(r"\||\{[{%]", part):
            parts.append(f"`{part}`")
        else:
            parts.append(_escaped(f"`{part}`" if is_code else part, line))
    return _unmarked("".join(parts))


def prose(value: str) -> str:
    """Text that keeps its paragraphs and line breaks."""
    pairs = "".join(mark * 2 for mark in _PAIRED if value.count(mark) > 1)
    paragraphs = (
        "  \n".join(_unmarked(_inline(line, pairs)) for line in lines.splitlines() if line.strip())
        for lines in re.split(r"\n[^\S\n]*\n", value)
    )
    return "\n\n".join(filter(None, paragraphs))


def link(label: str, url: str) -> str:
    target = re.sub(r"""[\s()<>\\"`|{}]""", lambda found: quote(found[0]), url)
    return f"[{_inline(label, label)}]({_ENTITY.sub('&amp;', target)})"


def _inline(value: str, surroundings: str) -> str:
    return _escaped(" ".join(value.split()), surroundings)


def _escaped(value: str, surroundings: str) -> str:
    line = _INLINE.sub(r"\\\g<0>", value)
    for mark in _PAIRED:
        if surroundings.count(mark) > 1:
            line = line.replace(mark, "\\" + mark)
    return re.sub(r"<(?! )", "&lt;", _ENTITY.sub("&amp;", line))


def _unmarked(line: str) -> str:
    """Keep the start of a line from opening a heading, a quotation, a list or a table."""
    mark = _BLOCK_MARK.match(line)
    if not mark:
        return line
    at = mark.end() if mark[0].isdigit() else 0
    return f"{line[:at]}\\{line[at:]}"


def facts(*parts: str) -> str:
    """Pieces of Markdown on one line, without the empty ones."""
    return " · ".join(filter(None, parts))


def bullets(items: Iterable[str]) -> str:
    """An item's further lines, such as a list of its own, are indented under it."""
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items if item)


def document(blocks: Iterable[str]) -> bytes:
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()
