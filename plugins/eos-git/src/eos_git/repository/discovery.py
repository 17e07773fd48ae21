"""Find repositories on disk. Every `eos import` asks this, so it imports next to nothing."""

import os
from collections.abc import Iterator

from eos_git.repository.layout import is_bare, is_repository

# Tools fill these with other people's code and with build output.
FOREIGN_FOLDERS = frozenset(
    {"node_modules", "bower_components", "vendor", "third_party", "site-packages", "venv", "Pods"}
    | {"__pycache__", "_deps"}
)


def find_repositories(folder: str, *, nested: bool = True) -> Iterator[str]:
    """The repository at `folder`; else the one that tracks it; else all of those below it.

    Without `nested`, no repository is searched for others in its working tree.
    """
    if not os.path.isdir(folder):
        return
    if is_repository(folder):
        yield folder
    elif tracking := _tracking(folder):
        yield tracking
    else:
        yield from _below(folder, nested)


def _tracking(folder: str) -> str | None:
    """A home directory under version control must not stand in for every folder within it."""
    top = folder = os.path.realpath(folder)
    while not is_repository(top):
        if top == os.path.dirname(top):
            return None
        top = os.path.dirname(top)

    from pathlib import Path

    from eos_git.repository import git

    try:
        entries = git.run(Path(folder), "ls-tree", "-z", "HEAD").split(b"\0")
    except git.GitError:
        return None
    # A folder of submodules holds repositories, not files of this one.
    return top if any(entry and not entry.startswith(b"160000") for entry in entries) else None


def _below(folder: str, nested: bool) -> Iterator[str]:
    for parent, names, _ in os.walk(folder):
        names[:] = sorted(n for n in names if not n.startswith(".") and n not in FOREIGN_FOLDERS)
        for name in tuple(names):
            path = os.path.join(parent, name)
            if is_repository(path):
                yield path
                if not nested or is_bare(path):
                    names.remove(name)
