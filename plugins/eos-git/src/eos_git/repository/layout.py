"""What can be told of a repository from its files alone, without starting git."""

import os
from collections.abc import Iterator
from contextlib import suppress

# What moves when a commit, a fetch, a checkout or a change of settings could change an import.
_WATCHED = ("HEAD", "packed-refs", "config", "shallow")


def is_repository(folder: str) -> bool:
    """Whether `folder` is the top of a clone, of a worktree or of a bare repository."""
    return os.path.lexists(os.path.join(folder, ".git")) or is_bare(folder)


def is_bare(folder: str) -> bool:
    if os.path.lexists(os.path.join(folder, ".git")):
        return False
    return all(os.path.exists(os.path.join(folder, name)) for name in ("HEAD", "objects", "refs"))


def stamp(folder: str) -> str:
    """A text that changes whenever a repository's branches, tags or settings do.

    Git replaces such a file rather than writing into it, so its inode tells even within one tick.
    """
    own = _followed(folder, ".git", "gitdir: ") or os.path.join(folder, ".git")
    own = own if os.path.isdir(own) else folder
    parts = []
    # A linked worktree has its own HEAD, and shares the rest with its clone.
    for home in filter(None, (own, _followed(own, "commondir", ""))):
        for path in (*(os.path.join(home, name) for name in _WATCHED), *_references(home)):
            with suppress(OSError):
                found = os.stat(path)
                parts.append(f"{path} {found.st_ino} {found.st_mtime_ns} {found.st_size}")
    return "\n".join(parts)


def _references(home: str) -> Iterator[str]:
    for name in ("refs/heads", "refs/remotes", "refs/tags", "reftable"):
        for parent, folders, files in os.walk(os.path.join(home, name)):
            folders.sort()
            yield from (os.path.join(parent, file) for file in sorted(files))


def _followed(folder: str, name: str, prefix: str) -> str | None:
    """The folder that a one-line file points to."""
    try:
        with open(os.path.join(folder, name), "rb") as file:
            line = os.fsdecode(file.readline(4096)).strip()
    except OSError:
        return None
    return os.path.join(folder, line.removeprefix(prefix))
