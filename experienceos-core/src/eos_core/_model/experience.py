"""Schema 3. Unknown keys are kept at every level."""

import datetime
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from eos_core._base.ids import SAFE_ID, claim_id, evidence_id, new_experience_id
from eos_core._base.locations import guess_kind
from eos_core._base.vocabulary import (
    CLAIM_FIELDS,
    SCHEMA_VERSION,
    EvidenceKind,
    ExperienceType,
    FactKind,
    Status,
    Visibility,
)


@lru_cache(maxsize=1 << 13)
def _in_the_calendar(date: str) -> str:
    datetime.date.fromisoformat((date + "-01-01")[:10])
    return date


Date = Annotated[
    str, Field(pattern=r"^[0-9]{4}(-[0-9]{2}(-[0-9]{2})?)?$"), AfterValidator(_in_the_calendar)
]
Text = Annotated[str, Field(pattern=r"\S")]


class _Part(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    def _compact(self, *always: str) -> dict[str, Any]:
        """The fields that say something, in their declared order, then the unknown keys."""
        kept = {name: value for name, value in self.__dict__.items() if value or name in always}
        return kept | extra if (extra := self.__pydantic_extra__) else kept


class Period(_Part):
    """When an experience took place. Either end may be unknown."""

    start: Date | None = None
    end: Date | None = None
    ongoing: bool = False


class Evidence(_Part):
    """Something that a reader could check. `id` and `kind` follow from `location` if left out."""

    id: str = ""
    kind: EvidenceKind = "other"
    location: Text
    description: str = ""
    date: Date | None = None
    captured_at: str | None = None
    private: bool = False
    pending: bool = False

    @model_validator(mode="after")
    def _complete(self) -> "Evidence":
        if not self.id:
            self.id = evidence_id(self.location)
        if "kind" not in self.__pydantic_fields_set__:
            self.kind = guess_kind(self.location)  # type: ignore[assignment]
        return self


class Release(_Part):
    """The first release that held a piece of work."""

    name: Text
    date: Date | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": str(value)} if isinstance(value, str | int) else value


class Fact(_Part):
    """What a source shows of the user's part, dated so that it can be told for any period.

    `began` is the day on which they began the repository, and `release` a release that they made.
    `commits` counts theirs in one month, beside the `total` of everyone's. `merged` and `reviewed`
    count other people's pull requests.
    """

    kind: FactKind
    date: Date
    count: int = Field(1, ge=0)
    total: int | None = Field(None, ge=0)
    name: str = Field("", description="Of a release.")
    source: str = Field("", description="A digest of the import that counted it.")


class Claim(_Part):
    """One statement. On disk it is a plain string unless it has more to say."""

    id: str = ""
    text: str
    date: Date | None = None
    evidence: list[str] = Field(default_factory=list, description="Ids of the record's evidence.")
    created_by: str | None = Field(None, description="`user` if left out.")
    routine: bool = False
    pending: bool = False
    quoted: bool = Field(False, description="The import took the wording from the evidence.")
    digest: str | None = Field(None, description="Of the imported text, to notice a rewording.")
    reworded: bool = Field(False, description="The wording was changed after it was first saved.")
    theme: str = ""
    names_theme: bool = Field(False, description="The theme's name came from this work's source.")
    about: str | None = Field(None, description="The id of the piece of work that it belongs to.")
    detail: str = Field("", description="The author's own explanation, quoted.")
    detail_evidence: str | None = Field(None, description="The id of what the detail quotes.")
    release: Release | None = None
    weight: float = Field(0, allow_inf_nan=False, description="How much it mattered, from 0 to 1.")
    pinned: bool = False
    private: bool = False
    shared_as: str = Field("", description="Its public wording, on a shared private record.")

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _complete(self) -> "Claim":
        if not self.id:
            self.id = claim_id(self.text)
        return self

    @property
    def cited(self) -> list[str]:
        """The ids of its evidence, and of what its `detail` quotes."""
        return [*self.evidence, self.detail_evidence] if self.detail_evidence else self.evidence

    def to_json(self) -> str | dict[str, Any]:
        data = self._compact("text")
        if self.release:
            data["release"] = self.release._compact()
        return self.text if len(data) == 2 and self.id == claim_id(self.text) else data


class Import(_Part):
    """A source that fed the record, and what it has offered, so nothing is offered twice."""

    connector: str
    key: str
    aliases: list[str] = Field(default_factory=list, description="Other keys of the same source.")
    seen: list[str] = Field(default_factory=list, description="Claims, evidence and labels.")
    offered: dict[str, str] = Field(default_factory=dict, description="A digest for each field.")
    identities: list[str] = Field(default_factory=list, description="Who counted as the user.")


class Proposal(_Part):
    """A change to a confirmed record that waits for `confirm`."""

    target: str = Field(description="A field, or the id of a claim or an item of evidence.")
    was: str | None = None
    value: str | None = None
    data: dict[str, Any] = Field(
        default_factory=dict, description="Many small changes of one kind; `value` counts them."
    )


class Conflict(_Part):
    """A value that two machines changed differently. The record holds `kept` meanwhile."""

    path: list[str] = Field(description="Where the value is; empty for the whole record.")
    kept: Any = None
    other: Any = Field(None, description="Null where the other machine deleted it.")


class Source(_Part):
    """Where a record first came from, and who made it."""

    origin: str = "manual"
    ref: str | None = None
    created_by: str = "user"
    created_at: str | None = None


class Experience(_Part):
    """A job, a project or any other piece of someone's work."""

    schema_version: int = SCHEMA_VERSION
    id: str = Field(default_factory=new_experience_id, pattern=f"^{SAFE_ID}$")
    title: Text
    type: ExperienceType = "other"
    organization: str = ""
    parent: str | None = Field(None, description="The id of the job or degree that it belongs to.")
    period: Period = Field(default_factory=Period)
    context: str = ""
    role: str = ""
    description: str = ""
    technology: list[str] = Field(default_factory=list)
    technology_months: dict[str, list[Date]] = Field(
        default_factory=dict, description="When the user's own changes touched each technology."
    )
    facts: list[Fact] = Field(default_factory=list)
    own_themes: list[str] = Field(default_factory=list, description="Themes that the user named.")
    contribution: list[Claim] = Field(default_factory=list)
    challenge: list[Claim] = Field(default_factory=list)
    solution: list[Claim] = Field(default_factory=list)
    result: list[Claim] = Field(default_factory=list)
    reflection: str = ""
    evidence: list[Evidence] = Field(default_factory=list)
    tags: list[str] = Field(default_factory=list)
    status: Status = "draft"
    visibility: Visibility = "public"
    shared_as: str = Field("", description="A title under which a private record may be shown.")
    shared_under_parent: bool = False
    imports: list[Import] = Field(default_factory=list)
    proposals: list[Proposal] = Field(default_factory=list)
    conflicts: list[Conflict] = Field(default_factory=list)
    source: Source = Field(default_factory=Source)
    created_at: str | None = None
    updated_at: str | None = None

    @model_validator(mode="after")
    def _distinct_claim_ids(self) -> "Experience":
        """The same words can stand twice, and each still needs a name of its own."""
        taken: set[str] = set()
        for _, claim in self.claims():
            if claim.id in taken:
                claim.id = claim_id(claim.id, str(len(taken)))
            taken.add(claim.id)
        return self

    def claims(self) -> Iterator[tuple[str, Claim]]:
        """Every claim, with the name of the field that holds it."""
        for field in CLAIM_FIELDS:
            for claim in getattr(self, field):
                yield field, claim

    def to_json(self) -> dict[str, Any]:
        """The record as it is stored."""
        data = dict(self.__dict__)
        data["period"], data["source"] = self.period.model_dump(), self.source.model_dump()
        for field in CLAIM_FIELDS:
            data[field] = [claim.to_json() for claim in data[field]]
        data["evidence"] = [item._compact("description") for item in self.evidence]
        data["imports"] = [entry._compact("seen") for entry in self.imports]
        data["proposals"] = [part._compact("was", "value") for part in self.proposals]
        data["conflicts"] = [part.model_dump() for part in self.conflicts]
        data["facts"] = [fact._compact("count") for fact in self.facts]
        for field in _STORED_ONLY_IF_SET:
            if not data[field]:
                del data[field]
        return {**data, **(self.model_extra or {})}


_STORED_ONLY_IF_SET = (
    *("parent", "technology_months", "facts", "own_themes", "shared_as", "shared_under_parent"),
    *("proposals", "conflicts"),
)
# The model of each field that holds objects.
PARTS: dict[str, type[BaseModel]] = {
    "period": Period,
    **dict.fromkeys(CLAIM_FIELDS, Claim),
    "evidence": Evidence,
    "facts": Fact,
    "imports": Import,
    "proposals": Proposal,
    "conflicts": Conflict,
    "source": Source,
}
