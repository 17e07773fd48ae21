"""How many lines a text takes on the one page, so that the choice can be made without a browser.

The page is 10-point Arial in a column of 180 mm. That and its height fit both A4 and Letter.
"""

import unicodedata

LINES = 54
"""Of 13 points, in the 255 mm that Letter leaves, less a line to spare."""

# In ems, rounded up from Arial's widths, and a twentieth short of the column for other fonts.
_COLUMN = 48.5
_WIDTHS = {
    **dict.fromkeys(" ijlftI.,:;'!|/·", 0.28),
    **dict.fromkeys('r()[]-"', 0.35),
    **dict.fromkeys("cksvxyz", 0.5),
    **dict.fromkeys("mwMW%@—", 0.9),
}


def _width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _WIDTHS.get(character) or (0.72 if character.isupper() else 0.56)


def lines_of(text: str, *, indent: float = 0, scale: float = 1) -> int:
    """`indent` is in ems. `scale` is for larger or bold type."""
    room, lines, used = (_COLUMN - indent) / scale, 0, 0.0
    for word in text[:5000].split():
        width = sum(map(_width, word))
        if not lines or (used + width > room and word.isascii()):
            lines, used = lines + 1, 0
        extra, used = divmod(used + width + _WIDTHS[" "], room + _WIDTHS[" "])
        lines += int(extra)
    return lines
