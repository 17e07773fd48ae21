"""Start and resume briefs, through the action of eos-llm."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context
from eos_web._replies import Json
from eos_web._workbench.jobs import Slot

BriefSlot = Slot[dict[str, Any]]


def brief_slot() -> BriefSlot:
    return Slot(lambda output: output["brief"])


def brief_routes(ctx: Context, slot: BriefSlot) -> APIRouter:
    """What the archive and the demo share. Each has its own way to start a brief."""
    router = slot.router("/brief")

    @router.post("/resume")
    def resume(run_id: Annotated[str, Body(embed=True)]) -> Json:
        arguments = {"operation": "resume", "run_id": run_id}
        return slot.start(ctx, lambda job: job.run("brief", arguments))

    return router


def archive_brief_routes(ctx: Context, slot: BriefSlot) -> APIRouter:
    router = brief_routes(ctx, slot)

    @router.post("")
    def ask(question: Annotated[str, Body()], quote: Annotated[bool, Body()] = False) -> Json:
        arguments = {"question": question, "use_model": not quote}
        return slot.start(ctx, lambda job: job.run("brief", arguments))

    @router.get("/runs")
    def runs() -> Json:
        earlier = ctx.run("brief", {"operation": "runs"})["runs"]
        return Json({"runs": earlier, "model": str(ctx.settings.raw("ai.model") or "")})

    return router
