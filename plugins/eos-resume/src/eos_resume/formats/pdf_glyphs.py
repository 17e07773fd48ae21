"""Record what a PDF page draws: its glyphs, and the small shapes that may be bullets.

pdfplumber's own list of characters leaves out two things that resumes depend on: the text that a
PDF gives for a ligature or a look-alike glyph, and bold type that is faked with outlines.
"""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdftypes import resolve1
from pdfminer.utils import apply_matrix_pt, decode_text

from eos_resume.language.characters import width

UNNAMED = "\uf0b7"
"""Stands for a glyph with no known meaning. It is a bullet if it opens a line, else nothing."""

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|medi|-bd|cmbx|sfbx|cmb\d|-bol")
_ITALIC = re.compile(r"(?i)ital|obli|cmti|sfti|-it\b")
_ICONS = re.compile(r"(?i)awesome|icon|phosphor|marvosym")
_DINGBATS = re.compile(r"(?i)wingding|dingbat|webding|msam")
_FILL_AND_STROKE = 2


@dataclass
class Glyph:
    text: str
    x0: float
    x1: float
    y: float
    """The baseline, from the top of the page."""
    size: float
    bold: bool
    italic: bool
    colour: str


@dataclass(frozen=True)
class Dot:
    x0: float
    x1: float
    y: float


def read_glyphs(page: Any) -> tuple[list[Glyph], list[Dot], str]:
    """The glyphs of a pdfplumber page in the order of drawing, its dots, and its slanting text."""
    device = _Recorder(page.pdf.rsrcmgr, float(page.height))
    PDFPageInterpreter(page.pdf.rsrcmgr, device).process_page(page.page_obj)
    _embolden_traced(device.glyphs, device.outlines)
    dots = device.dots + _icon_bullets(device.glyphs, device.icons)
    return device.glyphs, dots, "".join(device.turned)


def _icon_bullets(glyphs: list[Glyph], icons: list[tuple[int, int, Dot]]) -> list[Dot]:
    """An icon that opens long lines, or line after line, is a bullet. Before a date it is not."""
    long: Counter[int] = Counter()
    for (start, code, dot), (stop, _, _) in pairwise([*icons, (len(glyphs), 0, Dot(0, 0, 0))]):
        line = [glyph for glyph in glyphs[start:stop][:60] if abs(glyph.y - dot.y) < glyph.size]
        long[code] += width("".join(glyph.text for glyph in line)) >= 45
    for (_, code, dot), (_, following, below) in pairwise(icons):
        long[code] += code == following and dot.x0 == below.x0 and 0 < below.y - dot.y < 20
    return [dot for _, code, dot in icons if long[code] >= 2]


def _embolden_traced(glyphs: list[Glyph], outlines: dict[int, list[float]]) -> None:
    """Browsers fake a bold face by drawing thick outlines under text that they make invisible."""
    for row in outlines.values():
        row.sort()
    for glyph in glyphs if outlines else ():
        for row in (outlines.get(round(glyph.y) + step, []) for step in (-1, 0, 1, 2, 3)):
            glyph.bold |= bisect(row, glyph.x0) < bisect(row, glyph.x1)


class _Recorder(PDFTextDevice):
    def __init__(self, resources: Any, height: float) -> None:
        super().__init__(resources)
        self.height = height
        self.glyphs: list[Glyph] = []
        self.dots: list[Dot] = []
        self.icons: list[tuple[int, int, Dot]] = []
        """For each: how many glyphs came before it, its code and its place."""
        self.outlines: dict[int, list[float]] = {}
        """The middles of letter-sized shapes, by the height that they stand at."""
        self.turned: list[str] = []
        self.marks: list[tuple[int, Any]] = []
        self.faces: dict[Any, tuple[bool, bool, str]] = {}
        self.is_stroked = False

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        actual_text = resolve1(props.get("ActualText")) if isinstance(props, dict) else None
        self.marks.append((len(self.glyphs), actual_text))

    def end_tag(self) -> None:
        start, actual_text = self.marks.pop() if self.marks else (0, None)
        if not isinstance(actual_text, bytes):
            return
        drawn = self.glyphs[start:]
        has_replacement = bool(actual_text) or [glyph.text for glyph in drawn] == ["-"]
        if (
            drawn
            and has_replacement
            and all(abs(glyph.y - drawn[0].y) < drawn[0].size for glyph in drawn)
        ):
            # A hyphen that the typesetter added is marked as meaning nothing.
            drawn[0].text = decode_text(actual_text) or "\xad"
            drawn[0].x1 = drawn[-1].x1
            del self.glyphs[start + 1 :]

    def render_string(self, textstate: Any, *args: Any, **kwargs: Any) -> None:
        self.is_stroked = textstate.render == _FILL_AND_STROKE
        super().render_string(textstate, *args, **kwargs)

    def render_char(self, matrix: Any, font: Any, *state: Any, **_: Any) -> float:
        points, scaling, _rise, code, _space, graphics = state[:6]
        advance: float = font.char_width(code) * points * scaling
        across, tilt, slant, up, x, y = matrix
        if font not in self.faces:
            self.faces[font] = _face(font)
        bold, italic, name = self.faces[font]
        if _ICONS.search(name):
            self.icons.append((len(self.glyphs), code, Dot(x, x + 2, self.height - y - 3)))
            return advance
        try:
            text = font.to_unichr(code)
        except PDFUnicodeNotDefined:
            text = UNNAMED
        if across <= 0 or abs(tilt) > 0.1 * across:
            self.turned.append(text)
            return advance
        # Some fonts give the name of the soft hyphen to their ordinary, visible one.
        text = "-" if text == "\xad" and advance else text
        # Bitmap fonts keep their scale to themselves, and give a size near zero.
        size = abs(points * up) if abs(points * up) >= 1 else 10
        self.glyphs.append(
            Glyph(
                UNNAMED if _DINGBATS.search(name) and text.strip() else text,
                x,
                x + advance * across,
                self.height - y,
                size,
                bold or self.is_stroked,
                italic or abs(slant) > 0.1 * across,
                str(graphics.ncolor),
            )
        )
        return advance

    def paint_path(
        self, graphicstate: Any, stroke: Any, fill: Any, evenodd: Any, path: Any
    ) -> None:
        points = [part for part in path if len(part) > 2]
        self._add_dot([part[-2:] for part in points])
        # One path may trace a whole line of text, with a move to the start of each letter.
        moves = [at for at, part in enumerate(points) if part[0] == "m"]
        for start, stop in pairwise([*moves, len(points)]):
            self._add_outline([part[-2:] for part in points[start:stop]])

    def begin_figure(self, name: str, bbox: Any, matrix: Any) -> None:
        self._add_dot([apply_matrix_pt(matrix, corner) for corner in (bbox[:2], bbox[2:])])

    def _add_outline(self, corners: list[Any]) -> None:
        x, bottom, wide, high = self._box(corners)
        if len(corners) > 10 and 3 < high < 30 and wide < 30:
            self.outlines.setdefault(round(self.height - bottom), []).append(x + wide / 2)

    def _add_dot(self, corners: list[Any]) -> None:
        x, bottom, wide, high = self._box(corners)
        if 1.2 < wide < 6.5 and 1.2 < high < 8 and 0.5 < wide / high < 1.6:
            self.dots.append(Dot(x, x + wide, self.height - bottom - high / 2))

    def _box(self, corners: list[Any]) -> tuple[float, float, float, float]:
        """The left, bottom, width and height on the page of what some corners span."""
        if not corners or self.ctm is None:
            return 0, 0, 0, 0
        xs, ys = zip(*(apply_matrix_pt(self.ctm, corner) for corner in corners), strict=True)
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def _face(font: Any) -> tuple[bool, bool, str]:
    name = str(font.fontname).rpartition("+")[2]
    weight = resolve1(font.descriptor.get("FontWeight"))
    is_bold = _BOLD.search(name) is not None or (isinstance(weight, int) and weight >= 600)
    return is_bold, _ITALIC.search(name) is not None, name
