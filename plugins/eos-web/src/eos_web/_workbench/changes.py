"""What the page may ask of one record. Each kind of change is a function of `eos_core.edits`."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from eos_core import Claim, Experience, edits, parse_date


class Set(BaseModel):
    do: Literal["set"]
    key: str
    value: str


class Add(BaseModel):
    do: Literal["add"]
    claim: str = Field(description="The page's name for it, which later changes may use.")
    field: str
    text: str


class Reword(BaseModel):
    do: Literal["reword"]
    claim: str
    text: str


class Date(BaseModel):
    do: Literal["date"]
    claim: str
    date: str


class Drop(BaseModel):
    do: Literal["drop"]
    claim: str


class Move(BaseModel):
    do: Literal["move"]
    claim: str
    field: str
    position: int | None = None


class Merge(BaseModel):
    do: Literal["merge"]
    claim: str
    other: str


class Link(BaseModel):
    do: Literal["link"]
    evidence: str = Field(description="A location, or the id of an item that the record has.")
    claim: str | None = None
    description: str | None = None
    private: bool | None = None


class Unlink(BaseModel):
    do: Literal["unlink"]
    evidence: str
    claim: str | None = None


Change = Annotated[
    Set | Add | Reword | Date | Drop | Move | Merge | Link | Unlink, Field(discriminator="do")
]


def apply_changes(experience: Experience, changes: Iterable[Change]) -> dict[str, Claim]:
    """Returns the claims that were added, reworded or merged, by the page's names for them.

    A name is the claim's id, unless the claim is new and the page could not know it.
    """
    named: dict[str, Claim] = {}

    def id_of(name: str) -> str:
        return named[name].id if name in named else name

    for change in changes:
        match change:
            case Set(key=key, value=value):
                edits.set_field(experience, key, value)
            case Add(claim=name, field=field, text=text):
                named[name] = edits.add_claim(experience, field, text)
            case Reword(claim=name, text=text):
                named[name] = edits.reword_claim(experience, id_of(name), text)
            case Date(claim=name, date=date):
                claim = edits.find_claim(experience, id_of(name))[1]
                claim.date = parse_date(date) if date else None
            case Drop(claim=name):
                edits.drop_claim(experience, id_of(name))
            case Move(claim=name, field=field, position=position):
                edits.move_claim(experience, id_of(name), field=field, position=position)
            case Merge(claim=name, other=other):
                named[name] = edits.merge_claims(experience, id_of(name), id_of(other))
            case Link(evidence=evidence, claim=owner, description=description, private=private):
                owner = owner and id_of(owner)
                edits.link(
                    experience, evidence, claim=owner, description=description, private=private
                )
            case Unlink(evidence=evidence, claim=owner):
                edits.unlink(experience, evidence, claim=owner and id_of(owner))
    return named
