"""Work out what a backup would change, and change it as one operation."""

from typing import Literal, NamedTuple

from eos_core import (
    Context,
    Difference,
    EosError,
    SettingsFile,
    decode_record,
    holds_secret,
    plan_restorations,
)
from eos_sync._backup import UNREADABLE
from eos_sync._messages import tr
from eos_sync._snapshot import CONFIG, record_id, record_path, snapshot


class Step(NamedTuple):
    action: Literal["add", "replace", "remove", "keep"]
    path: str
    label: str
    """A record's title, or the settings that change. Empty for bookkeeping."""
    data: bytes | None
    changes: tuple[Difference, ...] = ()
    withheld: tuple[Difference, ...] = ()


def plan(ctx: Context, files: dict[str, bytes], *, exact: bool) -> list[Step]:
    """A step `keep` changes nothing: the backup differs only by showing more."""
    current = snapshot(ctx)
    steps = _record_steps(ctx, files, current)
    for path, data in files.items():
        if path.startswith(("history/", UNREADABLE)):
            target = path.replace(UNREADABLE, "experiences/", 1)
            if not (ctx.folders.home / target).exists() and (target == path or target not in files):
                label = "" if path == target else tr("{path} (unreadable)", path=target)
                steps.append(Step("add", path, label, data))
        elif record_id(path) or current.get(path) == data:
            continue
        elif path == CONFIG and CONFIG in current and SettingsFile(data).bad_lines:
            ctx.notify(tr("The backup's config.toml has a bad line, so the present one stays."))
        else:
            label = _settings_label(current.get(CONFIG), data) if path == CONFIG else ""
            steps.append(Step("replace" if path in current else "add", path, label, data))
    for path in current if exact else ():
        if path not in files and path != CONFIG:
            gone = record_id(path)
            title = decode_record(current[path], gone).title if gone else ""
            steps.append(Step("remove", path, title, None))
    return steps


def _record_steps(ctx: Context, files: dict[str, bytes], current: dict[str, bytes]) -> list[Step]:
    unreadable = {problem.id for problem in ctx.archive.problems}
    versions = {id: data for path, data in files.items() if (id := record_id(path))}
    try:
        restorations = plan_restorations(ctx, versions)
    except EosError as error:
        message = tr("The backup cannot be read: {reason}", reason=error.message)
        raise EosError(message, error.hint) from None
    steps = []
    for id, each in restorations.items():
        path = record_path(id)
        told = (each.experience.title, each.data, tuple(each.changes), tuple(each.withheld))
        if each.data != current.get(path):
            steps.append(
                Step("replace" if path in current or id in unreadable else "add", path, *told)
            )
        elif each.withheld:
            steps.append(Step("keep", path, *told))
    return steps


def _settings_label(present: bytes | None, restored: bytes) -> str:
    old, new = SettingsFile(present).values(), SettingsFile(restored).values()
    changed = [
        f"{key} = {'…' if holds_secret(new.get(key)) else new.get(key, tr('(unset)'))}"
        for key in {**old, **new}
        if old.get(key) != new.get(key)
    ]
    return tr("settings ({changes})", changes=", ".join(changed) or tr("comments only"))


def apply(ctx: Context, steps: list[Step]) -> None:
    with ctx.archive.change("restore") as transaction:
        for step in steps:
            if (id := record_id(step.path)) is None:
                transaction.put_file(step.path.replace(UNREADABLE, "experiences/", 1), step.data)
            elif step.data is None:
                transaction.delete(id)
            else:
                transaction.put_bytes(id, step.data)
