"""Find the person's name and headline at the top of a resume."""

import re

from eos_core import HAN
from eos_resume.language import vocabulary as words
from eos_resume.language.characters import ends_sentence, has_han, width
from eos_resume.language.headings import heading_kind
from eos_resume.layout.lines import Line

_CONTACT = re.compile(
    r"(?i)@\w+\.|\d{3}[ ).–-]*\d{3,4}[ .–-]?\d{3,4}|https?:|www\.|\.com\b"
    r"|^(?:e-?mail|tel|phone|mobile|address|location|电话|手机|邮箱|地址|微信) ?[:：]"
)
_NAME = re.compile(
    rf"[{HAN}](?: ?[{HAN}·]){{1,4}}|[^\W\d{HAN}][\w.'’-]*(?: [^\W\d][\w.'’-]*){{0,3}}"
)
_DOCUMENT = re.compile(r"(?i)r[eé]sum[eé]|curriculum|\bcv\b|简历|簡歷|履歷")
_NAMED = re.compile(r"(?:姓\s*名|^Name) ?[:：]\s*([^\t:：]+?)(?:\t|$)")
_AIM = re.compile(r"^(?:求职(?:意向|目标|岗位)|意向岗位|Objective)[:：]\s*")


def introduction(lines: list[Line]) -> tuple[str, str]:
    """The name is the largest line that could be one, or else the first."""
    for line in lines[:30]:
        if (labelled := _NAMED.search("\t".join(line.cells)[:200])) and _is_name(labelled[1]):
            return labelled[1], ""
    named = [
        (-line.style.size, at)
        for at, line in enumerate(lines[:120])
        if (at < 3 or line.style.size >= 16) and _is_name(_pieces(line)[0])
    ]
    if not named:
        return "", ""
    at = min(named)[1]
    name, *beside = _pieces(lines[at])
    below = lines[at + 1 : at + 3]
    is_split = below and below[0].style == lines[at].style and lines[at].style.size >= 16
    if is_split and " " not in name and _is_name(below[0].text):
        name += " " + below.pop(0).text
    nearby = [*beside[:1], *(line.cells[0] for line in below[:1] + lines[at - 1 : at])]
    headline = next(filter(_is_headline, (_AIM.sub("", text) for text in nearby)), "")
    return name.replace(" ", "") if has_han(name) else name, headline


def is_contact(text: str) -> bool:
    return _CONTACT.search(text[:300]) is not None or words.is_place(text[:100])


def _pieces(line: Line) -> list[str]:
    return re.split(r" ?[|｜] ?", line.cells[0]) + line.cells[1:]


def _is_name(text: str) -> bool:
    if len(text) > 40 or not _NAME.fullmatch(text) or text[0].islower():
        return False
    others = (heading_kind, _DOCUMENT.search, words.ROLE.search, words.SCHOOL.search, is_contact)
    return not any(is_other(text) for is_other in others)


def _is_headline(text: str) -> bool:
    is_short = width(text) <= 90 and not ends_sentence(text)
    return is_short and bool(words.ROLE.search(text)) and not is_contact(text)
