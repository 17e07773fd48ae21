"""The three read-only tools, and the account of what a run has read through them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from eos_llm._brief import excerpts
from eos_llm._brief.budget import clip
from eos_llm._brief.library import Library
from eos_llm._brief.pieces import Cited, Piece, Record
from eos_llm._brief.relevance import Question

SEARCH, READ, STATS = "search_experiences", "get_experience", "get_evidence_stats"
ARGUMENT = {SEARCH: "query", READ: "id", STATS: None}
_DESCRIPTIONS = {
    SEARCH: "Find experiences by keywords, or the latest with *.",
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


class Tools:
    def __init__(self, library: Library, question: str) -> None:
        self.library = library
        self.question = question
        self.queries: list[str] = []
        self.found: dict[str, Record] = {}
        self.records: dict[str, Record] = {}
        self.handles: dict[str, Cited] = {}
        self.counted = False
        self._numbers: Counter[str] = Counter()

    def search(self, query: str) -> dict[str, Any]:
        records = self.library.search(query)[:_RESULTS]
        self.queries.append(query)
        self.found |= {record.id: record for record in records}
        return {"results": [{"id": r.id, "title": clip(r.title, 30)} for r in records]}

    def read(self, record: Record, allowed: int) -> dict[str, Any]:
        """The record, in `allowed` tokens less a share for the results still to be read."""
        waiting = [other for other in self.unread(self.found.values()) if other.id != record.id]
        waiting = waiting[: max(WORTH_READING - 1 - len(self.records), 0)]
        reserve = sum(excerpts.whole_size(other, allowed) + 80 for other in waiting)
        allowed -= min(reserve, allowed * len(waiting) // (len(waiting) + 2))
        whole = excerpts.whole_size(record, allowed) <= allowed
        asked = Question(" ".join([self.question, *self.queries]))
        pieces = record.pieces if whole else excerpts.cut(record, asked, allowed)
        self.records[record.id] = record
        return excerpts.written(record, [self._cite(p, record) for p in pieces], whole=whole)

    def stats(self) -> dict[str, Any]:
        self.counted = True
        return self.library.stats()

    def unread(self, records: Iterable[Record]) -> list[Record]:
        return [record for record in records if record.id not in self.records]

    def _cite(self, piece: Piece, record: Record) -> Cited:
        letter = "e" if piece.field == "evidence" else "c"
        self._numbers[letter] += 1
        cited = Cited(f"{letter}{self._numbers[letter]}", piece, record)
        self.handles[cited.handle] = cited
        return cited
