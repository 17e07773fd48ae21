"""Verify evidence, and the reports of eos-insights."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel

from eos_core import Context, EvidenceView, ExperienceView, Verdict, verify
from eos_web._queries import Selection
from eos_web._replies import Json
from eos_web._workbench.history import undoable
from eos_web._workbench.jobs import Slot

_DOUBTS_SHOWN = 200
_WORST_FIRST = ("broken", "foreign", "unknown")


class VerifyForm(BaseModel):
    ids: list[str] = []
    offline: bool
    refresh: bool = False


def skipped_json(verdicts: list[Verdict]) -> dict[str, Any]:
    """What a run passed over, by reason. The archive keeps every other verdict itself."""
    return {"skipped": Counter(each.detail for each in verdicts if each.status == "skipped")}


def _standing(item: EvidenceView) -> str:
    if item.verdict in (None, "skipped"):
        return "unchecked"
    return "foreign" if item.own is False and item.verdict == "ok" else str(item.verdict)


def _verdicts_json(records: Iterable[ExperienceView]) -> dict[str, Any]:
    """Every item of evidence is counted, and those that need a look are listed."""
    counts: Counter[str] = Counter()
    dates: set[str] = set()
    doubts: dict[str, list[dict[str, Any]]] = {standing: [] for standing in _WORST_FIRST}
    for record in records:
        for item in record.evidence:
            counts[standing := _standing(item)] += 1
            if item.checked_at and standing != "unchecked":
                dates.add(item.checked_at)
            if standing in doubts:
                doubts[standing].append({**vars(item), "id": record.id, "title": record.title})
    listed = [doubt for group in doubts.values() for doubt in group]
    return {
        "counts": counts,
        "oldest": min(dates, default=None),
        "newest": max(dates, default=None),
        "doubts": listed[:_DOUBTS_SHOWN],
        "unlisted": max(len(listed) - _DOUBTS_SHOWN, 0),
    }


def verify_routes(ctx: Context, slot: Slot[list[Verdict]]) -> APIRouter:
    router = slot.router("/verify")

    @router.post("")
    def start(form: VerifyForm) -> Json:
        return slot.start(
            ctx,
            lambda job: verify(job, form.ids, offline=form.offline, refresh=form.refresh),
            form.ids,
        )

    @router.get("/verdicts")
    def verdicts(id: str = "") -> Json:
        view = ctx.owner_view()
        return Json(_verdicts_json([view.get(id)] if id else view))

    return router


def insight_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/insights/{action}")
    def report(
        action: Literal["stats", "profile", "lint"], query: Annotated[Selection, Query()]
    ) -> Json:
        return Json(ctx.run(action, view=ctx.owner_view(query.filters())))

    @router.post("/insights/links")
    def accept_link(link: Annotated[str, Body(embed=True)]) -> Json:
        with undoable(ctx) as reply:
            ctx.run("decide-link", {"link": link, "accept": True}, view=ctx.owner_view())
        return Json(reply)

    return router
