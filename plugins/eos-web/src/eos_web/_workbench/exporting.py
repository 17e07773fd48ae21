"""Make an export, and hand it to a preview frame or a download."""

import re
import secrets
from collections import deque
from typing import Any, NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import BaseModel

from eos_core import Context, Exporter, NotFoundError, Notice, Progress, export
from eos_web._messages import tr
from eos_web._queries import Selection
from eos_web._replies import Json
from eos_web._workbench.capabilities import describe
from eos_web._workbench.notices import notices_json

_FIRST_PARTY = ("html", "docx", "markdown", "review", "stories", "json-resume")
_FILES_KEPT = 8
# An export runs its own scripts, but in a sandbox with no origin: it can reach neither the
# workbench's token nor the network.
_SANDBOX = (
    "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox allow-downloads; "
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; form-action 'none'; frame-ancestors 'self'"
)

_OUTWARD_LINK = re.compile(rb"""(?i)<a(?=\s[^>]*\bhref=["']?(?:https?|mailto):)""")


class ExportForm(BaseModel):
    filters: Selection = Selection()
    include: list[str] = []
    options: dict[str, Any] = {}


class _File(NamedTuple):
    key: str
    name: str
    media_type: str
    data: bytes


def _file_name(exporter: Exporter, form: ExportForm) -> str:
    """A file that holds private work says so in its name, which is all that an attachment shows."""
    suffix = exporter.suffix.lstrip(".")
    words = (
        "experience",
        exporter.name != suffix and exporter.name,
        bool(form.options.get("one_page")) and "one-page",
        bool(form.include) and "private",
    )
    return f"{'-'.join(word for word in words if word)}.{suffix}"


def _for_a_frame(file: _File) -> bytes:
    """The preview's frame may load no other site, so a link to one opens a new tab."""
    if not file.media_type.startswith("text/html"):
        return file.data
    return _OUTWARD_LINK.sub(b'<a target="_blank" rel="noopener"', file.data)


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
        name = _file_name(exporter, form)
        file = _File(secrets.token_urlsafe(32), name, exporter.media_type, data)
        files.append(file)
        return Json(
            {
                "url": f"/files/{file.key}",
                "name": name,
                "media_type": file.media_type,
                "size": len(data),
                "left_out": notices_json(ctx, view.left_out_notices()),
                "problems": [str(problem) for problem in view.problems],
                "notices": notices_json(ctx, events),
            }
        )

    @router.get("/files/{key}")
    def fetch(key: str, download: bool = False) -> Response:
        file = next((file for file in list(files) if file.key == key), None)
        if file is None:
            raise NotFoundError(tr("This export is no longer kept."), tr("Make it again."))
        how = "attachment" if download else "inline"
        headers = {
            "Content-Security-Policy": _SANDBOX,
            "Content-Disposition": f"{how}; filename*=UTF-8''{quote(file.name)}",
        }
        data = file.data if download else _for_a_frame(file)
        return Response(data, headers=headers, media_type=file.media_type)

    return router
