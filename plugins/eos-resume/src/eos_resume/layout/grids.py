"""Read entries that stand side by side within one section, like cards, one after another."""

import re

from eos_resume.language.dates import is_period
from eos_resume.language.headings import heading_kind
from eos_resume.language.vocabulary import is_place
from eos_resume.layout.spans import Span, rows_of

_SENTENCE = re.compile(r"[a-z]+ [a-z]+ [a-z]+|[，。]")


def split_grids(region: list[Span]) -> list[list[Span]]:
    """The region in parts, with each column of cards as a part of its own."""
    sections: list[list[Span]] = [[]]
    for row in rows_of(region):
        if heading_kind(row[0].text):
            sections += [row[:1], row[1:]]
        else:
            sections[-1] += row
    parts: list[list[Span]] = [[]]
    for section in sections:
        columns = _columns(section)
        if len(columns) > 1:
            parts += [*columns, []]
        else:
            parts[-1] += section
    return [part for part in parts if part]


def _columns(section: list[Span]) -> list[list[Span]]:
    titles = [
        span
        for row in rows_of(section)[:1]
        for span in row
        if not (is_period(span.text) or is_place(span.text))
    ]
    if len(titles) < 2 or titles[0].style != titles[1].style:
        return [section]
    gutter = titles[1].left - 2
    left = [span for span in section if span.x1 <= gutter]
    right = [span for span in section if span.left > gutter]
    if len(left) + len(right) < len(section):
        return [section]
    # The columns of a table hold different things. Cards each have their own dates or prose.
    for is_sign in (is_period, _SENTENCE.search):
        if all(any(is_sign(span.text) for span in side) for side in (left, right)):
            return [left, *_columns(right)]
    return [section]
