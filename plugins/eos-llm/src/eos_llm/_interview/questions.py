"""Decides what to ask about a record. No I/O happens here."""

from __future__ import annotations

from pydantic import BaseModel

from eos_core import Claim, Experience
from eos_llm._gate import language_of

_PIECES_OF_WORK = 3
_LONGEST_QUOTE = 160

# Each question in English and Chinese, under the field that its answer goes to.
_GENERAL = {
    "type": (
        "What kind is it? (work, internship, open source, personal, research, volunteer…)",
        "这是哪一类经历？（工作、实习、开源、个人项目、科研、志愿服务……）",
    ),
    "organization": ("Which organization was it for, if any?", "是在哪个单位或组织？"),
    "role": ("What was your role?", "你的角色是什么？"),
    "start": ("When did it start?", "什么时候开始的？"),
    "end": ("When did it end? (a date, or “present”)", "什么时候结束的？（日期，或“至今”）"),
    "context": ("What was the situation, and why did it matter?", "当时的背景是什么？为什么要做？"),
    "contribution": ("What did you do yourself?", "你自己做了什么？"),
    "challenge": ("What was hard about it?", "难在哪里？"),
    "solution": ("How did you deal with that?", "你是怎么解决的？"),
    "result": (
        "What came of it? Give a number only if you know it.",
        "结果怎么样？数字只写你确定的。",
    ),
    "technology": ("Which tools or technologies did you use?", "用到了哪些工具或技术？"),
    "evidence": ("Is there a link or a file that shows it?", "有没有可以证明的链接或文件？"),
    "reflection": (
        "What would you do differently? (This stays private.)",
        "如果重来，你会怎么做？（不会公开）",
    ),
}
_ABOUT_WORK = {
    "challenge": ("“{}”\nWhat was hard about this?", "“{}”\n这件事难在哪里？"),
    "solution": _GENERAL["solution"],
    "result": ("And what came of “{}”?", "“{}”带来了什么结果？"),
}


class Question(BaseModel):
    field: str
    text: str
    follows_up: bool = False


def plan(record: Experience, discussed: list[str]) -> tuple[list[Question], list[str]]:
    """The questions for a record, and the ids of the claims that they ask about.

    An imported record says what was done but not why it mattered, so its real work comes first.
    Then come the fields that are still empty.
    """
    language = int(is_chinese(record))
    work = _real_work(record, discussed)
    questions = [
        Question(field=field, text=texts[language].format(_quote(claim)))
        for claim in work
        for field, texts in _ABOUT_WORK.items()
    ]
    fields = [f for f in _GENERAL if _is_empty(record, f) and not (work and f in _ABOUT_WORK)]
    if not questions and not any(field in _ABOUT_WORK for field in fields):
        fields += ["contribution"] * ("contribution" not in fields) + list(_ABOUT_WORK)
    questions += [Question(field=f, text=_GENERAL[f][language]) for f in _GENERAL if f in fields]
    return questions, [claim.id for claim in work]


def is_chinese(record: Experience) -> bool:
    texts = [record.title, *(claim.text for claim in record.contribution[:5])]
    return any(language_of(text) == "chinese" for text in texts)


def _real_work(record: Experience, discussed: list[str]) -> list[Claim]:
    """The imported claims with the most behind them, apart from chores."""
    if not record.imports and not record.source.created_by.startswith("import:"):
        return []
    claims = [
        claim
        for claim in record.contribution
        if not (claim.routine or claim.pending or claim.id in discussed)
    ]
    return sorted(claims, key=lambda claim: -len(claim.evidence))[:_PIECES_OF_WORK]


def _quote(claim: Claim) -> str:
    text = " ".join(claim.text.split())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def _is_empty(record: Experience, field: str) -> bool:
    if field == "type":
        return record.type == "other"
    if field == "start":
        return not record.period.start
    if field == "end":
        return not (record.period.end or record.period.ongoing)
    return not getattr(record, field)
