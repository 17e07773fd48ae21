"""Go through every remembered source again. With nothing new, no record is even opened."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from eos_core._base.errors import EosError
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._cases.imports.sources import RememberedSource, remembered_sources
from eos_core._cases.imports.stamps import Stale, Stamps, fingerprint
from eos_core._context import Context
from eos_core._model.summary import Summary
from eos_core._plugins.descriptors import Connector

if TYPE_CHECKING:
    from eos_core._cases.imports.importer import ImportItem
    from eos_core._cases.verifying import Verdict


@dataclass
class UpdateReport:
    """What an update did, and what waits for the user after it."""

    sources: list[RememberedSource]
    items: "list[ImportItem]" = field(default_factory=list)
    """The records that are new or have changed."""
    verdicts: "list[Verdict]" = field(default_factory=list)
    """On the evidence of those that had not been checked before."""
    notices: list[Notice] = field(default_factory=list)
    waiting: list[Summary] = field(default_factory=list)
    """Every draft, and every record with something pending."""
    interrupted: bool = False


def update(ctx: Context, *, offline: bool = False) -> UpdateReport:
    """Import what is new in every remembered source, as one operation, and check its evidence.

    It asks nothing, and all that it brings waits for `confirm`. A source that is gone or fails
    becomes a notice.
    """
    report = UpdateReport(remembered_sources(ctx))
    summaries = ctx.archive.summaries()
    if stale := _stale(ctx, report, {each.id: each.revision for each in summaries}, offline):
        _bring_in(ctx, report, stale, offline)
        summaries = ctx.archive.summaries()
    report.waiting = [each for each in summaries if each.status == "draft" or each.pending]
    return report


def _stale(
    ctx: Context, report: UpdateReport, revisions: dict[str, str], offline: bool
) -> list[Stale]:
    stamps, stale = Stamps(ctx), []
    for source in report.sources:
        forget = (NextStep(tr("To forget it"), ("update", "--forget", source.name)),)
        try:
            connector = ctx.plugins.get(Connector, source.connector)
        except EosError as error:
            report.notices.append(Notice(f"{source.name}: {error.message}", "error", steps=forget))
            continue
        if offline and connector.needs_network:
            skipped = tr("{source} needs the network, so it was left out.", source=source.name)
            report.notices.append(Notice(skipped, "info"))
        elif source.is_path and not os.path.exists(source.source):
            report.notices.append(Notice(_gone(source.name), steps=forget))
        else:
            parts, before = fingerprint(ctx, connector, source.source), stamps.parts(source)
            report.notices += (Notice(_gone(part)) for part in sorted(before.keys() - parts.keys()))
            if not stamps.still_hold(source, revisions):
                before = {}
            same = frozenset(part for part, stamp in parts.items() if before.get(part) == stamp)
            if not parts or len(same) < len(parts):
                stale.append((connector, source, parts, same))
            elif parts != before:
                stamps.keep(source, parts, (), read_whole=False)
    stamps.save()
    return stale


def _gone(name: str) -> str:
    return tr("{source} is gone. What was imported from it is kept.", source=name)


def _bring_in(ctx: Context, report: UpdateReport, stale: list[Stale], offline: bool) -> None:
    from eos_core._cases.imports.planning import plan_update
    from eos_core._cases.imports.saving import save_import
    from eos_core._cases.imports.suggesting import parent_notices
    from eos_core._cases.verifying import verify

    plan = plan_update(ctx, stale)
    report.items = [item for item in save_import(ctx, plan) if item.changes]
    report.notices += [*plan.notices, *parent_notices(ctx, report.items)]
    report.interrupted = plan.interrupted
    if report.items and not plan.interrupted:
        ids = [item.experience.id for item in report.items]
        report.verdicts = verify(ctx, ids, offline=offline, unchecked_only=True)
