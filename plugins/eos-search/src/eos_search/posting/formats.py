"""Read a posting's file as lines of text, with its headings and bullets marked as in Markdown."""

import io
import logging
import re
from html.parser import HTMLParser
from pathlib import Path

from eos_core import EosError, UsageError, decode_text, os_reason
from eos_search._messages import tr

MOST_CHARACTERS = 50_000
_MOST_PAGES = 30
_MARKUP = re.compile(r"<(?:html|body|ul|ol|li|p|div|br|h[1-6])(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BLOCKS = re.compile("p|div|li|[uod]l|d[td]|h[1-6]|br|hr|tr|section|article|header|main|table")
_UNSEEN = ("script", "style", "title", "nav", "footer", "template", "noscript", "select", "button")


class _PageText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = 0
        self._mark = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen += tag in _UNSEEN
        if _BLOCKS.fullmatch(tag):
            self.parts.append("\n\n")
        if not self._unseen and re.fullmatch("li|h[1-6]", tag):
            self._mark = "- " if tag == "li" else "#" * int(tag[1]) + " "

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        if _BLOCKS.fullmatch(tag):
            self.parts.append("\n\n")
            self._mark = ""
        elif tag in ("td", "th"):
            self.parts.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            mark, self._mark = (self._mark, "") if data.strip() else ("", self._mark)
            self.parts.append(mark + re.sub(r"\s+", " ", data))


def file_text(file: Path) -> str:
    try:
        return bytes_text(file.read_bytes())
    except OSError as error:
        message = tr("Cannot read {file}: {reason}.", file=file, reason=os_reason(error))
        raise UsageError(message) from None


def bytes_text(data: bytes) -> str:
    if data.lstrip().startswith(b"%PDF-"):
        return _pdf_text(data)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8", b"{\\rtf")):
        raise UsageError(tr("A posting must be text, Markdown, HTML or PDF. Save it as one."))
    return decode_text(data)


def plain_text(text: str) -> str:
    """Without HTML, and within the limit."""
    if len(_MARKUP.findall(text)) > 2:
        page = _PageText()
        page.feed(text)
        page.close()
        text = re.sub(r"\s*\n\s*", "\n\n", "".join(page.parts))
    if len(text := text.strip()) > MOST_CHARACTERS:
        message = tr.mark("The posting has {n:,} characters, past the limit of {limit:,}.")
        raise UsageError(tr(message, n=len(text), limit=MOST_CHARACTERS))
    if not text:
        raise UsageError(tr("The posting has no text. If it is a scan, paste its words instead."))
    return text


def _pdf_text(data: bytes) -> str:
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages = [page.extract_text(x_tolerance_ratio=0.15) for page in pdf.pages[:_MOST_PAGES]]
            if len(pdf.pages) <= _MOST_PAGES:
                return "\n".join(pages)
    except Exception as error:  # A damaged file can fail anywhere in the parser.
        raise EosError(tr("Cannot read the PDF. It is damaged or has a password.")) from error
    raise UsageError(tr("The PDF has more than {n} pages.", n=_MOST_PAGES))
