"""What the story of a piece of work lacks, and the questions that ask for it.

Story cards, `checkin`, `interview` and the workbench all ask these, so an answer given in one
place is not asked for again in another.
"""

import re
from typing import NamedTuple

from eos_core import Piece
from eos_questions._messages import tr

__all__ = ["Question", "is_an_answer", "missing_from", "question_for", "unrecorded_work"]

_QUESTIONS = {
    "result": tr.mark("What came of it, and how do you know?"),
    "challenge": tr.mark("Why was it needed, and what made it hard?"),
    "solution": tr.mark("How did you go about it, and why that way?"),
}
_NO_ANSWER = re.compile(
    r"(?:(?:sorry|hmm+|um+|well|honestly) )*(?:i(?: am|m)? )?(?:really |still )?"
    r"(?:(?:do not|dont|cannot|cant|can not) (?:really )?(?:know|remember|recall|say)|"
    r"(?:have )?no (?:idea|clue)|not (?:really )?sure|unsure|unknown|forgot|forget|dunno|idk|"
    r"nothing|none|no|nope|na|skip|pass|not|yes|[a-z])"
    r"(?: (?:yet|really|sorry|anymore|exactly|much))*|"
    r"我?(?:也|还|真的?)?(?:不太?(?:知道|清楚|记得|确定)|记不[得清]|想不起来?|忘记?|没有|暂无|无|跳过)[了啊呀]?|"
)


class Question(NamedTuple):
    """Its answer is saved as a claim of `field`, `about` the piece."""

    field: str
    text: str


def question_for(field: str) -> Question:
    """The question whose answer is a `result`, a `challenge` or a `solution`."""
    return Question(field, tr(_QUESTIONS[field]))


def missing_from(piece: Piece) -> list[Question]:
    """What has not been told yet, the most valuable first. A quoted `detail` tells the how."""
    told = {claim.field for claim in (piece.claim, *piece.story)}
    if piece.claim.detail:
        told.add("solution")
    return [question_for(field) for field in _QUESTIONS if field not in told]


def unrecorded_work() -> str:
    """The question about work that no repository shows."""
    return tr("Anything that left no commit: mentoring, an incident, a design, a talk?")


def is_an_answer(text: str) -> bool:
    """False for a blank, a stray key, and "I don't know" and its like in English and Chinese."""
    words = re.sub(r"[^\w\s]", "", text.casefold())
    return not _NO_ANSWER.fullmatch(" ".join(words.split()))
