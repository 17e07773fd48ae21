"""Read sources into a plan, which can be shown before anything is saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from eos_core._base.errors import (
    CancelledError,
    EosError,
)
from eos_core._base.events import ImportRequest, NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.vocabulary import TYPES, VISIBILITIES, choose
from eos_core._cases.imports.candidates import without_refused
from eos_core._cases.imports.draft import Draft
from eos_core._cases.imports.importer import Importer, ImportItem, Wishes
from eos_core._cases.imports.reading import (
    Reading,
    choose_connectors,
    failure,
    note_of,
    read_source,
)
from eos_core._cases.imports.sources import option_words
from eos_core._cases.imports.stamps import Stale, fingerprint
from eos_core._cases.parents import check_parent
from eos_core._context import Context
from eos_core._model.codec import check_size, encode_record


@dataclass(frozen=True)
class Found:
    connector: str
    draft: Draft
    wishes: Wishes
    reading: Reading | None = None


@dataclass
class ImportPlan:
    """What an import would do, with an item for each draft. Nothing is saved yet."""

    items: list[ImportItem] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    interrupted: bool = False
    _found: list[Found] = field(default_factory=list)
    _readings: list[Reading] = field(default_factory=list)
    _operation: str = "import"
    _basis: object = None
    """The state of the archive for which `items` hold."""


def plan_import(
    ctx: Context,
    sources: Sequence[str],
    options: Mapping[str, Any] | None = None,
    *,
    type: str | None = None,
    organization: str | None = None,
    visibility: str | None = None,
    parent: str | None = None,
    restore: bool = False,
    regroup: bool = False,
    remember: bool = True,
) -> ImportPlan:
    """Run the connectors and save nothing.

    A source that fails becomes an error notice, and an interruption keeps what was read so far.
    `type`, `organization` and `parent` fill new records, and are proposals on confirmed ones.
    `restore` brings back records that were deleted, and `regroup` groups stored work afresh.
    Once saved, a source is one that `update` goes through, unless `remember` is false.
    """
    flags = {
        "type": type and choose(type, TYPES, tr("type")),
        "organization": organization and organization.strip(),
        "parent": parent and ctx.archive.resolve(parent),
    }
    if flags["parent"]:
        check_parent(ctx.archive.summaries(), flags["parent"])
    wishes = Wishes(
        {name: value for name, value in flags.items() if value},
        visibility and choose(visibility, VISIBILITIES, tr("visibility")),
        restore,
        regroup,
    )
    plan = ImportPlan(_operation="regroup" if regroup else "import")
    for connector, source, values in choose_connectors(ctx, sources, options or {}, plan.notices):
        reading = Reading(connector, source, values, wishes, ImportRequest(regroup=regroup))
        if remember and (note := note_of(ctx, reading)):
            reading.remembered, reading.parts = note, fingerprint(ctx, connector, note.source)
        plan._readings.append(reading)
    _fill(ctx, plan)
    plan.notices += _remarks(ctx, plan.items, wishes)
    if old := [item for item in plan.items if item.can_regroup]:
        plan.notices.append(_offer_to_regroup(old, ("--regroup",), again=True))
    return plan


def plan_update(ctx: Context, stale: Iterable[Stale]) -> ImportPlan:
    """Read remembered sources again, as they were imported."""
    plan = ImportPlan(_operation="update")
    for connector, source, parts, unchanged in stale:
        wishes = Wishes(source.flags, "private" if source.private else None, new_records_only=True)
        request = ImportRequest(unchanged=unchanged)
        plan._readings.append(
            Reading(connector, source.source, source.options, wishes, request, source, parts)
        )
    _fill(ctx, plan)
    old: dict[Reading, list[ImportItem]] = defaultdict(list)
    for found, item in zip(plan._found, plan.items, strict=True):
        if item.can_regroup and found.reading:
            old[found.reading].append(item)
    for reading, items in old.items():
        command = ("import", reading.source, *option_words(reading.options), "--regroup")
        plan.notices.append(_offer_to_regroup(items, command, again=False))
    return plan


def _fill(ctx: Context, plan: ImportPlan) -> None:
    found: list[Found] = []
    try:
        for reading in plan._readings:
            failed = False
            for each in read_source(ctx, reading):
                if isinstance(each, Notice):
                    plan.notices.append(each)
                    failed = failed or each.level == "error"
                else:
                    found.append(Found(reading.connector.name, each, reading.wishes, reading))
            reading.finished = not failed
    except (KeyboardInterrupt, CancelledError):
        plan.interrupted = True
        partial = tr("Interrupted: this import is partial. Run it again.")
        plan.notices.append(Notice(partial, "error"))
    plan.notices = list(without_refused(ctx, plan.notices))
    _preview(ctx, plan, found)


def _preview(ctx: Context, plan: ImportPlan, found: list[Found]) -> None:
    importer = Importer(ctx)
    plan._basis = importer.basis
    for each in found:
        try:
            item = importer.take(each.connector, each.draft, each.wishes)
            if item.changes:
                check_size(len(encode_record(item.experience)))
        except EosError as error:
            plan.notices.append(failure(each.draft.experience.title, error))
            plan._basis = None  # A later item may hold some of what failed.
            if each.reading:
                each.reading.finished = False
        else:
            plan.items.append(item)
            plan._found.append(each)


def _remarks(ctx: Context, items: Sequence[ImportItem], wishes: Wishes) -> Iterator[Notice]:
    records = {i.experience.id: i.experience for i in items if i.outcome != "dismissed"}
    for record in records.values():
        if wishes.visibility == "public" and record.visibility == "private":
            short = ctx.archive.short_ids([record.id])[record.id]
            yield Notice(
                tr("{title} stays private: an import never opens hidden work.", title=record.title),
                "info",
                steps=(NextStep(tr("To open it"), ("set", short, "visibility", "public")),),
            )
    if any(item.outcome == "dismissed" for item in items):
        step = NextStep(tr("To bring it back"), ("--restore",), again=True)
        yield Notice(tr("What you deleted was left out."), "info", steps=(step,))


def _offer_to_regroup(items: list[ImportItem], command: tuple[str, ...], *, again: bool) -> Notice:
    titles = {item.experience.id: item.experience.title for item in items}
    text = tr.plural(
        "{title} has its claims as an older version bundled them. Regrouping gives each "
        "piece of work its own claim and a theme, and keeps your edits.",
        "{n} records have their claims as an older version bundled them. Regrouping gives each "
        "piece of work its own claim and a theme, and keeps your edits.",
        len(titles),
        title=items[0].experience.title,
    )
    return Notice(text, "info", steps=(NextStep(tr("To regroup"), command, again),))
