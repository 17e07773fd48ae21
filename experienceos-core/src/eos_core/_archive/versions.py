"""Earlier versions, stored by content in `history/versions/`.

A small version is one plain file that a person can open. A large one is cut into compressed
pieces at lines chosen by their content, so that versions share every piece that an edit left alone.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path

from eos_core._base.errors import EosError
from eos_core._base.files import write_atomically
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr

_PLAIN_BYTES = 64 * 1024
_SMALLEST_PIECE = 8 * 1024
_USUAL_GAP = 12 * 1024
_LARGEST_PIECE = 128 * 1024


def _pieces(data: bytes) -> Iterator[bytes]:
    start = end = 0
    for line in data.splitlines(keepends=True):
        end += len(line)
        # A longer line is likelier to end a piece, so pieces have one size whatever the lines.
        if end - start >= _SMALLEST_PIECE and zlib.crc32(line) % _USUAL_GAP < len(line):
            yield data[start:end]
            start = end
        while end - start >= _LARGEST_PIECE:
            yield data[start : start + _LARGEST_PIECE]
            start += _LARGEST_PIECE
    yield data[start:]


class Versions:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def keep(self, data: bytes) -> list[str]:
        """Store a version, and return the names that `read` needs."""
        plain = len(data) <= _PLAIN_BYTES
        names = []
        for piece in [data] if plain else _pieces(data):
            names.append(revision_of(piece) + (".json" if plain else ".z"))
            if not (path := self._folder / names[-1]).exists():
                write_atomically(path, piece if plain else zlib.compress(piece))
        return names

    def read(self, names: list[str]) -> bytes:
        pieces = []
        for name in names:
            path = self._folder / Path(name).name
            try:
                piece = path.read_bytes()
                if path.suffix == ".z":
                    piece = zlib.decompressobj().decompress(piece, 2 * _LARGEST_PIECE)
            except (OSError, zlib.error):
                piece = None
            if piece is None or revision_of(piece) != path.stem:
                raise EosError(
                    tr("The earlier version in {path} is missing or damaged.", path=path)
                )
            pieces.append(piece)
        return b"".join(pieces)
