"""`eos lint`."""

from itertools import groupby

import typer

from eos_core import Context, Filters, terminal
from eos_core.terminal import count, say, style
from eos_insights._lint import Finding, lint_view


def lint(ctx: Context, filters: Filters, as_json: terminal.JsonOption = False) -> None:
    """Find what a sceptical reader would ask about. Exits 1 if there is anything."""
    report = lint_view(ctx.owner_view(filters), ctx)
    checked = count(report.checked, "experience")
    if as_json:
        terminal.print_json(report.model_dump(mode="json"))
    elif report.findings:
        _show(report.findings, ctx)
        say(f"{count(len(report.findings), 'finding')} in {checked}.")
    else:
        say(f"Nothing to question in {checked}.")
    if report.findings:
        raise typer.Exit(1)


def _line(text: str, limit: int = 160) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _show(findings: list[Finding], ctx: Context) -> None:
    short = ctx.archive.short_ids({finding.experience for finding in findings})
    for (id, title), group in groupby(findings, lambda each: (each.experience, each.title)):
        say(style(short[id], "cyan"), "  ", style(_line(title), "bold"))
        for finding in group:
            say("  ", style(finding.rule, "yellow"), "  ", _line(finding.message, 300))
            if finding.text:
                say("    ", style(f"> {_line(finding.text)}", "dim"))
            say("    ", style(finding.fix, "green"))
        say()


app = terminal.app(lint)
