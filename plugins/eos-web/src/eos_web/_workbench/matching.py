"""Hold a job posting against the whole archive."""

from typing import Annotated

from fastapi import APIRouter, Body

from eos_core import Context
from eos_web._queries import searching
from eos_web._replies import Json


def match_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.post("/match")
    def match(posting: Annotated[str, Body(embed=True)]) -> Json:
        with searching:
            report = ctx.run("match", {"posting": posting}, view=ctx.owner_view())
        return Json({"requirements": report["requirements"]})

    return router
