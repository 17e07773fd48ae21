"""Save a plan as one operation, and remember its sources."""

import dataclasses
from collections.abc import Collection

from eos_core._cases.imports.draft import Draft
from eos_core._cases.imports.importer import Importer, ImportItem, Wishes
from eos_core._cases.imports.planning import Found, ImportPlan
from eos_core._cases.imports.reading import Reading
from eos_core._cases.imports.sources import (
    remember,
    renewed,
)
from eos_core._cases.imports.stamps import Stamps
from eos_core._context import Context


def save_import(
    ctx: Context,
    plan: ImportPlan,
    only: Collection[int] | None = None,
    *,
    public: Collection[int] = (),
) -> list[ImportItem]:
    """Save a plan, or the items at the positions in `only`, as one operation.

    `public` holds the positions of the `undecided` items that the user says are public. If the
    archive has changed since the preview, the drafts are folded in afresh, so the edit survives.
    """
    chosen = {at: each for at, each in enumerate(plan._found) if only is None or at in only}
    # A source that the user took only a part of would bring the rest with the next update.
    declined = {
        each.reading
        for at, each in enumerate(plan._found)
        if at not in chosen and plan.items[at].changes
    }
    fed = {each.reading for each in chosen.values()} - declined
    notes = [
        renewed(ctx, reading.remembered, public=reading.wishes.visibility == "public")
        for reading in plan._readings
        if reading in fed and reading.remembered and not reading.wishes.new_records_only
    ]
    items = dict(enumerate(plan.items))
    changing = [at for at in chosen if only is not None or at not in items or items[at].changes]
    if changing or any(notes):
        with ctx.archive.change(plan._operation if changing else "remember source") as transaction:
            importer = Importer(ctx, transaction)
            as_previewed = only is None and not public and importer.basis == plan._basis
            plan._basis = None  # Its records are the caller's from here on.
            for at in changing:
                wishes, draft = chosen[at].wishes, chosen[at].draft
                if at in public and items[at].undecided:
                    wishes = dataclasses.replace(wishes, visibility="public")
                if as_previewed:
                    importer.keep(draft, items[at])
                else:
                    items[at] = importer.take(chosen[at].connector, draft, wishes)
            for note in filter(None, notes):
                remember(transaction, note)
    kept = [(each, items[at]) for at, each in chosen.items() if items[at].outcome != "dismissed"]
    for each, _ in kept:
        if each.draft.on_saved:
            each.draft.on_saved()
    _keep_stamps(ctx, [each for each in plan._readings if each not in declined], kept)
    return [items[at] for at in chosen]


def _keep_stamps(
    ctx: Context, readings: list[Reading], kept: list[tuple[Found, ImportItem]]
) -> None:
    stamps = Stamps(ctx)
    for reading in readings:
        records = [item.experience for each, item in kept if each.reading is reading]
        wanted = records or reading.wishes.new_records_only
        if wanted and reading.remembered and reading.finished and reading.parts:
            whole = not reading.request.unchanged
            stamps.keep(reading.remembered, reading.parts, records, read_whole=whole)
    stamps.save()


def propose_draft(ctx: Context, draft: Draft, via: str) -> ImportItem:
    """Save a draft that no connector read, such as an agent's. `via` stands for the connector.

    A new record starts private, whatever the draft says.
    """
    wishes = Wishes(visibility="private", new_records_only=True)
    (item,) = save_import(ctx, ImportPlan(_found=[Found(via, draft, wishes)]))
    return item
