"""Read what commits changed, as far as the clone holds the files to tell."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from eos_git.repository import git
from eos_git.repository.commits import Change
from eos_git.repository.text import decode

_DIFF = ("diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--raw")
_NO_DRIVERS = ("--no-ext-diff", "--no-textconv")
_COUNTING = ("--numstat", "--ignore-all-space", "-M", "-l400")
# What a changed file counts as when its lines can't be counted.
_UNCOUNTED_LINES = 20

_path = lru_cache(maxsize=1 << 16)(decode)


class Diff(NamedTuple):
    """What one commit changed."""

    sha: str
    changes: list[Change]
    """A line that differs only in white space has not changed."""
    versions: dict[str, tuple[str, str]]
    """The objects that hold each file before and after. Empty where there is none to read."""
    created: set[str]

    @property
    def main_content(self) -> str:
        """The file that gained most lines, and its object. A rewritten message keeps both."""
        path, added, _ = max(self.changes, key=itemgetter(1), default=("", 0, 0))
        after = self.versions.get(path, ("", ""))[1]
        return f"{path}:{after}" if added and after else ""


class Changes:
    """The changes of some commits. A partial clone lacks contents, and nothing is fetched.

    With a `subfolder`, only that folder's files are given, by their paths from there.
    """

    def __init__(self, folder: Path, shas: Sequence[str], subfolder: str = "") -> None:
        self._folder = folder
        self._limit = [f"--relative={subfolder}/"] if subfolder else []
        self._unread = dict.fromkeys(shas)
        self.uncounted = 0
        """After reading: how many commits had to be judged without their lines."""

    def __iter__(self) -> Iterator[Diff]:
        yield from self._counted(self._unread)
        if not self._unread:
            return
        named: dict[str, Diff] = {}
        whole = []
        with suppress(git.GitError):
            missing = self._missing_objects()
            for diff in self._diffs(self._unread, "--no-renames"):
                named[diff.sha] = diff
                if all(missing.isdisjoint(both) for both in diff.versions.values()):
                    whole.append(diff.sha)
        yield from self._counted(whole)
        self.uncounted = len(self._unread)
        for sha in self._unread:
            diff = named.get(sha) or Diff(sha, [], {}, set())
            guessed = [(path, _UNCOUNTED_LINES, 0) for path in diff.versions]
            present = {p: ("", new) for p, (_, new) in diff.versions.items() if new not in missing}
            # With nothing to compare it with, only a new file's content says what was added.
            yield Diff(
                sha, guessed, {p: present[p] for p in diff.created & present.keys()}, diff.created
            )

    def _counted(self, shas: Iterable[str]) -> Iterator[Diff]:
        """Git stops at the first file that it lacks, and the rest stay unread."""
        with suppress(git.GitError):
            for diff in self._diffs(shas, *_COUNTING):
                del self._unread[diff.sha]
                yield diff

    def _missing_objects(self) -> set[str]:
        listing = ("rev-list", "--objects", "--missing=print", "--no-object-names", "--stdin")
        with git.output(self._folder, *listing, lines=self._unread) as stream:
            return {line[1:].strip().decode() for line in stream if line.startswith(b"?")}

    def _diffs(self, shas: Iterable[str], *detail: str) -> Iterator[Diff]:
        stream = git.fields(self._folder, *_DIFF, *_NO_DRIVERS, *self._limit, *detail, lines=shas)
        diff = Diff("", [], {}, set())
        for field in stream:
            if field[:1] == b":":
                _, _, before, after, status = field.decode().split(" ")
                if status[0] == "R":  # The old path comes first.
                    next(stream)
                name = _path(next(stream))
                if status == "A":
                    diff.created.add(name)
                diff.versions[name] = (
                    "" if status == "A" else before,
                    "" if status == "D" else after,
                )
            elif b"\t" in field:
                added, deleted, path = field.split(b"\t", 2)
                if not path:  # A rename: the old path and the new one follow.
                    _, path = next(stream), next(stream)
                binary = added == b"-"
                diff.changes.append(
                    (_path(path), 0 if binary else int(added), 0 if binary else int(deleted))
                )
            else:
                if diff.sha:
                    yield diff
                diff = Diff(field.decode(), [], {}, set())
        if diff.sha:
            yield diff
