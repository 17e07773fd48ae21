"""How each source stood when it was last read, so that an update can pass over what is the same.

It lives in `cache/`: without it, an update only takes longer.
"""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from eos_core._base.cache import load_cache, save_cache
from eos_core._base.errors import EosError
from eos_core._base.ids import digest, revision_of
from eos_core._cases.imports.sources import (
    RememberedSource,
    noted_by_connectors,
    remembered_sources,
)
from eos_core._context import Context
from eos_core._plugins.descriptors import Connector

if TYPE_CHECKING:
    from eos_core._model.experience import Experience

_LAYOUT = "sources-1"

Stale = tuple[Connector, RememberedSource, dict[str, str], frozenset[str]]
"""A source to read, with its fingerprint and the parts of it that are unchanged."""


def fingerprint(ctx: Context, connector: Connector, source: str) -> dict[str, str]:
    """A stamp for each part of a source. It is empty where only reading the source can tell."""
    try:
        if connector.fingerprint:
            parts = ctx.plugins._import(connector, connector.fingerprint)(source, ctx)
            return {str(part): str(stamp) for part, stamp in parts.items()}
        if os.path.isfile(source):
            info = os.stat(source)
            return {source: f"{info.st_size} {info.st_mtime_ns}"}
    except Exception:  # Reading the source will name whatever is wrong with it.
        return {}
    return {}


def sources_of(ctx: Context, id: str) -> list[RememberedSource]:
    """The remembered sources that fed a record. A cleared cache knows none until an update."""
    kept = load_cache(ctx.folders.cache / "sources", _LAYOUT)
    fed = [s for s in remembered_sources(ctx) if id in kept.get(s.file, {}).get("records", ())]
    return fed or [source for source, ids in noted_by_connectors(ctx) if id in ids]


def _offers(record: "Experience") -> int:
    return sum(len(entry.seen) for entry in record.imports)


class Stamps:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._path = ctx.folders.cache / "sources"
        self._kept = load_cache(self._path, _LAYOUT)
        self._changed = False
        # The profile decides whose work is read, and other settings how.
        self._settings = digest(repr(ctx.settings.document()))

    def parts(self, source: RememberedSource) -> dict[str, str]:
        """The fingerprint that the source had."""
        return dict(self._kept.get(source.file, {}).get("parts", {}))

    def still_hold(self, source: RememberedSource, revisions: Mapping[str, str]) -> bool:
        """Whether the records still have all that the source gave them. An undo takes some back."""
        kept: dict[str, Any] = self._kept.get(source.file, {})
        if kept.get("settings") != self._settings:
            return False
        for id, (revision, offers) in kept["records"].items():
            if revisions.get(id) == revision:
                continue
            try:
                if _offers(self._ctx.archive._load(id)) < offers:
                    return False
            except EosError:
                return False
            kept["records"][id], self._changed = (revisions.get(id), offers), True
        return True

    def keep(
        self,
        source: RememberedSource,
        parts: dict[str, str],
        records: Iterable["Experience"],
        *,
        read_whole: bool,
    ) -> None:
        fed = {} if read_whole else self._kept.get(source.file, {}).get("records", {})
        for record in records:
            stored = self._ctx.archive._store.get(record.id)
            fed[record.id] = (revision_of(stored.data) if stored else "", _offers(record))
        self._kept[source.file] = {"settings": self._settings, "parts": parts, "records": fed}
        self._changed = True

    def save(self) -> None:
        if self._changed:
            save_cache(self._path, _LAYOUT, self._kept)
