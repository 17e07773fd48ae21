"""Tells the lines that only lay a document out from those that claim something.

A claim that is taken for a title would pass unchecked, so in doubt a line is a claim.
"""

from __future__ import annotations

import re

from eos_core import HAN
from eos_core.technologies import canonical
from eos_llm.checks import content_keys
from eos_llm.checks.roles import tells_of_action
from eos_llm.checks.sentences import Sentence

_CONTACT = re.compile(r"\S{1,80}@\S+|(?:https?://|www\.)\S+|\b[\w.-]{1,80}\.(?:com|org|io|me)\b\S*")
_PHONE = re.compile(r"(?<!\d)(?:\+\d{1,3}[ -]?)?\(?\d{3}\)?[ .-]?\d{3,4}[ .-]?\d{4}\b")
_DATES_OR_PLACE = re.compile(
    r"(?=.*\d{4})(?:[\d\W年月至今]|to\b|[Pp]resent"
    r"|(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\b)+"
    r"|(?:[A-Z][a-z]+ ?){1,3}, [A-Z]{2}"
)
_SECTION = re.compile(
    r"(?i)(?:selected|related|published|completed|featured|invited|advanced|applied|detailed)"
    r"(?: \w+){1,3}:?"
)
_JOB_TITLE = re.compile(
    r"(?i)\b(?:engineer|developer|architect|scientist|analyst|designer|consultant|manager|director"
    r"|officer|president|founder|lead|head|c[eftio]o|vp)(?:$|,| of | at )"
    r"|(?:工程师|架构师|经理|总监|主管|负责人|创始人)$"
)


def claims_nothing(sentence: Sentence) -> bool:
    """Whether it is a name, a section's title, a date, a place or a way to get in touch."""
    parts = sentence.text.split("|")
    if any(tells_of_action(part) and not _SECTION.fullmatch(part) for part in parts):
        return False
    rest = _PHONE.sub("", _CONTACT.sub("", sentence.text))
    if rest != sentence.text:
        return all(_words(part) <= (6 if len(parts) > 1 else 4) for part in rest.split("|"))
    if _DATES_OR_PLACE.fullmatch(rest):
        return True
    if re.search(r"\d", rest) or canonical(rest) or _JOB_TITLE.search(rest):
        return False
    if sentence.kind == "item" or rest[-1] in ".。!！":
        return not content_keys(rest)
    longest = 5 if sentence.kind == "heading" else 3 if rest.istitle() else 2
    return _words(rest) <= longest or rest[-1] in ":："


def _words(text: str) -> float:
    return len(re.findall(r"[A-Za-z]+", text)) + len(re.findall(f"[{HAN}]", text)) / 2
