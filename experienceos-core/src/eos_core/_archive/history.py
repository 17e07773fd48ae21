"""The log of operations in `history/operations/`, which doubles as the write-ahead journal."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from eos_core._archive.differences import Difference, label_of
from eos_core._archive.operation_names import name_of
from eos_core._archive.versions import Versions
from eos_core._base.errors import EosError
from eos_core._base.files import Folders, remove, replace, write_atomically
from eos_core._base.messages import in_language, tr

SETTINGS_FILE = "config.toml"
_UNFINISHED = "unfinished.json"
_MOST_DIFFERENCES = 12
_WHOLE = {"created": tr.mark("Record created"), "deleted": tr.mark("Record deleted")}


class Change(BaseModel):
    """What an operation did to one record, or to one other file of the home."""

    model_config = ConfigDict(defer_build=True)

    kind: Literal["record", "file"]
    name: str
    title: str = ""
    details: list[str] = []
    """`created`, `deleted`, or the differences in English with the fields' own names."""
    differences: list[Difference] = []
    before: str | None
    after: str | None
    kept: list[str] = []
    """The files under `history/versions/` that hold the version before."""
    kept_after: list[str] = []
    """Those of the version after, if it hid something: a restore needs it if the record is lost."""

    def describe(self, differences: list[Difference]) -> None:
        self.differences = differences[:_MOST_DIFFERENCES]
        with in_language("en"):
            self.details = [each.told_as(each.field) for each in self.differences]
        if rest := len(differences) - len(self.differences):
            self.details.append(f"and {rest} more")

    def lines(self) -> list[str]:
        """What changed, for people. Operations from before schema 3 have only `details`."""
        lines = [str(difference) for difference in self.differences]
        for detail in self.details[len(lines) :]:
            field, colon, rest = detail.partition(":")
            if detail in _WHOLE:
                lines.append(tr(_WHOLE[detail]))
            elif colon:
                lines.append(f"{label_of(field)}:{rest}")
            else:
                lines.append(
                    tr("and {n} more", n=detail.removeprefix("and ").removesuffix(" more"))
                )
        return lines


class Operation(BaseModel):
    model_config = ConfigDict(defer_build=True)

    id: str
    at: str
    summary: str
    changes: list[Change]
    undoes: str | None = None

    @property
    def title(self) -> str:
        """The summary in the current language."""
        return name_of(self.summary)

    @property
    def number(self) -> int:
        return int(self.id[:8])


class History:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.history / "operations"
        self.versions = Versions(folders.history / "versions")

    def _names(self) -> list[str]:
        names = os.listdir(self._folder) if self._folder.is_dir() else []
        return sorted(name for name in names if name[:8].isdecimal() and name.endswith(".json"))

    def next_id(self, restored: Iterable[str]) -> str:
        """Ordered by a count, since clocks go backwards, and unique across restored backups."""
        names = [*self._names()[-1:], *restored]
        last = max((int(name[:8]) for name in names if name[:8].isdecimal()), default=0)
        return f"{last + 1:08}-{os.urandom(4).hex()}"

    def newest_first(self) -> Iterator[Operation]:
        for name in reversed(self._names()):
            yield self._read(self._folder / name)

    def begin(self, operation: Operation) -> None:
        data = operation.model_dump_json(indent=1, exclude_defaults=True)
        write_atomically(self._folder / _UNFINISHED, data.encode() + b"\n")

    def finish(self, operation: Operation) -> None:
        replace(self._folder / _UNFINISHED, self._folder / f"{operation.id}.json")

    def abandon(self) -> None:
        remove(self._folder / _UNFINISHED)

    def unfinished(self) -> Operation | None:
        path = self._folder / _UNFINISHED
        return self._read(path) if path.exists() else None

    def _read(self, path: Path) -> Operation:
        try:
            return Operation.model_validate_json(path.read_bytes())
        except ValidationError:
            raise EosError(
                tr("{path} is damaged.", path=path),
                tr("Move it out of that folder. Your records are not affected."),
            ) from None
