"""Import in two steps, a preview and a save, from a path, a name or an uploaded file."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from eos_core import (
    ConflictError,
    Connector,
    Context,
    ImportItem,
    ImportPlan,
    UsageError,
    plan_import,
    revision_of,
    save_import,
    write_atomically,
)
from eos_web._replies import Json
from eos_web._workbench.capabilities import describe
from eos_web._workbench.history import undoable
from eos_web._workbench.jobs import Slot

_FIRST_PARTY = ("git", "folder", "github", "resume")
_CLAIMS_PREVIEWED = 5


class ImportForm(BaseModel):
    source: str
    options: dict[str, Any] = {}
    type: str | None = None
    organization: str | None = None
    visibility: str | None = None
    restore: bool = False


def _item_json(item: ImportItem) -> dict[str, Any]:
    record = item.experience
    facts = {"id", "title", "type", "organization", "role", "technology", "visibility"}
    return {
        **record.model_dump(include=facts),
        **record.period.model_dump(include={"start", "end", "ongoing"}),
        "outcome": item.outcome,
        "leading_claims": item.new_claims[:_CLAIMS_PREVIEWED],
        "new_claims": len(item.new_claims),
        "new_evidence": item.new_evidence,
    }


def plan_json(plan: ImportPlan) -> dict[str, Any]:
    return {
        "items": [_item_json(item) for item in plan.items],
        "notices": [{**vars(each), "settings": dict(each.settings)} for each in plan.notices],
    }


def _file_name(given: str) -> str:
    """The last part of a browser's file name, in characters that every file system takes."""
    name = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", given)[-1]).strip(" .")
    return name.encode(errors="ignore")[-200:].decode(errors="ignore") or "upload"


def _subfolders(folder: Path) -> list[str]:
    with os.scandir(folder) as listing:
        names = [each.name for each in listing if each.name[0] != "." and os.path.isdir(each)]
    return sorted(names, key=str.casefold)


def import_routes(ctx: Context, slot: Slot[ImportPlan], uploads: Path) -> APIRouter:
    router = slot.router("/import")

    @router.get("/connectors")
    def connectors() -> Json:
        return Json(describe(ctx, Connector, _FIRST_PARTY))

    @router.get("/folders")
    def folders(path: str = "") -> Json:
        """A page cannot learn the path of a folder that the user picks, so it browses here."""
        try:
            folder = Path(os.path.abspath(os.path.expanduser(path or "~")))
            names = _subfolders(folder)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise UsageError(f"Cannot open the folder {path!r}: {reason}.") from None
        children = [{"name": name, "path": str(folder / name)} for name in names]
        parent = None if folder.parent == folder else str(folder.parent)
        return Json({"path": str(folder), "parent": parent, "folders": children})

    @router.post("/upload")
    async def upload(request: Request, name: str) -> Json:
        data = await request.body()
        path = uploads / revision_of(data) / _file_name(name)
        await run_in_threadpool(write_atomically, path, data, durable=False)
        return Json({"path": str(path)}, 201)

    @router.post("")
    def preview(form: ImportForm) -> Json:
        overrides = form.model_dump(exclude={"source", "options"})
        return slot.start(
            ctx, lambda job: plan_import(job, [form.source], form.options, **overrides)
        )

    @router.post("/save")
    def save(job: Annotated[str, Body()], only: Annotated[list[int], Body()]) -> Json:
        previewed = slot.job
        if not previewed or previewed.id != job or previewed.result is None:
            raise ConflictError("This preview has been replaced or saved.", "Preview it again.")
        with undoable(ctx) as reply:
            items = save_import(ctx, previewed.result, set(only))
        slot.discard()
        saved = (item.experience.id for item in items if item.outcome in ("new", "updated"))
        return Json(reply | {"ids": list(dict.fromkeys(saved))})

    return router
