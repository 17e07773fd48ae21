"""What a storage backend provides."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from eos_core._base.errors import ConflictError
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr
from eos_core._model.summary import Problem, Summary


class Stored(NamedTuple):
    """A record's bytes, exactly as they were put. `where` names the place in messages."""

    data: bytes
    where: str


class Store(Protocol):
    """Keeps bytes by id. The archive holds its lock around every `put` and `delete`.

    `expected` is the revision that the caller read, or None for a record that must not exist
    yet. Pass it to `check_revision` before changing anything.
    """

    def get(self, id: str) -> Stored | None: ...

    def put(self, id: str, data: bytes, expected: str | None) -> None:
        """Return only once the record would survive a crash."""

    def delete(self, id: str, expected: str) -> None: ...

    def summaries(self) -> Iterable[Summary | Problem]:
        """One item for each record as it is now, in any order."""


def check_revision(id: str, current: Stored | None, expected: str | None) -> None:
    """Raise ConflictError unless `current` is the revision that the caller read."""
    if (revision_of(current.data) if current else None) != expected:
        said = (
            tr("{id} already exists.", id=id)
            if expected is None
            else tr("{id} was changed elsewhere after it was read.", id=id)
        )
        raise ConflictError(said, tr("Nothing was overwritten. Look at it and try again."))
