"""The archive as a reader gets it, and the public wording of a private record."""

from typing import Annotated

from fastapi import APIRouter, Query

from eos_core import Context, preview_sharing
from eos_web._queries import Page
from eos_web._replies import Json
from eos_web._workbench.notices import notices_json
from eos_web._workbench.records.reading import page_json, shown_json


def reader_routes(ctx: Context) -> APIRouter:
    router = APIRouter(prefix="/reader")

    @router.get("")
    def records(query: Annotated[Page, Query()]) -> Json:
        view = ctx.public_view(query.filters())
        page = page_json(view.summaries(), query)
        return Json(page | {"left_out": notices_json(ctx, view.left_out_notices())})

    @router.get("/{id}")
    def record(id: str) -> Json:
        return Json(shown_json(ctx.public_view().get(id)))

    return router


def sharing_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/records/{id}/sharing")
    def sharing(id: str) -> Json:
        preview = preview_sharing(ctx, id)
        return Json(
            {
                "shown": preview.shown and shown_json(preview.shown),
                "job": preview.job,
                "candidates": [claim.id for claim in preview.candidates],
                "warnings": notices_json(ctx, preview.warnings),
            }
        )

    return router
