"""Bars of block characters. They differ in shade, so they read without colour too."""

from eos_core import terminal
from eos_insights.reports.stats import Coverage

WIDTH = 28
SHADES = {"verified": "█", "linked": "▒", "self-reported": "░"}


def bar(value: int, most: int, colour: str = "blue") -> str:
    """Anything above zero is visible."""
    return terminal.style("█" * max(value > 0, round(WIDTH * value / (most or 1))), colour)


def stacked(claims: Coverage) -> str:
    counts = (claims.verified, claims.linked, claims.self_reported)
    cells = [max(count > 0, round(WIDTH * count / claims.total)) for count in counts]
    cells[cells.index(max(cells))] += WIDTH - sum(cells)
    return "".join(shade * count for shade, count in zip(SHADES.values(), cells, strict=True))


def percent(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    share = round(100 * part / whole)
    return f"{min(max(share, min(part, 1)), 100 - (part < whole))}%"


def heading(text: str) -> None:
    terminal.say()
    terminal.say(terminal.style(text, "bold"))
