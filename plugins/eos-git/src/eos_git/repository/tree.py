"""Read files as a commit holds them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from pathlib import Path

from eos_git.repository import git
from eos_git.repository.text import LONGEST_READ, decode


class Tree:
    """The ordinary files of one commit. Those that a partial clone lacks read as absent.

    With a `subfolder`, it holds only that folder's files, by their paths from there.
    """

    def __init__(self, folder: Path, sha: str, subfolder: str = "") -> None:
        self._folder, self._subfolder = folder, subfolder
        self._objects: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        listing = ("ls-tree", "-r", "-l", "-z", "--full-tree", f"{sha}:{subfolder}")
        with suppress(git.GitError):
            for entry in git.fields(folder, *listing):
                about, _, written = entry.partition(b"\t")
                mode, _, name, size = about.split()
                if mode.startswith(b"100") and size.isdigit():
                    path = decode(written)
                    self._objects[path], self.sizes[path] = name.decode(), int(size)

    def read(self, paths: Iterable[str], limit: int = LONGEST_READ) -> dict[str, bytes]:
        """The first `limit` bytes of each of `paths` that is there."""
        wanted = [path for path in paths if path in self._objects]
        contents = read_objects(self._folder, [self._objects[path] for path in wanted], limit)
        return {p: each for p, each in zip(wanted, contents, strict=True) if each is not None}

    def name_in(self, sha: str, path: str) -> str:
        """How `read_objects` is asked for a file as another commit holds it."""
        return f"{sha}:{self._subfolder}/{path}" if self._subfolder else f"{sha}:{path}"


def read_objects(
    folder: Path, names: Sequence[str], limit: int = LONGEST_READ
) -> Iterator[bytes | None]:
    """The first `limit` bytes of each named file's content, or None where the clone lacks it."""
    contents = _contents(folder, names, limit) if any(names) else ()
    yield from islice(chain(contents, repeat(None)), len(names))
    for _ in contents:  # Git is to end by itself.
        pass


def _contents(folder: Path, names: Sequence[str], limit: int) -> Iterator[bytes | None]:
    lines = (name if name.isprintable() else "" for name in names)
    batch = git.output(folder, "cat-file", "--batch", "--buffer", lines=lines)
    with suppress(git.GitError), batch as stream:
        for header in stream:
            *_, kind, size = b"", *header.split(b" ")
            if not size.strip().isdigit():
                yield None
                continue
            content = stream.read(min(int(size), limit))
            left = int(size) + 1 - len(content)
            while left and (skipped := stream.read(min(left, 1 << 16))):
                left -= len(skipped)
            yield content if kind == b"blob" else None
