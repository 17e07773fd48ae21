"""Read the jobs of a profile that LinkedIn has saved as a PDF, or of the text copied from one.

Its order is fixed: the employer, then for each role its title, its dates with their duration in
brackets, perhaps a place, and a description. An employer with several roles is named once, above
their total duration. So position tells what a line is, where words would mislead.
"""

import re

from eos_resume.language import vocabulary as words
from eos_resume.language.characters import ends_sentence, join_wrapped, width
from eos_resume.language.dates import find_period, is_duration, is_period
from eos_resume.layout.lines import Line
from eos_resume.parsing.prose import is_prose
from eos_resume.resume import Entry


def profile_jobs(lines: list[Line]) -> list[tuple[Entry, list[Line]]]:
    """Each job with the lines of its body. Empty if the section has another layout."""
    dated = [at for at, line in enumerate(lines) if _is_dateline(line)]
    if not dated or not _has_the_layout(lines, dated):
        return []
    jobs: list[tuple[Entry, list[Line]]] = []
    employer, floor = "", 0
    for at in dated:
        start, role = _name_above(lines, at, floor)
        if start > floor and is_duration(lines[start - 1].text):
            start, employer = _name_above(lines, start - 1, floor)
        elif start > floor and _is_employer(lines, start - 1, floor):
            start, employer = _name_above(lines, start, floor)
        if jobs:
            jobs[-1][1].extend(lines[floor:start])
        elif start or not employer:
            return []
        found = find_period(lines[at].text)
        assert found is not None
        jobs.append((Entry("work", organization=employer, role=role, when=found.when), []))
        floor = at + 1
    jobs[-1][1].extend(lines[floor:])
    for entry, body in jobs:
        if body and _is_place(body[0]):
            entry.place = body.pop(0).text
    return jobs


def _is_dateline(line: Line) -> bool:
    return not line.bullet and is_period(line.text)


def _has_the_layout(lines: list[Line], dated: list[int]) -> bool:
    """Other resumes give durations too, but put the role above the employer or beside it."""
    timed = [at for at in dated if re.search(r"[(（].+[)）]$", lines[at].text)]
    if dated[0] < 2 or not timed or any(len(line.cells) > 1 for line in lines[: dated[0]]):
        return False
    employer, role, dates = (lines[at].style.size for at in (0, dated[0] - 1, dated[0]))
    has_total = any(is_duration(line.text) for line in lines)
    return not words.ROLE.search(lines[0].text) and (employer > role > dates or has_total)


def _name_above(lines: list[Line], below: int, floor: int) -> tuple[int, str]:
    """Where the role or the employer above a line starts, and its text. It may have wrapped."""
    start = below - 1
    if start < floor:
        return below, ""
    name, size = lines[start].text, lines[start].style.size
    while start > floor and lines[start - 1].style.size == size > lines[below].style.size:
        start -= 1
        name = join_wrapped(lines[start].text, name)
    return start, name


def _is_employer(lines: list[Line], at: int, floor: int) -> bool:
    line = lines[at]
    if line.style != lines[at + 1].style:
        return line.style == lines[0].style
    is_place = floor > 0 and at == floor and (words.is_place(line.text) or not line.gap)
    return line.style == lines[0].style and not (line.bullet or is_prose(line) or is_place)


def _is_place(line: Line) -> bool:
    """A place stands closer under the dates than a description does."""
    is_name = not (line.bullet or is_prose(line) or ends_sentence(line.text))
    is_close = line.gap < 0.5 and width(line.text) <= 60 and not line.text.endswith((":", "："))
    return words.is_place(line.text) or (is_name and is_close)
