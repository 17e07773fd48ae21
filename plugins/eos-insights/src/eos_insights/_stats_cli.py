"""`eos stats`."""

import dataclasses
from collections.abc import Mapping

from eos_core import Context, Filters, terminal
from eos_insights._bars import bar, heading, percent
from eos_insights._stats import count_records


def stats(ctx: Context, filters: Filters, as_json: terminal.JsonOption = False) -> None:
    """Count records, technologies and the proof behind the claims."""
    found = count_records(ctx.owner_view(filters).summaries())
    if as_json:
        terminal.print_json(dataclasses.asdict(found))
        return
    if not found.records:
        terminal.note("There are no experiences to count. See `eos list`.")
        return
    claims = found.claims
    totals = {"experience": found.records, "claim": claims.total, "evidence item": found.evidence}
    terminal.say(", ".join(terminal.count(number, noun) for noun, number in totals.items()))
    _chart("Status", {name: number for name, number in found.by_status.items() if number})
    _chart("Type", found.by_type)
    _chart("Top technologies", {each.name: each.records for each in found.technologies})
    if claims.total:
        heading("Proof of claims")
        levels = {
            "verified": claims.verified,
            "linked": claims.linked,
            "self-reported": claims.self_reported,
        }
        rows = [
            [name, f"{n:,}", percent(n, claims.total), bar(n, claims.total, name)]
            for name, n in levels.items()
        ]
        terminal.table((), rows)
    if found.pending:
        waiting = terminal.count(found.pending, "pending addition")
        terminal.note(f"\nNot counted: {waiting}. See `eos confirm`.")


def _chart(title: str, counts: Mapping[str, int]) -> None:
    if counts:
        heading(title)
        most = max(counts.values())
        terminal.table((), [[name, f"{n:,}", bar(n, most)] for name, n in counts.items()])


app = terminal.app(stats)
