"""Update the archive from its sources, and check in on what is new."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context, UpdateReport, forget_source, update
from eos_web._replies import Json
from eos_web._workbench.history import undoable
from eos_web._workbench.jobs import Slot
from eos_web._workbench.notices import notices_json


def update_json(ctx: Context, report: UpdateReport) -> dict[str, Any]:
    return {
        "sources": len(report.sources),
        "changed": [
            {"title": item.experience.title, "new_claims": len(item.new_claims)}
            for item in report.items
        ],
        "interrupted": report.interrupted,
        "notices": notices_json(ctx, report.notices),
    }


def update_routes(ctx: Context, slot: Slot[UpdateReport]) -> APIRouter:
    router = slot.router("/update")

    @router.post("")
    def start(offline: Annotated[bool, Body(embed=True)] = False) -> Json:
        return slot.start(ctx, lambda job: update(job, offline=offline))

    @router.post("/forget")
    def forget(source: Annotated[str, Body(embed=True)]) -> Json:
        with undoable(ctx) as reply:
            forget_source(ctx, source)
        return Json(reply)

    return router


def checkin_routes(ctx: Context) -> APIRouter:
    router = APIRouter(prefix="/checkin")

    @router.get("")
    def agenda() -> Json:
        return Json(ctx.run("checkin", view=ctx.owner_view()))

    @router.post("")
    def decide(decision: dict[str, Any]) -> Json:
        return Json(ctx.run("checkin-decide", decision, view=ctx.owner_view()))

    return router
