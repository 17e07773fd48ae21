"""The owner's records, over whichever store is configured."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING

from eos_core._archive.locking import HomeLock
from eos_core._archive.naming import resolve, short_ids
from eos_core._archive.verdicts import Verdicts
from eos_core._base.errors import ConflictError, EosError, NotFoundError, explain_os_error
from eos_core._base.files import Folders
from eos_core._base.messages import tr
from eos_core._model.summary import Problem, Summary
from eos_core._storage.protocol import Store, Stored

if TYPE_CHECKING:
    from eos_core._archive.history import Operation
    from eos_core._archive.transaction import Transaction, UndoPlan
    from eos_core._model.experience import Experience


class Archive:
    """Everything, drafts and private records included. What leaves the machine uses a View.

    A `reference` is an id, a unique prefix or suffix of one, or a unique title.
    """

    def __init__(self, store: Store, folders: Folders, lock: HomeLock) -> None:
        self._store = store
        self._folders = folders
        self._lock = lock
        self._verdicts = Verdicts(folders)
        self._listed: list[Summary] | None = None
        self._recordings: list[list[str]] = []
        self.problems: list[Problem] = []
        """The records that the last listing could not read."""

    def summaries(self) -> list[Summary]:
        """Every readable record as it is now: the most recent work first, undated work last."""
        summaries = self._list()
        self._verdicts.apply(summaries, self._load)
        summaries.sort(key=attrgetter("last_day", "first_day", "title", "id"), reverse=True)
        return summaries

    def _list(self) -> list[Summary]:
        try:
            items = list(self._store.summaries())
        except OSError as error:
            raise explain_os_error(error, tr("Cannot read the archive")) from error
        self._listed = [item for item in items if isinstance(item, Summary)]
        self.problems = sorted((i for i in items if isinstance(i, Problem)), key=str)
        return list(self._listed)

    def resolve(self, reference: str) -> str:
        """The id that a reference names, even of a record that cannot be read."""
        titles = {summary.id: summary.title for summary in self._list()}
        return resolve(reference, {**{p.id: "" for p in self.problems if p.id}, **titles})

    def short_ids(self, ids: Iterable[str]) -> dict[str, str]:
        """A short unique reference for each id."""
        listed, ids = self._list() if self._listed is None else self._listed, list(ids)
        return short_ids(ids, {*ids, *(summary.id for summary in listed)})

    def get(self, reference: str) -> Experience:
        return self._load(self.resolve(reference))

    def stored(self, id: str) -> Stored:
        """A record's exact bytes."""
        if (stored := self._store.get(id)) is None:
            raise NotFoundError(tr("There is no experience {id}.", id=id))
        return stored

    def _load(self, id: str) -> Experience:
        from eos_core._model.codec import decode_stored

        return decode_stored(id, *self.stored(id))

    def locked(self) -> contextlib.AbstractContextManager[None]:
        """Keep every other writer out, as while taking a backup."""
        return self._lock

    @contextlib.contextmanager
    def change(self, summary: str) -> Iterator[Transaction]:
        """One operation of history: it takes place whole when the block ends, or not at all."""
        from eos_core._archive.transaction import Transaction

        with self._lock:
            transaction = Transaction(self._store, self._folders, summary)
            self._list()
            try:
                transaction._recover()
                yield transaction
                transaction._commit()
                for ids in self._recordings:
                    ids += [transaction.operation] if transaction.operation else []
            except OSError as error:
                raise explain_os_error(error, tr("The change was not saved")) from error
            finally:
                self._listed = None

    @contextlib.contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Hold the lock, and collect the id of each operation that the block's use cases make."""
        with self._lock:
            self._recordings.append([])
            try:
                yield self._recordings[-1]
            finally:
                self._recordings.pop()

    def add(self, experience: Experience) -> Experience:
        with self.change("add") as transaction:
            transaction.put(experience)
        return experience

    def update(
        self,
        reference: str,
        edit: Callable[[Experience], object],
        summary: str = "edit",
        *,
        expected: str | None = None,
    ) -> Experience:
        """Read a record, let `edit` change it in place, and save it, all under the lock."""
        id = self.resolve(reference)
        with self.change(summary) as transaction:
            experience = transaction.get(id, expected)
            edit(experience)
            if experience.id != id:
                raise EosError(tr("A record's id cannot be changed."))
            transaction.put(experience)
        return experience

    def history(self) -> Iterator[Operation]:
        """Every operation, the newest first."""
        from eos_core._archive.history import History

        return History(self._folders).newest_first()

    def plan_undo(self) -> UndoPlan:
        """What `undo` would take back. No record is changed."""
        self._require_history()
        with self.change("undo") as transaction:
            return transaction._plan_undo()

    def _require_history(self) -> None:
        if not self._folders.history.is_dir():
            raise NotFoundError(tr("There is nothing to undo."))

    def undo(self, expected: str | None = None) -> Operation:
        """Take back the last operation that still stands, and return it.

        With `expected`, it must be the operation of that id.
        """
        self._require_history()
        with self.change("undo") as transaction:
            operation = transaction._undo_last()
            if expected not in (None, operation.id):
                raise ConflictError(tr("Something else was changed since, so nothing was undone."))
            return operation
