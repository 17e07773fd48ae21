"""`eos lint`."""

from collections import Counter
from itertools import groupby
from typing import Annotated

import typer

from eos_core import Context, Filters, terminal
from eos_core.terminal import say, style
from eos_insights._messages import tr
from eos_insights.lint.checking import lint_view
from eos_insights.lint.finding import Finding

_PER_RULE = 3


def lint(
    ctx: Context,
    filters: Filters,
    everything: Annotated[
        bool, typer.Option("--all", help="Show more than three findings of a rule in a record.")
    ] = False,
    as_json: terminal.JsonOption = False,
) -> None:
    """Find what a sceptical reader would ask about. Exits 1 if there is anything."""
    report = lint_view(ctx.owner_view(filters), ctx)
    checked = tr.plural("{n} experience", "{n} experiences", report.checked)
    if as_json:
        terminal.print_json(report.model_dump(mode="json"))
    elif found := len(report.findings):
        _show(report.findings, ctx, found if everything else _PER_RULE)
        say(
            tr.plural(
                "{n} finding in {records}.", "{n} findings in {records}.", found, records=checked
            )
        )
    else:
        say(tr("Nothing to question in {records}.", records=checked))
    if report.findings:
        raise typer.Exit(1)


def _line(text: str, limit: int = 160) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _show(findings: list[Finding], ctx: Context, per_rule: int) -> None:
    short = ctx.archive.short_ids({finding.experience for finding in findings})
    for (id, title), group in groupby(findings, lambda each: (each.experience, each.title)):
        say(style(short[id], "cyan"), "  ", style(_line(title), "bold"))
        counts: Counter[str] = Counter()
        for finding in group:
            counts[finding.rule] += 1
            if counts[finding.rule] <= per_rule:
                say("  ", style(finding.rule, "yellow"), "  ", _line(finding.message, 300))
                if finding.text:
                    say("    ", style(f"> {_line(finding.text)}", "dim"))
                say("    ", style(finding.fix, "green"), style(f"  # {finding.step.label}", "dim"))
        for rule, n in counts.items():
            if n > per_rule:
                more = tr("{n:,} more. Add --all to see them.", n=n - per_rule)
                say("  ", style(rule, "yellow"), "  ", more)
        say()


app = terminal.app(lint)
