"""Bring dates from unusual places into the header of the entry that they date."""

from dataclasses import replace

from eos_resume.language import vocabulary as words
from eos_resume.language.dates import When, is_period
from eos_resume.layout.lines import Line
from eos_resume.parsing.header import period_of
from eos_resume.parsing.prose import is_prose


def with_dates_in_headers(lines: list[Line]) -> list[Line]:
    lines = [_with_own_dates(line, lines[0].bullet) for line in lines]
    return _raised(lines) if _close_with_dates(lines) else lines


def period_below(body: list[Line]) -> When:
    """The range that closes the first line of an entry's body, as in "…, Leeds, 2019 – 2021"."""
    found = period_of(body[0]) if body and not body[0].bullet else None
    if not (found and found.is_range):
        return When()
    before, after = body[0].text[: found.begin].rstrip(), body[0].text[found.stop :]
    is_apart = before.endswith((",", "，", "(", "（", "|", "·")) and not after.strip(")）.。")
    return found.when if is_apart else When()


def _with_own_dates(line: Line, is_list: bool) -> Line:
    """Dates beside a bullet are its own when the bullet is a role, a degree or a title."""
    if not any(map(is_period, line.aside)) or is_prose(line) or ":" in line.text:
        return line
    if is_list or words.ROLE.search(line.text) or words.DEGREE.search(line.text):
        return replace(line, cells=line.cells + line.aside, aside=[])
    return line


def _is_body(line: Line) -> bool:
    return line.bullet or is_prose(line)


def _is_dateline(line: Line) -> bool:
    """Whether the line gives a date, and at most a place besides."""
    found = period_of(line)
    if found is None:
        return False
    rest = (line.text[: found.begin] + line.text[found.stop :]).strip(" |·•,，")
    return is_period(line.text) or words.is_place(rest)


def _close_with_dates(lines: list[Line]) -> bool:
    """Whether each date follows what was done. Read as openings, all would be one entry off."""
    dated = [at for at, line in enumerate(lines) if _is_dateline(line)]
    if not dated or dated[0] == 0 or _is_body(lines[0]):
        return False
    opening, closing = lines[: dated[0]], lines[dated[-1] + 1 :]
    if any(period_of(line) for line in opening if not _is_body(line)):
        return False
    after_body = [at for at in dated if _is_body(lines[at - 1])]
    is_usual = 2 * len(after_body) > len(dated) and (len(dated) > 1 or not closing)
    return is_usual and not any(line.bullet for line in closing)


def _raised(lines: list[Line]) -> list[Line]:
    raised: list[Line] = []
    header_end = 0
    for line in lines:
        if _is_dateline(line):
            raised.insert(header_end, replace(line, bullet=False, gap=0))
        else:
            raised.append(line)
        if _is_dateline(line) or not _is_body(line):
            header_end = len(raised)
    return raised
