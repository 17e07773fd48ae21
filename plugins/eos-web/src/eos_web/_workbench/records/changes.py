"""What the page may ask of one record. Each kind of change is a function of `eos_core.edits`."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from eos_core import Claim, Experience, edits
from eos_questions import is_an_answer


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


class DropAll(BaseModel):
    do: Literal["drop-all"]
    claims: list[str]


class Move(BaseModel):
    do: Literal["move"]
    claim: str
    field: str
    position: int | None = None


class Merge(BaseModel):
    do: Literal["merge"]
    claim: str
    other: str


class Pin(BaseModel):
    do: Literal["pin"]
    claim: str
    pinned: bool = True


class Hide(BaseModel):
    do: Literal["hide"]
    claim: str
    hidden: bool = True


class Theme(BaseModel):
    do: Literal["theme"]
    claims: list[str]
    theme: str


class RenameTheme(BaseModel):
    do: Literal["rename-theme"]
    theme: str
    name: str


class Answer(BaseModel):
    do: Literal["answer"]
    piece: str
    field: str
    text: str
    private: bool = False


class Share(BaseModel):
    do: Literal["share"]
    claim: str | None = None
    text: str = Field(description="The public wording. With none, it is withdrawn.")


class ShareUnderParent(BaseModel):
    do: Literal["share-under-parent"]
    under: bool


class About(BaseModel):
    do: Literal["about"]
    claim: str
    piece: str | None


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


_Label = Date | Pin | Hide | Theme | RenameTheme | About | Share | ShareUnderParent
Change = Annotated[
    Set | Add | Answer | Reword | Drop | DropAll | Move | Merge | Link | Unlink | _Label,
    Field(discriminator="do"),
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
            case Answer(piece=piece, field=field, text=text, private=private):
                if is_an_answer(text):
                    edits.add_claim(experience, field, text, about=id_of(piece), private=private)
            case Reword(claim=name, text=text):
                named[name] = edits.reword_claim(experience, id_of(name), text)
            case Drop(claim=name):
                edits.drop_claim(experience, id_of(name))
            case DropAll(claims=names):
                edits.drop_claims(experience, map(id_of, names))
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
            case _:
                _label(experience, change, id_of)
    return named


def _label(experience: Experience, change: _Label, id_of: Callable[[str], str]) -> None:
    match change:
        case Date(claim=name, date=date):
            edits.date_claim(experience, id_of(name), date)
        case Pin(claim=name, pinned=pinned):
            edits.pin_claim(experience, id_of(name), pinned)
        case Hide(claim=name, hidden=hidden):
            edits.hide_claim(experience, id_of(name), hidden)
        case Theme(claims=names, theme=theme):
            edits.set_theme(experience, map(id_of, names), theme)
        case RenameTheme(theme=theme, name=name):
            edits.rename_theme(experience, theme, name)
        case Share(claim=name, text=text) if text.strip():
            edits.share(experience, text, claim=name and id_of(name))
        case Share(claim=name):
            edits.withdraw(experience, claim=name and id_of(name))
        case ShareUnderParent(under=under):
            edits.share_under_parent(experience, under)
        case About(claim=name, piece=piece):
            edits.set_about(experience, id_of(name), piece and id_of(piece))
