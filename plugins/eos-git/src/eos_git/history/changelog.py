"""Read the project's changelog, and find which of the user's commits wrote each entry."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from eos_core.repos import parse_subject
from eos_git.history.people import is_robot
from eos_git.history.reading import Reading
from eos_git.repository import git
from eos_git.repository.commits import Commit
from eos_git.repository.text import decode, read_text
from eos_history import Entry, entries, is_changelog

_LONGEST_CHANGELOG = 2_000_000
_CLOSES = re.compile(r"(?i)\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? (#\d+)")


class Note(NamedTuple):
    """A changelog entry that gives no sign of being about someone else's work."""

    entry: Entry
    written_by: Commit | None
    """None unless the user wrote it."""


def read_changelog(reading: Reading, editing: Sequence[Commit]) -> list[Note]:
    """`editing` are the user's commits that changed a changelog, oldest first."""
    paths = [path for path in reading.tree.sizes if is_changelog(path)]
    if not paths:
        return []
    from_top = [posixpath.join(reading.history.subfolder, path) for path in paths]
    writers: dict[str, Commit] = {}
    for commit, opening in _added_entries(reading.clone.folder, editing, from_top):
        writers.setdefault(opening, commit)
    theirs = set(_tickets_of_others(reading))
    return [
        Note(entry, writers.get(entry.opening))
        for content in reading.tree.read(paths, limit=_LONGEST_CHANGELOG).values()
        for entry in entries(read_text(content))
        if not entry.credits_another and theirs.isdisjoint(entry.tickets)
    ]


def _added_entries(
    folder: Path, commits: Sequence[Commit], paths: Sequence[str]
) -> Iterator[tuple[Commit, str]]:
    """The opening of each entry that a commit added, and did not merely move or correct."""
    by_sha = {commit.sha: commit for commit in commits}
    diff = ("diff-tree", "--stdin", "--root", "-p", "-U0", "--no-ext-diff", "--no-textconv", "--")
    # A partial clone may lack the older versions.
    with suppress(git.GitError):
        output = decode(git.run(folder, *diff, *paths, lines=by_sha)) if by_sha else ""
        parts = re.split(r"(?m)^([0-9a-f]{40,64})$", output)
        for sha, patch in zip(parts[1::2], parts[2::2], strict=True):
            added, removed = (_openings(patch, sign) for sign in "+-")
            yield from ((by_sha[sha], opening) for opening in added - removed)


def _openings(patch: str, sign: str) -> set[str]:
    lines = (line[1:] if line.startswith(sign) else "" for line in patch.splitlines())
    return {entry.opening for entry in entries("\n".join(lines))}


def _tickets_of_others(reading: Reading) -> Iterator[str]:
    """The issues that other people's commits name, and the pull requests that they opened."""
    history = reading.history
    for commit in history.commits:
        if not (commit.is_merge or history.is_mine(commit) or is_robot(commit.author)):
            branch = reading.branches.get(commit.sha)
            if branch and history.is_mine(branch.commits[0]):
                continue
            yield from parse_subject(commit.subject).tickets
            yield from _CLOSES.findall(commit.body)
            if branch and branch.number:
                yield f"#{branch.number}"
