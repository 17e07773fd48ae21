"""What the two actions take and give. The terminal and the workbench both work from these."""

import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

QuestionKind = Literal["result", "follow-up", "unrecorded"]
Verb = Literal[
    "keep",
    "reword",
    "pin",
    "hide",
    "drop",
    "confirm",
    "answer",
    "publish",
    "link",
    "refuse",
    "undo",
]
PIECES = 8


class AgendaOptions(BaseModel):
    pieces: int = Field(PIECES, ge=0, description="Show at most this many pieces of work.")
    date: datetime.date = Field(
        default_factory=datetime.date.today, description="The day of the check-in."
    )


class NewPiece(BaseModel):
    claim: str
    text: str
    date: str | None
    backing: str = Field(description="Such as `3 commits, checked`.")
    detail: str
    story: list[str] = Field(description="The claims about it, which are kept with it.")


class NewTheme(BaseModel):
    name: str = Field(description="Empty for the pieces that have no theme.")
    pieces: list[NewPiece]


class Rest(BaseModel):
    """What `confirm` accepts besides the pieces that were shown."""

    pieces: int
    lines: list[str] = Field(description="All of it, in a few lines.")


class NewWork(BaseModel):
    experience: str
    title: str
    revision: str
    draft: bool
    public: bool
    themes: list[NewTheme]
    rest: Rest | None


class OpenQuestion(BaseModel):
    kind: QuestionKind
    text: str
    experience: str | None = None
    title: str = ""
    claim: str | None = None
    piece: str = Field("", description="The words of the piece that is asked about.")
    reason: str = Field("", description="Why it is asked now.")
    public: bool = Field(False, description="Its record is public, so the answer could be too.")


class Agenda(BaseModel):
    work: list[NewWork]
    more_records: int = Field(description="Records that wait for the next check-in.")
    questions: list[OpenQuestion]
    links: list[dict[str, Any]] = Field(description="As the action `suggest-links` gives them.")


class Decision(BaseModel):
    decision: Verb
    experience: str | None = None
    claim: str | None = None
    text: str = Field("", description="The new wording, or the answer. No answer passes.")
    kind: QuestionKind | None = Field(None, description="Of the question that is answered.")
    public: bool = Field(False, description="The answer may be shown in public.")
    link: str | None = Field(None, description="The id of a suggested link.")
    revision: str | None = Field(None, description="Refuse if the record has changed since.")
    operation: str | None = Field(None, description="The operation to undo.")
    date: datetime.date = Field(
        default_factory=datetime.date.today, description="The day of the check-in."
    )


class Outcome(BaseModel):
    message: str
    experience: str | None = None
    claim: str | None = Field(None, description="For an answer, the claim that it became.")
    revision: str | None = Field(None, description="To pass with the next decision on the record.")
    operation: str | None = Field(None, description="Set if the archive changed.")
    can_publish: bool = Field(False, description="The answer is private on a public record.")
