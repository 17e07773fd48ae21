"""The summary of each file in `experiences/`, kept in `cache/` and checked on every use."""

import os
import re
import stat
import time
from typing import Any

from eos_core._base.cache import load_cache, save_cache
from eos_core._base.errors import EosError, os_reason
from eos_core._base.files import Folders
from eos_core._base.ids import id_for_file, revision_of
from eos_core._base.messages import tr
from eos_core._base.vocabulary import MAX_RECORD_BYTES
from eos_core._model.summary import Problem, Summary, summarize

# Raise the number when the same bytes would give another summary.
_LAYOUT = "catalog-1 " + ",".join(Summary._fields)
# The coarsest clock of a common file system. A second write within it may leave the times as
# they were, so a file this young is compared by content until it has aged.
_CLOCK_TICK_NS = 2_000_000_000
_CLOUD_COPY = r"(?i)conflicted copy|sync-conflict|\(conflict|冲突.{0,4}(副本|文件)"


def read_record_file(path: str | os.PathLike[str]) -> bytes:
    """Read a file, unless it is past the limit or, like a pipe, might never end."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        raise EosError(tr("it is not a regular file."))
    if status.st_size > MAX_RECORD_BYTES:
        from eos_core._model.codec import check_size

        check_size(status.st_size)
    with open(path, "rb") as file:
        return file.read()


def _holds_json(entry: os.DirEntry[str]) -> bool:
    try:
        return any(name.lower().endswith(".json") for name in os.listdir(entry))
    except OSError:
        return False


class Catalog:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.experiences
        self._path = folders.cache / "catalog"
        self._entries: dict[str, Any] | None = None

    def scan(self) -> dict[str, Summary | Problem]:
        """What each file holds now, by file name. Only changed files are read."""
        known = load_cache(self._path, _LAYOUT) if self._entries is None else self._entries
        entries: dict[str, Any] = {}
        found: dict[str, Summary | Problem] = {}
        now, changed = time.time_ns(), False
        for file in self._files():
            name = file.name
            try:
                info = file.stat()
                stamp = (info.st_size, info.st_mtime_ns, info.st_ctime_ns, info.st_ino)
                entry = known.get(name)
                if entry is None or entry[0] != stamp:
                    young = min(abs(now - stamp[1]), abs(now - stamp[2])) < _CLOCK_TICK_NS
                    entry = (None if young else stamp, self._row(file, entry))
                    changed = changed or entry != known.get(name)
                entries[name] = entry
                found[name] = tuple.__new__(Summary, entry[1])
            except EosError as error:
                found[name] = Problem(file.path, error.message, error.hint, id_for_file(name[:-5]))
            except OSError as error:
                if os.path.lexists(file.path):
                    found[name] = Problem(
                        file.path,
                        tr("it cannot be opened ({strerror}).", strerror=os_reason(error)),
                    )
        if changed or len(entries) != len(known):
            save_cache(self._path, _LAYOUT, entries)
        self._entries = entries
        return found

    def _files(self) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self._folder) as listing:
                return [
                    file
                    for file in listing
                    if (file.name.lower().endswith((".json", ".json.txt")) or _holds_json(file))
                    and file.name[0] != "."
                ]
        except FileNotFoundError:
            return []

    def _row(self, file: os.DirEntry[str], entry: Any) -> tuple[Any, ...]:
        if file.is_dir():
            raise EosError(tr("records in a subfolder are not read."), tr("Move them up, or out."))
        if file.name.lower().endswith(".txt"):
            raise EosError(tr("its name ends in .txt."), tr("Rename it to end in .json."))
        if re.search(_CLOUD_COPY, file.name):
            raise EosError(
                tr("it is a cloud drive's conflicted copy of another record."),
                tr("Copy what you need from it into the original, then delete it."),
            )
        data = read_record_file(file.path)
        if entry and Summary._make(entry[1]).revision == revision_of(data):
            return tuple(entry[1])
        return tuple(summarize(data, id_for_file(file.name[:-5])))
