"""Start and resume briefs, through the action of eos-llm."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context, ExperienceView
from eos_web._replies import Json
from eos_web._workbench.jobs import Slot

_CLAIMS_AROUND = 6

BriefSlot = Slot[dict[str, Any]]


def brief_slot() -> BriefSlot:
    return Slot(lambda output: output["brief"] | {"markdown": output["markdown"]})


def _source_json(record: ExperienceView, line: str) -> dict[str, Any]:
    """The part of a record around one claim or item of evidence, which `line` names by its id."""
    claims = record.claims
    holds = (line in (claim.id, *(item.id for item in claim.evidence)) for claim in claims)
    at = next((at for at, held in enumerate(holds) if held), None)
    start = max((at or 0) - _CLAIMS_AROUND, 0)
    near = claims[start : start + 2 * _CLAIMS_AROUND + 1]
    facts = ("id", "title", "type", "role", "organization", "description", "context", "shared")
    return {
        **{name: getattr(record, name) for name in facts},
        **vars(record.period),
        "claims": [
            {name: getattr(claim, name) for name in ("id", "field", "text", "proof", "detail")}
            for claim in near
        ],
        "more_claims": len(claims) - len(near),
        "holder": None if at is None else claims[at].id,
        "evidence": [
            {**vars(item), "label": item.label}
            for item in (record.general_evidence if at is None else claims[at].evidence)
        ],
    }


def brief_routes(ctx: Context, slot: BriefSlot) -> APIRouter:
    """What the archive and the demo share. Each has its own way to start a brief."""
    router = slot.router("/brief")

    @router.post("/resume")
    def resume(run_id: Annotated[str, Body(embed=True)]) -> Json:
        arguments = {"operation": "resume", "run_id": run_id}
        return slot.start(ctx, lambda job: job.run("brief", arguments))

    @router.get("/sources/{id}")
    def source(id: str, line: str = "") -> Json:
        """As the brief read it. Shared work has an id and words of its own in the public view."""
        return Json(_source_json(ctx.public_view().get(id), line))

    return router


def archive_brief_routes(ctx: Context, slot: BriefSlot) -> APIRouter:
    router = brief_routes(ctx, slot)

    @router.post("")
    def ask(
        question: Annotated[str, Body()],
        quote: Annotated[bool, Body()] = False,
        draft: Annotated[bool, Body()] = False,
    ) -> Json:
        arguments = {"question": question, "use_model": not quote, "draft": draft and not quote}
        return slot.start(ctx, lambda job: job.run("brief", arguments))

    @router.get("/runs")
    def runs() -> Json:
        earlier = ctx.run("brief", {"operation": "runs"})["runs"]
        return Json({"runs": earlier, "model": str(ctx.settings.raw("ai.model") or "")})

    return router
