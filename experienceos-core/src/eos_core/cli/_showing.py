"""`show`: one record for its owner, short enough to read however many commits it has."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from eos_core import terminal
from eos_core._base.dates import format_period
from eos_core._base.text import count, one_line
from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._views.shown import ClaimView, EvidenceView, ExperienceView
from eos_core.cli._arguments import IdArgument, short_id
from eos_core.terminal import JsonOption, note, say, style

_CLAIMS, _LINKS, _OTHER_LINES = 25, 3, 8


def claim_names(ids: Sequence[str]) -> dict[str, str]:
    """The shortest start of each claim's id, of four or more characters, that is unique."""
    bodies = {id: id.removeprefix("cl_") for id in ids}
    length = 4
    while length < 12 and len({body[:length] for body in bodies.values()}) < len(bodies):
        length += 1
    return {id: body[:length] if length < 12 else id for id, body in bodies.items()}


def show(
    ctx: Context,
    reference: IdArgument,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every claim and all its evidence.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    record = ctx.archive.get(reference)
    shown = ctx.owner_view().get(record.id)
    if as_json:
        terminal.print_json({**record.to_json(), "proof": {c.id: c.proof for c in shown.claims}})
        return
    short = short_id(ctx, record.id)
    _heading(shown, short)
    names = claim_names([claim.id for claim in shown.claims])
    for field in CLAIM_FIELDS:
        _claims(field, getattr(shown, field), names, everything)
    if shown.reflection:
        say("\n", style("Reflection", "bold"), style(" (never exported unasked)", "dim"))
        say("  ", shown.reflection.replace("\n", "\n  "))
    if general := shown.general_evidence:
        say("\n", style("Other evidence", "bold"))
        for item in general if everything else general[:_OTHER_LINES]:
            _evidence_line(item, "  ")
        _more(0 if everything else len(general) - _OTHER_LINES, "item")
    _proposals(record, everything)
    if record.conflicts:
        note(f"\nTwo machines disagree on {count(len(record.conflicts), 'value')}: see `eos sync`.")
    waiting = any(c.pending for c in shown.claims) or any(e.pending for e in shown.evidence)
    if shown.status == "draft" or waiting or record.proposals:
        what = "This is a draft" if shown.status == "draft" else "Some of this is pending"
        note(f"\n{what}. To accept it: eos confirm {short}")


def _heading(shown: ExperienceView, short: str) -> None:
    say(style(one_line(shown.title, 300), "bold"), "  ", style(short, "cyan"))
    period = format_period(shown.period.start, shown.period.end, shown.period.ongoing)
    facts = (shown.role, shown.organization, period, shown.type, shown.status, shown.visibility)
    say(" · ".join(one_line(fact) for fact in facts if fact))
    for label, items in (("Technology", shown.technology), ("Tags", shown.tags)):
        if items:
            say(style(f"{label}: ", "dim"), ", ".join(items))
    for text in filter(None, (shown.description, shown.context)):
        say("\n", text)


def _claims(
    field: str, claims: Sequence[ClaimView], names: dict[str, str], everything: bool
) -> None:
    if not claims:
        return
    say("\n", style(field.capitalize(), "bold"))
    # What waits for a decision must be in sight, wherever it stands.
    waiting = [claim for claim in claims[_CLAIMS:] if claim.pending][:_CLAIMS]
    chosen = claims if everything else [*claims[:_CLAIMS], *waiting]
    for claim in chosen:
        indent = " " * (len(names[claim.id]) + 4)
        say("  ", style(names[claim.id], "cyan"), "  ", claim.text.replace("\n", f"\n{indent}"))
        by = claim.created_by if claim.created_by.startswith("ai:") else None
        facts = (
            claim.date,
            by,
            claim.routine and "routine",
            None if everything else _links(claim.evidence),
        )
        say(
            indent,
            style("pending · " if claim.pending else "", "yellow"),
            style(claim.proof, claim.proof),
            style("".join(f" · {fact}" for fact in facts if fact), "dim"),
        )
        for item in claim.evidence if everything else ():
            _evidence_line(item, indent)
    _more(len(claims) - len(chosen), "claim")


def _links(evidence: Sequence[EvidenceView]) -> str:
    labels = [item.label if item.kind == "commit" else item.location for item in evidence[:_LINKS]]
    if len(evidence) > _LINKS:
        labels.append(f"+{len(evidence) - _LINKS:,} more")
    flaws = Counter(flaw for item in evidence for flaw in _flaws(item))
    remarks = ", ".join(f"{number:,} {flaw}" for flaw, number in flaws.items())
    return " ".join(labels) + (f" ({remarks})" if remarks else "")


def _flaws(item: EvidenceView) -> list[str]:
    marks = {
        str(item.verdict): item.verdict in ("broken", "unknown"),
        "someone else's": item.own is False,
        "private": item.private,
        "pending": item.pending,
    }
    return [mark for mark, applies in marks.items() if applies]


def _evidence_line(item: EvidenceView, indent: str) -> None:
    marks = [*(["ok"] if item.verdict == "ok" else []), *_flaws(item)]
    say(
        indent,
        one_line(item.location, 2000),
        style(f"  {one_line(item.description, 100)}" if item.description else "", "dim"),
        style(
            f"  [{', '.join(marks)}]" if marks else "", "red" if item.verdict == "broken" else "dim"
        ),
    )


def _proposals(record: Experience, everything: bool) -> None:
    if record.proposals:
        say("\n", style("Pending changes", "bold"))
    for proposal in record.proposals if everything else record.proposals[:_OTHER_LINES]:
        was = f"{one_line(proposal.was, 60)} → " if proposal.was else "add "
        say(f"  {proposal.target}: {was}{one_line(proposal.value or '(remove)', 100)}")
    _more(0 if everything else len(record.proposals) - _OTHER_LINES, "change")


def _more(number: int, noun: str) -> None:
    if number > 0:
        say(style(f"  … and {count(number, f'more {noun}')}; --all shows everything", "dim"))


show_app = terminal.app(show)
