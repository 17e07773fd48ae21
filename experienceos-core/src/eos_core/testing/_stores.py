"""What the archive relies on in a store."""

import pytest

from eos_core._base.errors import ConflictError
from eos_core._base.ids import revision_of
from eos_core._context import Context
from eos_core._model.summary import Problem, Summary
from eos_core._plugins.descriptors import StorageBackend
from eos_core._storage.protocol import Store

_ID = "exp_01HZ0000000000000000STORED"
_FIRST = '{"title": "订单"}  // as typed\r\n'.encode("utf-16")
_SECOND = b'{"title": "Second"}'


class StorageSuite:
    """Set `durable = False` for a store that keeps nothing between processes."""

    name: str
    durable = True

    def _open(self, ctx: Context) -> Store:
        backend = ctx.plugins.get(StorageBackend, self.name)
        store: Store = ctx.plugins.load(backend)(ctx.settings, ctx.folders)
        return store

    @pytest.fixture
    def store(self, ctx: Context) -> Store:
        return self._open(ctx)

    def test_reading_an_empty_store_creates_nothing(self, ctx: Context, store: Store) -> None:
        assert store.get(_ID) is None
        assert list(store.summaries()) == []
        assert not ctx.folders.home.exists()

    def test_bytes_come_back_exactly(self, ctx: Context, store: Store) -> None:
        store.put(_ID, _FIRST, None)
        stored = (self._open(ctx) if self.durable else store).get(_ID)
        assert stored is not None
        assert stored.data == _FIRST

    @pytest.mark.parametrize("expected", [None, revision_of(b"stale")])
    def test_a_put_checks_the_revision(self, store: Store, expected: str | None) -> None:
        store.put(_ID, _FIRST, None)
        with pytest.raises(ConflictError):
            store.put(_ID, _SECOND, expected)
        store.put(_ID, _SECOND, revision_of(_FIRST))

    def test_a_delete_checks_the_revision(self, store: Store) -> None:
        store.put(_ID, _FIRST, None)
        with pytest.raises(ConflictError):
            store.delete(_ID, revision_of(_SECOND))
        store.delete(_ID, revision_of(_FIRST))
        assert store.get(_ID) is None
        assert list(store.summaries()) == []

    def test_summaries_follow_every_write(self, ctx: Context, store: Store) -> None:
        writer, expected = self._open(ctx) if self.durable else store, None
        for data, title in ((_FIRST, "订单"), (_SECOND, "Second")):
            writer.put(_ID, data, expected)
            expected = revision_of(data)
            (summary,) = store.summaries()
            assert isinstance(summary, Summary)
            assert (summary.id, summary.title, summary.revision) == (_ID, title, expected)

    def test_an_unreadable_record_is_a_problem_beside_the_rest(self, store: Store) -> None:
        store.put(_ID, _SECOND, None)
        store.put(_ID.replace("STORED", "BRKEN0"), b"{", None)
        assert {type(item) for item in store.summaries()} == {Summary, Problem}
