"""Read plain text as a page in a fixed-width font, so that it gets the same layout rules."""

import re

from eos_resume.language.characters import bullet_length, clean, is_bullet_mark, width
from eos_resume.layout.flow import flow
from eos_resume.layout.lines import Line, Style
from eos_resume.layout.spans import Span

_COLUMN, _SIZE, _PITCH, _PAGE = 6, 10, 12, 200
_RULE = re.compile(r"\s*([-=_~*#─━═—.+])(?: ?\1){2,}\s*")
_FRAMED = re.compile(r"(?:[-=*#─━═~]{2,} *|【|\[)?(\w[\w &/]{1,50}?)(?: *[-=*#─━═~]{3,}| ==|】|\])")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\((https?://[^\s()]{1,2000})\)")
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")


def read_text(text: str) -> list[Line]:
    rows = [row.rstrip() for row in text.replace("\u3000", "  ").splitlines()]
    pages: list[list[Span]] = []
    for number, row in enumerate(rows):
        if number % _PAGE == 0:
            pages.append([])
        if _RULE.fullmatch(row):
            continue
        below = rows[number + 1] if number + 1 < len(rows) else ""
        framed = _FRAMED.fullmatch(row.strip())
        is_underlined = _RULE.fullmatch(below) is not None and len(row.split()) <= 5
        style = Style(level=1 if framed or is_underlined else 0)
        pages[-1] += _spans(framed[1] if framed else row, number * _PITCH, style)
    return flow(pages)


def _spans(row: str, y: float, style: Style) -> list[Span]:
    row = row.replace("\t", "  \t").expandtabs(4)
    spans: list[Span] = []
    bullet: float | None = None
    x = done = 0
    for cell in _CELL.finditer(row):
        x += width(row[done : cell.start()]) * _COLUMN
        done, raw = cell.start(), cell[0]
        if is_bullet_mark(raw) and not spans:
            bullet = x
            continue
        mark = bullet_length(raw)
        text = re.sub(r"\*\*([^*]+)\*\*", r"\1", _LINK.sub(r"\1", raw[mark:]))
        if text := clean(text):
            links = [link[2] for link in _LINK.finditer(raw)]
            x0, x1 = x + width(raw[:mark]) * _COLUMN, x + width(raw) * _COLUMN
            spans.append(Span(text, x0, x1, y, _SIZE, style, x if mark else bullet, links=links))
        bullet = None
    return spans
