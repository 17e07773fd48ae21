"""Find what is wrong or untidy in the stored files, and rewrite them in the clean form."""

import difflib
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import Literal, NamedTuple

from pydantic import BaseModel

from eos_core._base.dates import date_bounds
from eos_core._base.errors import EosError
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr
from eos_core._base.text import decode_text
from eos_core._base.vocabulary import CLAIM_FIELDS, SCHEMA_VERSION
from eos_core._context import Context
from eos_core._model.codec import decode_stored, encode_record
from eos_core._model.experience import PARTS, Experience
from eos_core._model.json_text import JsonPath, line_of
from eos_core._model.stray_keys import stray_keys

# Each batch is an operation of its own, so memory stays small and a stopped run keeps its work.
_BATCH_BYTES = 256 * 2**20


class Finding(NamedTuple):
    level: Literal["error", "warning", "untidy"]
    where: str
    message: str
    id: str | None = None


def validate(ctx: Context) -> list[Finding]:
    """Errors stop a record or a setting from being used. The rest reads as it is."""
    findings = list(_settings(ctx))
    summaries = ctx.archive.summaries()
    for problem in ctx.archive.problems:
        message = " ".join(filter(None, (problem.message, problem.hint)))
        findings.append(Finding("error", problem.where, message, problem.id))
    parents = {summary.id: summary.parent for summary in summaries}
    for done, summary in enumerate(summaries, 1):
        data, where = ctx.archive.stored(summary.id)
        record = decode_stored(summary.id, data, where)
        for number, (path, remark) in enumerate(_remarks(record, parents)):
            if number == 20:
                findings.append(Finding("warning", where, tr("and more of the same"), record.id))
                break
            findings.append(
                Finding(
                    "warning",
                    where,
                    tr(
                        "line {line}: {message}",
                        line=line_of(decode_text(data), path),
                        message=remark,
                    ),
                    record.id,
                )
            )
        renamed = _is_renamed(record.id, where)
        if summary.schema_version == SCHEMA_VERSION and (renamed or encode_record(record) != data):
            findings.append(
                Finding("untidy", where, tr("it reads, but is not in the clean form."), record.id)
            )
        ctx.progress(tr("Validating"), done, len(summaries))
    return findings


def _is_renamed(id: str, where: str) -> bool:
    return where.lower().endswith(".json") and PurePath(where).name != f"{id}.json"


def _settings(ctx: Context) -> Iterator[Finding]:
    where = str(ctx.folders.config)
    declared = ctx.settings.declared()
    for key in declared:
        try:
            ctx.settings.get(key)
        except EosError as error:
            yield Finding("error", where, error.message.removeprefix(f"{where}: "))
    for section, table in ctx.settings.document().items():
        for key in (f"{section}.{name}" for name in table) if isinstance(table, dict) else ():
            # Only near misses: any other key may belong to a plugin that isn't installed here.
            close = difflib.get_close_matches(key.lower(), declared, n=1, cutoff=0.8)
            if close and key.lower() not in declared:
                yield Finding("warning", where, _unused(key, close[0]))


def _remarks(
    record: Experience, parents: Mapping[str, str | None]
) -> Iterator[tuple[JsonPath, str]]:
    if record.parent and record.parent not in parents:
        yield ("parent",), tr("the parent {id!r} is not the id of a record.", id=record.parent)
    elif record.parent and parents[record.parent]:
        yield ("parent",), tr("the parent has a parent itself, so it is not used.")
    pieces = {claim.id for _, claim in record.claims() if not claim.about}
    start, end = record.period.start, record.period.end
    if start and end and date_bounds(start)[0] > date_bounds(end)[1]:
        yield (
            ("period", "end"),
            tr("the end ({end}) is before the start ({start}).", end=end, start=start),
        )
    ids = {item.id for item in record.evidence}
    for field in CLAIM_FIELDS:
        for index, claim in enumerate(getattr(record, field)):
            if claim.about and claim.about not in pieces:
                said = tr("the claim is about {id!r}, which is no piece of work.", id=claim.about)
                yield (field, index, "about"), said
            for missing in (id for id in claim.evidence if id not in ids):
                yield (
                    (field, index, "evidence"),
                    tr(
                        "the claim cites {id!r}, which is not the id of an item of the "
                        "record's evidence. `eos link --claim` attaches a location.",
                        id=missing,
                    ),
                )
    yield from _unknown_keys(record, ())
    for name in PARTS:
        value = getattr(record, name)
        if isinstance(value, list):
            for index, part in enumerate(value):
                yield from _unknown_keys(part, (name, index))
        else:
            yield from _unknown_keys(value, (name,))


def _unknown_keys(part: BaseModel, path: JsonPath) -> Iterator[tuple[JsonPath, str]]:
    hiding = stray_keys(part)
    for key in part.model_extra or ():
        if key in hiding:
            yield (*path, key), _hides(key, part)
            continue
        (nearest,) = difflib.get_close_matches(key.lower(), type(part).model_fields, n=1, cutoff=0)
        yield (*path, key), _unused(key, nearest)


def _unused(key: str, nearest: str) -> str:
    return tr(
        "the unknown key {key!r} is kept but not used. The nearest known key is {nearest!r}.",
        key=key,
        nearest=nearest,
    )


def _hides(key: str, part: BaseModel) -> str:
    return tr(
        "the unknown key {key!r} keeps its part private. The nearest known key is {nearest!r}.",
        key=key,
        nearest="private" if "private" in type(part).model_fields else "visibility",
    )


def rewrite(ctx: Context, ids: list[str], summary: str) -> None:
    """Store records in the clean form of the current schema. The originals go to history."""
    if not ids:
        return
    done = 0
    while done < len(ids):
        with ctx.archive.change(summary) as transaction:
            size = 0
            while done < len(ids) and size < _BATCH_BYTES:
                data = encode_record(transaction.get(ids[done]))
                transaction.put_bytes(ids[done], data)
                size, done = size + len(data), done + 1
                ctx.progress(tr("Rewriting"), done, len(ids))
    with ctx.archive.locked():
        for id in ids:
            data, where = ctx.archive.stored(id)
            if _is_renamed(id, where):  # Clean but for its name: a put gives it its own again.
                ctx.archive._store.put(id, data, revision_of(data))
