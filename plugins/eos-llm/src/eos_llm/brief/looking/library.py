"""The brief's only way into the archive: one view, read as records and searched by `retrieve`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from eos_core import Context, EosError, View
from eos_llm.brief.looking.pieces import PROSE, Piece, Record

_MATCHES = 60
_LEADING = 3


@dataclass(frozen=True)
class Match:
    piece: Piece
    partial: bool


@dataclass(frozen=True)
class Found:
    matches: list[Match]
    """The best first."""
    looked_for: list[str]
    missing: list[str]

    @property
    def records(self) -> list[Record]:
        return list(dict.fromkeys(match.piece.record for match in self.matches))

    def best(self, count: int) -> list[Match]:
        """Where only a record's heading matched, its leading claims fill what room is left.

        A finding names its record anyway, so a title stands beside the record's other pieces only
        if the record is itself the achievement.
        """
        told = {match.piece.record for match in self.matches if match.piece.field != "title"}
        needless = {r.title_piece.key for r in told if not r.stands_alone}
        best = [match for match in self.matches if match.piece.key not in needless][:count]
        more = [
            Match(piece, match.partial)
            for match in best
            if match.piece.record not in told
            for piece in match.piece.record.leading(_LEADING)
        ]
        return [*best, *more][:count]


class Library:
    def __init__(self, ctx: Context, view: View) -> None:
        self.view = view
        self._ctx = ctx
        self._records: dict[str, Record] = {}
        self._searches: dict[tuple[str, int], Found] = {}

    def get(self, reference: str) -> Record | None:
        """None for what the view leaves out, exactly as for what never existed."""
        if not reference or reference in self._records:
            return self._records.get(reference)
        try:
            shown = self.view.get(reference)
        except EosError:
            return None
        return self._records.setdefault(shown.id, Record(shown))

    def piece(self, key: str) -> Piece | None:
        id, _, name = key.rpartition(" ")
        record = self.get(id)
        return record.piece(name) if record and record.id == id else None

    def search(self, query: str, limit: int = _MATCHES) -> Found:
        if (query, limit) not in self._searches:
            result = self._retrieve(query, limit)
            matches: dict[str, Match] = {}
            for finding in result["findings"]:
                if record := self.get(finding["experience"]):
                    piece = _piece_for(finding, record)
                    matches.setdefault(piece.key, Match(piece, finding.get("partial", False)))
            found = Found(list(matches.values()), result["looked_for"], result["missing"])
            self._searches[query, limit] = found
        return self._searches[query, limit]

    def stats(self) -> dict[str, Any]:
        summaries = self.view.summaries()
        claims = {
            "verified": sum(summary.verified for summary in summaries),
            "linked": sum(summary.linked for summary in summaries),
            "self-reported": sum(summary.self_reported for summary in summaries),
        }
        return {"experiences": len(summaries), "claims": claims}

    def _retrieve(self, query: str, limit: int) -> dict[str, Any]:
        if self._ctx.has_action("retrieve"):
            return self._ctx.run("retrieve", {"question": query, "limit": limit}, view=self.view)
        hits = self.view.search(query, limit).hits
        findings = [{"experience": hit.id, "claim": hit.claim, "field": hit.field} for hit in hits]
        return {"findings": findings, "looked_for": query.split(), "missing": []}


def _piece_for(finding: dict[str, Any], record: Record) -> Piece:
    evidence, field = finding.get("evidence"), finding.get("field")
    name = finding["claim"] or evidence or (field if field in PROSE else "title")
    return (record.piece(str(name)) or record.title_piece).leading_with(evidence)
