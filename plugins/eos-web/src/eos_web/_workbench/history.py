"""What changed lately, and taking it back."""

import contextlib
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context, restore_version
from eos_web._replies import Json

_OPERATIONS_SHOWN = 50
_CHANGES_SHOWN = 5


@contextlib.contextmanager
def undoable(ctx: Context) -> Iterator[dict[str, Any]]:
    """Yields a reply to fill, and adds the `operation` that the block made, if it made one.

    The page's Undo names that operation, so it never takes back what the CLI did meanwhile.
    """
    reply: dict[str, Any] = {}
    with ctx.archive.recording() as operations:
        yield reply
    reply["operation"] = operations[-1] if operations else None


def history_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/history")
    def history() -> Json:
        undone, standing = set(), []
        for operation in ctx.archive.history():
            if operation.undoes:
                undone.add(operation.undoes)
                continue
            records = [change for change in operation.changes if change.kind == "record"]
            changes = [
                {
                    "title": change.title or change.name,
                    "id": change.name,
                    "restorable": bool(change.kept and change.before),
                    "lines": change.lines()[:_CHANGES_SHOWN],
                }
                for change in islice(records, _CHANGES_SHOWN)
            ]
            standing.append(
                operation.model_dump(include={"id", "at", "summary"})
                | {"number": operation.number, "title": operation.title}
                | {"undone": operation.id in undone, "records": len(records), "changes": changes}
            )
            if len(standing) == _OPERATIONS_SHOWN:
                break
        return Json(standing)

    @router.post("/history/restore")
    def restore(id: Annotated[str, Body()], number: Annotated[int, Body()]) -> Json:
        with undoable(ctx) as reply:
            withheld = restore_version(ctx, id, number).withheld
        return Json(reply | {"withheld": [str(difference) for difference in withheld]})

    @router.get("/undo")
    def plan_undo() -> Json:
        """The choices to hide something that an undo would take back, by the record's title."""
        reveals = ctx.archive.plan_undo().reveals
        return Json({title: [str(each) for each in hidden] for title, hidden in reveals.items()})

    @router.post("/undo")
    def undo(operation: Annotated[str | None, Body(embed=True)] = None) -> Json:
        return Json({"summary": ctx.archive.undo(expected=operation).summary})

    return router
