"""Order a Word document's text boxes as they stand on the page, not as they were drawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from eos_resume.language.characters import width
from eos_resume.language.dates import find_period, is_period
from eos_resume.layout.columns import reading_order
from eos_resume.layout.lines import Line
from eos_resume.layout.side_by_side import is_heading, read_across
from eos_resume.layout.spans import Span, rows_of

_EMU = 12700
_MARGIN = 72


@dataclass
class Box:
    """Text, and where it starts in points from the top left margin."""

    content: Any
    x: float
    y: float
    width: float


def tag_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def boxes_in(element: Any, y: float) -> Iterator[Box]:
    """The boxes anchored in a block that stands `y` points down the document."""
    for child in element:
        tag = tag_of(child)
        if tag in ("anchor", "inline"):
            extent = child.find("{*}extent")
            frame = Box(None, _offset(child, "H", 0), _offset(child, "V", y), _length(extent, "cx"))
            yield from _shapes(child, frame, (1, 1), is_outer=True)
        elif tag == "txbxContent":
            shape = element.getparent().get("style", "")
            left, top, wide = (_points(shape, name) for name in ("left", "top", "width"))
            yield Box(child, left, y + top, wide)
        elif tag != "Fallback":  # It repeats the same boxes for older versions of Word.
            yield from boxes_in(child, y)


def arrange(boxes: list[tuple[Box, list[Line]]]) -> list[Line]:
    """The lines of the boxes in reading order."""
    content: dict[Span, list[Line]] = {}
    for box, lines in boxes:
        if lines:
            # A box is often wider than its text, and would seem to cross into the next column.
            reach = max(width(line.text) * (line.style.size or 10) / 2 for line in lines)
            first = lines[0]
            first.gap = max(first.gap, 1)
            right = box.x + min(reach, box.width * 0.9 or reach)
            content[Span(first.text, box.x, right, box.y, first.style.size or 10, first.style)] = (
                lines
            )
    _attach_dates(content)
    rows = [row for region in reading_order([list(content)]) for row in rows_of(region)]
    return [line for row in rows for line in read_across([content[box] for box in row])]


def _attach_dates(content: dict[Span, list[Line]]) -> None:
    """On a timeline a date has a box of its own, beside, above or below the one that it dates."""
    dates = [box for box, lines in content.items() if len(lines) == 1 and is_period(box.text)]
    undated = [
        box
        for box, lines in content.items()
        if not is_heading(lines[0]) and not any(find_period(line.text[:200]) for line in lines[:3])
    ]
    for date in dates[:100]:
        distances = {
            box: abs(box.y - date.y) + max(0, box.x0 - date.x1, date.x0 - box.x1) / 2
            for box in undated
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        if nearest and distances[nearest] < 70 and abs(nearest.y - date.y) >= 5:
            content[nearest][0].cells.append(content.pop(date)[0].text)
            undated.remove(nearest)


def _shapes(element: Any, frame: Box, scale: tuple[float, float], is_outer: bool) -> Iterator[Box]:
    """Each group of shapes has coordinates of its own, which map onto those of its parent."""
    for child in element:
        tag = tag_of(child)
        if tag not in ("wsp", "wgp", "grpSp"):
            yield from _shapes(child, frame, scale, is_outer)
            continue
        place = child.find("{*}spPr/{*}xfrm" if tag == "wsp" else "{*}grpSpPr/{*}xfrm")
        at, size, origin, inner = (
            None if place is None else place.find(f"{{*}}{name}")
            for name in ("off", "ext", "chOff", "chExt")
        )
        x = frame.x + (0 if is_outer else _length(at, "x") * scale[0])
        y = frame.y + (0 if is_outer else _length(at, "y") * scale[1])
        if tag == "wsp":
            content = child.find("{*}txbx/{*}txbxContent")
            if content is not None:
                yield Box(content, x, y, _length(size, "cx") * scale[0] or frame.width)
            continue
        across = scale[0] * _length(size, "cx") / (_length(inner, "cx") or 1)
        down = scale[1] * _length(size, "cy") / (_length(inner, "cy") or 1)
        x, y = x - _length(origin, "x") * across, y - _length(origin, "y") * down
        yield from _shapes(child, Box(None, x, y, frame.width), (across, down), is_outer=False)


def _offset(anchor: Any, axis: str, base: float) -> float:
    position = anchor.find(f".//{{*}}position{axis}")
    if position is None:
        return base
    origin = {"page": -_MARGIN, "margin": 0}.get(position.get("relativeFrom"), base)
    return origin + int(position.findtext("{*}posOffset") or 0) / _EMU


def _length(element: Any, name: str) -> float:
    return 0 if element is None else int(element.get(name, 0)) / _EMU


def _points(style: str, name: str) -> float:
    found = re.search(rf"(?:^|;)(?:margin-)?{name}:(-?\d+(?:\.\d+)?)pt", style)
    return float(found[1]) if found else 0
