"""The default store: one JSON file for each record, which people may edit and rename."""

import contextlib
import re
from pathlib import Path

from eos_core._base.errors import ConflictError, EosError
from eos_core._base.files import Folders, remove, replace, write_atomically
from eos_core._base.ids import SAFE_ID
from eos_core._base.messages import tr
from eos_core._model.summary import Problem, Summary
from eos_core._storage.catalog import Catalog, read_record_file
from eos_core._storage.protocol import Stored, check_revision


class JsonStore:
    def __init__(self, settings: object, folders: Folders) -> None:
        self._folder = folders.experiences
        self._catalog = Catalog(folders)
        self._scanned = False
        self._names: dict[str, str] = {}
        self._clashes: dict[str, Problem] = {}

    def summaries(self) -> list[Summary | Problem]:
        found = self._catalog.scan()
        names: dict[str, str] = {}
        clashes: dict[str, Problem] = {}
        for name, item in found.items():
            if isinstance(item, Summary) and names.setdefault(item.id, name) != name:
                first, second = sorted((names[item.id], name))
                clashes[item.id] = self._clash(item.id, first, second)
        for name, item in found.items():
            if isinstance(item, Problem) and item.id:
                names.setdefault(item.id, name)
        self._names, self._clashes, self._scanned = names, clashes, True
        if not clashes:
            return list(found.values())
        return [*(item for item in found.values() if item.id not in clashes), *clashes.values()]

    def _clash(self, id: str, first: str, second: str) -> Problem:
        from eos_core._base.text import decode_text
        from eos_core._model.json_text import line_of

        line = 1
        with contextlib.suppress(OSError, EosError):
            line = line_of(decode_text(read_record_file(self._folder / first)), ("id",))
        return Problem(
            str(self._folder / first),
            tr(
                "line {line}: it has the same id as {second}, so neither is used.",
                line=line,
                second=second,
            ),
            tr('Delete the copy, or remove its "id" line to make it a record of its own.'),
            id,
        )

    def _path(self, id: str) -> Path:
        if not re.fullmatch(SAFE_ID, id):
            raise EosError(tr("{id!r} is not a valid record id.", id=id))
        if not self._scanned:
            self.summaries()
        if clash := self._clashes.get(id):
            raise EosError(f"{clash.where}: {clash.message}", clash.hint)
        return self._folder / self._names.get(id, f"{id}.json")

    def get(self, id: str) -> Stored | None:
        path = self._path(id)
        if id in self._names and not path.exists():  # Renamed or deleted since the last scan.
            self._scanned = False
            path = self._path(id)
        try:
            stored = Stored(read_record_file(path), str(path))
        except FileNotFoundError:
            return None
        except EosError as error:
            raise EosError(f"{path}: {error.message}", error.hint) from None
        if id not in self._names and path.name in self._names.values():
            raise ConflictError(
                tr("{path} holds a record with another id.", path=path), tr("Rename the file.")
            )
        return stored

    def put(self, id: str, data: bytes, expected: str | None) -> None:
        check_revision(id, self.get(id), expected)
        path, proper = self._path(id), self._folder / f"{id}.json"
        # In place first, then renamed: at no moment do two files hold the id.
        write_atomically(path, data)
        if path != proper and not proper.exists():
            replace(path, proper)
            path = proper
        self._names[id] = path.name

    def delete(self, id: str, expected: str) -> None:
        check_revision(id, self.get(id), expected)
        remove(self._path(id))
        self._names.pop(id, None)
