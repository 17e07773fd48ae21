"""Work out what a backup would change, and change it as one operation."""

from typing import Literal, NamedTuple

from eos_core import Context, EosError, decode_record
from eos_sync._backup import UNREADABLE
from eos_sync._settings import values_of
from eos_sync._snapshot import CONFIG, record_id, snapshot


class Step(NamedTuple):
    action: Literal["add", "replace", "remove"]
    path: str
    label: str
    """A record's title, or the settings that change. Empty for bookkeeping."""
    data: bytes | None


def plan(ctx: Context, files: dict[str, bytes], *, exact: bool) -> list[Step]:
    current = snapshot(ctx)
    unreadable = {problem.id for problem in ctx.archive.problems}
    steps = []
    for path, data in files.items():
        if path.startswith(("history/", UNREADABLE)):
            target = path.replace(UNREADABLE, "experiences/", 1)
            if not (ctx.folders.home / target).exists() and (target == path or target not in files):
                steps.append(
                    Step("add", path, "" if path == target else f"{target} (unreadable)", data)
                )
        elif current.get(path) != data:
            present = path in current or (record_id(path) or "") in unreadable
            steps.append(
                Step("replace" if present else "add", path, _label(path, data, current), data)
            )
    if exact:
        gone = [path for path in current if path not in files and path != CONFIG]
        steps += [Step("remove", path, _label(path, current[path], current), None) for path in gone]
    return steps


def _label(path: str, data: bytes, current: dict[str, bytes]) -> str:
    try:
        if id := record_id(path):
            return decode_record(data, id).title
        if path != CONFIG:
            return ""
        old, new = values_of(current.get(CONFIG)), values_of(data)
    except EosError as error:
        raise EosError(f"The backup's {path} cannot be read: {error.message}", error.hint) from None
    changed = [f"{k} = {new.get(k, '(unset)')}" for k in {**old, **new} if old.get(k) != new.get(k)]
    return f"settings ({', '.join(changed) or 'comments only'})"


def apply(ctx: Context, steps: list[Step]) -> None:
    with ctx.archive.change("restore") as transaction:
        for step in steps:
            if (id := record_id(step.path)) is None:
                transaction.put_file(step.path.replace(UNREADABLE, "experiences/", 1), step.data)
            elif step.data is None:
                transaction.delete(id)
            else:
                transaction.put_bytes(id, step.data)
