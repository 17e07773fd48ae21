"""Decides what to ask about a record. No I/O happens here."""

from __future__ import annotations

from pydantic import BaseModel

from eos_core import ExperienceView, Piece, highlights
from eos_llm._messages import tr
from eos_questions import missing_from, question_for

_PIECES_OF_WORK = 3
_STORY = ("challenge", "solution", "result")

# Each question under the field that its answer goes to. Those of a story are the check-in's.
_GENERAL = {
    "type": tr.mark(
        "What kind is it? (work, internship, open source, personal, research, volunteer…)"
    ),
    "organization": tr.mark("Which organization was it for, if any?"),
    "role": tr.mark("What was your role?"),
    "start": tr.mark("When did it start?"),
    "end": tr.mark("When did it end? (a date, or “present”)"),
    "context": tr.mark("What was the situation, and why did it matter?"),
    "contribution": tr.mark("What did you do yourself?"),
    **dict.fromkeys(_STORY, ""),
    "technology": tr.mark("Which tools or technologies did you use?"),
    "evidence": tr.mark("Is there a link or a file that shows it?"),
    "reflection": tr.mark("What would you do differently? (This stays private.)"),
}


class Question(BaseModel):
    field: str
    about: str | None = None
    """The id of the piece of work whose story it asks for."""
    follow_up: str = ""
    """The model's own question. Any other is worded when it is asked."""

    @property
    def text(self) -> str:
        if self.follow_up:
            return self.follow_up
        return question_for(self.field).text if self.field in _STORY else tr(_GENERAL[self.field])


def plan(record: ExperienceView, discussed: list[str]) -> list[Question]:
    """What the stories of the leading pieces lack, and then the fields that are still empty."""
    untold = [
        piece
        for piece in _pieces(record).values()
        if missing_from(piece) and piece.claim.id not in discussed
    ]
    questions = [
        Question(field=question.field, about=piece.claim.id)
        for piece in untold[:_PIECES_OF_WORK]
        for question in missing_from(piece)
    ]
    # With no piece to ask about, it asks for a new one, and then for that one's story.
    new_work = () if questions else ("contribution", *_STORY)
    return questions + [
        Question(field=field)
        for field in _GENERAL
        if field in new_work or (field not in _STORY and _is_empty(record, field))
    ]


def still_open(questions: list[Question], record: ExperienceView) -> list[Question]:
    """Those of some earlier questions whose piece is still there, and still lacks the answer."""
    pieces = _pieces(record)
    lacking = {(id, each.field) for id, piece in pieces.items() for each in missing_from(piece)}
    return [
        question
        for question in questions
        if not question.about
        or (question.about, question.field) in lacking
        or (question.follow_up and question.about in pieces)
    ]


def _pieces(record: ExperienceView) -> dict[str, Piece]:
    """The pieces of work by id, in the order in which they matter."""
    chosen = highlights(record).chosen
    return {piece.claim.id: piece for piece in chosen if not piece.claim.pending}


def _is_empty(record: ExperienceView, field: str) -> bool:
    if field == "type":
        return record.type == "other"
    if field == "start":
        return not record.period.start
    if field == "end":
        return not (record.period.end or record.period.ongoing)
    return not getattr(record, field)
