"""The index of all that one audience may see, brought up to date before every search."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Sequence
from pathlib import Path

from eos_core import Context, EosError, Summary, View
from eos_search._parts import Part, PartBuilder, open_parts, remove
from eos_search._passages import Passage, analyze

Postings = dict[int, Sequence[int]]
"""The positions of a term in each record, by the record's place in `Index.summaries`."""

_PART_LENGTH = 250_000  # In tokens. It bounds a build's memory, and what an interruption loses.
_SMALL_LENGTH = 10_000
_MOST_SMALL_PARTS = 8

# A server's threads wait for one build, and keep the parts that could not be saved.
_refreshing = threading.Lock()
_unsaved: dict[Path, list[Part]] = {}


def index_folder(ctx: Context) -> Path:
    return ctx.folders.cache / "search"


def _key(summary: Summary) -> str:
    return f"{summary.id} {summary.revision} {summary.proof_revision}"


class Index:
    """Only the current version of a record in the view is ever found, whatever the parts hold."""

    def __init__(self, view: View, ctx: Context) -> None:
        self._view, self._ctx = view.unfiltered(), ctx
        self._folder = index_folder(ctx) / view.audience
        self.summaries = self._view.summaries()
        self.lengths = [0] * len(self.summaries)
        self.unsaved: OSError | None = None
        """Why the index could not be written, if it could not."""
        self._parts: list[tuple[Part, dict[int, int]]] = []
        self._postings: dict[str, Postings] = {}

    def __enter__(self) -> Index:
        try:
            with _refreshing:
                self._refresh()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for part, _records in self._parts:
            part.close()

    def _refresh(self) -> None:
        missing = {_key(summary): record for record, summary in enumerate(self.summaries)}
        kept = [part.reopened() for part in _unsaved.pop(self._folder, ())]
        for part in (*open_parts(self._folder), *kept):
            self._adopt(part, missing)
        if missing:
            stale = self._worth_merging()
            records = sorted([*missing.values(), *(r for _, held in stale for r in held.values())])
            self._parts = [entry for entry in self._parts if entry not in stale]
            for part, _ in stale:
                _discard(part)
            self._build(records)
        if in_memory := [part for part, _ in self._parts if part.folder is None]:
            _unsaved[self._folder] = in_memory

    def _adopt(self, part: Part, missing: dict[str, int]) -> None:
        """Take from a part the records that no earlier part had in their current version."""
        keys, lengths = part.contents
        held = {number: missing.pop(key) for number, key in enumerate(keys) if key in missing}
        for number, record in held.items():
            self.lengths[record] = lengths[number]
        if held:
            self._parts.append((part, held))
        else:
            _discard(part)

    def _worth_merging(self) -> list[tuple[Part, dict[int, int]]]:
        """Each edit adds a small part and leaves a dead entry, and both slow every later search."""
        small = [entry for entry in self._parts if sum(entry[0].contents.lengths) < _SMALL_LENGTH]
        return [
            (part, held)
            for part, held in self._parts
            if len(held) * 2 < len(part.contents.keys)
            or (len(small) >= _MOST_SMALL_PARTS and (part, held) in small)
        ]

    def _build(self, records: list[int]) -> None:
        builder, added = PartBuilder(), {}
        for done, record in enumerate(records):
            if len(records) > 1:
                self._ctx.progress("Indexing for search", done, len(records))
            summary = self.summaries[record]
            try:
                shown = self._view.get(summary.id)
            except EosError:  # Deleted, broken or made private since it was listed.
                continue
            key = _key(summary._replace(revision=shown.revision))
            builder.add(key, analyze(shown))
            added[key] = record
            if builder.length >= _PART_LENGTH:
                self._adopt(self._saved(builder.finish()), added)
                builder = PartBuilder()
        if added:
            self._adopt(self._saved(builder.finish()), added)
        if len(records) > 1:
            self._ctx.progress("Indexing for search", len(records), len(records))

    def _saved(self, part: Part) -> Part:
        if self._ctx.folders.home.is_dir():  # A search must not be what creates a home.
            try:
                return part.saved(self._folder)
            except OSError as error:
                self.unsaved = error
        return part

    def postings(self, term: str) -> Postings:
        if term not in self._postings:
            self._postings[term] = {
                held[number]: array("Q", packed)
                for part, held in self._parts
                for number, packed in part.postings(term)
                if number in held
            }
        return self._postings[term]

    def terms(self, prefix: str) -> list[str]:
        """The terms that begin so. One that only an old version held has no postings."""
        return sorted({term for part, _ in self._parts for term in part.terms(prefix)})

    def passages(self, record: int) -> list[Passage]:
        return next(
            part.passages(number)
            for part, held in self._parts
            for number, each in held.items()
            if each == record
        )


def _discard(part: Part) -> None:
    part.close()
    if part.folder:
        remove(part.folder)


def forget(ctx: Context) -> None:
    """Remove every audience's index, and with it the text of deleted records."""
    with _refreshing:
        _unsaved.clear()
        remove(index_folder(ctx))
