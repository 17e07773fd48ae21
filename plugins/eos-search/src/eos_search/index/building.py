"""Build one part, here or in a process of its own. Whoosh is pure Python, so threads won't do."""

import gc
import pickle
import subprocess
import sys
import zlib

from whoosh.filedb.filestore import RamStorage

from eos_search.index.entries import Entry, analyze
from eos_search.index.parts import RECORDS, Contents, Part
from eos_search.index.schema import FIELD, Codec, schema

Batch = list[tuple[str, list[tuple[Entry, int]], dict[str, tuple[str, ...]]]]
"""For each record: its key, its entries with their standing, and its technologies' months."""


def build(batch: Batch) -> Part:
    return _part(*_files(batch))


def build_apart(batch: Batch) -> Part:
    """Not by multiprocessing, which forks a server's threads or runs the caller's script again."""
    # It imports from where this process does, and never from the current folder.
    start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
    command = [sys.executable, "-c", start, *filter(None, sys.path)]
    done = subprocess.run(command, input=pickle.dumps(batch), capture_output=True, check=True)
    return _part(*pickle.loads(done.stdout))


def serve() -> None:
    gc.disable()  # Each collection would walk all the postings again, and the process is brief.
    pickle.dump(_files(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _files(batch: Batch) -> tuple[dict[str, bytes], Contents]:
    storage, contents, records = RamStorage(), Contents([], [], [0], [], []), []
    codec = Codec()  # type: ignore[no-untyped-call]
    # Whoosh copies a compound file into memory to read it, so the files stay separate.
    writer = storage.create_index(schema()).writer(compound=False, codec=codec)
    # A part's size is bounded already, so the pool needn't weigh each posting.
    writer.pool.add = writer.pool.current.append
    for key, entries, months in batch:
        stored = pickle.dumps(([tuple(entry) for entry, _ in entries], months))
        records.append(zlib.compress(stored, 1))
        contents.keys.append(key)
        contents.sizes.append(len(entries))
        contents.offsets.append(contents.offsets[-1] + len(records[-1]))
        for entry, standing in entries:
            analyzed = analyze(entry)
            writer.add_document(**{FIELD: analyzed})
            contents.standings.append(standing)
            contents.lengths.append(analyzed.length)
    writer.commit()
    return {**storage.files, RECORDS: b"".join(records)}, contents


def _part(files: dict[str, bytes], contents: Contents) -> Part:
    storage = RamStorage()
    storage.files.update(files)
    return Part(storage, contents)
