"""What a review tells its author, and not its reader: what is undated, and what has no result."""

import dataclasses
import textwrap
from collections.abc import Sequence

from eos_core import ClaimView, Context, ExperienceView, NextStep, Notice, Piece, View, phrases
from eos_markdown_export._messages import tr

_NAMED = 10


def short_claim_id(claim: ClaimView, record: ExperienceView) -> str:
    short = claim.id.removeprefix("cl_")[:6]
    clashes = sum(each.id.removeprefix("cl_").startswith(short) for each in record.claims) > 1
    return claim.id if clashes or not claim.id.startswith("cl_") else short


def _short(value: str) -> str:
    line = " ".join(value.split())
    return line if len(line) <= 80 else line[:79] + "…"


def name_what_is_undated(
    view: View, unplaced: Sequence[tuple[ExperienceView, Sequence[ClaimView]]], ctx: Context
) -> None:
    if not (view.filters.since or view.filters.until):
        step = NextStep(tr("Choose a period"), ("--since", "DATE", "--until", "DATE"), again=True)
        ctx.notify(Notice(tr("This review covers all time."), "info", steps=(step,)))
        return
    lines = [f"{_short(r.title)}: {_short(c.text)}" for r, claims in unplaced for c in claims]
    if lines:
        heading = tr.plural(
            "Left out {n} claim that has no date in this period:",
            "Left out {n} claims that have no date in this period:",
            len(lines),
        )
        named = [*lines[:_NAMED], *["…"][: len(lines) > _NAMED]]
        ctx.notify(Notice("\n  ".join([heading, *named]), "info"))
    any_time = dataclasses.replace(view.filters, since=None, until=None)
    if undated := [s for s in any_time.select(view.unfiltered().summaries()) if not s.first_day]:
        titles = textwrap.shorten(phrases.listed(s.title for s in undated), 300, placeholder="…")
        step = NextStep(tr("Date one"), ("set", "ID", "start", "DATE"))
        ctx.notify(
            Notice(tr("Left out as undated: {titles}.", titles=titles), "info", steps=(step,))
        )


def ask_for_results(
    leading: Sequence[tuple[ExperienceView, Sequence[Piece]]], ctx: Context
) -> None:
    """For the first two pieces of the first three projects. A shared record has no id to give."""
    wanting = [
        (record, piece.claim)
        for record, pieces in leading[:3]
        for piece in pieces[:2]
        if piece.claim.field == "contribution" and not (piece.results or record.shared)
    ]
    if not wanting:
        return
    ids = ctx.archive.short_ids({record.id for record, _ in wanting})
    steps = tuple(
        NextStep(
            f"{_short(record.title)}: {_short(claim.text)}",
            (
                "add-item",
                ids[record.id],
                "result",
                "RESULT",
                "--about",
                short_claim_id(claim, record),
            ),
        )
        for record, claim in wanting
    )
    ctx.notify(Notice(tr("These leading pieces of work have no result yet."), "info", steps=steps))
