"""The brief's only way into the archive: one view, read as records and pieces."""

from __future__ import annotations

import contextlib
from typing import Any

from eos_core import (
    ClaimView,
    Context,
    EosError,
    EvidenceView,
    ExperienceView,
    SearchEngine,
    View,
    format_period,
)
from eos_llm._brief.excerpts import standing
from eos_llm._brief.pieces import PROSE, Piece, Record
from eos_llm._brief.relevance import Question
from eos_llm._brief.results import Link

# Up to this many records are simply all read. Beyond it, a search engine picks the candidates.
_READ_ALL = 200
_HITS_FOR_A_WORD = 15
_MOST_WORDS = 12
# A match this much weaker than the best shares only a common word with the question.
WEAK = 0.35


class Library:
    def __init__(self, ctx: Context, view: View) -> None:
        self._view = view
        self._indexed = bool(ctx.plugins.all(SearchEngine))
        self._records: dict[str, Record] = {}
        self._searches: dict[str, list[Record]] = {}

    def get(self, reference: str) -> Record | None:
        """None for what the view leaves out, exactly as for what never existed."""
        if reference in self._records:
            return self._records[reference]
        with contextlib.suppress(EosError):
            return self._record(self._view.get(reference)) if reference else None
        return None

    def search(self, query: str) -> list[Record]:
        """The records that bear on a query, the best first; the latest if it names no topic."""
        if query not in self._searches:
            self._searches[query] = self._search(Question(query))
        return self._searches[query]

    def stats(self) -> dict[str, Any]:
        summaries = self._view.summaries()
        claims = {
            "verified": sum(summary.verified for summary in summaries),
            "linked": sum(summary.linked for summary in summaries),
            "self-reported": sum(summary.self_reported for summary in summaries),
        }
        return {"experiences": len(summaries), "claims": claims}

    def _search(self, question: Question) -> list[Record]:
        if not question.words:
            latest = (self.get(summary.id) for summary in self._view.summaries()[:10])
            return [record for record in latest if record]
        records = self._candidates(question.words[:_MOST_WORDS])
        scored = [
            (score, record)
            for record, pieces in zip(records, score_pieces(records, question), strict=True)
            if (score := _record_score(pieces))
        ]
        scored.sort(key=lambda pair: -pair[0])
        return [record for score, record in scored if score >= WEAK * scored[0][0]]

    def _candidates(self, words: list[str]) -> list[Record]:
        ids = [summary.id for summary in self._view.summaries()]
        if self._indexed and len(ids) > _READ_ALL:
            # An engine wants every word to match, and a question has words that no record does.
            queries = dict.fromkeys([" ".join(words)[:500], *(word[:100] for word in words)])
            hits = (hit for q in queries for hit in self._view.search(q, _HITS_FOR_A_WORD).hits)
            ids = list(dict.fromkeys(hit.id for hit in hits))
        return [record for id in ids if (record := self.get(id))]

    def _record(self, shown: ExperienceView) -> Record:
        return self._records.setdefault(shown.id, _as_record(shown))


def score_pieces(records: list[Record], question: Question) -> list[list[float]]:
    """For each record, the score of its heading and then those of its pieces, on one scale."""
    texts = [
        text
        for record in records
        for text in (
            "; ".join([record.heading, *record.facts.get("tags", ())]),
            *(piece.text for piece in record.pieces),
        )
    ]
    scores = iter(question.scores(texts))
    return [[next(scores), *(next(scores) * standing(p) for p in r.pieces)] for r in records]


def _record_score(scores: list[float]) -> float:
    """Only the two best pieces count, so that a long record doesn't win by its length."""
    heading, *pieces = scores
    best, second, *_ = sorted([*pieces, 0.0, 0.0], reverse=True)
    return heading + best + second / 4


def _as_record(shown: ExperienceView) -> Record:
    period = shown.period
    facts = {
        "type": shown.type,
        "organization": shown.organization,
        "role": shown.role,
        "period": format_period(period.start, period.end, period.ongoing),
        "technology": list(shown.technology),
        "tags": list(shown.tags),
    }
    pieces = [
        *map(_claim, shown.claims),
        *(Piece(field, "", text) for field in PROSE if (text := getattr(shown, field)).strip()),
        *map(_evidence, shown.evidence),
    ]
    return Record(shown.id, shown.title, {k: v for k, v in facts.items() if v}, tuple(pieces))


def _claim(claim: ClaimView) -> Piece:
    links, hidden = tuple(map(_link, claim.evidence)), sum(claim.hidden.values())
    return Piece(
        claim.field, claim.id, claim.text, claim.proof, claim.date, links, hidden, claim.routine
    )


def _evidence(item: EvidenceView) -> Piece:
    """Never `verified`: anyone may have typed the description of a commit that checks out."""
    text = item.description.strip() or item.location
    broken = item.verdict == "broken"
    return Piece(
        "evidence",
        item.id,
        text,
        "self-reported" if broken else "linked",
        item.date,
        (_link(item),),
    )


def _link(item: EvidenceView) -> Link:
    return Link.model_validate(item, from_attributes=True)
