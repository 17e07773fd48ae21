"""One part of the index: a Whoosh index of some records, which never changes once it is built.

A part is built in memory and appears on disk by one rename. So no reader or writer ever needs a
lock, and a part that can't be saved answers all the same.
"""

from __future__ import annotations

import contextlib
import functools
import json
import os
import pickle
import shutil
import sys
import time
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import whoosh
from whoosh.filedb.filestore import FileStorage
from whoosh.matching.binary import IntersectionMatcher

from eos_core import write_atomically
from eos_search.index.entries import Entry
from eos_search.index.schema import FIELD, side_by_side

# Raise the number when the same record would be indexed differently.
_LAYOUT = f"8 {whoosh.versionstring()} {unicodedata.unidata_version} {sys.byteorder}"
RECORDS = "records"
"""The file of `Stored` records. Whoosh would walk every document to open its stored fields."""
_CONTENTS = "contents.json"
_UNFINISHED = "unfinished-"


class Contents(NamedTuple):
    keys: list[str]
    """Each names one version of one record."""
    sizes: list[int]
    """How many entries each record has."""
    offsets: list[int]
    """Where each record starts in `RECORDS`, and where the last one ends."""
    standings: list[int]
    """By Whoosh's document number, as `lengths` are."""
    lengths: list[int]
    """In tokens. Whoosh's own column would cost four calls for each match."""


class Stored(NamedTuple):
    """What is kept of a record, so that no search has to open it."""

    entries: list[Entry]
    technology_months: dict[str, tuple[str, ...]]


class Part:
    def __init__(self, storage: Any, contents: Contents, folder: Path | None = None) -> None:
        self.contents = contents
        self.folder = folder
        self._storage = storage
        self.reader = storage.open_index().reader()
        self._records = storage.open_file(RECORDS)

    def reopened(self) -> Part:
        """A reader keeps a place in its files, so each search needs its own."""
        return Part(self._storage, self.contents, self.folder)

    def close(self) -> None:
        self.reader.close()
        self._records.close()

    def holding(self, words: tuple[str, ...]) -> Iterator[tuple[int, float]]:
        """Each document in which the words stand side by side, and their mean weight there.

        Every Chinese word is such a phrase, and Whoosh's spans would make an object of each place.
        """
        if not all((FIELD, word) in self.reader for word in words):
            return
        terms = [self.reader.postings(FIELD, word) for word in words]
        together = functools.reduce(IntersectionMatcher, terms)
        while together.is_active():
            if len(terms) == 1 or side_by_side([term.value() for term in terms]):
                yield together.id(), together.weight() / len(terms)
            together.next()

    def stored(self, number: int) -> Stored:
        """By the record's number in the part."""
        start, end = self.contents.offsets[number : number + 2]
        rows, months = pickle.loads(zlib.decompress(self._records.get(start, end - start)))
        return Stored([tuple.__new__(Entry, row) for row in rows], months)

    def saved(self, parent: Path) -> Part:
        """The same part, read from a new folder. Raises OSError if it can't be written."""
        name = f"{time.time_ns():x}-{os.urandom(4).hex()}"
        unfinished = parent / (_UNFINISHED + name)
        try:
            checksums = {}
            for file in self._storage.list():
                data = self._storage.files[file]
                write_atomically(unfinished / file, data, durable=False)
                checksums[file] = zlib.crc32(data)
            body = json.dumps([checksums, *self.contents]).encode()
            write_atomically(unfinished / _CONTENTS, _header(body) + b"\n" + body, durable=False)
            unfinished.rename(parent / name)
        finally:
            remove(unfinished)
        return _open(parent / name) or self


def open_parts(parent: Path) -> Iterator[Part]:
    """The sound parts in a folder, the oldest first. The others are cleared away."""
    try:
        folders = sorted(parent.iterdir())
    except OSError:
        return
    for folder in folders:
        if folder.name.startswith(_UNFINISHED):
            with contextlib.suppress(OSError):  # Unless it is old, someone is still writing it.
                if time.time() - folder.stat().st_mtime > 3600:
                    remove(folder)
            continue
        if part := _open(folder):
            yield part
        else:
            remove(folder)


def _open(folder: Path) -> Part | None:
    """Whoosh would read a damaged file as wrong answers, so every byte is checked first."""
    # Whoosh has no one error for a file that another process has just removed.
    with contextlib.suppress(Exception):
        header, _, body = (folder / _CONTENTS).read_bytes().partition(b"\n")
        checksums, *contents = json.loads(body)
        if header == _header(body) and checksums == {n: _checksum(folder / n) for n in checksums}:
            return Part(FileStorage(str(folder), readonly=True), Contents(*contents), folder)
    return None


def _header(body: bytes) -> bytes:
    return f"{_LAYOUT} {zlib.crc32(body)}".encode()


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum


def remove(path: Path) -> None:
    """As far as the system allows: what stays behind is ignored, and tried again next time."""
    with contextlib.suppress(OSError):
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)
