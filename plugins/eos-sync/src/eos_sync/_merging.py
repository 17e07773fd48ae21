"""Merge the files that another machine changed into this machine's."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from eos_core import (
    Context,
    Difference,
    EosError,
    Experience,
    NextStep,
    Notice,
    decode_record,
    encode_record,
)
from eos_sync._merge.record import merge_records
from eos_sync._merge.related import Records, detach_from_lost_parents, follow_merges
from eos_sync._messages import tr
from eos_sync._settings import merge_files, values_of
from eos_sync._snapshot import CONFIG, record_id, record_path


class Sides(NamedTuple):
    """One file at the common start, here and on the other machine. None where it is absent."""

    base: bytes | None
    ours: bytes | None
    theirs: bytes | None


def merge_changes(
    ctx: Context, present: Mapping[str, bytes], changed: Mapping[str, Sides]
) -> dict[str, bytes | None]:
    """The new content of each file that must change. `present` is this home's snapshot."""
    changes: dict[str, bytes | None] = {}
    for path, sides in changed.items():
        try:
            if sides.theirs not in (sides.base, sides.ours):
                changes[path] = _merge_file(ctx, path, sides, readable=path in present)
        except EosError as error:
            stopped = tr("Cannot merge {path}, so nothing was merged.", path=path)
            raise EosError(f"{stopped} {error.message}", error.hint, error.steps) from None
    if any(sides.ours != sides.base for sides in changed.values()):
        _follow_merges(ctx, present, changed, changes)
        _mend_parents(ctx, present, changes)
    return changes


def _merge_file(ctx: Context, path: str, sides: Sides, readable: bool) -> bytes | None:
    base, ours, theirs = sides
    if id := record_id(path):
        if any(p.id == id for p in ctx.archive.problems) or (ours is not None and not readable):
            raise EosError(
                tr("It changed elsewhere, and here it cannot be read."),
                steps=[NextStep(tr("See what is wrong"), ("validate",))],
            )
        incoming = None if theirs is None else decode_record(theirs, id)
        if ours == base:
            return theirs
        mine = None if ours is None else decode_record(ours, id)
        # A start that cannot be read was mended on both machines, which then have none in common.
        merged, withheld = merge_records(_read(id, base), mine, incoming)
        if merged and withheld:
            _tell_of(ctx, merged, withheld)
        return encode_record(merged) if merged else None
    if path != CONFIG:
        return theirs or (ours if ours != base else None)
    if ours == base:
        values_of(theirs)
        return theirs
    settings, clashes = merge_files(base, ours, theirs)
    for clash in clashes:
        kept, other = (json.dumps(value, ensure_ascii=False) for value in clash[1:])
        text = tr(
            "Two machines changed the setting {key}: {kept} was kept, and the other had {other}.",
            key=clash.path[0],
            kept=kept,
            other=other,
        )
        choose = NextStep(tr("Choose"), ("config", "set", clash.path[0], "VALUE"))
        ctx.notify(Notice(text, steps=(choose,)))
    return settings


def _read(id: str, data: bytes | None) -> Experience | None:
    try:
        return None if data is None else decode_record(data, id)
    except EosError:
        return None


def _records(files: Mapping[str, bytes | None]) -> Records:
    read = ((id, _read(id, data)) for path, data in files.items() if (id := record_id(path)))
    return {id: record for id, record in read if record}


def _tell_of(ctx: Context, record: Experience, withheld: list[Difference]) -> None:
    text = tr("The machines disagree on {title}, so the stricter choice stays:", title=record.title)
    ctx.notify("\n  ".join([text, *map(str, withheld)]))


def _follow_merges(
    ctx: Context,
    present: Mapping[str, bytes],
    changed: Mapping[str, Sides],
    changes: dict[str, bytes | None],
) -> None:
    # Only where one machine removed a record that the other edited.
    if not any(b and (o is None) != (t is None) and b != (o or t) for b, o, t in changed.values()):
        return
    base, ours, theirs = (_records({p: s[n] for p, s in changed.items()}) for n in range(3))
    merged = _records({path: changes.get(path, present.get(path)) for path in changed})
    for side, opposite in ((ours, theirs), (theirs, ours)):
        for record, withheld in follow_merges(base, side, opposite, merged):
            changes[record_path(record.id)] = encode_record(record)
            _tell_of(ctx, record, withheld)


def _mend_parents(
    ctx: Context, present: Mapping[str, bytes], changes: dict[str, bytes | None]
) -> None:
    files = {path: data for path, data in {**present, **changes}.items() if data is not None}
    children = _records({path: data for path, data in files.items() if b'"parent"' in data})
    unsure = bool(ctx.archive.problems)
    for record in detach_from_lost_parents(children, lambda id: unsure or record_path(id) in files):
        changes[record_path(record.id)] = encode_record(record)
        text = tr(
            "{title} now stands alone: its job was deleted or moved on another machine.",
            title=record.title,
        )
        step = NextStep(tr("Give it another"), ("set", record.id, "parent", "JOB"))
        ctx.notify(Notice(text, steps=(step,)))
