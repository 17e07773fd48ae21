"""Find the installed entry points of one group.

`importlib.metadata` does this too, but importing it and parsing every package's entry points
takes a fifth of a short command. Packages in plain folders are read here; anything else that
Python can import from, such as a zip file, is left to it.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import os
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from importlib.metadata import Distribution, EntryPoint


class FolderEntryPoint(NamedTuple):
    name: str
    value: str
    metadata_folder: str

    def load(self) -> Any:
        module, _, attribute = self.value.partition("[")[0].partition(":")
        names = filter(None, attribute.strip().split("."))
        return functools.reduce(getattr, names, importlib.import_module(module.strip()))

    @property
    def dist(self) -> Distribution:
        from importlib.metadata import Distribution

        return Distribution.at(self.metadata_folder)


def entry_points(group: str) -> Iterable[EntryPoint | FolderEntryPoint]:
    finders = (finder for finder in sys.meta_path if finder is not PathFinder)
    if any(hasattr(finder, "find_distributions") for finder in finders) or any(
        os.path.isfile(entry) or str(entry).endswith(".egg") for entry in sys.path
    ):
        from importlib import metadata

        return metadata.entry_points(group=group)
    return [point for folder in _metadata_folders() for point in _declared(folder, group)]


def _metadata_folders() -> Iterable[str]:
    """One for each package. Where two copies are installed, the first on the path is the one."""
    folders: dict[str, str] = {}
    for entry in sys.path:
        with contextlib.suppress(OSError):
            for name in sorted(os.listdir(entry or ".")):
                stem, _, suffix = name.lower().rpartition(".")
                if suffix in ("dist-info", "egg-info"):
                    package = stem.partition("-")[0].replace(".", "_")
                    folders.setdefault(package, os.path.join(entry, name))
    return folders.values()


def _declared(folder: str, group: str) -> Iterator[FolderEntryPoint]:
    try:
        with open(os.path.join(folder, "entry_points.txt"), "rb") as file:
            text = file.read().decode("utf-8", "replace")
    except OSError:
        return
    section = ""
    for line in map(str.strip, text.splitlines() if group in text else ()):
        name, equals, value = line.partition("=")
        if line.startswith("["):
            section = line.strip("[]")
        elif section == group and equals and not line.startswith("#"):
            yield FolderEntryPoint(name.strip(), value.strip(), folder)
