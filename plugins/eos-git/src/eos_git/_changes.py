"""Read what commits changed, as far as the clone holds the files to tell."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from eos_git import _git
from eos_git._commits import Change
from eos_git._text import decode

_DIFF = ("diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--no-ext-diff", "--no-textconv")
# What a changed file counts as when its lines can't be counted.
_UNCOUNTED_LINES = 20

_path = lru_cache(maxsize=1 << 16)(decode)


class Changes:
    """The changes of some commits. A partial clone lacks contents, and nothing is fetched."""

    def __init__(self, folder: Path, shas: Sequence[str]) -> None:
        self._folder = folder
        self._unread = dict.fromkeys(shas)
        self.uncounted = 0
        """After reading: how many commits had to be judged without their lines."""

    def __iter__(self) -> Iterator[tuple[str, list[Change]]]:
        yield from self._counted(self._unread)
        if not self._unread:
            return
        named: dict[str, list[Change]] = {}
        whole = []
        with suppress(_git.GitError):
            missing = self._missing_objects()
            for sha, changes, objects in self._diff(self._unread, "--raw", "--no-renames"):
                named[sha] = changes
                whole += [sha] if missing.isdisjoint(objects) else []
        yield from self._counted(whole)
        self.uncounted = len(self._unread)
        for sha in self._unread:
            yield sha, named.get(sha, [])

    def _counted(self, shas: Iterable[str]) -> Iterator[tuple[str, list[Change]]]:
        """Git stops at the first file that it lacks, and the rest stay unread."""
        with suppress(_git.GitError):
            for sha, changes, _ in self._diff(shas, "--numstat", "-M", "-l400"):
                del self._unread[sha]
                yield sha, changes

    def _missing_objects(self) -> set[bytes]:
        listing = ("rev-list", "--objects", "--missing=print", "--no-object-names", "--stdin")
        with _git.output(self._folder, *listing, lines=self._unread) as stream:
            return {line[1:].strip() for line in stream if line.startswith(b"?")}

    def _diff(
        self, shas: Iterable[str], *detail: str
    ) -> Iterator[tuple[str, list[Change], list[bytes]]]:
        """Each commit, its changes and, with `--raw`, the objects on both sides of them."""
        stream = _git.fields(self._folder, *_DIFF, *detail, lines=shas)
        sha = ""
        changes: list[Change] = []
        objects: list[bytes] = []
        for field in stream:
            if field.startswith(b":"):
                objects += field.split()[2:4]
                changes.append((_path(next(stream)), _UNCOUNTED_LINES, 0))
            elif b"\t" in field:
                added, deleted, path = field.split(b"\t", 2)
                if not path:  # A rename: the old path and the new one follow.
                    _, path = next(stream), next(stream)
                binary = added == b"-"
                changes.append(
                    (_path(path), 0 if binary else int(added), 0 if binary else int(deleted))
                )
            else:
                if sha:
                    yield sha, changes, objects
                sha, changes, objects = field.decode(), [], []
        if sha:
            yield sha, changes, objects
