"""Lists, searches and records as their owner sees them."""

import dataclasses
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Query

from eos_core import ClaimView, Context, EvidenceView, Summary, decode_record
from eos_web._queries import Page, Search, search
from eos_web._replies import Json

_LABELS_SUGGESTED = 200


class RecordPage(Page):
    waiting: bool = False


def _waits(summary: Summary) -> bool:
    return summary.status == "draft" or summary.pending > 0


def _commonest(lists: Iterable[tuple[str, ...]]) -> list[str]:
    uses = Counter(label for labels in lists for label in labels)
    return [label for label, _ in uses.most_common(_LABELS_SUGGESTED)]


def _evidence_json(item: EvidenceView) -> dict[str, Any]:
    return {**vars(item), "label": item.label}


def claim_json(claim: ClaimView) -> dict[str, Any]:
    """Its evidence goes by id, so that a record of 2,000 commits sends each once."""
    return {**vars(claim), "evidence": [item.id for item in claim.evidence]}


def record_json(ctx: Context, reference: str) -> dict[str, Any]:
    shown = ctx.owner_view().get(reference)
    stored = decode_record(ctx.archive.stored(shown.id).data, shown.id)
    plain = {name: value for name, value in vars(shown).items() if isinstance(value, str)}
    return {
        **plain,
        **vars(shown.period),
        "technology": shown.technology,
        "tags": shown.tags,
        "claims": [claim_json(claim) for claim in shown.claims],
        "evidence": [_evidence_json(item) for item in shown.evidence],
        "proposals": [proposal.model_dump() for proposal in stored.proposals],
    }


def reading_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/overview")
    def overview() -> Json:
        view = ctx.owner_view()
        summaries = view.summaries()
        return Json(
            {
                "total": len(summaries),
                "waiting": sum(map(_waits, summaries)),
                "problems": [str(problem) for problem in view.problems],
                "technology": _commonest(each.technology for each in summaries),
                "tags": _commonest(each.tags for each in summaries),
            }
        )

    @router.get("/records")
    def records(query: Annotated[RecordPage, Query()]) -> Json:
        found = ctx.owner_view(query.filters()).summaries()
        if query.waiting:
            found = list(filter(_waits, found))
        page = found[query.offset : query.offset + query.limit]
        return Json({"total": len(found), "items": [summary._asdict() for summary in page]})

    @router.get("/records/{id}")
    def record(id: str) -> Json:
        return Json(record_json(ctx, id))

    @router.get("/search")
    def search_records(query: Annotated[Search, Query()]) -> Json:
        return Json(dataclasses.asdict(search(ctx.owner_view(query.filters()), query)))

    return router
