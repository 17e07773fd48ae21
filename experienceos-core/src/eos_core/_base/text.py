"""Text as people save it, and as it is safe to print."""

import codecs
import re

from eos_core._base.errors import EosError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def decode_text(data: bytes) -> str:
    """Read UTF-8, UTF-16, GBK or Windows-1252, with any line ends, as text with `\\n`."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    # UTF-16 has a zero byte in every line end at least. A stray one is not enough.
    if encoding is None and data.count(b"\0", 0, 4096) > data.count(b"\n", 0, 4096) // 2:
        even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        legacy = None if encoding else _decode_legacy(data, error.start)
        if legacy is None:
            line = data.count(b"\n", 0, error.start) + 1
            raise EosError(
                f"line {line}: the text is damaged, or in an unknown encoding.", "Save it as UTF-8."
            ) from None
        text = legacy
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _decode_legacy(data: bytes, first_bad_byte: int) -> str | None:
    """Choose between the two code pages that Windows gives Chinese and Western users.

    Statistical detectors guess wrongly on a record with a few foreign words. The shape of the
    bytes tells more: common Chinese lies in known rows, and Western accents touch ASCII letters.
    """
    if len(re.findall(rb"[\xe0-\xef][\x80-\xbf]{2}", data[:first_bad_byte])) > 3:
        return None  # UTF-8 up to here, so this is damage and not another encoding.
    chinese = western = 0
    for pair in re.finditer(rb"[\x81-\xfe].", data[:1_000_000], re.DOTALL):
        lead, trail = pair[0]
        if trail >= 0xA1 and (0xA1 <= lead <= 0xA3 or 0xB0 <= lead <= 0xD7):
            chinese += 1
        elif trail < 0x80 or data[pair.start() - 1 : pair.start()].isalpha():
            western += 1
    chinese_first = chinese >= western
    for encoding in ("gb18030", "cp1252") if chinese_first else ("cp1252", "gb18030"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def printable(text: str) -> str:
    """Replace what would steer a terminal or reorder a line. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return re.sub(_CONTROL, "\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 200) -> str:
    line = " ".join(text[: limit * 4].split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def conflict_marker_line(text: str) -> int | None:
    found = re.search(r"^(<{7}|={7}|>{7})( |$)", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
