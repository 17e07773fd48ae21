"""A store that lasts as long as its context, for demos and tests."""

from collections.abc import Iterator

from eos_core._base.errors import EosError
from eos_core._base.files import Folders
from eos_core._model.summary import Problem, Summary, summarize
from eos_core._storage.protocol import Stored, check_revision


class MemoryStore:
    def __init__(self, settings: object, folders: Folders) -> None:
        self._records: dict[str, Stored] = {}

    def get(self, id: str) -> Stored | None:
        return self._records.get(id)

    def put(self, id: str, data: bytes, expected: str | None) -> None:
        check_revision(id, self.get(id), expected)
        self._records[id] = Stored(data, id)

    def delete(self, id: str, expected: str) -> None:
        check_revision(id, self.get(id), expected)
        del self._records[id]

    def summaries(self) -> Iterator[Summary | Problem]:
        for id, stored in list(self._records.items()):
            try:
                yield summarize(stored.data, id)
            except EosError as error:
                yield Problem(id, error.message, error.hint, id)
