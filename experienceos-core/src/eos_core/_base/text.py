"""Text as people save it, and as it is safe to print."""

import re
import unicodedata

from eos_core._base.errors import EosError
from eos_core._base.messages import tr

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""The Chinese characters, to put between the brackets of a regular expression."""

# Every further code page makes a short text more likely to be taken for the wrong one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp1251", "cp1252"),
)
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def decode_text(data: bytes) -> str:
    """Read Unicode, GBK, Big5, Shift-JIS or Windows-1251 or -1252 as text with `\\n` line ends."""
    text = data.decode("utf-8-sig", "replace")
    if "\0" in text or ("\ufffd" in text and text.count("\ufffd") != data.count(b"\xef\xbf\xbd")):
        import chardet

        # Lines of plain ASCII say nothing of a code page, and would drown a short name.
        lines = [data] if "\0" in text else [s for s in data.split(b"\n") if not s.isascii()]
        found = chardet.detect(
            b"\n".join(lines),
            include_encodings=_ENCODINGS,
            no_match_encoding=None,
            compat_names=False,
        )
        # A code page has a letter for every byte, so it would turn damaged UTF-8 into nonsense.
        damaged = len(re.findall("[^\0-\u07ff\ufffd]", text)) > 3 * text.count("\ufffd") > 0
        try:
            text = data.decode("utf-8" if damaged else found["encoding"] or "utf-8")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise EosError(
                tr("line {line}: the text is damaged, or in an unknown encoding.", line=line),
                tr("Save it as UTF-8."),
            ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def printable(text: str) -> str:
    """Replace what would steer a terminal or reorder a line. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, "\ufffd", text.replace("\r\n", "\n"))


def display_width(text: str) -> int:
    """The columns that text takes in a terminal, where a Chinese character takes two."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )


def one_line(text: str, limit: int = 200) -> str:
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def count(number: int, noun: str) -> str:
    """`3 records`, in English only. `Catalogue.plural` is for text that is translated."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def conflict_marker_line(text: str) -> int | None:
    found = re.search(r"^(<{7}|={7}|>{7})( |$)", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
