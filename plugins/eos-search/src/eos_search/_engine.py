"""The retrieval as a search engine: a hit for each record, with its pieces that match."""

import dataclasses
from itertools import islice
from typing import Any

from eos_core import Context, Hit, SearchResult, View
from eos_search.finding.ranking import Finding, distinct
from eos_search.finding.retrieving import retrieve
from eos_search.finding.snippets import snippet
from eos_search.index.store import Index
from eos_search.question.concepts import Concept
from eos_text import topics, topics_file

_FEWEST_PIECES, _MOST_PIECES = 3, 10


class WhooshEngine:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def search(self, query: str, view: View, limit: int) -> SearchResult:
        with Index(view, self._ctx) as index:
            result = retrieve(query, index, topics(topics_file(self._ctx)), limit)
            by_record: dict[int, list[Finding]] = {}
            for finding in result.findings:
                if (record := index.record(finding.entry)) in by_record or len(by_record) < limit:
                    by_record.setdefault(record, []).append(finding)
            room = min(_MOST_PIECES, max(_FEWEST_PIECES, limit // max(1, len(by_record))))
            hits = tuple(
                _record_hit(index, findings, result.question.concepts, room)
                for findings in by_record.values()
            )
        return SearchResult(hits, result.corrected, tuple(result.looked_for), tuple(result.missing))


def _record_hit(index: Index, findings: list[Finding], concepts: list[Concept], room: int) -> Hit:
    hits = [_hit(index, each, concepts) for each in islice(distinct(index, findings), room + 1)]
    # A hit shows its title anyway, so a claim makes the better snippet.
    first, *more = [hit for hit in hits if hit.field != "title"][:room] or hits
    return dataclasses.replace(first, score=hits[0].score, more=tuple(more))


def _hit(index: Index, finding: Finding, concepts: list[Concept]) -> Hit:
    summary, entry = index.summaries[index.record(finding.entry)], index.entry(finding.entry)
    proof: Any = entry.proof
    return Hit(
        summary.id,
        summary.title,
        summary.status,
        round(finding.score, 4),
        *snippet(entry, concepts)[:3],
        claim=entry.claim,
        proof=proof,
        text=entry.text,
        partial=bool(finding.missing),
        missing=tuple(concept.text for concept in finding.missing),
    )
