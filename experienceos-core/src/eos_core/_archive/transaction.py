"""One operation on the archive: changes are gathered, journalled, and then applied together."""

import contextlib
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Literal, NamedTuple

from eos_core._archive.differences import Difference, compare
from eos_core._archive.history import SETTINGS_FILE, Change, History, Operation
from eos_core._archive.operation_names import INTERRUPTED
from eos_core._archive.stricter import keep_stricter
from eos_core._base.dates import now
from eos_core._base.errors import ConflictError, EosError, NotFoundError
from eos_core._base.events import NextStep
from eos_core._base.files import (
    Folders,
    read_if_present,
    remove,
    remove_leftovers,
    write_atomically,
)
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr
from eos_core._model.codec import decode_record, decode_stored, encode_record
from eos_core._model.experience import Experience
from eos_core._model.proof import author_of
from eos_core._storage.protocol import Store, check_revision

Key = tuple[Literal["record", "file"], str]


class UndoPlan(NamedTuple):
    """The operation that `undo` would take back."""

    operation: Operation
    reveals: dict[str, list[Difference]]
    """By title, the choices to hide or withdraw something that would be taken back with it."""


def _revision(data: bytes | None) -> str | None:
    return None if data is None else revision_of(data)


class Transaction:
    """Made by `Archive.change`, which holds the lock. Nothing is written until the block ends."""

    def __init__(self, store: Store, folders: Folders, summary: str) -> None:
        self.summary = summary
        self._store = store
        self._home = folders.home
        self._history = History(folders)
        self._before: dict[Key, bytes | None] = {}
        self._after: dict[Key, bytes | None] = {}
        self._titles: dict[str, str] = {}
        self._undoes: str | None = None
        self._log_even_if_idle = False  # So that an undo meant for it goes no further back.
        self.operation: str | None = None
        """The id of the operation, once the block has ended and if it changed anything."""

    def get(self, id: str, expected: str | None = None) -> Experience:
        """A record to change and `put`. With `expected`, it must still be at that revision."""
        key: Key = ("record", id)
        stored = self._store.get(id)
        if expected is not None:
            check_revision(id, stored, expected)
        self._before.setdefault(key, stored.data if stored else None)
        data = self._after.get(key, self._before[key])
        if data is None:
            raise NotFoundError(tr("There is no experience {id}.", id=id))
        return decode_stored(id, data, stored.where if stored else id)

    def put(self, experience: Experience) -> None:
        """Save a record that came from `get`, or a new one. An unchanged one is left alone."""
        key: Key = ("record", experience.id)
        current = self._after.get(key, self._before.setdefault(key, None))
        if current is None:
            experience.created_at = experience.created_at or now()
            experience.source.created_at = experience.source.created_at or experience.created_at
        elif decode_record(current, experience.id).to_json() == experience.to_json():
            return
        for _, claim in experience.claims():
            if claim.created_by:
                claim.created_by = author_of(claim)
        experience.updated_at = now()
        self.put_bytes(experience.id, encode_record(experience))

    def put_bytes(self, id: str, data: bytes) -> None:
        """Save a record exactly as given. It must be readable."""
        record = decode_stored(id, data, tr("Cannot save {id}", id=id))
        if record.id != id:
            raise EosError(tr("Cannot save {id}: the record names another id.", id=id))
        self._titles[id] = record.title
        self._stage(("record", id), data)

    def delete(self, id: str) -> None:
        self._stage(("record", id), None)

    def put_file(self, name: str, data: bytes | None) -> None:
        """Write, or with None remove, another file of the home, such as `config.toml`."""
        self._stage(("file", name), data)

    def _stage(self, key: Key, data: bytes | None) -> None:
        if key not in self._before:
            self._before[key] = self._read(key)
        self._after[key] = data

    def _file(self, name: str) -> Path:
        if PureWindowsPath(name).anchor or ".." in PurePosixPath(name.replace("\\", "/")).parts:
            raise EosError(tr("{name} is outside the home.", name=repr(name)))
        return self._home / name

    def _read(self, key: Key) -> bytes | None:
        if key[0] == "file":
            return read_if_present(self._file(key[1]))
        stored = self._store.get(key[1])
        return stored.data if stored else None

    def _write(self, key: Key, data: bytes | None, expected: str | None) -> None:
        kind, name = key
        if kind == "file":
            remove(self._file(name)) if data is None else write_atomically(self._file(name), data)
        elif data is not None:
            self._store.put(name, data, expected)
        elif expected is not None:
            self._store.delete(name, expected)

    def _change(self, key: Key) -> Change:
        before, after = self._before[key], self._after[key]
        change = Change(kind=key[0], name=key[1], before=_revision(before), after=_revision(after))
        if before is not None:
            change.kept = self._history.versions.keep(before)
        if key[0] == "record" and before is None and key[1] in self._titles:
            change.title, change.details = self._titles[key[1]], ["created"]
        elif key[0] == "record":
            with contextlib.suppress(EosError):  # An unreadable version is kept all the same.
                versions = [decode_record(data, key[1]) for data in (before, after) if data]
                change.title = versions[-1].title
                if len(versions) == 1:
                    change.details = ["created" if before is None else "deleted"]
                else:
                    change.describe(compare(*versions))
                    if after and keep_stricter(*versions):
                        change.kept_after = self._history.versions.keep(after)
        elif key[1] == SETTINGS_FILE:
            from eos_core._archive.settings_file import SettingsFile

            with contextlib.suppress(EosError):
                old, new = SettingsFile(before).values(), SettingsFile(after).values()
                keys = [name for name in {**old, **new} if old.get(name) != new.get(name)]
                change.differences = [Difference(field=name, action="revised") for name in keys]
        return change

    def _commit(self) -> None:
        keys = [key for key, data in self._after.items() if data != self._before[key]]
        if not keys and not self._log_even_if_idle:
            return
        # Deletions go last, so a crash in a merge leaves something twice rather than not at all.
        keys.sort(key=lambda key: self._after[key] is None)
        restored = [Path(name).name for _, name in keys if name.startswith("history/operations/")]
        operation = Operation(
            id=self._history.next_id(restored),
            at=now(),
            summary=self.summary,
            changes=[self._change(key) for key in keys],
            undoes=self._undoes,
        )
        self._history.begin(operation)
        try:
            for key in keys:
                self._write(key, self._after[key], _revision(self._before[key]))
        except BaseException:
            with contextlib.suppress(EosError, OSError):  # Then the journal stays, for `_recover`.
                for key in reversed(keys):
                    if self._read(key) == self._after[key]:
                        self._write(key, self._before[key], _revision(self._after[key]))
                self._history.abandon()
            raise
        self._history.finish(operation)
        self.operation = operation.id

    def _recover(self) -> None:
        """Log as much of an interrupted operation as took place, so that it can be undone."""
        if (operation := self._history.unfinished()) is None:
            return
        remove_leftovers(self._home / "experiences")
        planned = len(operation.changes)
        operation.changes = [change for change in operation.changes if self._took_place(change)]
        if not operation.changes:
            self._history.abandon()
            return
        if len(operation.changes) < planned:
            operation.summary += INTERRUPTED
            self._history.begin(operation)
        self._history.finish(operation)

    def _took_place(self, change: Change) -> bool:
        try:
            return _revision(self._read((change.kind, change.name))) != change.before
        except EosError:
            return True

    def _undo_last(self) -> Operation:
        undone: set[str] = set()
        for operation in self._history.newest_first():
            if operation.undoes:
                # An undo that was cut short leaves the rest of its operation to take back.
                if not operation.summary.endswith(INTERRUPTED):
                    undone.add(operation.undoes)
            elif operation.id not in undone:
                self._take_back(operation)
                if self._after or operation.summary.startswith("config set"):
                    self._log_even_if_idle = True
                    return operation
        raise NotFoundError(tr("There is nothing to undo."))

    def _plan_undo(self) -> UndoPlan:
        plan = UndoPlan(self._undo_last(), {})
        for key, data in self._after.items():
            if key[0] == "record" and data and (current := self._before[key]):
                with contextlib.suppress(EosError):
                    earlier, record = (decode_record(each, key[1]) for each in (data, current))
                    # The rewording that is being undone is the user's own, and no surprise.
                    quiet = () if plan.operation.summary.startswith("sync") else ("text", "theme")
                    if found := [d for d in keep_stricter(earlier, record) if d.field not in quiet]:
                        plan.reveals.setdefault(record.title, []).extend(found)
        self._after, self._log_even_if_idle = {}, False
        return plan

    def _take_back(self, operation: Operation) -> None:
        for change in operation.changes:
            key: Key = (change.kind, change.name)
            current = self._read(key)
            if _revision(current) == change.before:
                continue
            earlier = self._history.versions.read(change.kept) if change.before else None
            if _revision(current) != change.after:
                earlier = _with_earlier_settings(operation, change, current, earlier)
            self._before[key], self._after[key] = current, earlier
        self.summary, self._undoes = f"undo {operation.summary}", operation.id


def _with_earlier_settings(
    operation: Operation, change: Change, current: bytes | None, earlier: bytes | None
) -> bytes:
    """Of a file that has been edited since, only settings can be taken back, one by one."""
    from eos_core._archive.settings_file import SettingsFile

    if change.name == SETTINGS_FILE and (change.differences or len(operation.changes) == 1):
        values = SettingsFile(earlier).values()
        keys = [each.field for each in change.differences]
        return SettingsFile(current).changed({key: values.get(key) for key in keys})
    versions = NextStep(tr("See its earlier versions"), ("history", change.name))
    raise ConflictError(
        tr(
            "Cannot undo {operation}: {title} was edited by hand since.",
            operation=repr(operation.title),
            title=change.title or change.name,
        ),
        tr("Nothing was changed."),
        [versions] if change.kind == "record" else [],
    )
