"""The form that every page-like format is read into, so that one parser serves them all."""

from dataclasses import dataclass, field

from eos_core import EosError
from eos_resume._messages import tr

MAX_LINES = 50_000
"""Text and Word files have no pages to count. This many lines is far past the limit of 50."""


@dataclass(frozen=True)
class Style:
    """How a line begins. Lines that play the same part in a resume share a style."""

    size: float = 0
    bold: bool = False
    italic: bool = False
    face: str = ""
    level: int = 0
    """The rank of a heading that the format marks as one: 1 is the highest, 0 is none."""


@dataclass
class Line:
    """A paragraph, with its wrapped lines joined."""

    cells: list[str]
    """The pieces that tabs, table cells or wide gaps keep apart, from left to right."""
    style: Style = Style()
    bullet: bool = False
    indent: float = 0
    gap: float = 0
    """The blank space above, in lines."""
    lead: str = ""
    """The bold words that open the line, when the rest is not bold."""
    aside: list[str] = field(default_factory=list)
    """Dates and places that only happen to stand level with a bullet."""
    links: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def check_length(lines: int) -> None:
    if lines > MAX_LINES:
        raise EosError(
            tr(
                "it has {lines} lines, which is far more than the 50 pages of a resume",
                lines=f"{lines:,}",
            )
        )
