"""Read a PDF's text, with its place, type and links."""

import io
import logging
import re
from collections import Counter
from itertools import pairwise
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from eos_core import EosError
from eos_resume._messages import tr
from eos_resume.formats.pdf_glyphs import read_glyphs
from eos_resume.formats.pdf_spans import spans_of
from eos_resume.language.characters import clean, join_wrapped
from eos_resume.language.dates import is_period
from eos_resume.language.headings import heading_kind
from eos_resume.layout.flow import Joiner, flow
from eos_resume.layout.lines import Line
from eos_resume.layout.spans import Span, rows_of

MAX_PAGES = 50

_PAGE_NUMBER = re.compile(
    r"(?i)(?:.{0,60}[ |·–-])?(?:page ?\d+(?: ?(?:of|/) ?\d+)?|\d{1,2} ?(?:of|/) ?\d{1,2})"
    r"|[-– ]*\d{1,2}[-– ]*|第 ?\d+ ?页.{0,10}"
)
_PREFIXES = re.compile(
    r"(?i)self|cross|full|real|high|low|end|to|well|open|large|long|short|non|third|user|data"
    r"|front|back|time|cloud|event|client|on|of|the|top|two|three|first"
)

# pdfminer logs a warning for each oddity of a font, which tells the user nothing.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read_pdf(data: bytes) -> tuple[list[Line], list[str]]:
    """The lines, and a sentence for each part of a page that could not be read."""
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise EosError(
                    tr(
                        "it has {pages} pages, and a resume may have {most}",
                        pages=len(pdf.pages),
                        most=MAX_PAGES,
                    ),
                    hint=tr("Save the pages that hold your experience as a PDF of their own."),
                )
            unread: list[str] = []
            pages = [_read_page(page, unread) for page in pdf.pages]
            heights = [float(page.height) for page in pdf.pages]
            maker = f"{pdf.metadata.get('Producer')} {pdf.metadata.get('Creator')}"
    except EosError:
        raise
    except Exception as error:  # pdfminer raises nearly anything on a damaged file.
        raise _explained(error) from error
    if not pages:
        raise _explained(ValueError())
    if not any(pages):
        raise EosError(
            tr("it has no text that can be read, so it is probably a scan or a picture"),
            hint=tr("Run it through OCR, or import the document that it was made from."),
        )
    if _is_scrambled(pages):
        raise EosError(
            tr("its fonts don't say which characters they draw, so its text is scrambled"),
            hint=tr("Import the document that it was made from, or run it through OCR."),
        )
    unread += [
        tr("Page {number} has no text that can be read. It may be a scan.", number=number)
        for number, page in enumerate(pages, 1)
        if not page
    ]
    pages = _without_running_text(pages, heights)
    return flow(pages, _joiner(pages, hyphenates=bool(re.search("TeX|Typst|dvi", maker)))), unread


def _is_scrambled(pages: list[list[Span]]) -> bool:
    """Such fonts number their glyphs in the order of first use, so new characters count upwards."""
    codes = dict.fromkeys(ord(sign) for page in pages for span in page for sign in span.text)
    steps = sum(code == before + 1 for before, code in pairwise(codes))
    has_heading = any(heading_kind(span.text) for page in pages for span in page)
    return steps > max(20, len(codes) / 3) and not has_heading


def _explained(error: Exception) -> EosError:
    if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
        return EosError(
            tr("it is locked with a password"),
            hint=tr("Open it, and save a copy with no password."),
        )
    return EosError(tr("it is a damaged PDF"), hint=tr("Download or export it again."))


def _read_page(page: Any, unread: list[str]) -> list[Span]:
    glyphs, dots, turned = read_glyphs(page)
    if turned := clean(turned):
        unread.append(
            tr(
                "Page {number} has text at an angle, not read: “{text}”",
                number=page.page_number,
                text=turned[:100],
            )
        )
    spans = spans_of(glyphs, dots)
    for link in _links(page):
        # A link on an icon has no text of its own, so it goes to the nearest words in its row.
        level = [
            span for span in spans if link["top"] - 1 < span.y - span.size / 3 < link["bottom"]
        ]
        if level:
            middle = (link["x0"] + link["x1"]) / 2
            nearest = min(level, key=lambda span: max(span.x0 - middle, middle - span.x1))
            nearest.links.append(link["uri"])
    return spans


def _links(page: Any) -> list[dict[str, Any]]:
    try:
        return [link for link in page.hyperlinks if isinstance(link["uri"], str)]
    except (KeyError, TypeError, ValueError):
        # A malformed annotation is no reason to refuse the text.
        return []


def _without_running_text(pages: list[list[Span]], heights: list[float]) -> list[list[Span]]:
    """Drop page numbers, and the headers and footers that repeat in the margins."""

    def mark(row: list[Span]) -> tuple[str, int]:
        text = " ".join(span.text for span in row)
        return re.sub(r"\b\d{1,2}\b", "#", text), round(row[0].y / 4)

    margins = [_margins(page, height) for page, height in zip(pages, heights, strict=True)]
    counts = Counter(found for margin in margins for found in {mark(row) for row in margin})
    title = max(pages[0], key=lambda span: span.size, default=None)

    def is_running(row: list[Span]) -> bool:
        if title in row:
            return False
        return counts[mark(row)] > max(1, len(pages) // 3) or any(
            (_PAGE_NUMBER.fullmatch(span.text) and not is_period(span.text))
            or (title and span.text.startswith(title.text) and span.size < title.size)
            for span in row
        )

    running = {span for margin in margins for row in margin if is_running(row) for span in row}
    return [[span for span in page if span not in running] for page in pages]


def _margins(page: list[Span], height: float) -> list[list[Span]]:
    rows = [row for row in rows_of(page) if row[0].bullet is None]
    top = [row for row in rows[:2] if row[0].y < 0.1 * height]
    return top + [row for row in rows[-2:] if row[0].y > 0.88 * height]


def _joiner(pages: list[list[Span]], hyphenates: bool) -> Joiner:
    """Join lines, telling the hyphen of "full-stack" from one that the typesetter added."""
    text = " ".join(span.text for page in pages for span in page).lower()
    known = set(re.findall(r"[a-z]+(?:-[a-z]+)?", text))

    def join(above: str, below: str) -> str:
        head, tail = re.search(r"([A-Za-z]+)[-‐]$", above), re.match("[a-z]+", below)
        if not head or not tail or f"{head[1]}-{tail[0]}".lower() in known:
            return join_wrapped(above, below)
        is_compound = _PREFIXES.fullmatch(head[1]) or head[1].isupper() or tail[0] == "based"
        is_one_word = (head[1] + tail[0]).lower() in known or (hyphenates and not is_compound)
        return above[:-1] + below if is_one_word else above + below

    return join
