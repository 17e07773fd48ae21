"""Find the commits that replaced imported ones in a rebase, an amendment or a squash."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from eos_git import _git
from eos_git._commits import Commit, Fingerprint
from eos_git._earlier import Earlier
from eos_git._history import EVERY_REF, read_commits
from eos_git._steps import read_title


@dataclass(frozen=True)
class Rewrites:
    """What became of the imported commits that are not in the history just read. All are SHAs."""

    successors: dict[str, str] = field(default_factory=dict)
    gone: Collection[str] = ()
    """On no branch or tag. The original of a cherry-pick has a successor, and is not gone."""


def find_rewrites(folder: Path, mine: Sequence[Commit], earlier: Sequence[Earlier]) -> Rewrites:
    imported = {sha: said for record in earlier for sha, said in record.commits.items()}
    read = {commit.sha for commit in mine}
    absent = {sha: said for sha, said in imported.items() if sha not in read}
    if not absent:
        return Rewrites()
    remaining = _git.run(folder, "rev-list", *EVERY_REF, "--").decode().split()
    successors = find_successors(folder, absent, mine, imported)
    return Rewrites(successors, absent.keys() - set(remaining))


def find_successors(
    folder: Path, absent: Mapping[str, Fingerprint], mine: Sequence[Commit], known: Collection[str]
) -> dict[str, str]:
    """For each of `absent` that has one, the commit of `mine` that holds its work now.

    A commit that is `known` stood beside it, so it replaced it only if its message says so.
    """
    new = [commit for commit in mine if commit.sha not in known]
    twins = defaultdict(list)
    for commit in new:
        twins[commit.fingerprint].append(commit.sha)
    found = {sha: twins[said].pop(0) for sha, said in absent.items() if twins.get(said)}
    if left := {sha: said for sha, said in absent.items() if sha not in found}:
        found.update(_by_message(left, mine, known))
        found.update(_by_content(folder, absent.keys(), new, found))
    return found


def _by_message(
    absent: Mapping[str, Fingerprint], mine: Sequence[Commit], known: Collection[str]
) -> Iterator[tuple[str, str]]:
    """A squash keeps the subjects of the commits that it replaced, as its own or in a list."""
    titles = {sha: read_title(subject) for sha, (_, subject) in absent.items()}
    wanted = {subject for _, subject in absent.values()}
    listing, named = defaultdict(list), defaultdict(list)
    for commit in mine:
        for line in wanted.intersection(each.lstrip("*- ") for each in commit.body.splitlines()):
            listing[line].append(commit)
        if commit.sha not in known:
            named[read_title(commit.subject).text].append(commit)
    for sha, (date, subject) in absent.items():
        later = [commit for commit in listing[subject] if commit.date >= (date or "")]
        if titles[sha].words:
            # An interactive squash has the date of its first commit.
            later = later or listing[subject] or named[titles[sha].text]
        elif not later:
            later = [commit for commit in listing[subject] if commit.sha not in known]
        if subject and later:
            yield sha, later[0].sha


def _by_content(
    folder: Path, absent: Collection[str], new: Sequence[Commit], found: Mapping[str, str]
) -> dict[str, str]:
    """Until git collects them, the old commits are still there to compare.

    A new commit with the very files of an old one holds it, and the lost commits that led to it.
    """
    old: dict[str, Commit] = {}
    with suppress(_git.GitError):
        leftovers = read_commits(folder, ("--ignore-missing", "--no-walk", "--stdin"), absent)
        old = {commit.sha: commit for commit in leftovers}
    by_tree = {commit.tree: commit.sha for commit in reversed(new)}
    by_time = {commit.time: commit.sha for commit in new}
    matched: dict[str, str] = {}
    for commit in reversed(old.values()):
        sha, successor = commit.sha, by_tree.get(commit.tree)
        while successor and sha in old and sha not in found and sha not in matched:
            matched[sha] = successor
            sha = next(iter(old[sha].parents), "")
    # An amendment may change both message and files, but keeps the author's time.
    amended = {s: by_time[c.time] for s, c in old.items() if c.time in by_time and s not in found}
    return amended | matched
