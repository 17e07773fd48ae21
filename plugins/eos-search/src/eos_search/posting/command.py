"""`eos match`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from eos_core import Context, Filters, NextStep, UsageError, phrases, terminal
from eos_core.terminal import say, style
from eos_search._messages import tr

_STATUSES = {
    "shown": (tr.mark("shown"), "green"),
    "partial": (tr.mark("partial"), "yellow"),
    "missing": (tr.mark("missing"), "red"),
}
_INDENT = " " * 9


def match(
    ctx: Context,
    filters: Filters,
    file: Annotated[
        str, typer.Argument(metavar="POSTING", help="Text, Markdown, HTML or PDF; - for stdin.")
    ] = "-",
    as_json: terminal.JsonOption = False,
) -> None:
    """List a job posting's requirements, each with the work that shows it. Private work counts."""
    from eos_search.posting.formats import bytes_text, file_text

    if file == "-" and sys.stdin.isatty():
        raise UsageError(tr("Give the posting's file, or pipe its text in."))
    if file.startswith(("http://", "https://")):
        raise UsageError(tr("No address is fetched. Save the page, and give its file."))
    text = bytes_text(sys.stdin.buffer.read()) if file == "-" else file_text(Path(file))
    judged = ctx.run("match", {"posting": text}, view=ctx.owner_view(filters))["requirements"]
    if as_json:
        terminal.print_json(judged)
        return
    short = ctx.archive.short_ids({w["experience"] for each in judged for w in each["claims"]})
    for each in judged:
        _requirement(each, short)
    _gaps(judged)


def _requirement(judged: dict[str, Any], short: dict[str, str]) -> None:
    name, colour = _STATUSES[judged["status"]]
    label = terminal.pad(tr(name), len(_INDENT))
    optional = style("  " + tr("(optional)"), "dim") if judged["optional"] else ""
    say(style(label, colour), style(judged["requirement"], "bold"), optional)
    if judged["years"]:
        say(_INDENT, judged["years"]["text"])
    if judged["status"] == "partial" and judged["missing"]:
        say(_INDENT, tr("Not shown: {things}", things=phrases.listed(judged["missing"])))
    for work in judged["claims"]:
        marks = ((tr("private"), work["private"]), (tr("draft"), work["draft"]))
        proof = work["proof"] and phrases.proof_name(work["proof"])
        facts = (work["claim"] and work["title"], work["date"], proof, work["link"])
        words = work["text"] if work["claim"] else f"{work['title']}: {work['text']}".rstrip(": ")
        id = short[work["experience"]]
        say(_INDENT, style(id, "cyan"), "  ", " ".join(words.split()))
        say(
            _INDENT + " " * (len(id) + 2),
            style("".join(f"{mark} · " for mark, applies in marks if applies), "yellow"),
            style(" · ".join(filter(None, facts)), "dim"),
        )
    say()


def _gaps(judged: list[dict[str, Any]]) -> None:
    gaps = [
        phrases.listed(each["missing"])
        if each["status"] == "partial" and each["missing"]
        else each["requirement"]
        for each in judged
        if each["status"] != "shown"
    ]
    if not gaps:
        say(tr("The archive shows every requirement."))
        return
    say(style(tr("Gaps in the archive"), "bold"))
    for gap in dict.fromkeys(gaps):
        say("  - ", gap)
    say(str(NextStep(tr("If you have done any of these"), ("log", "TEXT"))))


app = terminal.app(match)
