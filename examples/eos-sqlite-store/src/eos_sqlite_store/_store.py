"""One table of ids and bytes. The archive's lock keeps writers apart."""

import contextlib
import sqlite3
from collections.abc import Iterator
from typing import Any

from eos_core import (
    EosError,
    Folders,
    Problem,
    Settings,
    Stored,
    Summary,
    check_revision,
    summarize,
)


class SqliteStore:
    def __init__(self, settings: Settings, folders: Folders) -> None:
        self._path = folders.home / "records.sqlite"

    def _execute(self, statement: str, *values: object) -> list[Any]:
        """A connection for each statement, since servers call from many threads."""
        if statement.startswith("SELECT") and not self._path.exists():
            return []
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with contextlib.closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS records (id PRIMARY KEY, data BLOB)")
                return database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise EosError(f"{self._path}: {error}") from error

    def get(self, id: str) -> Stored | None:
        rows = self._execute("SELECT data FROM records WHERE id = ?", id)
        return Stored(rows[0][0], f"{self._path}, row {id}") if rows else None

    def put(self, id: str, data: bytes, expected: str | None) -> None:
        check_revision(id, self.get(id), expected)
        self._execute("REPLACE INTO records VALUES (?, ?)", id, data)

    def delete(self, id: str, expected: str) -> None:
        check_revision(id, self.get(id), expected)
        self._execute("DELETE FROM records WHERE id = ?", id)

    def summaries(self) -> Iterator[Summary | Problem]:
        for id, data in self._execute("SELECT id, data FROM records"):
            try:
                yield summarize(data, id)
            except EosError as error:
                yield Problem(f"{self._path}, row {id}", error.message, error.hint, id)
