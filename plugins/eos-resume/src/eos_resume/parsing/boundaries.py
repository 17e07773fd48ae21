"""Find where each entry of a section begins, and where its header ends.

Dates are the surest sign of an entry, so each dated line anchors one. The first entry then shows
how the others open, which places the start of their headers and finds the undated ones.
"""

import re
from dataclasses import dataclass, replace
from statistics import median

from eos_resume.language import vocabulary as words
from eos_resume.language.characters import urls_in, width
from eos_resume.language.dates import is_period
from eos_resume.layout.lines import Line
from eos_resume.parsing.header import PROJECT_KINDS, is_field_label, period_of
from eos_resume.parsing.prose import DETAIL, is_dated_header, is_prose
from eos_resume.parsing.stray_dates import with_dates_in_headers

_HEADER_LINES = 4


@dataclass
class Block:
    header: list[Line]
    body: list[Line]


def split_entries(lines: list[Line], kind: str) -> tuple[list[Line], list[Block]]:
    """The lines before the first entry, and the entries."""
    if lines and lines[0].bullet and is_field_label(lines[0].text):
        # A form, where each fact of a header is an item of the same list as the bullets.
        lines = [replace(one, bullet=one.bullet and not is_field_label(one.text)) for one in lines]
    lines = with_dates_in_headers(lines)
    section = _Section(lines, kind)
    headers = section.headers()
    starts = [start for start, _ in headers] + [len(lines)]
    blocks = [
        Block(lines[start:stop], lines[stop:following])
        for (start, stop), following in zip(headers, starts[1:], strict=True)
    ]
    return lines[: starts[0]], blocks


class _Section:
    def __init__(self, lines: list[Line], kind: str) -> None:
        self.lines, self.kind = lines, kind
        self.outer_indent = min((line.indent for line in lines if line.bullet), default=0)
        self.is_list = self._is_list()
        self.is_header_like = [self._could_be_header(line) for line in lines]
        self.dated = [
            could_be_header
            and bool((found := period_of(line)) and (found.stands_apart or found.is_range))
            for could_be_header, line in zip(self.is_header_like, lines, strict=True)
        ]
        self.first = next(
            (at for at, could_be_header in enumerate(self.is_header_like) if could_be_header), 0
        )
        self.first_title = lines[self.first] if lines else Line([""])
        """The line that opens the first entry."""
        body = [
            line
            for line, could_be_header in zip(lines, self.is_header_like, strict=True)
            if not could_be_header
        ]
        self.usual_gap = median([line.gap for line in body or lines] or [0])
        alike = sum(self._looks_like_first_title(line) for line in body)
        is_varied = any(not self._looks_like_first_title(line) for line in lines)
        self.is_styled = (
            is_varied and alike <= len(body) // 4 and self._first_title_stands_out(body)
        )
        """Whether titles are set differently from the rest."""

    def headers(self) -> list[tuple[int, int]]:
        """The start and stop of each entry's header."""
        starts: list[int] = []
        floor, offset = 0, None
        for anchor in (at for at, dated in enumerate(self.dated) if dated):
            start = self._start_of(anchor, floor, offset)
            offset = anchor - start if offset is None else offset
            starts.append(start)
            floor = anchor + 1
        starts = self._with_undated(starts)
        return [
            (start, self._header_stop(start, following))
            for start, following in zip(starts, [*starts[1:], len(self.lines)], strict=False)
        ]

    def _is_list(self) -> bool:
        """Whether the entries themselves are the items of a list."""
        for line in self.lines[:2]:
            if line.bullet or not is_prose(line):
                return line.bullet
        return False

    def _is_item(self, line: Line) -> bool:
        return line.bullet and line.indent <= self.outer_indent + 2

    def _could_be_header(self, line: Line) -> bool:
        if self.is_list and self._is_item(line):
            is_named = line.lead or re.match(r".{2,50}?(?:: |：| [–—-] )", line.text)
            if self.kind in PROJECT_KINDS and (is_named or line.links):
                return True
            return not is_prose(line)
        if line.bullet:
            # Some resumes list the roles at one employer, or each fact of a header, as bullets.
            if is_field_label(line.text) and width(line.text) <= 60:
                return True
            if not is_dated_header(line):
                return False
            is_title = words.ROLE.search(line.text) is not None
            if self.kind == "education":
                is_title = not is_title and words.DEGREE.search(line.text) is not None
            is_short = width(line.text) < 90 or len(line.cells) > 1
            return is_period(line.text) or (is_title and is_short)
        is_named = line.lead or re.match(r"[^:：]{2,40}(?:: | [–—-] )", line.text)
        if self.kind in PROJECT_KINDS and is_named and not DETAIL.match(line.text):
            opener = self.lines[0]
            return (line.style == opener.style and is_prose(opener)) or not is_prose(line)
        return not is_prose(line)

    def _looks_like_first_title(self, line: Line) -> bool:
        return (
            line.style == self.first_title.style
            and line.bullet == self.first_title.bullet
            and (not line.bullet or self._is_item(line))
        )

    def _first_title_stands_out(self, body: list[Line]) -> bool:
        style = self.first_title.style
        if style.bold or style.level or self.first_title.bullet:
            return True
        return (
            all(line.style != style for line in body)
            and len({line.style for line in self.lines}) > 1
        )

    def _is_set_off(self, at: int) -> bool:
        return self.lines[at].gap > self.usual_gap + 0.25

    def _start_of(self, anchor: int, floor: int, offset: int | None) -> int:
        """Which of the naming lines that lead up to a dated one opens the entry."""
        lowest = anchor
        while lowest > max(floor, anchor - _HEADER_LINES) and self._header_runs_through(lowest - 1):
            lowest -= 1
        if offset is None and lowest <= self.first:
            return anchor if self._opens_next_entry(anchor, lowest) else lowest
        widest = max(self.lines[at].gap for at in range(lowest, anchor + 1))

        def score(at: int) -> float:
            line = self.lines[at]
            is_like_first = self.is_styled and self._looks_like_first_title(line)
            is_widest = line.gap >= widest - 0.1 and widest > 0.2
            return (
                3 * is_like_first
                + 2 * is_widest
                + 1.5 * (anchor - at == offset)
                + 1 * (at == lowest and at > floor)
                + 1 * (at == lowest and bool(words.COMPANY.search(line.text)))
                - 4 * _is_place_or_link(line)
                - 4 * (words.is_technology_list(line.text) and not is_like_first)
                - 2 * (is_period(line.text) and offset != 0)
            )

        return max(range(lowest, anchor + 1), key=score)

    def _opens_next_entry(self, at: int, previous: int) -> bool:
        """Whether a title comes after an undated title and its subtitle, and so is the next."""
        is_title = self.is_styled and self._looks_like_first_title(self.lines[at])
        follows_subtitle = at - previous > 1 and not self._looks_like_first_title(
            self.lines[at - 1]
        )
        return is_title and follows_subtitle and self._is_set_off(at)

    def _header_runs_through(self, at: int) -> bool:
        """Whether a header can run through this line, as it can through an employer's motto."""
        if self.is_header_like[at]:
            return True
        line = self.lines[at]
        follows_title = at > 0 and self.is_header_like[at - 1] and self.is_styled
        return (
            follows_title
            and self._looks_like_first_title(self.lines[at - 1])
            and not self.dated[at - 1]
            and not line.bullet
            and width(line.text) < 160
            and not self._looks_like_first_title(self.lines[at + 1])
        )

    def _with_undated(self, dated_starts: list[int]) -> list[int]:
        starts: list[int] = []
        anchored, awaits_date = set(dated_starts), False
        for at in range(len(self.lines)):
            if at in anchored:
                starts.append(at)
                awaits_date = True
            elif not awaits_date and self._opens_undated(at, starts[-1] if starts else None):
                starts.append(at)
            awaits_date = awaits_date and not self.dated[at]
        return starts

    def _opens_undated(self, at: int, previous: int | None) -> bool:
        """`previous` is where the entry before this line began."""
        line = self.lines[at]
        if not self._could_open(at):
            return False
        if previous is None:
            return self.kind != "education" or any(
                words.SCHOOL.search(near.text) or words.DEGREE.search(near.text)
                for near in self.lines[at : at + 3]
            )
        if at - previous == 1 and is_period(self.lines[previous].text):
            return False
        if line.text.endswith((":", "：")) and not self.first_title.text.endswith((":", "：")):
            return False
        if self.kind == "education":
            return self._is_another_study(at, previous)
        return self._opens_by_style(at, previous) if self.is_styled else self._opens_by_place(at)

    def _could_open(self, at: int) -> bool:
        line = self.lines[at]
        if not self.is_header_like[at] or _is_place_or_link(line):
            return False
        if not line.bullet:
            return True
        is_named = line.style.bold or words.names_entry(line.text)
        return self.is_list and (is_named or self.kind in PROJECT_KINDS)

    def _opens_by_style(self, at: int, previous: int) -> bool:
        """A line set like the first title is a title, unless it is still part of a header."""
        line = self.lines[at]
        in_header = at - previous < _HEADER_LINES and all(self.is_header_like[previous:at])
        stands_alone = line.bullet or line.style.level or self._is_set_off(at)
        repeats = self._looks_like_first_title(self.lines[at - 1]) or is_period(
            self.first_title.text
        )
        is_second_line = in_header and (repeats or at - previous == 1) and not stands_alone
        is_labelled = bool(line.lead) and not self.first_title.lead and ":" in line.text
        return self._looks_like_first_title(line) and not is_second_line and not is_labelled

    def _opens_by_place(self, at: int) -> bool:
        """Where all lines are set alike, only what stands around one shows it to be a title."""
        line = self.lines[at]
        if words.is_technology_list(line.text) or line.style != self.first_title.style:
            return False
        has_bullets = any(below.bullet for below in self.lines[at + 1 : at + _HEADER_LINES])
        follows_bullets = self.lines[at - 1].bullet and has_bullets
        is_named = self.kind in PROJECT_KINDS or words.ROLE.search(line.text)
        is_one_liner = self.kind in PROJECT_KINDS and is_prose(line)
        # After a paragraph, a title with a subtitle repeats the shape of an undated first entry.
        shapes = (self.is_header_like[start : start + 3] for start in (at, self.first))
        is_same_shape = not self.is_header_like[at - 1] and all(
            s == [True, True, False] for s in shapes
        )
        hints = (self._is_set_off(at), follows_bullets, is_one_liner, is_same_shape)
        return bool(is_named) and any(hints)

    def _is_another_study(self, at: int, previous: int) -> bool:
        """A course of study names one school and one degree, so a second of either is the next."""
        line, above = self.lines[at], self.lines[max(previous, at - 8) : at]
        for sign in (words.SCHOOL, words.DEGREE):
            if sign.search(line.text) and any(sign.search(seen.text) for seen in above):
                is_like_first = line.style == self.first_title.style and sign.search(
                    self.first_title.text
                )
                return bool(is_like_first) and (
                    at - previous > 1
                    or self._is_set_off(at)
                    or len(line.cells) > 2
                    or all(other.search(line.text) for other in (words.SCHOOL, words.DEGREE))
                )
        return False

    def _header_stop(self, start: int, following: int) -> int:
        anchor = next((at for at in range(start, following) if self.dated[at]), start)
        stop = anchor + 1
        if (
            is_period(self.lines[start].text)
            and stop < following
            and not is_prose(self.lines[stop])
        ):
            stop += 1  # Dates alone name nothing, so the next line does, even as a bullet.
        while stop < min(following, start + _HEADER_LINES) and self.is_header_like[stop]:
            line = self.lines[stop]
            if line.bullet or line.text.endswith((":", "：")):
                break
            stop += 1
        return stop


def _is_place_or_link(line: Line) -> bool:
    """A place or an address belongs to an entry, but never opens one."""
    if all(map(words.is_place, line.cells)):
        return True
    first = line.cells[0]
    return any(len(url) > len(first) - 12 for url in urls_in(first))
