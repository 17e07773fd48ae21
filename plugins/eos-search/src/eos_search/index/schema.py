"""How Whoosh stores an entry. Its classes are pickled by name into every part."""

from typing import Any

from whoosh import fields, formats
from whoosh.analysis.analyzers import Analyzer
from whoosh.codec.whoosh3 import W3Codec, W3PostingsWriter

from eos_search.index.entries import Analyzed

FIELD = "text"


class _PackedPositions(formats.Format):
    """A character for each position. Whoosh's own format pickles each list, at far more cost."""


def side_by_side(positions: list[str]) -> bool:
    """Whether terms with these packed positions stand in a row somewhere, in this order."""
    first, *others = positions
    starts = set(map(ord, first))
    for offset, packed in enumerate(others, 1):
        starts.intersection_update([ord(place) - offset for place in packed])
    return bool(starts)


class _PostingsWriter(W3PostingsWriter):
    def _mini_values(self) -> tuple[str, ...]:
        """As text, a block's positions take a fraction of the room that pickled bytes do."""
        return tuple([value.decode("utf-8", "surrogatepass") for value in self._values])


class _AnalyzedField(fields.FieldType):
    """Takes terms that are worked out already. An analyzer costs several calls for each token."""

    def __init__(self) -> None:
        super().__init__(_PackedPositions(), Analyzer())

    def index(self, value: Analyzed, **kwargs: Any) -> Any:
        weights = value.weights
        for term, positions in value.positions.items():
            packed = positions.encode("utf-8", "surrogatepass")
            yield term.encode(), 1, weights[term], packed


class Codec(W3Codec):
    length_stats = False  # They serve only to skip blocks, and every match is read.

    def postings_writer(self, dbfile: Any, byteids: bool = False) -> W3PostingsWriter:
        return _PostingsWriter(dbfile, 1024, compression=0)  # type: ignore[no-untyped-call]


def schema() -> fields.Schema:
    return fields.Schema(**{FIELD: _AnalyzedField()})
