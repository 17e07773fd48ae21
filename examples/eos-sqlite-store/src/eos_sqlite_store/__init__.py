"""An example store that keeps records in SQLite."""

from collections.abc import Iterator

from eos_core import StorageBackend, hookimpl

EOS_API = 1


@hookimpl
def eos_storage_backends() -> Iterator[StorageBackend]:
    yield StorageBackend(
        name="sqlite", summary="One SQLite file.", target="eos_sqlite_store._store:SqliteStore"
    )
