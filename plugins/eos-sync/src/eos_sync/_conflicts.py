"""The conflicts that records hold: how to show them, and the user's choice."""

import json
from dataclasses import dataclass
from typing import Any

from eos_core import Context, NextStep, NotFoundError, delete_experience, revision_of
from eos_sync._merge.flat import CLAIMS, flatten, unflatten
from eos_sync._messages import tr


@dataclass(frozen=True)
class Dispute:
    name: str
    """Short, and the same on every machine."""
    experience: str
    title: str
    what: str
    kept: Any
    other: Any


def _name(id: str, conflict: dict[str, Any]) -> str:
    return revision_of(json.dumps([id, conflict], sort_keys=True).encode())[:6]


def _wording(value: Any) -> Any:
    return value.get("text", value.get("location", value)) if isinstance(value, dict) else value


def disputes(ctx: Context) -> list[Dispute]:
    found = []
    for summary in ctx.archive.summaries():
        if b'"conflicts"' not in ctx.archive.stored(summary.id).data:
            continue
        for conflict in ctx.archive.get(summary.id).conflicts:
            path = conflict.path
            if path[:1] in ([CLAIMS], ["evidence"]):
                path = [
                    tr("a claim") if path[0] == CLAIMS else tr("an item of evidence"),
                    *path[2:],
                ]
            name = _name(summary.id, conflict.model_dump())
            what = ", ".join(part.lstrip("*") for part in path) or tr("the whole record")
            found.append(
                Dispute(
                    name,
                    summary.id,
                    summary.title,
                    what,
                    _wording(conflict.kept),
                    _wording(conflict.other),
                )
            )
    return found


def settle(ctx: Context, name: str, *, take_other: bool) -> Dispute:
    with ctx.archive.locked():
        dispute = next((each for each in disputes(ctx) if each.name == name), None)
        if dispute is None:
            raise NotFoundError(
                tr("There is no conflict {name}.", name=repr(name)),
                steps=[NextStep(tr("To see them"), ("sync",))],
            )
        flat = flatten(ctx.archive.get(dispute.experience))
        conflict = next(c for c in flat["conflicts"] if _name(dispute.experience, c) == name)
        flat["conflicts"].remove(conflict)
        if take_other and not conflict["path"]:
            delete_experience(ctx, dispute.experience)
            return dispute
        if take_other:
            _write(flat, conflict["path"], conflict["other"])
        with ctx.archive.change("settle a conflict") as transaction:
            transaction.get(dispute.experience)
            transaction.put(unflatten(flat))
    return dispute


def _write(holder: Any, path: list[str], value: Any) -> None:
    for key in path[:-1]:
        holder = holder.get(key)
        if not isinstance(holder, dict):
            raise NotFoundError(
                tr("What the conflict is about has been deleted since."), tr("Use --keep.")
            )
    if value is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
