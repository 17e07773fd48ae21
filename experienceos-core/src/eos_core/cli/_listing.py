"""`list` and `search`."""

import dataclasses
import re
from typing import Annotated, Any

import typer

from eos_core import terminal
from eos_core._base.dates import format_period
from eos_core._base.errors import UsageError
from eos_core._base.text import count, one_line
from eos_core._context import Context
from eos_core._model.summary import Filters, Summary
from eos_core.terminal import JsonOption, note, say, style


def _as_json(summary: Summary) -> dict[str, Any]:
    return {
        "id": summary.id,
        "title": summary.title,
        "type": summary.type,
        "status": summary.status,
        "visibility": summary.visibility,
        "organization": summary.organization,
        "period": {"start": summary.start, "end": summary.end, "ongoing": summary.ongoing},
        "technology": summary.technology,
        "tags": summary.tags,
        "claims": summary.verified + summary.linked + summary.self_reported,
        "pending": summary.pending,
    }


def _row(summary: Summary, short: str) -> list[str]:
    marks = [summary.status]
    if summary.visibility == "private":
        marks.append("private")
    if summary.pending:
        marks.append("pending")
    return [
        style(short, "cyan"),
        summary.title,
        summary.type,
        format_period(summary.start, summary.end, summary.ongoing),
        style(
            ", ".join(marks), "yellow" if summary.status == "draft" or summary.pending else "dim"
        ),
        str(summary.verified + summary.linked + summary.self_reported),
    ]


def list_(
    ctx: Context,
    filters: Filters,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Show at most this many.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    summaries = filters.select(everything := ctx.archive.summaries())
    shown = summaries[:limit]
    if as_json:
        terminal.print_json([_as_json(summary) for summary in shown])
    elif not everything:
        note("The archive is empty. Try `eos import ~/code/some-repo`, `eos log` or `eos add`.")
    elif not summaries:
        note(f"None of your {count(len(everything), 'experience')} matches the filters.")
    else:
        short = ctx.archive.short_ids(summary.id for summary in shown)
        header = ["ID", "TITLE", "TYPE", "PERIOD", "STATUS", "CLAIMS"]
        terminal.table(header, [_row(summary, short[summary.id]) for summary in shown])
        if len(shown) < len(summaries):
            note(style(f"{len(shown):,} of {len(summaries):,} shown.", "dim"))


def _highlighted(text: str, spans: tuple[tuple[int, int], ...]) -> list[str]:
    text, parts, position = text.replace("\n", " "), [], 0
    for start, end in sorted(spans):
        parts += [text[position:start], style(text[max(start, position) : end], "yellow")]
        position = max(position, end)
    return [*parts, text[position:]]


def search(
    ctx: Context,
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What you remember.")],
    filters: Filters,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Show at most this many.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Find experiences by their words. Drafts, private records and reflections are searched too."""
    if unknown := [word for word in words if re.fullmatch(r"--[a-z][a-z-]+(=.*)?", word)]:
        raise UsageError(f"No such option: {unknown[0]}", "See `eos search --help`.")
    query = " ".join(words)
    result = ctx.owner_view(filters).search(query, limit)
    if result.corrected:
        note(f"The query was corrected: showing results for {result.corrected!r}.")
    if as_json:
        terminal.print_json([dataclasses.asdict(hit) for hit in result.hits])
        return
    if not result.hits:
        note(f"Nothing matches {one_line(query, 80)!r}.")
    short = ctx.archive.short_ids(hit.id for hit in result.hits)
    for hit in result.hits:
        in_title = hit.field == "title" and hit.snippet == hit.title
        title = (
            _highlighted(hit.title, hit.highlights)
            if in_title
            else [style(one_line(hit.title), "bold")]
        )
        say(
            style(short[hit.id], "cyan"),
            "  ",
            *title,
            style("" if hit.status == "active" else f"  ({hit.status})", "dim"),
        )
        if hit.snippet and not in_title:
            label = style(f"  [{hit.proof or hit.field}]", hit.proof or "dim")
            say(" " * (len(short[hit.id]) + 2), *_highlighted(hit.snippet, hit.highlights), label)


list_app = terminal.app(list_)
search_app = terminal.app(search)
# `-word` leaves a word out, so it must reach the query, and `-hadoop` must not be read as `-h`.
search_app.registered_commands[0].context_settings = {
    "ignore_unknown_options": True,
    "help_option_names": ["--help"],
}
