"""What earlier imports brought, read from the archive."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from eos_core import Archive, Claim, Experience, commit_sha
from eos_core.repos import without_year
from eos_git._commits import Fingerprint
from eos_git._registry import KnownClone


@dataclass(frozen=True)
class Earlier:
    """One record that was imported from a repository."""

    keys: tuple[str, ...]
    """Of its repository, and so without the year of a record that was split."""
    title: str
    is_split: bool
    connectors: set[str]
    commits: dict[str, Fingerprint]
    unlinked: set[str]
    """The SHAs of the commits that have no forge URL."""
    seen: frozenset[str]
    """The ids of all that was ever offered, including what the user has since deleted."""
    claims: list[Claim]
    holders: dict[str, Claim]
    """The claim that each commit sits under, by SHA."""
    clones: list[KnownClone]

    @classmethod
    def of(cls, record: Experience, keys: Sequence[str], clones: Iterable[KnownClone]) -> "Earlier":
        bare = tuple(dict.fromkeys(map(without_year, keys)))
        claims = [claim for _, claim in record.claims()]
        seen = {token for entry in record.imports for token in entry.seen}
        if not record.imports:  # A draft from this same run.
            seen = {item.id for item in record.evidence} | {claim.id for claim in claims}
        claims = [claim for claim in claims if claim.id in seen]
        cited = {id: claim for claim in claims for id in claim.evidence}
        # An item keeps its id when a rebase moves it to another commit, so go by its location.
        items = {sha: item for item in record.evidence if (sha := commit_sha(item.location))}
        commits = {sha: (item.date, item.description) for sha, item in items.items()}
        holders = {sha: cited[item.id] for sha, item in items.items() if item.id in cited}
        ours = [clone for clone in clones if not set(bare).isdisjoint(clone.keys)]
        return cls(
            bare,
            record.title,
            keys[0] != bare[0],
            {entry.connector for entry in record.imports},
            commits,
            {sha for sha, item in items.items() if item.location.startswith("git:")},
            frozenset(seen),
            claims,
            holders,
            ours,
        )


def read_earlier(archive: Archive, clones: Sequence[KnownClone]) -> list[Earlier]:
    return [
        Earlier.of(archive.get(summary.id), keys, clones)
        for summary in archive.summaries()
        if (keys := [key for key in summary.import_keys if key.startswith(("repo:", "git:"))])
    ]
