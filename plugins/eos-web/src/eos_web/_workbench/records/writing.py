"""Create, change, confirm, merge and delete records."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel

from eos_core import (
    Claim,
    Context,
    Experience,
    Notice,
    Progress,
    check_revision,
    confirm_experiences,
    delete_experience,
    edits,
    merge_experiences,
    refuse_pending,
    revision_of,
    set_parent,
)
from eos_web._replies import Json
from eos_web._workbench.history import undoable
from eos_web._workbench.notices import notices_json
from eos_web._workbench.records.changes import Change, Set, apply_changes
from eos_web._workbench.records.reading import claim_json


class Creation(BaseModel):
    title: str
    changes: list[Change] = []


class Edit(BaseModel):
    revision: str
    changes: list[Change]


class Confirmation(BaseModel):
    revisions: dict[str, str]
    """By id. What the user has not seen is never confirmed along with what they have."""
    discard: bool = False


def writing_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.post("/records")
    def create(body: Creation) -> Json:
        experience = Experience(title="Untitled", status="active")
        edits.set_field(experience, "title", body.title)
        apply_changes(experience, body.changes)
        with undoable(ctx) as reply:
            reply["id"] = ctx.archive.add(experience).id
        return Json(reply, 201)

    @router.patch("/records/{id}")
    def edit(id: str, body: Edit) -> Json:
        """Replies with the claims that changed, since their proof may have too, and those gone."""
        named: dict[str, Claim] = {}
        removed: set[str] = set()

        def change(experience: Experience) -> None:
            removed.update(claim.id for _, claim in experience.claims())
            named.update(apply_changes(experience, body.changes))
            removed.difference_update(claim.id for _, claim in experience.claims())

        with undoable(ctx) as reply:
            match body.changes:
                case [Set(key="parent", value=job)]:  # It concerns two records, so it is no edit.
                    check_revision(id, ctx.archive.stored(id), body.revision)
                    set_parent(ctx, id, job)
                case _:
                    id = ctx.archive.update(id, change, expected=body.revision).id
            reply["removed"] = sorted(removed)
            reply["revision"] = revision_of(ctx.archive.stored(id).data)
            shown = {claim.id: claim for claim in ctx.owner_view().get(id).claims} if named else {}
            reply["claims"] = {
                name: claim_json(shown[claim.id])
                for name, claim in named.items()
                if claim.id in shown
            }
        return Json(reply)

    @router.delete("/records/{id}")
    def delete(id: str) -> Json:
        with undoable(ctx) as reply:
            delete_experience(ctx, id)
        return Json(reply)

    @router.post("/records/{id}/merge")
    def merge(id: str, other: Annotated[str, Body(embed=True)]) -> Json:
        events: list[Notice | Progress] = []
        with undoable(ctx) as reply:
            merge_experiences(ctx.child(on_event=events.append), id, other)
        return Json(reply | {"notices": notices_json(ctx, events)})

    @router.post("/records/{id}/refuse")
    def refuse(id: str, names: Annotated[list[str], Body(embed=True)]) -> Json:
        with undoable(ctx) as reply:
            refuse_pending(ctx, id, names)
        return Json(reply)

    @router.post("/confirm")
    def confirm(body: Confirmation) -> Json:
        with undoable(ctx) as reply:
            for id, revision in body.revisions.items():
                check_revision(id, ctx.archive.stored(id), revision)
            changed = confirm_experiences(ctx, list(body.revisions), discard=body.discard)
        return Json(reply | {"changed": len(changed)})

    return router
