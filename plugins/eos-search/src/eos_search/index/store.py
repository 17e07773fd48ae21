"""The index of all that one audience may see, brought up to date before every search."""

from __future__ import annotations

import functools
import os
import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from whoosh.scoring import bm25

from eos_core import Context, EosError, Summary, View
from eos_search._messages import tr
from eos_search.index.entries import Entry, entries_of
from eos_search.index.parts import Part, Stored, open_parts, remove
from eos_search.index.schema import FIELD

if TYPE_CHECKING:
    from eos_core import ExperienceView

Matches = dict[int, tuple[float, float]]
"""By the number of an entry: its BM25 score, and the weight of the place that matched."""

_MOST_BUILDERS = 4
_PART_SIZE = 10_000  # In entries. It bounds a build's memory, and what an interruption loses.
_SMALL_PART = 1000  # In entries.
_MOST_SMALL_PARTS = 8

# A server's threads wait for one build, and keep the parts that could not be saved.
_refreshing = threading.Lock()
_unsaved: dict[Path, list[Part]] = {}


def index_folder(ctx: Context) -> Path:
    return ctx.folders.cache / "search"


def _key(summary: Summary) -> str:
    return f"{summary.id} {summary.revision} {summary.proof_revision}"


class Index:
    """Only the current version of a record in the view is ever found, whatever the parts hold.

    Records are numbered by their place in `summaries`, and entries through all the parts.
    """

    def __init__(self, view: View, ctx: Context) -> None:
        self._view, self._ctx = view.unfiltered(), ctx
        self._folder = index_folder(ctx) / view.audience
        self.summaries = self._view.summaries()
        self.filters = view.filters
        self._selected = {summary.id for summary in view.summaries()}
        self.entries: dict[int, range] = {}
        """The entries of each record that the view selects. The first is its head."""
        self.record_of: list[int | None] = []
        self.standings: list[int] = []
        self.unsaved: OSError | None = None
        """Why the index could not be written, if it could not."""
        self._parts: list[tuple[Part, dict[int, int]]] = []
        self._offsets: list[int] = []
        self._numbers: dict[int, int] = {}
        self._matches: dict[tuple[str, ...], Matches] = {}
        self._known: dict[str, bool] = {}
        self._stored: dict[int, Stored] = {}

    def __enter__(self) -> Index:
        try:
            with _refreshing:
                self._refresh()
            self._number()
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
        keys = part.contents.keys
        held = {number: missing.pop(key) for number, key in enumerate(keys) if key in missing}
        if held:
            self._parts.append((part, held))
        else:
            _discard(part)

    def _worth_merging(self) -> list[tuple[Part, dict[int, int]]]:
        """Each edit adds a small part and leaves a dead entry, and both slow every later search."""
        small = [entry for entry in self._parts if len(entry[0].contents.standings) < _SMALL_PART]
        return [
            (part, held)
            for part, held in self._parts
            if len(held) * 2 < len(part.contents.keys)
            or (len(small) >= _MOST_SMALL_PARTS and (part, held) in small)
        ]

    def _build(self, records: list[int]) -> None:
        """Other processes build each full part, while this one opens the records for the next."""
        from concurrent.futures import ThreadPoolExecutor

        from eos_search.index.building import Batch, build, build_apart

        added: dict[str, int] = {}
        batch: Batch = []
        building, size = [], 0
        with ThreadPoolExecutor(min(_MOST_BUILDERS, os.cpu_count() or 1)) as builders:
            for record, shown in self._opened(records):
                key = _key(self.summaries[record]._replace(revision=shown.revision))
                added[key], entries = record, list(entries_of(shown))
                if size >= _PART_SIZE:
                    building.append(builders.submit(lambda b: self._saved(build_apart(b)), batch))
                    batch, size = [], 0
                batch.append((key, entries, dict(shown.technology_months)))
                size += len(entries)
            last = [self._saved(build(batch))] if batch else []
        for part in (*(each.result() for each in building), *last):
            self._adopt(part, added)
        if len(records) > 1:
            self._ctx.progress(tr("Indexing for search"), len(records), len(records))

    def _opened(self, records: list[int]) -> Iterator[tuple[int, ExperienceView]]:
        for done, record in enumerate(records):
            if len(records) > 1:
                self._ctx.progress(tr("Indexing for search"), done, len(records))
            try:
                yield record, self._view.get(self.summaries[record].id)
            except EosError:  # Deleted, broken or made private since it was listed.
                continue

    def _saved(self, part: Part) -> Part:
        if self._ctx.folders.home.is_dir():  # A search must not be what creates a home.
            try:
                return part.saved(self._folder)
            except OSError as error:
                self.unsaved = error
        return part

    def _number(self) -> None:
        for part, held in self._parts:
            self._offsets.append(len(self.standings))
            starts = accumulate(part.contents.sizes, initial=len(self.standings))
            for number, (start, size) in enumerate(zip(starts, part.contents.sizes, strict=False)):
                record = held.get(number)
                if record is not None and self.summaries[record].id in self._selected:
                    self.entries[record] = range(start, start + size)
                    self._numbers[record] = number
                    self.record_of += [record] * size
                else:
                    self.record_of += [None] * size
            self.standings += part.contents.standings

    def may_hold(self, term: str) -> bool:
        """A quick test that also passes for a term of a deleted record."""
        if term not in self._known:
            self._known[term] = any((FIELD, term) in part.reader for part, _ in self._parts)
        return self._known[term]

    def matches(self, words: Sequence[str]) -> Matches:
        """The entries in which these terms stand side by side."""
        words = tuple(words)
        if words not in self._matches:
            known = words and all(map(self.may_hold, words))
            self._matches[words] = dict(self._search(words)) if known else {}
        return self._matches[words]

    def _search(self, words: tuple[str, ...]) -> Iterator[tuple[int, tuple[float, float]]]:
        for (part, _), offset in zip(self._parts, self._offsets, strict=True):
            for number, weight in part.holding(words):
                if self.record_of[number + offset] is not None:
                    yield number + offset, _scored(weight, part.contents.lengths[number])

    def _readers(self) -> Iterator[Any]:
        return (p.reader for p, _ in self._parts if FIELD in p.reader.indexed_field_names())

    def terms(self, prefix: str) -> list[str]:
        """The terms that begin so. Some may have no `matches`."""
        found = {term for each in self._readers() for term in each.expand_prefix(FIELD, prefix)}
        return sorted(term.decode() for term in found)

    def suggestions(self, word: str) -> list[str]:
        """The terms one letter away. Some may have no `matches`."""
        correctors = (reader.corrector(FIELD) for reader in self._readers())
        return sorted({term for each in correctors for term in each.suggest(word, 50, maxdist=1)})

    def record(self, entry: int) -> int:
        """The record of an entry that matched."""
        return self.record_of[entry]  # type: ignore[return-value]

    def stored(self, record: int) -> Stored:
        if record not in self._stored:
            head = self.entries[record].start
            at = bisect_right(self._offsets, head) - 1
            self._stored[record] = self._parts[at][0].stored(self._numbers[record])
        return self._stored[record]

    def entry(self, number: int) -> Entry:
        record = self.record(number)
        return self.stored(record).entries[number - self.entries[record].start]


@functools.lru_cache(maxsize=4096)
def _scored(weight: float, length: int) -> tuple[float, float]:
    """With no statistics of a part, which would count text that has since been hidden.

    Ranking multiplies by each concept's rarity in the view. Claims are all short, and the shortest
    say least, so length counts for little.
    """
    return bm25(idf=1, tf=weight, fl=length, avgfl=10, B=0.25, K1=1.2), weight


def _discard(part: Part) -> None:
    part.close()
    if part.folder:
        remove(part.folder)


def forget(ctx: Context) -> None:
    """Remove every audience's index, and with it the text of deleted records."""
    with _refreshing:
        _unsaved.clear()
        remove(index_folder(ctx))
