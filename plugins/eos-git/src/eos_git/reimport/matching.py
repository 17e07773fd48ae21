"""Decide which record a clone belongs to.

A second clone, a moved folder, a shallow clone, a fork and a changed remote are all the same
repository. Two projects that began from one starter share commits too, and are not. No single
key tells those apart, so a clone is compared with what earlier imports brought.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from eos_git.reimport.earlier import Earlier
from eos_git.reimport.known_clones import with_subfolder, without_subfolder
from eos_git.repository.commits import Commit

# The part of the user's commits that two differently named histories must share to be one:
# when one merely runs ahead of the other, and when each has gone its own way.
_AHEAD, _DIVERGED = 0.5, 0.9


@dataclass(frozen=True)
class Candidate:
    """A clone that is being imported."""

    name: str
    remote_keys: Sequence[str]
    folders: Sequence[str]
    """Its own, and that of any local clone that it was made from."""
    mine: Sequence[Commit]
    """Oldest first."""
    shallow: bool
    subfolder: str
    """Each folder that is imported by itself has a record of its own."""


def import_keys(clone: Candidate, known: Collection[Earlier]) -> list[str]:
    keys = [*clone.remote_keys, f"git:{clone.mine[0].sha}/{clone.name.casefold()}"]
    keys = [with_subfolder(key, clone.subfolder) for key in keys]
    known = [earlier for earlier in known if earlier.subfolder == clone.subfolder]
    match = next((earlier for earlier in known if not set(keys).isdisjoint(earlier.keys)), None)
    match = match or max(
        (earlier for earlier in known if _is_same(clone, earlier)),
        key=lambda earlier: sum(commit.sha in earlier.commits for commit in clone.mine),
        default=None,
    )
    if match:
        return list(dict.fromkeys([match.keys[0], *keys]))
    # This key knows a plain copy under any name, also once its record is deleted.
    return [*keys, with_subfolder(f"git:{clone.mine[-1].sha}", clone.subfolder)]


def _is_same(clone: Candidate, earlier: Earlier) -> bool:
    same_place = any(known.folder in clone.folders for known in earlier.clones)
    shares_commits = any(commit.sha in earlier.commits for commit in clone.mine)
    if not (same_place or shares_commits):
        return False
    theirs, ours = set(earlier.commits.values()), {commit.fingerprint for commit in clone.mine}
    shared = len(theirs & ours)
    if not shares_commits:
        return 2 * shared > len(theirs)
    names = {
        earlier.title.casefold(),
        *(without_subfolder(key).rpartition("/")[2] for key in earlier.keys),
    }
    if same_place or clone.name.casefold() in names:
        return True
    overlap = shared / len(theirs | ours)
    if clone.shallow:
        return True
    if shared < min(len(theirs), len(ours)):
        return overlap >= _DIVERGED
    # One history holds the other. It is the same one, moved, unless both live on under two names.
    both_hosted = clone.remote_keys and any(key.startswith("repo:") for key in earlier.keys)
    return overlap >= _AHEAD or not (both_hosted or any(c.is_there for c in earlier.clones))
