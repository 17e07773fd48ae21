"""One part of the index: a Whoosh index of some records, which never changes once it is built.

A part is built in memory and appears on disk by one rename. So no reader or writer ever needs a
lock, and a part that can't be saved answers all the same.
"""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import sys
import time
import unicodedata
import zlib
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import whoosh
from whoosh import fields, formats
from whoosh.analysis.analyzers import Analyzer
from whoosh.filedb.filestore import FileStorage, RamStorage

from eos_core import write_atomically
from eos_search._passages import Document, Passage

# Raise the number when the same record would be indexed differently.
_LAYOUT = f"2 {whoosh.versionstring()} {unicodedata.unidata_version} {sys.byteorder}"
_CONTENTS = "contents.json"
_UNFINISHED = "unfinished-"


class _PositionsField(fields.FieldType):
    """Takes positions that are worked out already, and packs them so that they load in one step.

    Whoosh's own analysis and position format cost several calls for each token.
    """

    def __init__(self) -> None:
        super().__init__(formats.Format(), Analyzer())

    def index(self, value: Any, **kwargs: Any) -> Any:
        for term, positions in value.items():
            yield term.encode(), 1, 1.0, array("Q", positions).tobytes()


class Contents(NamedTuple):
    """What a part holds, by Whoosh's document number."""

    keys: list[str]
    """Each names one version of one record."""
    lengths: list[int]


class Part:
    def __init__(self, storage: Any, contents: Contents, folder: Path | None = None) -> None:
        self.contents = contents
        self.folder = folder
        self._storage = storage
        self._reader = storage.open_index().reader()
        self._reader.stored_fields(0)  # Opens the last file now, before anyone can remove it.

    def reopened(self) -> Part:
        """A reader keeps a place in its files, so each search needs its own."""
        return Part(self._storage, self.contents, self.folder)

    def close(self) -> None:
        self._reader.close()

    def __contains__(self, term: str) -> bool:
        return ("text", term) in self._reader

    def postings(self, term: str) -> Iterator[tuple[int, bytes]]:
        if term in self:
            matcher = self._reader.postings("text", term)
            while matcher.is_active():
                yield matcher.id(), matcher.value()
                matcher.next()

    def terms(self, prefix: str) -> Iterator[str]:
        if "text" in self._reader.indexed_field_names():
            yield from (term.decode() for term in self._reader.expand_prefix("text", prefix))

    def passages(self, number: int) -> list[Passage]:
        rows = self._reader.stored_fields(number)["passages"]
        return [tuple.__new__(Passage, row) for row in rows]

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


class PartBuilder:
    def __init__(self) -> None:
        self._storage = RamStorage()
        schema = fields.Schema(text=_PositionsField(), passages=fields.STORED())
        # Whoosh copies a compound file into memory to read it, so the files stay separate.
        self._writer = self._storage.create_index(schema).writer(compound=False)
        self._contents = Contents([], [])
        self.length = 0

    def add(self, key: str, document: Document) -> None:
        passages = [tuple(passage) for passage in document.passages]
        self._writer.add_document(text=document.positions, passages=passages)
        self._contents.keys.append(key)
        self._contents.lengths.append(document.length)
        self.length += document.length

    def finish(self) -> Part:
        self._writer.commit()
        return Part(self._storage, self._contents)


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
        checksums, keys, lengths = json.loads(body)
        if header == _header(body) and checksums == {n: _checksum(folder / n) for n in checksums}:
            return Part(FileStorage(str(folder), readonly=True), Contents(keys, lengths), folder)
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
