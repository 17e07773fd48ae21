"""Verify evidence, and the reports of eos-insights."""

from collections import Counter
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel

from eos_core import Context, Verdict, verify, web_url
from eos_web._queries import Selection
from eos_web._replies import Json
from eos_web._workbench.jobs import Slot

_DOUBTS_SHOWN = 200
_WORST_FIRST = ("broken", "unknown", "skipped")


class VerifyForm(BaseModel):
    ids: list[str] = []
    offline: bool
    refresh: bool = False


def verdicts_json(verdicts: list[Verdict]) -> dict[str, Any]:
    """Every verdict is counted, and those that need a look are listed."""
    doubts = [each for status in _WORST_FIRST for each in verdicts if each.status == status]
    return {
        "counts": Counter(verdict.status for verdict in verdicts),
        "unlisted": max(len(doubts) - _DOUBTS_SHOWN, 0),
        "doubts": [
            {
                "id": verdict.citation.experience.id,
                "title": verdict.citation.experience.title,
                "location": verdict.citation.evidence.location,
                "url": web_url(verdict.citation.evidence.location),
                "verdict": verdict.status,
                "detail": verdict.detail,
            }
            for verdict in doubts[:_DOUBTS_SHOWN]
        ],
    }


def verify_routes(ctx: Context, slot: Slot[list[Verdict]]) -> APIRouter:
    router = slot.router("/verify")

    @router.post("")
    def start(form: VerifyForm) -> Json:
        return slot.start(
            ctx, lambda job: verify(job, form.ids, offline=form.offline, refresh=form.refresh)
        )

    return router


def insight_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/insights/{action}")
    def report(
        action: Literal["stats", "profile", "lint"], query: Annotated[Selection, Query()]
    ) -> Json:
        return Json(ctx.run(action, view=ctx.owner_view(query.filters())))

    return router
