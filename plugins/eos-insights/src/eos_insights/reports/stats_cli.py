"""`eos stats`."""

import dataclasses
from collections.abc import Mapping

from eos_core import Context, Filters, NextStep, phrases, terminal
from eos_insights._messages import tr
from eos_insights.reports.bars import bar, heading, percent
from eos_insights.reports.stats import count_records

_STATUSES = {
    "draft": tr.mark("draft"),
    "active": tr.mark("active"),
    "archived": tr.mark("archived"),
}


def stats(ctx: Context, filters: Filters, as_json: terminal.JsonOption = False) -> None:
    """Count records, technologies and the proof behind the claims."""
    found = count_records(ctx.owner_view(filters))
    if as_json:
        terminal.print_json(dataclasses.asdict(found))
        return
    if not found.records:
        terminal.note(tr("There are no experiences to count."))
        terminal.note("  ", str(NextStep(tr("To see what there is"), ("list",))))
        return
    claims = found.claims
    totals = (
        tr.plural("{n} experience", "{n} experiences", found.records),
        tr.plural("{n} claim", "{n} claims", claims.total),
        tr.plural("{n} evidence item", "{n} evidence items", found.evidence),
    )
    terminal.say(phrases.listed(totals))
    _chart(tr("Status"), {tr(_STATUSES[name]): n for name, n in found.by_status.items() if n})
    _chart(tr("Type"), {phrases.type_name(t) or tr("Other"): n for t, n in found.by_type.items()})
    _chart(tr("Top technologies"), {each.name: each.records for each in found.technologies})
    if claims.total:
        heading(tr("Proof of claims"))
        levels = {
            "verified": claims.verified,
            "linked": claims.linked,
            "self-reported": claims.self_reported,
        }
        rows = [
            [
                phrases.proof_name(name),
                f"{n:,}",
                percent(n, claims.total),
                bar(n, claims.total, name),
            ]
            for name, n in levels.items()
        ]
        terminal.table((), rows)
    if found.pending:
        terminal.note()
        terminal.note(
            tr.plural(
                "Not counted: {n} pending addition.",
                "Not counted: {n} pending additions.",
                found.pending,
            )
        )
        terminal.note(
            "  ",
            str(
                NextStep(
                    tr("To accept them"),
                    (
                        "confirm",
                        "ID",
                    ),
                )
            ),
        )


def _chart(title: str, counts: Mapping[str, int]) -> None:
    if counts:
        heading(title)
        most = max(counts.values())
        terminal.table((), [[name, f"{n:,}", bar(n, most)] for name, n in counts.items()])


app = terminal.app(stats)
