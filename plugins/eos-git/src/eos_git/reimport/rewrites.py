"""Find the commits that replaced imported ones in a rebase, an amendment or a squash."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from eos_git.grouping.steps import read_title
from eos_git.history.authorship import History
from eos_git.reimport.earlier import Earlier
from eos_git.reimport.marks import Lookalikes, Mark, commit_id, mark_of
from eos_git.repository import git
from eos_git.repository.changes import Changes
from eos_git.repository.commits import Commit, Fingerprint
from eos_git.repository.log import EVERY_REF, read_commits

_ONLY_IN_REFLOGS = ("--ignore-missing", "--reflog", "--no-merges", "--not", "HEAD")


@dataclass(frozen=True)
class Rewrites:
    """What became of the imported commits that are not in the history just read. All are SHAs."""

    successors: dict[str, str] = field(default_factory=dict)
    gone: Collection[str] = ()
    """On no branch or tag. The original of a cherry-pick has a successor, and is not gone."""
    dropped: dict[str, Mark | None] = field(default_factory=dict)
    """The commits that repeat work which the user dropped. One found just now has its mark."""


def find_rewrites(folder: Path, history: History, earlier: Sequence[Earlier]) -> Rewrites:
    if not earlier:
        return Rewrites()
    imported = {sha: said for record in earlier for sha, said in record.commits.items()}
    ids = {commit.sha: commit_id(commit.sha) for commit in history.mine}
    absent = {sha: said for sha, said in imported.items() if sha not in ids}
    seen = {token for record in earlier for token in record.seen}
    new = [c for c in history.mine if ids[c.sha] not in seen and c.sha not in imported]
    successors = find_successors(folder, absent, history.mine, imported) if absent else {}
    dropped: dict[str, Mark | None] = {}
    if new:
        marks = {id: mark for record in earlier for id, mark in record.marks.items()}
        marks = marks or dict(_marks_from_reflogs(folder, history, seen))
        held = {*map(commit_id, imported), *(id for r in earlier for id in r.evidence_ids)}
        unwanted = {id: mark for id, mark in marks.items() if mark and id not in held}
        lost = {sha: marks.get(commit_id(sha)) for sha in absent if sha not in successors}
        if unwanted or any(lost.values()):
            dropped = {commit.sha: None for commit in new if ids[commit.sha] in unwanted}
            lookalikes = Lookalikes(folder, new, history.subfolder)
            taken = {*successors.values(), *dropped}
            for sha, mark in lost.items():
                if mark and (found := lookalikes.successor(mark, taken)):
                    successors[sha] = found.sha
            taken, here = set(successors.values()), set(ids.values())
            for id, mark in unwanted.items():
                if found := lookalikes.successor(mark, taken, still_there=id in here):
                    dropped.setdefault(found.sha, lookalikes.marks[found])
            dropped = {sha: mark for sha, mark in dropped.items() if sha not in taken}
    remaining = git.run(folder, "rev-list", *EVERY_REF, "--").decode().split() if absent else ()
    return Rewrites(successors, absent.keys() - set(remaining), dropped)


def _marks_from_reflogs(
    folder: Path, history: History, seen: Collection[str]
) -> Iterator[tuple[str, Mark]]:
    """For a record from before schema 3, which has none: git may still hold its old commits."""
    with suppress(git.GitError):
        old = {c.sha: c for c in read_commits(folder, _ONLY_IN_REFLOGS) if commit_id(c.sha) in seen}
        for diff in Changes(folder, list(old), history.subfolder) if old else ():
            yield commit_id(diff.sha), mark_of(old[diff.sha], diff.main_content)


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
    with suppress(git.GitError):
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
