"""Bring back earlier versions of records without undoing what the user has hidden since."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from eos_core._archive.differences import Difference, compare
from eos_core._archive.history import Change, History
from eos_core._archive.naming import resolve
from eos_core._archive.stricter import contents_of, keep_stricter
from eos_core._base.errors import EosError, NotFoundError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._cases.dismissals import readmit
from eos_core._context import Context
from eos_core._model.codec import decode_record, decode_stored, encode_record
from eos_core._model.experience import Claim, Experience


@dataclass(frozen=True)
class Restoration:
    """An earlier version of a record, made as strict as the archive is now."""

    experience: Experience
    data: bytes
    """What to save: the version's own bytes, unless something was withheld."""
    changes: list[Difference]
    """What it changes in the record that is there. Empty if there is none."""
    withheld: list[Difference]
    """Where the version showed more, so that the present choice stays."""


def plan_restorations(ctx: Context, versions: Mapping[str, bytes]) -> dict[str, Restoration]:
    """What bringing back these stored versions, by record id, would do. Nothing is saved."""
    stored = {s.id: ctx.archive.stored(s.id).data for s in ctx.archive.summaries()}
    earlier = {id: decode_stored(id, data, id) for id, data in versions.items()}
    present = {id: decode_record(d, id) for id, d in stored.items() if versions.get(id) != d}
    past = _Past(ctx)
    # By what they hold, the records that have gained it since: a merge may have moved it there.
    holders: dict[str, set[str]] = {}
    for id, record in present.items():
        for word in contents_of(record) - (contents_of(earlier[id]) if id in earlier else set()):
            holders.setdefault(word, set()).add(id)
    plans = {}
    for id, data in versions.items():
        record, now, withheld = earlier[id], present.get(id), []
        if data != stored.get(id):
            returning = contents_of(record) - (contents_of(now) if now else set())
            kin = sorted({other for word in returning for other in holders.get(word, ())})
            rivals = [now or past.last_version(id), *(present[other] for other in kin)]
            rivals.append(past.of_dropped_claims(record, rivals[0]))
            withheld = [d for rival in rivals if rival for d in keep_stricter(record, rival)]
        changes = compare(now, record) if now else []
        if withheld:
            same = now and record.to_json() | {"updated_at": now.updated_at} == now.to_json()
            data = stored[id] if same else encode_record(record)
        plans[id] = Restoration(record, data, changes, withheld)
    return plans


class _Past:
    """What history remembers of choices about records and claims that are no longer there."""

    def __init__(self, ctx: Context) -> None:
        self._versions = History(ctx.folders).versions
        self._changes: dict[str, list[Change]] = {}
        with contextlib.suppress(EosError):  # Damaged history must not stop a recovery.
            for operation in ctx.archive.history():
                for change in operation.changes:
                    self._changes.setdefault(change.name, []).append(change)

    def _newest_first(self, id: str) -> Iterator[Experience]:
        for change in self._changes.get(id, ()):
            with contextlib.suppress(EosError):
                yield decode_record(self._versions.read(change.kept_after or change.kept), id)

    def last_version(self, id: str) -> Experience | None:
        return next(self._newest_first(id), None)

    def of_dropped_claims(self, record: Experience, latest: Experience | None) -> Experience | None:
        """`record` with only the claims that `latest` lacks, each as it was when it was dropped."""
        if latest is None:
            return None
        wanted = {c.id for _, c in record.claims()} - {c.id for _, c in latest.claims()}
        found: dict[str, Claim] = {}
        for version in self._newest_first(record.id) if wanted else ():
            found = {c.id: c for _, c in version.claims() if c.id in wanted} | found
            if len(found) == len(wanted):
                break
        claims = {**dict.fromkeys(CLAIM_FIELDS, ()), "contribution": list(found.values())}
        return record.model_copy(update=claims)


def changes_to(ctx: Context, reference: str) -> tuple[str, dict[int, Change]]:
    """The id of a record, even a deleted one, and its changes by operation, the oldest first."""
    changes = [
        (operation.number, change)
        for operation in reversed(list(ctx.archive.history()))
        for change in operation.changes
        if change.kind == "record"
    ]
    try:
        id = ctx.archive.resolve(reference)
    except NotFoundError:
        id = resolve(reference, {change.name: change.title for _, change in changes})
    return id, {number: change for number, change in changes if change.name == id}


def restore_version(ctx: Context, reference: str, number: int) -> Restoration:
    """Bring one record back as it was before an operation, or as that operation created it.

    What has been hidden, withdrawn or reworded since stays so. Other records are left alone, except
    that a deleted job gets back the projects that have had no other since.
    """
    with ctx.archive.locked():
        id, changes = changes_to(ctx, reference)
        kept = next((c.kept for n, c in changes.items() if n >= number and c.kept), None)
        if number not in changes or kept is None:
            raise NotFoundError(
                tr("Operation {number} has no earlier version of this record.", number=number),
                steps=[NextStep(tr("See its operations"), ("history", reference))],
            )
        plan = plan_restorations(ctx, {id: History(ctx.folders).versions.read(kept)})[id]
        orphans = [] if plan.experience.parent else list(_orphans(ctx, id, number))
        with ctx.archive.change("restore a version") as transaction:
            transaction.put_bytes(id, plan.data)
            imports = plan.experience.imports
            readmit(transaction, [key for each in imports for key in (each.key, *each.aliases)])
            for project in map(transaction.get, orphans):
                project.parent = id
                transaction.put(project)
    return plan


def _orphans(ctx: Context, job: str, number: int) -> Iterator[str]:
    """The projects that an operation took from a job that is gone, and that are still free."""
    summaries, versions = ctx.archive.summaries(), History(ctx.folders).versions
    if any(summary.id == job for summary in summaries):
        return
    free = {s.id for s in summaries if not s.parent} - {s.parent for s in summaries}
    operation = next(each for each in ctx.archive.history() if each.number == number)
    for change in operation.changes:
        kept = change.kept if change.name in free else None
        if kept and decode_record(versions.read(kept), change.name).parent == job:
            yield change.name
