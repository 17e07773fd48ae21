"""`eos ai audit`."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from eos_core import Context, Filters, NextStep, phrases
from eos_core.terminal import JsonOption, note, print_json, say, style
from eos_llm._differences import difference_lines
from eos_llm._messages import tr

if TYPE_CHECKING:
    from eos_llm.audit.models import Audit, Basis

_VERDICTS = {
    "supported": (tr.mark("supported"), "green"),
    "reworded": (tr.mark("reworded"), "cyan"),
    "overstated": (tr.mark("overstated"), "red"),
    "not_found": (tr.mark("not found"), "yellow"),
}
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
    from eos_llm.audit import action
    from eos_llm.audit.files import read_text
    from eos_llm.audit.models import AuditInput

    view = ctx.owner_view(filters)
    request = AuditInput(text=read_text(file, ctx))
    result = action.audit(request, ctx.child(view=view))
    if not view.summaries():
        note(tr("There is no record to check against."))
        note("  ", str(NextStep(tr("To import some"), ("import", "FOLDER"))))
    if as_json:
        print_json(result.model_dump(mode="json"))
    else:
        _print(result)
    if any(finding.verdict in ("overstated", "not_found") for finding in result.findings):
        raise typer.Exit(1)


def _print(result: "Audit") -> None:
    for finding in result.findings:
        name, colour = _VERDICTS[finding.verdict]
        # A Chinese character is as wide on screen as it is long in this encoding.
        gap = _INDENT[len(tr(name).encode("gb18030")) :]
        line = style(tr("(line {number})", number=finding.line), "dim")
        say(style(tr(name), colour), gap, finding.text, "  ", line)
        if finding.reason:
            say(_INDENT, finding.reason)
        for difference in difference_lines(finding.added, finding.dropped):
            say(_INDENT, difference)
        if finding.verdict == "reworded" and not (finding.added or finding.dropped):
            say(_INDENT, tr("It adds no word. Compare the order and the sense."))
        for source in finding.sources:
            _print_source(source)
    counts: Counter[str] = Counter(finding.verdict for finding in result.findings)
    verdicts = phrases.listed(f"{counts[key]} {tr(name)}" for key, (name, _) in _VERDICTS.items())
    total = len(result.findings)
    say()
    say(
        tr.plural(
            "{n} sentence: {verdicts}.", "{n} sentences: {verdicts}.", total, verdicts=verdicts
        )
    )
    if counts["reworded"]:
        say(tr("A reworded sentence may mean something else. Read it beside its source."))
    if result.skipped:
        say(
            tr.plural(
                "{n} line of titles or contact details not checked.",
                "{n} lines of titles or contact details not checked.",
                len(result.skipped),
            )
        )


def _print_source(source: "Basis") -> None:
    where = source.title
    if source.status == "draft":
        where = tr("{title} (draft)", title=where)
    elif source.status == "archived":
        where = tr("{title} (archived)", title=where)
    quote = " ".join(source.text.split())
    proof = style(phrases.proof_name(source.proof), source.proof)
    say(_INDENT, style(f"“{quote}” · {where} · ", "dim"), proof)
    for location in source.evidence[:_LINKS_SHOWN]:
        say(_INDENT, "  ", style(location, "dim"))
    if (more := len(source.evidence) - _LINKS_SHOWN) > 0:
        say(_INDENT, "  ", style(tr("and {n} more", n=more), "dim"))
