"""The search that stands in until an engine is installed."""

import re
import unicodedata
from collections.abc import Iterator

from eos_core._views.hits import Hit, SearchResult
from eos_core._views.shown import ClaimView, ExperienceView
from eos_core._views.view import View


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _passages(record: ExperienceView) -> Iterator[tuple[str, str, ClaimView | None]]:
    for claim in record.claims:
        yield claim.field, claim.text, claim
    for field in ("title", "organization", "role", "context", "description", "reflection"):
        yield field, getattr(record, field), None
    yield "technology", ", ".join(record.technology), None
    yield "tags", ", ".join(record.tags), None
    for item in record.evidence:
        yield "evidence", f"{item.description} {item.location}".strip(), None


class PlainScan:
    """Finds the records that hold every word of the query as a substring."""

    def search(self, query: str, view: View, limit: int) -> SearchResult:
        words = _fold(query).replace('"', " ").split()
        hits = [hit for record in view if words and (hit := self._match(record, words))]
        return SearchResult(tuple(sorted(hits, key=lambda hit: -hit.score)[:limit]))

    def _match(self, record: ExperienceView, words: list[str]) -> Hit | None:
        passages = list(_passages(record))
        folded = [_fold(text) for _, text, _ in passages]
        whole = "\n".join(folded)
        if not all(word in whole for word in words):
            return None
        matched = [sum(word in text for word in words) for text in folded]
        field, text, claim = passages[matched.index(max(matched))]
        pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
        start = max(0, first.start() - 80) if (first := pattern.search(text)) else 0
        snippet = ("…" if start else "") + text[start : start + 240]
        return Hit(
            record.id,
            record.title,
            record.status,
            score=max(matched) + 2.0 * sum(word in _fold(record.title) for word in words),
            field=field,
            snippet=snippet,
            highlights=tuple(match.span() for match in pattern.finditer(snippet)),
            claim=claim.id if claim else None,
            proof=claim.proof if claim else None,
        )
