"""Decide whether a line of placed text is only the rest of the line above it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from eos_resume.language.characters import ends_open, ends_sentence, has_han, width
from eos_resume.language.dates import find_period, has_range, is_period
from eos_resume.language.headings import heading_kind
from eos_resume.layout.spans import Span

_LOWER_CASE_WORD = re.compile(r"[a-z]+(?:[ ,.;)-]|$)(?![a-z]+/)")


@dataclass(eq=False)
class Paragraph:
    first: Span
    last: Span
    has_date_beside: bool
    pieces: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)

    def add(self, span: Span) -> None:
        self.last = span
        self.pieces.append(span.text)
        self.links += span.links


class ColumnWidth:
    """How far the lines of one column run, which shows where a line had to break."""

    def __init__(self, column: list[Span]) -> None:
        self.left = min(span.left for span in column)
        self.width = max(span.x1 for span in column) - self.left
        self._edges: dict[int, float] = {}
        for span in column:
            self._edges[round(span.x0)] = max(span.x1, self._edges.get(round(span.x0), 0))
        # Plain text has no margin, so its longest line shows one only if others end there too.
        longest = sum(span.x1 > self.left + 0.85 * self.width for span in column)
        self._has_margin = column[0].style.size > 0 or longest >= 3
        self._wrapped_pitch: dict[float, float] = {}
        for above, below in pairwise(sorted(column, key=lambda span: span.y)):
            is_rest = below.bullet is None and _LOWER_CASE_WORD.match(below.text)
            if is_rest and above.style == below.style and below.y - above.y > below.size / 2:
                known = self._wrapped_pitch.get(below.style.size, 0)
                self._wrapped_pitch[below.style.size] = max(known, below.y - above.y)

    def is_spaced(self, above: Span, below: Span) -> bool:
        """Whether two lines stand further apart than any that plainly wrapped in this column."""
        pitch = self._wrapped_pitch.get(below.style.size)
        return pitch is not None and below.y - above.y > pitch + 0.3 * below.size

    def is_full(self, above: Span, below: Span) -> bool:
        """Whether the next word would not have fitted on the line above."""
        x = round(above.x0)
        edge = max(self._edges.get(near, 0) for near in (x - 1, x, x + 1))
        edge = max(edge, above.x1, self.left + self.width / 2)
        word = below.text[:2] if has_han(below.text[:1]) else below.text.split(" ", 1)[0]
        needed = (below.x1 - below.x0) * (width(word) + 1) / width(below.text)
        return self._has_margin and above.x1 + needed + 1.5 * above.size > edge


def continues(paragraph: Paragraph, span: Span, column: ColumnWidth, is_dated: bool) -> bool:
    """`is_dated` says that a date stands to the right of `span`, as it does beside a title."""
    first, last = paragraph.first, paragraph.last
    is_restyled = span.style != first.style and not first.lead
    is_lower = _LOWER_CASE_WORD.match(span.text) is not None
    if not _is_aligned(paragraph, span) or is_period(last.text) or heading_kind(last.text):
        return False
    if heading_kind(span.text) and not is_lower and (is_restyled or span.text.isupper()):
        return False
    is_full = column.is_full(last, span)
    is_hanging = first.bullet is not None and abs(span.x0 - first.x0) < 0.45 * span.size
    if ends_open(last.text) and not (is_restyled and is_dated):
        return is_full or is_hanging or not is_restyled
    is_mid_sentence = is_lower and not ends_sentence(last.text)
    is_plain_text = not first.style.size and first.bullet is not None
    if is_mid_sentence and not (is_restyled and span.style.bold):
        return is_full or is_plain_text or (is_hanging and not is_restyled)
    if has_range(span.text):
        return False
    if is_hanging:
        is_full = is_full or (is_plain_text and width(last.text) > 55)
        return is_full and not _follows_item(paragraph, span, is_restyled, is_dated)
    is_header = is_restyled or is_dated or paragraph.has_date_beside
    return is_full and not is_header and _runs_on(paragraph, span, column)


def _is_aligned(paragraph: Paragraph, span: Span) -> bool:
    first, last, near = paragraph.first, paragraph.last, 0.45 * span.size
    is_centred = abs(span.x0 + span.x1 - last.x0 - last.x1) < near
    is_ragged_left = abs(span.x1 - last.x1) < near and span.text[0].islower()
    is_under = first.left - near < span.x0 < first.x0 + 2.5 * span.size
    is_same_size = abs(span.size - last.size) < 0.1 * last.size
    return is_same_size and (
        abs(span.x0 - last.x0) < near or is_centred or is_ragged_left or is_under
    )


def _follows_item(paragraph: Paragraph, span: Span, is_restyled: bool, is_dated: bool) -> bool:
    """Whether a line under a bullet's text is a title, or the subtitle of a bulleted title."""
    is_title = paragraph.first.style.bold and not paragraph.first.lead
    if is_dated and (is_restyled or is_title or paragraph.has_date_beside):
        return True
    return is_restyled and (is_title or (span.style.bold and ends_sentence(paragraph.last.text)))


def _wraps_under_its_mark(paragraph: Paragraph, span: Span) -> bool:
    """A bullet that was typed as text, as on LinkedIn, wraps to the margin with no indent."""
    first = paragraph.first
    is_flush = first.bullet is not None and abs(span.x0 - first.bullet) < 0.2 * span.size
    is_label = re.match(r"[^:：]{2,30}[:：]", span.text) is not None
    return is_flush and first.style.size > 0 and width(paragraph.last.text) > 55 and not is_label


def _runs_on(paragraph: Paragraph, span: Span, column: ColumnWidth) -> bool:
    """With no indent or lower case to go by, only prose and long titles are taken to wrap."""
    first, last = paragraph.first, paragraph.last
    if column.is_spaced(last, span):
        return False
    if _wraps_under_its_mark(paragraph, span):
        return True
    if ends_sentence(last.text):
        is_prose = width(last.text) > 70 and ends_sentence(span.text)
        return is_prose and first.style.size > 0 and abs(span.x0 - last.x0) < 0.45 * span.size
    if first.bullet is not None and not (has_han(span.text) or ends_sentence(span.text)):
        return False
    is_prose = has_han(last.text) or bool(re.search(" [a-z]{3}", f"{last.text} {span.text}"))
    dated = find_period(last.text[:200])
    if (dated and dated.stands_apart) or last.x1 - first.left <= 0.6 * column.width:
        return False
    return is_prose or first.style.bold or " " not in span.text
