"""What earlier imports brought, read from the archive."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from eos_core import Archive, Claim, Experience, commit_sha, open_to_regrouping
from eos_core.repos import without_year
from eos_git.reimport.known_clones import KnownClone, repository_keys, subfolder_of
from eos_git.reimport.marks import Mark, commit_id, read_marks
from eos_git.repository.commits import Fingerprint


@dataclass(frozen=True)
class Earlier:
    """One record that was imported from a repository."""

    id: str
    keys: tuple[str, ...]
    """Of its repository, and so without the year of a record that was split."""
    title: str
    is_split: bool
    identities: list[str]
    """The authors whose commits were imported as the user's."""
    commits: dict[str, Fingerprint]
    unlinked: set[str]
    """The SHAs of the commits that have no forge URL."""
    evidence_ids: set[str]
    seen: frozenset[str]
    """The ids of all that was ever offered, including what the user has since deleted."""
    claims: list[Claim]
    holders: dict[str, Claim]
    """The claim that each commit sits under, by SHA."""
    clones: list[KnownClone]

    @classmethod
    def of(
        cls,
        record: Experience,
        keys: Sequence[str],
        clones: Iterable[KnownClone],
        forgotten: Collection[str] = (),
    ) -> "Earlier":
        """The claims and evidence in `forgotten` count as never offered."""
        bare = tuple(dict.fromkeys(map(without_year, keys)))
        claims = [claim for _, claim in record.claims()]
        seen = {token for entry in record.imports for token in entry.seen}.difference(forgotten)
        if not record.imports:  # A draft from this same run.
            seen = {item.id for item in record.evidence} | {claim.id for claim in claims}
        claims = [claim for claim in claims if claim.id in seen]
        cited = {id: claim for claim in claims if not claim.about for id in claim.evidence}
        # An item keeps its id when a rebase moves it to another commit, so go by its location.
        items = {sha: item for item in record.evidence if (sha := commit_sha(item.location))}
        seen.difference_update(commit_id(sha) for sha, e in items.items() if e.id in forgotten)
        ours = [clone for clone in clones if not set(bare).isdisjoint(clone.keys)]
        return cls(
            id=record.id,
            keys=bare,
            title=record.title,
            is_split=keys[0] != bare[0],
            identities=imported_as(record, ours),
            commits={sha: (item.date, item.description) for sha, item in items.items()},
            unlinked={sha for sha, item in items.items() if item.location.startswith("git:")},
            evidence_ids={item.id for item in record.evidence},
            seen=frozenset(seen),
            claims=claims,
            holders={sha: cited[item.id] for sha, item in items.items() if item.id in cited},
            clones=ours,
        )

    @property
    def subfolder(self) -> str:
        return subfolder_of(self.keys[0])

    @cached_property
    def marks(self) -> dict[str, Mark | None]:
        return read_marks(self.seen)


def imported_as(record: Experience, clones: Iterable[KnownClone]) -> list[str]:
    """The identities that a record's git imports counted as the user. `clones` are its own."""
    entries = [entry for entry in record.imports if entry.connector == "git"]
    noted = [identity for entry in entries for identity in entry.identities]
    if noted or not entries:
        return noted
    return [identity for clone in clones for identity in clone.given_identities()]


def read_earlier(archive: Archive, clones: Sequence[KnownClone], regroup: bool) -> list[Earlier]:
    found = []
    for summary in archive.summaries():
        if keys := repository_keys(summary.import_keys):
            record = archive.get(summary.id)
            loose = open_to_regrouping(record, "git") if regroup else ()
            found.append(Earlier.of(record, keys, clones, loose))
    return found
