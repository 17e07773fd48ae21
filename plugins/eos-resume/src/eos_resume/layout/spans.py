"""Text with a place on a page."""

from dataclasses import dataclass, field

from eos_resume.layout.lines import Style


@dataclass(eq=False)
class Span:
    """Words on one baseline with no wide gap between them. `y` grows down the page."""

    text: str
    x0: float
    x1: float
    y: float
    size: float
    style: Style = field(default_factory=Style)
    bullet: float | None = None
    """Where its bullet stands, if it has one. The text starts at `x0`."""
    lead: str = ""
    links: list[str] = field(default_factory=list)
    order: int | None = None
    """Its turn among the spans of the page, where the format shows how they were drawn."""

    @property
    def left(self) -> float:
        return self.x0 if self.bullet is None else self.bullet


def rows_of(spans: list[Span]) -> list[list[Span]]:
    """The spans that stand level with each other, from the top down and from left to right."""
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.y):
        if rows and span.y - rows[-1][0].y < 0.5 * min(span.size, rows[-1][0].size):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [sorted(row, key=lambda span: span.x0) for row in rows]
