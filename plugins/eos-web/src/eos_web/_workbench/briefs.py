"""Start and resume briefs, through the action of eos-llm."""

from typing import Annotated, Any, cast

from fastapi import APIRouter, Body

from eos_core import Context
from eos_web._replies import Json
from eos_web._workbench.jobs import Slot

BriefSlot = Slot[dict[str, Any]]


class _WithoutModel:
    """A home's settings, as they would read if no model had ever been set."""

    def __init__(self, ctx: Context) -> None:
        self._settings = ctx.settings

    def get(self, key: str) -> Any:
        if key.startswith("ai."):
            return self._settings.declared()[key].default
        return self._settings.get(key)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._settings, name)


def _quoting_brief(ctx: Context, question: str) -> dict[str, Any]:
    """The action quotes only when it finds no model, so it is shown none."""
    offline = ctx.child()
    offline.settings = cast(Any, _WithoutModel(ctx))
    output = offline.run("brief", {"question": question})
    notes = output["brief"]["notes"]
    notes[:] = [note for note in notes if not note.startswith("No model is set")]
    return output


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
        if quote:
            return slot.start(ctx, lambda job: _quoting_brief(job, question))
        return slot.start(ctx, lambda job: job.run("brief", {"question": question}))

    @router.get("/runs")
    def runs() -> Json:
        earlier = ctx.run("brief", {"operation": "runs"})["runs"]
        return Json({"runs": earlier, "model": str(ctx.settings.raw("ai.model") or "")})

    return router
