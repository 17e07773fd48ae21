"""What `match` gives back."""

from typing import Literal

from pydantic import BaseModel, Field

Status = Literal["shown", "partial", "missing"]


class Work(BaseModel):
    experience: str
    title: str
    claim: str | None = Field(description="None where the record itself shows it.")
    text: str
    proof: str | None
    date: str | None
    link: str
    private: bool
    draft: bool


class Figure(BaseModel):
    asked: int
    subject: str = Field(description="Empty for years of any work.")
    years: float = Field(description="What dated evidence shows, rounded down.")
    at_most: float = Field(description="With the periods of records that name it without dates.")
    first: str | None
    last: str | None
    text: str


class Judged(BaseModel):
    requirement: str
    status: Status
    claims: list[Work]
    optional: bool = False
    missing: list[str] = Field([], description="The things in it that nothing shows.")
    years: Figure | None = None


class Report(BaseModel):
    requirements: list[Judged]
    scores: dict[str, dict[str, float]] = Field(
        description="How well each claim answers the posting, by record and claim. For ordering."
    )
