"""What changed lately, and taking it back."""

import contextlib
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Body

from eos_core import Context
from eos_web._replies import Json

_OPERATIONS_SHOWN = 50
_CHANGES_SHOWN = 5


def _latest(ctx: Context) -> str | None:
    return next((operation.id for operation in ctx.archive.history()), None)


@contextlib.contextmanager
def undoable(ctx: Context) -> Iterator[dict[str, Any]]:
    """Yields a reply to fill, and adds the `operation` that the block made, if it made one.

    The page's Undo names that operation, so it never takes back what the CLI did meanwhile.
    """
    reply: dict[str, Any] = {}
    with ctx.archive.locked():
        before = _latest(ctx)
        yield reply
        after = _latest(ctx)
        reply["operation"] = after if after != before else None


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
                {"title": change.title or change.name, "details": change.details[:_CHANGES_SHOWN]}
                for change in islice(records, _CHANGES_SHOWN)
            ]
            standing.append(
                operation.model_dump(include={"id", "at", "summary"})
                | {"undone": operation.id in undone, "records": len(records), "changes": changes}
            )
            if len(standing) == _OPERATIONS_SHOWN:
                break
        return Json(standing)

    @router.post("/undo")
    def undo(operation: Annotated[str | None, Body(embed=True)] = None) -> Json:
        return Json({"summary": ctx.archive.undo(expected=operation).summary})

    return router
