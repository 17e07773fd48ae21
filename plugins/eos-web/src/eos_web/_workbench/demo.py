"""The demo: a context of its own, which has never heard of the real home."""

import threading
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends

from eos_core import Context, build_experience
from eos_web._replies import Json
from eos_web._workbench.briefs import BriefSlot, brief_routes
from eos_web._workbench.records.privacy import reader_routes


class Demo:
    """Its records are in memory. `folder` takes only the checkpoints and the caches."""

    def __init__(self, folder: Path) -> None:
        self.ctx = Context(folder, store="memory")
        self._filling = threading.Lock()
        self._scenarios: list[dict[str, Any]] | None = None

    def scenarios(self) -> list[dict[str, Any]]:
        """The first call also puts the records in place, so skipping the demo costs nothing."""
        with self._filling:
            if self._scenarios is None:
                demo = self.ctx.run("brief", {"operation": "demo"})["demo"]
                with self.ctx.archive.change("add") as transaction:
                    for record in demo["records"]:
                        transaction.put(build_experience(record))
                self._scenarios = demo["scenarios"]
            return self._scenarios


def demo_routes(demo: Demo, slot: BriefSlot) -> APIRouter:
    """There is no route here that imports, verifies or asks a real model."""
    router, briefs, ctx = APIRouter(), brief_routes(demo.ctx, slot), demo.ctx

    @router.get("/contents")
    def contents() -> Json:
        scenarios = demo.scenarios()
        records = [summary._asdict() for summary in ctx.public_view().summaries()]
        return Json({"scenarios": scenarios, "records": records})

    @briefs.post("")
    def play(scenario: Annotated[str, Body(embed=True, min_length=1)]) -> Json:
        demo.scenarios()
        return slot.start(ctx, lambda job: job.run("brief", {"scenario": scenario}))

    router.include_router(briefs)
    router.include_router(reader_routes(ctx), dependencies=[Depends(demo.scenarios)])
    return router
