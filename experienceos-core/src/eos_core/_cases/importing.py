"""Import in two steps: read the sources into a plan that can be shown, then save it."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from eos_core._archive.transaction import Transaction
from eos_core._base.errors import (
    CancelledError,
    EosError,
    NotFoundError,
    UsageError,
    explain_os_error,
)
from eos_core._base.events import Notice
from eos_core._base.ids import derived_experience_id, new_experience_id
from eos_core._base.vocabulary import TYPES, VISIBILITIES, choose
from eos_core._cases.dismissals import is_dismissed, readmit
from eos_core._cases.reconciling import Draft, Reconciliation
from eos_core._context import Context
from eos_core._model.codec import check_size, encode_record
from eos_core._model.experience import Experience, Source
from eos_core._plugins.descriptors import Connector
from eos_core._plugins.first_party import connector_for
from eos_core._plugins.options import build_options, option_names


@dataclass(frozen=True)
class ImportItem:
    """What one draft does to the archive. `experience` is the record as it then stands."""

    outcome: Literal["new", "updated", "unchanged", "dismissed"]
    experience: Experience
    new_claims: tuple[str, ...] = ()
    new_evidence: int = 0


@dataclass
class ImportPlan:
    items: list[ImportItem] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    interrupted: bool = False
    _drafts: list[tuple[str, Draft]] = field(default_factory=list)
    _overrides: dict[str, str] = field(default_factory=dict)
    _restore: bool = False


def plan_import(
    ctx: Context,
    sources: Sequence[str],
    options: Mapping[str, Any] | None = None,
    *,
    type: str | None = None,
    organization: str | None = None,
    visibility: str | None = None,
    restore: bool = False,
) -> ImportPlan:
    """Run the connectors and save nothing.

    A source that fails becomes an error notice, and an interruption keeps what was read so far.
    `restore` brings back records that were deleted.
    """
    given = {
        "type": type and choose(type, TYPES, "type"),
        "organization": organization,
        "visibility": visibility and choose(visibility, VISIBILITIES, "visibility"),
    }
    plan = ImportPlan(_overrides={k: v for k, v in given.items() if v}, _restore=restore)
    jobs = _jobs(ctx, sources, options or {}, plan)
    try:
        for connector, source, values in jobs:
            for found in _read(ctx, connector, source, values):
                if isinstance(found, Notice):
                    plan.notices.append(found)
                else:
                    plan._drafts.append((connector.name, found))
    except (KeyboardInterrupt, CancelledError):
        plan.interrupted = True
        plan.notices.append(Notice("Interrupted: this import is partial. Run it again.", "error"))
    importer = _Importer(ctx, plan, None)
    for name, draft in list(plan._drafts):
        try:
            item = importer.take(name, draft)
            if item.outcome in ("new", "updated"):
                check_size(len(encode_record(item.experience)))
            plan.items.append(item)
        except EosError as error:
            plan._drafts = [each for each in plan._drafts if each[1] is not draft]
            plan.notices.append(_failure(draft.experience.title, error))
    return plan


def save_import(
    ctx: Context, plan: ImportPlan, only: Collection[int] | None = None
) -> list[ImportItem]:
    """Save a plan, or the items at the positions in `only`, as one operation.

    The drafts are folded in afresh under the lock, so an edit made during the preview survives.
    """
    drafts = [each for index, each in enumerate(plan._drafts) if only is None or index in only]
    if not drafts:
        return []
    with ctx.archive.change("import") as transaction:
        importer = _Importer(ctx, plan, transaction)
        items = [importer.take(name, draft) for name, draft in drafts]
    for (_, draft), item in zip(drafts, items, strict=True):
        if draft.on_saved and item.outcome != "dismissed":
            draft.on_saved()
    return items


def propose_draft(ctx: Context, draft: Draft, via: str) -> ImportItem:
    """Save a draft that no connector read, such as an agent's. `via` stands for the connector."""
    (item,) = save_import(ctx, ImportPlan(_drafts=[(via, draft)]))
    return item


def _jobs(
    ctx: Context, sources: Sequence[str], options: Mapping[str, Any], plan: ImportPlan
) -> list[tuple[Connector, str, Any]]:
    jobs, used = [], set()
    for source in sources:
        try:
            connector, rest = _choose_connector(ctx, source)
            names = option_names(ctx.plugins, connector)
        except EosError as error:
            plan.notices.append(_failure(None, error))
            continue
        used |= names
        values = {name: value for name, value in options.items() if name in names}
        jobs.append((connector, rest, build_options(ctx.plugins, connector, values)))
    if len(jobs) == len(sources) and (unused := sorted(set(options) - used)):
        raise UsageError(f"The option {unused[0]!r} does not apply to this kind of source.")
    return jobs


def _choose_connector(ctx: Context, source: str) -> tuple[Connector, str]:
    connectors = sorted(ctx.plugins.all(Connector), key=lambda each: (-each.priority, each.name))
    scheme, colon, rest = source.partition(":")
    for connector in connectors:
        if colon and scheme in connector.schemes:
            return connector, rest
    for connector in connectors:
        try:
            if source and connector.claims and connector.claims(source):
                return connector, source
        except Exception as error:
            ctx.notify(f"The connector {connector.name!r} could not look at the source: {error}")
    if name := connector_for(source):
        ctx.plugins.get(Connector, name)
    schemes = ", ".join(f"{scheme}:" for each in connectors for scheme in each.schemes)
    cause = (
        "no connector recognises it"
        if name or "://" in source
        else "there is no such file or folder"
    )
    raise NotFoundError(
        f"Cannot import {source!r}: {cause}.",
        f"To name the kind of source, start it with one of {schemes}" if schemes else None,
    )


def _read(
    ctx: Context, connector: Connector, source: str, options: Any
) -> Iterator[Draft | Notice]:
    try:
        for found in ctx.plugins.load(connector)(source, options, ctx):
            if not isinstance(found, Notice):
                keys = [found.keys] if isinstance(found.keys, str) else list(found.keys)
                if not keys:
                    raise EosError(f"The connector {connector.name!r} gave a draft with no key.")
                found = dataclasses.replace(found, keys=keys)
            yield found
    except CancelledError:
        raise
    except EosError as error:
        yield _failure(None, error)
    except OSError as error:
        yield _failure(None, explain_os_error(error, f"Cannot read {source}"))


def _failure(subject: str | None, error: EosError) -> Notice:
    parts = (subject and f"{subject}:", error.message, error.hint)
    return Notice(" ".join(filter(None, parts)), "error")


class _Importer:
    """Finds each draft's record and folds the draft in: for a preview, or into a transaction."""

    def __init__(self, ctx: Context, plan: ImportPlan, transaction: Transaction | None) -> None:
        self._ctx, self._plan, self._transaction = ctx, plan, transaction
        summaries = ctx.archive.summaries()
        self._ids = {key: summary.id for summary in summaries for key in summary.import_keys}
        self._taken = {summary.id for summary in summaries}
        self._unreadable = {problem.id: problem for problem in ctx.archive.problems}
        self._changed: dict[str, Experience] = {}

    def take(self, connector: str, draft: Draft) -> ImportItem:
        id = next((self._ids[key] for key in draft.keys if key in self._ids), None)
        if id is None and not self._plan._restore and is_dismissed(self._ctx.folders, draft.keys):
            return ImportItem("dismissed", draft.experience)
        record = self._existing(id) if id else self._blank(connector, draft)
        before, had_evidence = encode_record(record), len(record.evidence)
        old = {claim.id for _, claim in record.claims()}
        Reconciliation(record, draft, connector).run()
        self._hide_if_private(record, draft)
        for name, value in self._plan._overrides.items():
            setattr(record, name, value)
        if id and encode_record(record) == before:
            return ImportItem("unchanged", record)
        self._ids.update(dict.fromkeys(draft.keys, record.id))
        self._changed[record.id] = record
        if self._transaction:
            self._transaction.put(record)
            readmit(self._transaction, draft.keys)
        claims = tuple(claim.text for _, claim in record.claims() if claim.id not in old)
        return ImportItem(
            "updated" if id else "new", record, claims, len(record.evidence) - had_evidence
        )

    def _existing(self, id: str) -> Experience:
        if id in self._changed:
            return self._changed[id].model_copy(deep=True)
        return self._transaction.get(id) if self._transaction else self._ctx.archive._load(id)

    def _blank(self, connector: str, draft: Draft) -> Experience:
        """A new record. Its id follows from its source, so two machines that import it agree."""
        offer, id = draft.experience, derived_experience_id(draft.keys[0])
        if problem := self._unreadable.get(id):
            raise EosError(f"its record cannot be read, so nothing was imported. {problem}")
        origin = offer.source.origin if offer.source.origin != "manual" else connector
        author = f"ai:{draft.model}" if draft.model else f"import:{connector}"
        return Experience(
            id=new_experience_id() if id in self._taken else id,
            title=offer.title,
            source=Source(origin=origin, ref=offer.source.ref, created_by=author),
        )

    def _hide_if_private(self, record: Experience, draft: Draft) -> None:
        """A private source hides its record at once, but only once: the user may overrule it."""
        token = "visibility:private"
        if draft.experience.visibility == "private" and not any(
            token in e.seen for e in record.imports
        ):
            record.visibility = "private"
            record.imports[-1].seen.append(token)
