"""Reads a conversational answer to a question of fact. No I/O happens here."""

from __future__ import annotations

import re

_LINK = re.compile(r"https?://[^\s，。）]*[^\s，。）.,;]")
_LOCATION = re.compile(r"(?i).*[/\\].*|.*\.\w{1,5}|\w+:\S+|[0-9a-f]{7,64}")
_USED = re.compile(r"(?i)(?:I|we) (?:mostly |mainly )?used |我们?(?:主要)?使?用(?:到?了|的是)")
_AND = re.compile(r"\band\b|以及|和|还有")
# The first that fits wins, so "course project at work" is not work.
_TYPES = {
    "internship": r"\bintern(?:ship)?\b|实习",
    "open_source": r"open[ _-]?source|开源",
    "graduation_project": r"graduation|thesis|capstone|毕业|毕设",
    "course_project": r"\bcourse(?:work|_project)?\b|class project|课程|课设",
    "competition": r"competition|contest|hackathon|竞赛|比赛",
    "volunteer": r"volunt|志愿|公益",
    "research": r"research|科研|研究",
    "personal": r"personal|side project|hobby|个人|业余",
    "education": r"education|degree|教育|学历",
    "work": r"\b(?:work|job|employment)\b|工作|全职|兼职",
    "other": r"^other$|^其[他它]$",
}


def type_in(answer: str) -> str:
    """The type of experience that an answer names, or else the answer."""
    return next((t for t, words in _TYPES.items() if re.search(words, answer.lower())), answer)


def locations_in(answer: str) -> list[str]:
    """The links in an answer, or the answer itself if it is a path or a commit."""
    return _LINK.findall(answer) or ([answer] if _LOCATION.fullmatch(answer) else [])


def technologies_in(answer: str) -> list[str]:
    """The tools in a sentence such as "I used Go and Redis", or else the answer."""
    used = _USED.match(answer)
    return _AND.split(answer[used.end() :].rstrip(".。")) if used else [answer]
