"""A record as a view shows it: each claim with its proof, and its evidence looked up."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from eos_core._base.locations import commit_sha
from eos_core._base.vocabulary import Proof, VerdictStatus


@dataclass(frozen=True)
class EvidenceView:
    id: str
    kind: str
    location: str
    url: str | None
    """An http(s) address that is safe to link to, if there is one."""
    description: str
    date: str | None
    private: bool
    pending: bool
    verdict: VerdictStatus | None
    detail: str
    own: bool | None
    """Whether the work is the user's own, where a verifier could tell."""
    checked_at: str | None

    @property
    def label(self) -> str:
        """A few characters to link with: a short SHA, `#41`, or the location without its scheme."""
        if sha := commit_sha(self.location):
            return sha[:7]
        place = self.location.split("://")[-1].removeprefix("www.").rstrip("/")
        number = place.rpartition("/")[2]
        if self.kind in ("pull_request", "issue") and number.isdecimal():
            return f"#{number}"
        return place if len(place) <= 48 else place[:47] + "…"


@dataclass(frozen=True)
class ClaimView:
    id: str
    field: str
    text: str
    date: str | None
    created_by: str
    routine: bool
    pending: bool
    proof: Proof
    evidence: tuple[EvidenceView, ...]
    hidden: Mapping[str, int]
    """How many items of its evidence the view hides, by kind."""


@dataclass(frozen=True)
class PeriodView:
    start: str | None
    end: str | None
    ongoing: bool


@dataclass(frozen=True)
class ExperienceView:
    id: str
    title: str
    type: str
    organization: str
    period: PeriodView
    context: str
    role: str
    description: str
    technology: tuple[str, ...]
    contribution: tuple[ClaimView, ...]
    challenge: tuple[ClaimView, ...]
    solution: tuple[ClaimView, ...]
    result: tuple[ClaimView, ...]
    reflection: str
    evidence: tuple[EvidenceView, ...]
    """All of it, whether or not a claim cites it."""
    hidden: Mapping[str, int]
    tags: tuple[str, ...]
    status: str
    visibility: str
    revision: str

    @property
    def claims(self) -> tuple[ClaimView, ...]:
        return self.contribution + self.challenge + self.solution + self.result

    @property
    def general_evidence(self) -> tuple[EvidenceView, ...]:
        """The evidence that no claim cites. It raises no claim's proof."""
        cited = {item.id for claim in self.claims for item in claim.evidence}
        return tuple(item for item in self.evidence if item.id not in cited)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _plain(self)
        return data


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if dataclasses.is_dataclass(value):
        return {name: _plain(item) for name, item in vars(value).items()}
    return value
