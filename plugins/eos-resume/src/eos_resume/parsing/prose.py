"""Tell the lines that say what was done from the lines that only name a job, a place or a time."""

import re

from eos_resume.language.characters import ends_sentence, has_han, width
from eos_resume.language.dates import FoundPeriod, has_range, is_period
from eos_resume.language.headings import PERSONAL, SKIPPED, heading_kind
from eos_resume.language.vocabulary import ROLE
from eos_resume.layout.lines import Line
from eos_resume.parsing.header import is_field_label, period_of

DETAIL = re.compile(
    r"(?i)(?:(?:relevant |key |major |cum\.? |cumulative |overall )?"
    r"(?:c?gpa|course ?work|courses|thesis|dissertation|dean|honou?rs|awards?|advisor|supervisor"
    r"|activities|minor|grade|rank|responsibilities|achievements|accomplishments"
    r"|tech(?:nologies|nology)?"
    r"(?: stack| used)?|stack|tools|skills|environment|description|keywords)\b"
    r"(?:['’]s|\s*[:：\d]|$)|主修课程|主要课程|相关课程|绩点|工作(?:内容|描述|职责|业绩)"
    r"|项目(?:描述|简介|介绍|背景|职责|成果)|技术栈)"
)
_ACTION = re.compile(
    r"(?:[A-Z][a-z]+ed|Built|Led|Wrote|Ran|Won|Made|Drove|Grew|Taught|Oversaw|Responsible|An?|I|\d)"
    r" (?:[a-z\d]|[^\s,]+ (?!(?:and|of|at|in)\b)[a-z])|负责|参与|主导|协助|完成|使用|实现|通过|获得"
)
# Titles are capitalised, apart from their small words.
_LOWER_CASE = re.compile(r"(?<!\S)(?!(?:and|of|at|in|for|the|de)\b)[a-z]+\b")


def is_prose(line: Line) -> bool:
    if len(line.cells) > 2 and any(map(is_period, line.cells[:3])):
        return False
    if len(line.text) > 400:
        return True
    if line.style.level or is_period(line.text):
        return False
    found = period_of(line)
    has_own_dates = found is not None and found.is_range and len(line.cells) > 1
    if _is_detail(line) and not has_own_dates:
        return True
    text = max(line.cells, key=len)
    is_bold = line.style.bold and not line.lead
    if found and _dates_the_line(found, line):
        is_firm = found.is_range or is_bold or len(line.cells) > 1
        lower = len(_LOWER_CASE.findall(text))
        is_sentence = lower > 4 or (lower > 1 and ends_sentence(text)) or _ACTION.match(text)
        return width(text) > 170 or bool(is_sentence and not is_firm)
    return width(text) > 100 if is_field_label(text) else _is_sentence(text, is_bold)


def is_dated_header(line: Line) -> bool:
    return has_range("\t".join(line.cells)) and not is_prose(line)


def _is_detail(line: Line) -> bool:
    """Whether it opens like "GPA: …" or "Tools: …"."""
    label, colon, _ = line.text[:40].replace("：", ":").partition(":")
    is_labelled = bool(colon) and heading_kind(label) in (PERSONAL, SKIPPED)
    return is_labelled or DETAIL.match(line.cells[0]) is not None


def _dates_the_line(found: FoundPeriod, line: Line) -> bool:
    """Whether the date has a cell or an end of the line to itself."""
    text = line.text
    before, after = text[: found.begin].rstrip()[-1:], text[found.stop :].lstrip()[:1]
    is_fenced = before in "(（|" or (before == after and not ends_sentence(text))
    is_bracketed = is_fenced and width(text) < 110
    is_at_edge = found.begin == 0 or len(text) - found.stop <= 2
    return found.stands_apart and (
        len(line.cells) > 1 or is_at_edge or (found.is_range and is_bracketed)
    )


def _is_sentence(text: str, is_bold: bool) -> bool:
    longest = max(re.split(r" [|·•–—-] |[|｜]", text), key=len)
    lower = len(_LOWER_CASE.findall(longest))
    if is_bold:
        return width(longest) > 120 or (ends_sentence(text) and lower > 3)
    if _ACTION.match(text):
        return True
    if has_han(text) and re.search("[，。；：、]", longest):
        ends_in_role = width(text) <= 60 and ROLE.search(text[-3:]) and "：" not in text
        return (width(longest) > 30 and not ends_in_role) or ends_sentence(text)
    return (ends_sentence(text) and lower > 0) or lower > 4 or width(longest) > 100
