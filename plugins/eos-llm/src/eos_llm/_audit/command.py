"""`eos ai audit`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import Context, Filters
from eos_core.terminal import JsonOption, count, note, print_json, say, style

if TYPE_CHECKING:
    from eos_llm._audit.models import Audit, Basis

_COLORS = {"supported": "green", "overstated": "red", "not_found": "yellow"}
_INDENT = " " * 12
_LINKS_SHOWN = 2


def audit(
    ctx: Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A file, or - for stdin.")],
    filters: Filters,
    as_json: JsonOption = False,
) -> None:
    """Check a resume or a self-review against the archive, sentence by sentence.

    It needs no model, and sends nothing. It exits 1 if a sentence is overstated or not found.
    """
    from eos_llm._audit import action
    from eos_llm._audit.files import read_text
    from eos_llm._audit.models import AuditInput

    view = ctx.owner_view(filters)
    result = action.audit(AuditInput(text=read_text(file, ctx)), ctx.child(view=view))
    if not view.summaries():
        note("There is no record to check against. `eos import` or `eos add` makes some.")
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        _print(result)
    if any(finding.verdict != "supported" for finding in result.findings):
        raise typer.Exit(1)


def _print(result: "Audit") -> None:
    for finding in result.findings:
        verdict = style(finding.verdict.replace("_", " ").ljust(12), _COLORS[finding.verdict])
        say(verdict, finding.text, style(f"  (line {finding.line})", "dim"))
        if finding.reason:
            say(_INDENT, "How: ", finding.reason)
        for source in finding.sources:
            _print_source(source)
    counts = Counter(finding.verdict.replace("_", " ") for finding in result.findings)
    verdicts = ", ".join(f"{counts[v]} {v}" for v in ("supported", "overstated", "not found"))
    say()
    say(f"{count(len(result.findings), 'sentence')}: {verdicts}.")
    if result.skipped:
        say(f"{count(len(result.skipped), 'line')} of titles or contact details not checked.")


def _print_source(source: "Basis") -> None:
    where = source.title if source.status == "active" else f"{source.title} ({source.status})"
    quote = " ".join(source.text.split())
    say(_INDENT, style(f"“{quote}” · {where} · ", "dim"), style(source.proof, source.proof))
    for location in source.evidence[:_LINKS_SHOWN]:
        say(_INDENT, "  ", style(location, "dim"))
    if (more := len(source.evidence) - _LINKS_SHOWN) > 0:
        say(_INDENT, "  ", style(f"and {more} more", "dim"))
