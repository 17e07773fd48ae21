"""A record as a view shows it: each claim with its proof, and its evidence looked up."""

import dataclasses
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from eos_core._base.locations import commit_sha, is_checkable
from eos_core._base.vocabulary import Proof, VerdictStatus


# This and ClaimView are made by the ten thousand, which takes four times as long if frozen.
@dataclass(unsafe_hash=True)
class EvidenceView:
    """An item of evidence, with its last verdict."""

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

    @property
    def checkable(self) -> bool:
        """Whether anyone could look it up. If not, it raises no claim's proof."""
        return self.verdict == "ok" or is_checkable(self.location)

    @property
    def flawed(self) -> bool:
        """Whether it is broken, or someone else's work."""
        return self.verdict == "broken" or self.own is False


@dataclass(frozen=True)
class ReleaseView:
    """The first release that held a piece of work."""

    name: str
    date: str | None


@dataclass
class ClaimView:
    """A claim, with its proof level and its evidence."""

    id: str
    field: str
    text: str
    date: str | None
    created_by: str
    routine: bool
    pending: bool
    proof: Proof
    evidence: tuple[EvidenceView, ...]
    """Flaws come first, so that no cut hides one, and then what tells a reader most."""
    hidden: Mapping[str, int]
    """How many items of its evidence the view hides, by kind."""
    checked: int = 0
    """How many items, shown or hidden, were found and are not someone else's work."""
    broken: int = 0
    not_own: int = 0
    months: tuple[str, ...] = ()
    """In order, the months of its evidence, or else of its own date. A bare year stays a year."""
    theme: str = ""
    about: str | None = None
    """The id of a claim that the view shows too."""
    detail: str = ""
    detail_evidence: str | None = None
    release: ReleaseView | None = None
    weight: float = 0
    pinned: bool = False
    private: bool = False
    shared_as: str = ""
    """Only the owner's view has this. In the public view it is the `text`."""
    unplaced: bool = False
    """The view has a period, and nothing says whether this claim falls in it."""

    @property
    def counts(self) -> Counter[str]:
        """All its evidence by kind, whether shown or hidden."""
        counts = Counter(item.kind for item in self.evidence)
        counts.update(self.hidden)
        return counts


@dataclass(frozen=True)
class PeriodView:
    """When an experience took place."""

    start: str | None
    end: str | None
    ongoing: bool


@dataclass(frozen=True)
class RoleView:
    """What the sources show of the user's part, summed over the view's period."""

    began: str | None = None
    """The day on which they began the repository."""
    commits: int = 0
    all_commits: int = 0
    releases: tuple[ReleaseView, ...] = ()
    """Those that they made, the oldest first."""
    merged: int = 0
    """Other people's pull requests, like `reviewed`."""
    reviewed: int = 0


@dataclass(frozen=True)
class ExperienceView:
    """A record, with only what its audience may see and what falls in the view's period."""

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
    parent: str | None = None
    """The id of a record that the same audience may see, though the filters may leave it out."""
    shared: bool = False
    """This is the public face of a private record."""
    shared_as: str = ""
    """Only the owner's view has this. In the public view it is the `title`."""
    facts: RoleView = RoleView()
    technology_months: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A technology that is missing here has no dates but the record's period."""
    checked_as: tuple[str, ...] = ()
    """The authors whose commits were imported as the user's, where the profile lacks them."""

    @property
    def claims(self) -> tuple[ClaimView, ...]:
        """The claims of all four fields."""
        return self.contribution + self.challenge + self.solution + self.result

    @property
    def general_evidence(self) -> tuple[EvidenceView, ...]:
        """The evidence that no claim cites. It raises no claim's proof."""
        cited = {item.id for claim in self.claims for item in claim.evidence}
        return tuple(item for item in self.evidence if item.id not in cited)

    def to_json(self) -> dict[str, Any]:
        """The same, as plain JSON."""
        data: dict[str, Any] = _plain(self)
        return data


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {name: _plain(item) for name, item in vars(value).items()}
    return value
