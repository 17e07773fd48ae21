"""Read a Word document: its paragraphs, tables and text boxes."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import docx

from eos_core import EosError
from eos_resume._messages import tr
from eos_resume.formats.docx_boxes import Box, arrange, boxes_in, tag_of
from eos_resume.language.characters import bullet_length, clean, join_wrapped, width
from eos_resume.language.dates import is_period
from eos_resume.layout.lines import Line, Style, check_length
from eos_resume.layout.side_by_side import is_heading, read_across

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_WRAPPERS = {"sdt", "sdtContent", "customXml", "ins", "moveTo", "smartTag", "fldSimple"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OPENS_PAGE = (f"{_W}pPr/{_W}pageBreakBefore", f"{_W}r/{_W}lastRenderedPageBreak")
_ENDS_PAGE = (f"{_W}r/{_W}br[@{_W}type='page']", f"{_W}pPr/{_W}sectPr")
# Word doesn't record where a paragraph lands, so the boxes anchored to it are placed by estimate.
_LINE_HEIGHT, _PAGE_HEIGHT = 15.6, 800


def read_docx(data: bytes) -> list[Line]:
    try:
        document = docx.Document(io.BytesIO(data))
        check_length(sum(1 for _ in document.element.iter(f"{_W}p")))
        reader = _Reader(document)
        return reader.page_header(document) + reader.body(document.element.body)
    except EosError:
        raise
    except Exception as error:  # zipfile, lxml and python-docx each have errors of their own.
        raise EosError(
            tr("it is a damaged Word file"), hint=tr("Open it, and save it again.")
        ) from error


def _children(parent: Any, *tags: str) -> Iterator[Any]:
    """Children with these tags, seen through content controls and tracked insertions."""
    for child in parent:
        if tag_of(child) in tags:
            yield child
        elif tag_of(child) in _WRAPPERS:
            yield from _children(child, *tags)


class _Reader:
    def __init__(self, document: Any) -> None:
        self.relations = document.part.rels
        self.styles = {
            style.get(f"{_W}styleId"): style for style in document.styles.element.iter(f"{_W}style")
        }

    def page_header(self, document: Any) -> list[Line]:
        """The top of the first page, where many templates keep the name."""
        lines = []
        for section in document.sections[:1]:
            first = section.different_first_page_header_footer
            header = section.first_page_header if first else section.header
            if not header.is_linked_to_previous:
                lines += [replace(line, links=[]) for line in self.lines(header.part.element)]
        return lines

    def body(self, body: Any) -> list[Line]:
        """The text in its own order, unless floating boxes carry the resume."""
        pages: list[list[tuple[Box, list[Line]]]] = [[]]
        floating = flowing = 0
        y = 0.0
        for block in _children(body, "p", "tbl"):
            if y and (y > _PAGE_HEIGHT or _has(block, _OPENS_PAGE)):
                pages.append([])
                y = 0
            for box in boxes_in(block, y):
                pages[-1].append((box, self.lines(box.content)))
                floating += len(pages[-1][-1][1])
            lines = self.lines([block], with_boxes=False)
            pages[-1].append((Box(block, 0, y, 450), lines))
            flowing += len(lines)
            y += _LINE_HEIGHT * max(1, sum(1 + width(line.text) // 90 for line in lines))
            y += _PAGE_HEIGHT * _has(block, _ENDS_PAGE)
        if floating <= flowing:
            return self.lines(body)
        return [line for page in pages for line in arrange(page)]

    def lines(self, parent: Any, with_boxes: bool = True) -> list[Line]:
        lines: list[Line] = []
        gap = 0.0
        for block in _children(parent, "p", "tbl"):
            found = self._table(block, with_boxes) if tag_of(block) == "tbl" else self._text(block)
            if tag_of(block) == "p" and with_boxes:
                boxes = [(box, self.lines(box.content)) for box in boxes_in(block, 0)]
                found = arrange(boxes) + found
            if found:
                found[0].gap += gap
            gap = 0 if found else 1
            lines += found
        return lines

    def _table(self, table: Any, with_boxes: bool) -> list[Line]:
        rows = [
            [self.lines(cell, with_boxes) for cell in _children(row, "tc")]
            for row in _children(table, "tr")
        ]
        count = max(map(len, rows), default=0)
        columns = [
            [line for row in rows if len(row) == count for line in row[at]] for at in range(count)
        ]
        if sum(any(map(is_heading, column)) and len(column) > 3 for column in columns) > 1:
            # The table lays out the page in columns, each with sections of its own.
            banners = [line for row in rows if len(row) < count for cell in row for line in cell]
            if not any(map(is_heading, banners)):
                return banners + [line for column in columns for line in column]
        return [line for row in rows for line in read_across([cell for cell in row if cell])]

    def _text(self, paragraph: Any) -> list[Line]:
        chain = [paragraph, *self._style_chain(paragraph.find(f"{_W}pPr/{_W}pStyle"))]
        runs = list(self._runs(paragraph, chain[1:]))
        numbering = _setting(chain, "pPr/numPr/numId")
        names = " ".join(_setting([style], "name") or "" for style in chain[1:2]).lower()
        level = re.fullmatch(r"heading (\d)", names)
        is_item = numbering not in (None, "0") or "list bullet" in names
        indent = _number(_setting(chain, "pPr/numPr/ilvl")) * 10
        lines: list[Line] = []
        for row in _rows(runs):
            line = _line(row, int(level[1]) if level else 0)
            if line is None:
                continue
            is_rest = is_item or line.text[0].islower()
            if lines and lines[-1].bullet and is_rest and not (line.bullet or is_period(line.text)):
                lines[-1].cells[-1] = join_wrapped(lines[-1].cells[-1], line.text)
                lines[-1].links += line.links
                continue
            if not lines:
                line.bullet |= is_item and not level
                line.gap = _number(_setting(chain, "pPr/spacing", "before")) / 240
            line.indent = indent
            lines.append(line)
        return lines

    def _runs(self, parent: Any, styles: list[Any]) -> Iterator[tuple[str, Style, str]]:
        """The text of each run, with its style and the address that it links to."""
        for child in _children(parent, "r", "hyperlink"):
            if tag_of(child) == "hyperlink":
                relation = self.relations.get(child.get(f"{_R}id"))
                yield "", Style(), relation.target_ref if relation and relation.is_external else ""
                yield from self._runs(child, styles)
                continue
            chain = [child, *self._style_chain(child.find(f"{_W}rPr/{_W}rStyle")), *styles]
            if _is_on(chain, "vanish"):
                continue
            size = _number(_setting(chain, "rPr/sz")) / 2 or 10.5
            style = Style(
                size, _is_on(chain, "b"), _is_on(chain, "i"), _setting(chain, "rPr/color") or ""
            )
            for part in child:
                tag = tag_of(part)
                if tag == "instrText" and (
                    link := re.search(r'HYPERLINK "(.+?)"', part.text or "")
                ):
                    yield "", style, link[1]
                elif tag == "sym":
                    yield "\uf0b7 ", style, ""
                else:
                    yield (part.text or "") if tag == "t" else _CHARACTERS.get(tag, ""), style, ""

    def _style_chain(self, reference: Any) -> list[Any]:
        chain: list[Any] = []
        while reference is not None and len(chain) < 10:
            style = self.styles.get(reference.get(f"{_W}val"))
            if style is None:
                break
            chain.append(style)
            reference = style.find(f"{_W}basedOn")
        return chain


def _has(element: Any, paths: tuple[str, ...]) -> bool:
    return any(element.find(path) is not None for path in paths)


def _setting(chain: list[Any], path: str, attribute: str = "val") -> str | None:
    """A property from the nearest element that sets it: the text itself, then its styles."""
    for element in chain:
        found = element.find(_W + path.replace("/", f"/{_W}"))
        if found is not None:
            return str(found.get(_W + attribute, ""))
    return None


def _is_on(chain: list[Any], name: str) -> bool:
    return _setting(chain, f"rPr/{name}") not in (None, "0", "false", "off")


def _number(text: str | None) -> float:
    return float(text) if text and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text) else 0


def _rows(runs: list[tuple[str, Style, str]]) -> list[list[tuple[str, Style, str]]]:
    rows: list[list[tuple[str, Style, str]]] = [[]]
    for text, style, link in runs:
        for number, piece in enumerate(text.split("\n")):
            if number:
                rows.append([])
            rows[-1].append((piece, style, link))
    return rows


def _line(runs: list[tuple[str, Style, str]], level: int) -> Line | None:
    raw = "".join(text for text, _, _ in runs)
    mark = bullet_length(raw)
    cells = [cell for part in re.split(r"\t|\s{3,}|\u3000", raw[mark:]) if (cell := clean(part))]
    worded = [(text, style) for text, style, _ in runs if re.search(r"\w", text)]
    if not cells or not worded:
        return None
    plain = next(
        (at for at, (_, style, _) in enumerate(runs) if runs[at][0].strip() and not style.bold), 0
    )
    return Line(
        cells,
        replace(worded[0][1], level=level),
        bullet=mark > 0,
        lead=clean("".join(text for text, _, _ in runs[:plain])[mark:]),
        links=[link for _, _, link in runs if link],
    )
