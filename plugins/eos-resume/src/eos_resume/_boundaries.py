"""Find where each entry of a section begins, and where its header ends.

Dates are the surest sign of an entry, so each dated line anchors one. The first entry then shows
how the others open, which places the start of their headers and finds the undated ones.
"""

import re
from dataclasses import dataclass
from statistics import median

from eos_resume import _vocabulary as words
from eos_resume._dates import is_period
from eos_resume._header import PROJECT_KINDS, is_field_label, period_of
from eos_resume._headings import PERSONAL, SKIPPED, heading_kind
from eos_resume._lines import Line, ends_sentence, has_han, urls_in, width

_HEADER_LINES = 4
_DETAIL = re.compile(
    r"(?i)(?:(?:relevant |key |major |cum\.? |cumulative |overall )?"
    r"(?:c?gpa|course ?work|courses|thesis|dissertation|dean|honou?rs|awards?|advisor|supervisor"
    r"|activities|minor|grade|rank|responsibilities|achievements|accomplishments|tech(?:nologies|nology)?"
    r"(?: stack| used)?|stack|tools|skills|environment|description|keywords)\b"
    r"(?:['’]s|\s*[:：\d]|$)|主修课程|主要课程|相关课程|绩点|工作(?:内容|描述|职责|业绩)"
    r"|项目(?:描述|简介|介绍|背景|职责|成果)|技术栈)"
)
_ACTION = re.compile(
    r"(?:[A-Z][a-z]+ed|Built|Led|Wrote|Ran|Won|Made|Drove|Grew|Taught|Oversaw|Responsible|An?|I)"
    r" (?:[a-z\d]|[^\s,]+ (?!(?:and|of|at|in)\b)[a-z])|负责|参与|主导|协助|完成|使用|实现|通过|获得"
)


@dataclass
class Block:
    header: list[Line]
    body: list[Line]


def split_entries(lines: list[Line], kind: str) -> tuple[list[Line], list[Block]]:
    """The lines before the first entry, and the entries."""
    section = _Section(lines, kind)
    headers = section.headers()
    starts = [start for start, _ in headers] + [len(lines)]
    blocks = [
        Block(lines[start:stop], lines[stop:following])
        for (start, stop), following in zip(headers, starts[1:], strict=True)
    ]
    return lines[: starts[0]], blocks


def is_prose(line: Line) -> bool:
    """Whether the line tells something, where a header only names things."""
    if len(line.text) > 400:
        return True
    if line.style.level or is_period(line.text):
        return False
    found = period_of(line)
    text = max(line.cells, key=len)
    if _DETAIL.match(line.cells[0]) and not (found and found.is_range and len(line.cells) > 1):
        return True
    label, colon, _ = line.text[:40].replace("：", ":").partition(":")
    if colon and heading_kind(label) in (PERSONAL, SKIPPED):
        return True
    if found and found.stands_apart and (len(line.cells) > 1 or _is_at_edge(line)):
        return width(text) > 170 or bool(
            _ACTION.match(text)
            and len(line.cells) == 1
            and not line.style.bold
            and not found.is_range
        )
    if is_field_label(text):
        return width(text) > 100
    longest = max(re.split(r" [|·•–—-] |[|｜]", text), key=len)
    lower = re.findall(r"(?<!\S)(?!(?:and|of|at|in|for|the|de)\b)[a-z]+\b", longest)
    if line.style.bold and not line.lead:
        return width(longest) > 120 or (ends_sentence(text) and len(lower) > 3)
    if has_han(text) and re.search("[，。；：、]", longest):
        return width(longest) > 30 or ends_sentence(text) or bool(_ACTION.match(text))
    is_sentence = ends_sentence(text) and len(lower) > 0
    return is_sentence or len(lower) > 4 or width(longest) > 100 or bool(_ACTION.match(text))


def _is_at_edge(line: Line) -> bool:
    found, text = period_of(line), line.text
    if found is None:
        return False
    is_bracketed = text[: found.begin].rstrip().endswith(("(", "（", "|"))
    is_last = len(text) - found.stop <= 2
    return found.begin == 0 or is_last or (found.is_range and is_bracketed and width(text) < 110)


class _Section:
    def __init__(self, lines: list[Line], kind: str) -> None:
        self.lines, self.kind = lines, kind
        self.outer = min((line.indent for line in lines if line.bullet), default=0)
        self.is_list = self._is_list()
        self.heads = [self._could_be_header(line) for line in lines]
        self.dated = [
            head and bool((found := period_of(line)) and (found.stands_apart or found.is_range))
            for head, line in zip(self.heads, lines, strict=True)
        ]
        self.first = next((at for at, head in enumerate(self.heads) if head), 0)
        self.model = lines[self.first] if lines else Line([""])
        told = [line for line, head in zip(lines, self.heads, strict=True) if not head]
        self.usual_gap = median([line.gap for line in told or lines] or [0])
        alike = sum(self._looks_like_model(line) for line in told)
        is_varied = any(not self._looks_like_model(line) for line in lines)
        self.is_styled = is_varied and alike <= len(told) // 4 and self._model_stands_out(told)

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
        return line.bullet and line.indent <= self.outer + 2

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
            found = period_of(line)
            if not found or not found.is_range or not found.stands_apart or is_prose(line):
                return False
            is_role = words.ROLE.search(line.text) and self.kind != "education"
            return is_period(line.text) or bool(is_role and width(line.text) < 90)
        is_named = line.lead or re.match(r"[^:：]{2,40}(?:: | [–—-] )", line.text)
        if self.kind in PROJECT_KINDS and is_named and not _DETAIL.match(line.text):
            opener = self.lines[0]
            return (line.style == opener.style and is_prose(opener)) or not is_prose(line)
        return not is_prose(line)

    def _looks_like_model(self, line: Line) -> bool:
        return (
            line.style == self.model.style
            and line.bullet == self.model.bullet
            and (not line.bullet or self._is_item(line))
        )

    def _model_stands_out(self, told: list[Line]) -> bool:
        style = self.model.style
        if style.bold or style.level or self.model.bullet:
            return True
        return (
            all(line.style != style for line in told)
            and len({line.style for line in self.lines}) > 1
        )

    def _is_set_off(self, at: int) -> bool:
        return self.lines[at].gap > self.usual_gap + 0.25

    def _start_of(self, anchor: int, floor: int, offset: int | None) -> int:
        """Which of the naming lines that lead up to a dated one opens the entry."""
        lowest = anchor
        while lowest > max(floor, anchor - _HEADER_LINES) and self._leads_on(lowest - 1):
            lowest -= 1
        if offset is None and lowest <= self.first:
            return lowest
        widest = max(self.lines[at].gap for at in range(lowest, anchor + 1))

        def score(at: int) -> float:
            line = self.lines[at]
            is_model = self.is_styled and self._looks_like_model(line)
            is_widest = line.gap >= widest - 0.1 and widest > 0.2
            return (
                3 * is_model
                + 2 * is_widest
                + 1.5 * (anchor - at == offset)
                + 1 * (at == lowest and at > floor)
                + 1 * (at == lowest and bool(words.COMPANY.search(line.text)))
                - 4 * _is_footnote(line)
                - 4 * (words.is_technology_list(line.text) and not is_model)
                - 2 * (is_period(line.text) and offset != 0)
            )

        return max(range(lowest, anchor + 1), key=score)

    def _leads_on(self, at: int) -> bool:
        """Whether a header can run through this line, as it can through an employer's motto."""
        if self.heads[at]:
            return True
        line = self.lines[at]
        follows_title = at > 0 and self.heads[at - 1] and self.is_styled
        return (
            follows_title
            and self._looks_like_model(self.lines[at - 1])
            and not self.dated[at - 1]
            and not line.bullet
            and width(line.text) < 160
            and not self._looks_like_model(self.lines[at + 1])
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
        line = self.lines[at]
        if not self.heads[at] or _is_footnote(line):
            return False
        if line.bullet and not self.is_list:
            return False
        if line.bullet and self.kind not in PROJECT_KINDS and not line.style.bold:
            signs = (words.ROLE, words.SCHOOL, words.DEGREE, words.COMPANY)
            if not any(sign.search(line.text) for sign in signs):
                return False
        if previous is None:
            return self.kind != "education" or any(
                words.SCHOOL.search(near.text) or words.DEGREE.search(near.text)
                for near in self.lines[at : at + 3]
            )
        if line.text.endswith((":", "：")) and not self.model.text.endswith((":", "：")):
            return False
        in_header = all(self.heads[previous:at]) and at - previous < _HEADER_LINES
        if self.kind == "education":
            return self._is_another_study(at, previous)
        if self.is_styled:
            stands_alone = line.bullet or line.style.level or self._is_set_off(at)
            repeats = self._looks_like_model(self.lines[at - 1]) or is_period(self.model.text)
            is_second_line = in_header and (repeats or at - previous == 1) and not stands_alone
            is_labelled = bool(line.lead) and not self.model.lead and ":" in line.text
            return self._looks_like_model(line) and not is_second_line and not is_labelled
        if words.is_technology_list(line.text) or line.style != self.model.style:
            return False
        has_bullets = any(below.bullet for below in self.lines[at + 1 : at + _HEADER_LINES])
        follows_bullets = self.lines[at - 1].bullet and has_bullets
        is_named = self.kind in PROJECT_KINDS or words.ROLE.search(line.text)
        is_one_liner = self.kind in PROJECT_KINDS and is_prose(line)
        # After a paragraph, a title with a subtitle repeats the shape of an undated first entry.
        shapes = (self.heads[start : start + 3] for start in (at, self.first))
        is_same_shape = not self.heads[at - 1] and all(s == [True, True, False] for s in shapes)
        hints = (self._is_set_off(at), follows_bullets, is_one_liner, is_same_shape)
        return bool(is_named) and any(hints)

    def _is_another_study(self, at: int, previous: int) -> bool:
        """A course of study names one school and one degree, so a second of either is the next."""
        line, above = self.lines[at], self.lines[max(previous, at - 8) : at]
        for sign in (words.SCHOOL, words.DEGREE):
            if sign.search(line.text) and any(sign.search(seen.text) for seen in above):
                is_like_first = line.style == self.model.style and sign.search(self.model.text)
                return bool(is_like_first) and (
                    at - previous > 1
                    or self._is_set_off(at)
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
        while stop < min(following, start + _HEADER_LINES) and self.heads[stop]:
            line = self.lines[stop]
            if line.bullet or line.text.endswith((":", "：")):
                break
            stop += 1
        return stop


def _is_footnote(line: Line) -> bool:
    """A place or an address belongs to an entry, but never opens one."""
    if all(map(words.is_place, line.cells)):
        return True
    return any(len(url) > len(line.text) - 12 for url in urls_in(line.text))
