"""The three read-only tools, and the account of what a run has read through them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from eos_llm.brief.looking import excerpts
from eos_llm.brief.looking.library import Library
from eos_llm.brief.looking.pieces import Piece, Record
from eos_llm.providers.budget import clip

SEARCH, READ, STATS = "search_experiences", "get_experience", "get_evidence_stats"
ARGUMENT = {SEARCH: "query", READ: "id", STATS: None}
_DESCRIPTIONS = {
    SEARCH: "Find experiences by keywords, in English or Chinese.",
    READ: "Read one experience by its id.",
    STATS: "Count how much of the archive has proof.",
}
DEFINITIONS = [
    {
        "type": "function",
        "function": {
            "name": name,
            "description": _DESCRIPTIONS[name],
            "parameters": {
                "type": "object",
                "properties": {argument: {"type": "string"}} if argument else {},
                "required": [argument] if argument else [],
            },
        },
    }
    for name, argument in ARGUMENT.items()
]

# How many of the best results a brief should have read.
WORTH_READING = 3
_RESULTS = 5
# With fewer matches than this, the record's leading claims make up the number.
_FEWEST = 6
_HANDLE_LETTERS = {"evidence": "e", "title": "r"}


class Tools:
    def __init__(self, library: Library, question: str) -> None:
        self.library = library
        self.question = question
        self.queries: list[str] = []
        self.found: dict[str, Record] = {}
        self.records: dict[str, Record] = {}
        self.handles: dict[str, Piece] = {}
        self.pages: list[dict[str, Any]] = []
        """What reading and counting have returned, which is all that an answer may rest on."""
        self.counted = False
        self._numbers: Counter[str] = Counter()

    def search(self, query: str) -> dict[str, Any]:
        found = self.library.search(query)
        records = found.records[:_RESULTS]
        self.queries.append(query)
        self.found |= {record.id: record for record in records}
        results = [{"id": record.id, "title": clip(record.title, 30)} for record in records]
        return {"results": results} | ({"missing": found.missing[:5]} if found.missing else {})

    def read(self, record: Record, allowed: int) -> dict[str, Any]:
        """The record, in `allowed` tokens less a share for the results still to be read.

        Read again, it gives only the matches that the model has not been shown.
        """
        waiting = [other for other in self.unread(self.found.values()) if other.id != record.id]
        waiting = waiting[: max(WORTH_READING - 1 - len(self.records), 0)]
        reserve = sum(excerpts.whole_size(other, allowed) + 80 for other in waiting)
        allowed -= min(reserve, allowed * len(waiting) // (len(waiting) + 2))
        first = record.id not in self.records
        whole = first and excerpts.whole_size(record, allowed) <= allowed
        pieces = self.unseen_matches(record)
        if whole:
            matched = {piece.key: piece for piece in pieces}
            pieces = [matched.get(piece.key, piece) for piece in record.pieces]
        else:
            if first and len(pieces) < _FEWEST:
                more = [*record.leading(_FEWEST), *record.pieces[:_FEWEST]]
                pieces = _distinct([*pieces, *more])[:_FEWEST]
            pieces = excerpts.cut(record, pieces, allowed)
        self.records[record.id] = record
        shown = {self._new_handle(piece): piece for piece in pieces}
        self.handles |= shown
        self.pages.append(excerpts.written(record, shown, whole=whole))
        return self.pages[-1]

    def stats(self) -> dict[str, Any]:
        self.counted = True
        self.pages.append(self.library.stats())
        return self.pages[-1]

    def unread(self, records: Iterable[Record]) -> list[Record]:
        return [record for record in records if record.id not in self.records]

    def unseen_matches(self, record: Record) -> list[Piece]:
        seen = {piece.key for piece in self.handles.values()}
        return [p for p in self.matches() if p.record is record and p.key not in seen]

    def matches(self) -> list[Piece]:
        """What the question and each search found: the best of each, then the second, and so on."""
        ranked = (self.library.search(query).matches for query in (self.question, *self.queries))
        pieces = (match.piece for row in zip_longest(*ranked) for match in row if match)
        return _distinct(p for p in pieces if p.field != "title" or p.record.stands_alone)

    def _new_handle(self, piece: Piece) -> str:
        letter = _HANDLE_LETTERS.get(piece.field, "c")
        self._numbers[letter] += 1
        return f"{letter}{self._numbers[letter]}"


def _distinct(pieces: Iterable[Piece]) -> list[Piece]:
    first: dict[str, Piece] = {}
    for piece in pieces:
        first.setdefault(piece.key, piece)
    return list(first.values())
