"""Read placed text into lines: join what wrapped, and keep side notes out of the bullets."""

import re
from collections.abc import Callable

from eos_resume.language.characters import ends_sentence, join_wrapped
from eos_resume.language.dates import is_duration, is_period
from eos_resume.language.headings import heading_kind
from eos_resume.language.vocabulary import is_place
from eos_resume.layout.columns import reading_order
from eos_resume.layout.grids import split_grids
from eos_resume.layout.lines import Line
from eos_resume.layout.rails import join_stacked
from eos_resume.layout.spans import Span, rows_of
from eos_resume.layout.wrapping import ColumnWidth, Paragraph, continues

Joiner = Callable[[str, str], str]


def flow(pages: list[list[Span]], join: Joiner = join_wrapped) -> list[Line]:
    for span in (span for page in pages for span in page if span.bullet is not None):
        if (span.style.bold or span.text.isupper()) and heading_kind(span.text):
            span.bullet = None  # A mark before a heading is an ornament.
    reader = _Reader(join)
    for region in reading_order(pages):
        reader.above = None
        for part in split_grids(region):
            reader.read(part)
    return reader.lines()


class _Reader:
    def __init__(self, join: Joiner) -> None:
        self.join = join
        self.rows: list[tuple[float, list[Paragraph]]] = []
        self.open: list[Paragraph] = []
        self.above: float | None = None
        """The baseline of the row before, or None at the top of a page or a column."""

    def read(self, region: list[Span]) -> None:
        column = ColumnWidth(region)
        for row in rows_of(join_stacked(region)):
            row = _close_up(row)
            has_date = len(row) > 1 and any(is_period(span.text) for span in row)
            started, touched = [], []
            for span in row:
                paragraph = self._continued(span, column, has_date and span is row[0])
                if paragraph is None:
                    paragraph = Paragraph(span, span, has_date)
                    started.append(paragraph)
                paragraph.add(span)
                touched.append(paragraph)
            if started:
                size = max(span.size for span in row)
                gap = 0 if self.above is None else max(0, abs(row[0].y - self.above) / size - 1.2)
                if len(started) < len(row) and all(_is_note(new.first.text) for new in started):
                    self.rows[-1][1].extend(started)
                else:
                    self.rows.append((round(gap, 2), started))
            # A paragraph stays open while the rows that pass it stand only to its side.
            self.open = touched[:6] + [
                old
                for old in self.open[:6]
                if old not in touched
                and all(span.x0 > old.last.x1 or span.x1 < old.last.x0 for span in row)
            ]
            self.above = row[0].y

    def _continued(self, span: Span, column: ColumnWidth, is_dated: bool) -> Paragraph | None:
        if span.bullet is not None or is_period(span.text):
            return None
        for paragraph in self.open:
            is_near = self.above is None or 0 < span.y - paragraph.last.y < 1.95 * span.size
            if is_near and continues(paragraph, span, column, is_dated):
                return paragraph
        return None

    def lines(self) -> list[Line]:
        return [line for gap, row in self.rows for line in self._lines_of(row, gap)]

    def _lines_of(self, row: list[Paragraph], gap: float) -> list[Line]:
        if _opens_in_rail(row):
            return self._lines_of(row[:1], gap) + self._lines_of(row[1:], 0)
        items = [paragraph for paragraph in row if paragraph.first.bullet is not None]
        if len(items) > 1 and not any(_is_note(cell.first.text) for cell in row):
            return [line for cell in row for line in self._lines_of([cell], gap)]
        notes = [paragraph for paragraph in row if _is_note(paragraph.first.text)]
        main = next((paragraph for paragraph in items + row if paragraph not in notes), row[0])
        is_body_text = len(main.pieces) > 1 or not main.first.style.bold or bool(main.first.lead)
        # Dates beside an ordinary bullet describe the entry, and are no part of the bullet.
        aside = [cell for cell in row if cell is not main and (cell in notes or items)]
        aside = aside if main in items and is_body_text else []
        return [
            Line(
                cells=[self._text(cell) for cell in row if cell not in aside],
                style=main.first.style,
                bullet=main in items,
                indent=main.first.left,
                gap=gap,
                lead=main.first.lead,
                aside=[self._text(cell) for cell in aside],
                links=list(dict.fromkeys(link for cell in row for link in cell.links)),
            )
        ]

    def _text(self, paragraph: Paragraph) -> str:
        done, text = [], paragraph.pieces[0]
        for piece in paragraph.pieces[1:]:
            done.append(text[:-60])
            text = self.join(text[-60:], piece)
        return "".join(done) + text


def _opens_in_rail(row: list[Paragraph]) -> bool:
    title, *others = (cell.first for cell in row)
    if not others or title.bullet is not None or not heading_kind(title.text):
        return False
    stands_out = title.style != others[0].style or title.text.isupper()
    return stands_out and not heading_kind(" ".join(cell.first.text for cell in row))


def _is_note(text: str) -> bool:
    return len(text) < 70 and (is_period(text) or is_duration(text) or is_place(text))


def _close_up(row: list[Span]) -> list[Span]:
    """Rejoin a sentence that justification or a stray double space has spread out."""
    closed = row[:1]
    for span in row[1:]:
        last = closed[-1]
        is_close = span.x0 - last.x1 < 2.5 * span.size and span.bullet is None
        is_word = re.match("[a-z]+(?:[ ,]|\\.?$)", span.text)
        is_sentence = last.bullet is not None or is_word or ends_sentence(last.text)
        if is_close and is_sentence and not (_is_note(span.text) or _is_note(last.text)):
            last.text, last.x1 = f"{last.text} {span.text}", span.x1
            last.links += span.links
        else:
            closed.append(span)
    return closed
