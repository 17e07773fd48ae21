"""Make an export, and hand it to a preview frame or a download."""

import secrets
from collections import deque
from typing import Any, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import BaseModel

from eos_core import Context, Exporter, NotFoundError, Notice, Progress, export
from eos_web._queries import Selection
from eos_web._replies import Json
from eos_web._workbench.capabilities import describe

_FIRST_PARTY = ("html", "markdown", "review", "stories", "json-resume")
_FILES_KEPT = 8
# An export runs its own scripts, but in a sandbox with no origin: it can reach neither the
# workbench's token nor the network.
_SANDBOX = (
    "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox allow-downloads; "
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; form-action 'none'; frame-ancestors 'self'"
)


class ExportForm(BaseModel):
    filters: Selection = Selection()
    include: list[str] = []
    options: dict[str, Any] = {}


class _File(NamedTuple):
    key: str
    name: str
    media_type: str
    data: bytes


def export_routes(ctx: Context) -> APIRouter:
    """A frame or a download cannot send the token, so each file gets a secret address instead."""
    router = APIRouter()
    files: deque[_File] = deque(maxlen=_FILES_KEPT)

    @router.get("/api/archive/exports")
    def exporters() -> Json:
        return Json(describe(ctx, Exporter, _FIRST_PARTY))

    @router.post("/api/archive/exports/{format}")
    def make(format: str, form: ExportForm) -> Json:
        events: list[Notice | Progress] = []
        exporter = ctx.plugins.get(Exporter, format)
        view = ctx.public_view(form.filters.filters(), form.include)
        data = export(ctx.child(on_event=events.append), format, view, form.options)
        suffix = exporter.suffix.lstrip(".")
        name = f"experience.{suffix}" if format == suffix else f"experience-{format}.{suffix}"
        file = _File(secrets.token_urlsafe(32), name, exporter.media_type, data)
        files.append(file)
        return Json(
            {
                "url": f"/files/{file.key}",
                "name": name,
                "media_type": file.media_type,
                "size": len(data),
                "records": len(view.summaries()),
                "left_out": view.left_out(),
                "problems": [str(problem) for problem in view.problems],
                "notices": [event.text for event in events if isinstance(event, Notice)],
            }
        )

    @router.get("/files/{key}")
    def fetch(key: str, download: bool = False) -> Response:
        file = next((file for file in list(files) if file.key == key), None)
        if file is None:
            raise NotFoundError("This export is no longer kept.", "Make it again.")
        how = "attachment" if download else "inline"
        headers = {
            "Content-Security-Policy": _SANDBOX,
            "Content-Disposition": f"{how}; filename*=UTF-8''{quote(file.name)}",
        }
        return Response(file.data, headers=headers, media_type=file.media_type)

    return router
