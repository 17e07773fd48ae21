"""`eos suggest-links`."""

from typing import Annotated

import typer

from eos_core import Context, Filters, NextStep, UsageError, terminal
from eos_core.terminal import note, say, style
from eos_insights._messages import tr
from eos_insights.links.deciding import Link, LinkChoice, apply, decide, describe, open_links


def suggest_links(
    ctx: Context,
    filters: Filters,
    accept: Annotated[
        list[str] | None, typer.Option(metavar="LINK", help="Attach the commits of this link.")
    ] = None,
    refuse: Annotated[
        list[str] | None, typer.Option(metavar="LINK", help="Never suggest this link again.")
    ] = None,
    as_json: terminal.JsonOption = False,
) -> None:
    """Suggest checked commits as evidence for a resume's bullets. In a terminal, ask about each."""
    if accept or refuse:
        if set(accept or ()) & set(refuse or ()):
            raise UsageError(tr("A link cannot be both accepted and refused."))
        for id in dict.fromkeys((*(accept or ()), *(refuse or ()))):
            choice = LinkChoice(link=id, accept=id in (accept or ()))
            outcome = decide(choice, ctx.child(view=ctx.owner_view()))
            say(style(id, "cyan"), "  ", outcome.message)
        return
    matches = open_links(ctx.owner_view(filters), ctx)
    if as_json:
        terminal.print_json({"links": [describe(match).model_dump() for match in matches]})
        return
    for match in matches:
        _show(describe(match))
        if terminal.interactive():
            answer = terminal.ask(tr("Is this the work behind it? (y, n, or Enter for later)"))
            if (yes := answer.lower() in ("y", "yes", "是")) or answer.lower() in ("n", "no", "否"):
                say(style(apply(match, ctx, accept=yes), "green"))
        say()
    if not matches:
        say(tr("No self-reported claim clearly matches a checked commit."))
        note(f"  {NextStep(tr('To check imported commits'), ('verify', '--offline'))}")
    elif not terminal.interactive():
        note(str(NextStep(tr("To accept one"), ("suggest-links", "--accept", "LINK"))))


def _show(link: Link) -> None:
    say(style(link.id, "cyan"), "  ", style(link.text, "bold"), "  ", style(link.title, "dim"))
    about = " · ".join(filter(None, (link.source_title, link.date, link.backing)))
    say("  ← ", link.source_text, "  ", style(about, "dim"))


app = terminal.app(suggest_links)
