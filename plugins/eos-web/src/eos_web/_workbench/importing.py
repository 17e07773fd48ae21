"""Import in two steps, a preview and a save, from a path, a name or an uploaded file."""

import os
import re
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from eos_core import (
    ConflictError,
    Connector,
    Context,
    ImportItem,
    ImportPlan,
    UsageError,
    answer_candidates,
    describe_proposal,
    import_highlights,
    open_candidates,
    parent_notices,
    phrases,
    plan_import,
    revision_of,
    save_import,
    verify,
    write_atomically,
)
from eos_web._messages import tr
from eos_web._replies import Json
from eos_web._workbench.capabilities import describe
from eos_web._workbench.history import undoable
from eos_web._workbench.jobs import Slot
from eos_web._workbench.notices import notices_json

_FIRST_PARTY = ("git", "folder", "github", "resume")


class ImportForm(BaseModel):
    source: str
    options: dict[str, Any] = {}
    type: str | None = None
    organization: str | None = None
    visibility: str | None = None
    parent: str | None = None
    restore: bool = False
    regroup: bool = False
    shown: str = ""
    """The form as the page showed it."""


class Choice(BaseModel):
    """Which items of a preview to save, and which of those are public, by their positions."""

    job: str
    only: set[int]
    public: set[int] = set()


class Identities(BaseModel):
    asked: list[str]
    mine: list[str]


def _item_json(ctx: Context, item: ImportItem) -> dict[str, Any]:
    record = item.experience
    facts = {"id", "title", "type", "organization", "role", "technology", "visibility"}
    best = import_highlights(item, pieces=5, themes=5, per_theme=2)
    return {
        **record.model_dump(include=facts),
        **record.period.model_dump(include={"start", "end", "ongoing"}),
        "outcome": item.outcome,
        "leading_claims": [phrases.claim_text(piece.claim) for piece in best.chosen],
        "themes": [theme.name for theme in (*best.themes, *best.more_themes)],
        "undecided": item.undecided,
        "proposals": [
            describe_proposal(record, each, ctx, label=True) for each in item.new_proposals
        ],
        "new_claims": len(item.new_claims),
        "new_evidence": item.new_evidence,
    }


def plan_json(ctx: Context, plan: ImportPlan) -> dict[str, Any]:
    return {
        "items": [_item_json(ctx, item) for item in plan.items],
        "notices": notices_json(ctx, plan.notices),
        "candidates": open_candidates(ctx, plan.notices),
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
            raise UsageError(
                tr("Cannot open the folder {path!r}: {reason}.", path=path, reason=reason)
            ) from None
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
        overrides = form.model_dump(exclude={"source", "options", "shown"})
        overrides["remember"] = not Path(form.source).is_relative_to(uploads)
        return slot.start(
            ctx, lambda job: plan_import(job, [form.source], form.options, **overrides), form.shown
        )

    @router.post("/identities")
    def identities(answer: Identities) -> Json:
        answer_candidates(ctx, answer.asked, answer.mine)
        return Json({})

    @router.post("/save")
    def save(choice: Choice) -> Json:
        previewed = slot.job
        if not previewed or previewed.id != choice.job or previewed.result is None:
            raise ConflictError(
                tr("This preview has been replaced or saved."), tr("Preview it again.")
            )
        with undoable(ctx) as reply:
            items = save_import(ctx, previewed.result, choice.only, public=choice.public)
        slot.discard()
        ids = list(dict.fromkeys(item.experience.id for item in items if item.changes))
        if ids:
            verify(ctx, ids, offline=True, unchecked_only=True)
        return Json(reply | {"ids": ids, "notices": notices_json(ctx, parent_notices(ctx, items))})

    return router
