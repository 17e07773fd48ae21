"""`search`."""

import dataclasses
import re
from typing import Annotated

import typer

from eos_core import phrases, terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, word_for
from eos_core._context import Context
from eos_core._model.summary import Filters
from eos_core._views.hits import Hit, SearchResult
from eos_core.terminal import JsonOption, note, say, style

_PLACES = {
    "title": tr.mark("title"),
    "organization": tr.mark("organization"),
    "role": tr.mark("role"),
    "technology": tr.mark("technology"),
    "tags": tr.mark("tags"),
    "description": tr.mark("description"),
    "context": tr.mark("context"),
    "reflection": tr.mark("reflection"),
    "evidence": tr.mark("evidence"),
}


def search(
    ctx: Context,
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="What you remember, or a question.")
    ],
    filters: Filters,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Show at most this many.")] = 20,
    as_json: JsonOption = False,
) -> None:
    """Find work by its words, or by a question. Drafts, private work and reflections count too."""
    if unknown := [word for word in words if re.fullmatch(r"--[a-z][a-z-]+(=.*)?", word)]:
        raise UsageError(
            tr("No such option: {option}", option=unknown[0]),
            steps=[
                NextStep(
                    tr("To see them"),
                    (
                        "search",
                        "--help",
                    ),
                )
            ],
        )
    query = " ".join(words)
    result = ctx.owner_view(filters).search(query, limit)
    _explain(query, result)
    if as_json:
        terminal.print_json([dataclasses.asdict(hit) for hit in result.hits])
        return
    short = ctx.archive.short_ids(hit.id for hit in result.hits)
    for hit in result.hits:
        _record(hit, short[hit.id])


def _explain(query: str, result: SearchResult) -> None:
    if result.corrected:
        note(tr("The query was corrected: showing results for {query!r}.", query=result.corrected))
    if not result.hits:
        note(tr("Nothing matches {query!r}.", query=one_line(query, 80)))
        if result.looked_for and " ".join(result.looked_for) != query:
            note(tr("Looked for: {words}", words=phrases.listed(result.looked_for)))
        if result.missing != result.looked_for:
            note(tr("Found nowhere: {words}", words=phrases.listed(result.missing)))
    elif result.hits[0].partial:
        note(tr("Nothing has every word. These are the best partial matches."))


def _record(hit: Hit, id: str) -> None:
    in_title = hit.field == "title" and hit.snippet == hit.title
    title = _highlighted(hit) if in_title else [style(one_line(hit.title), "bold")]
    status = "" if hit.status == "active" else f"  ({word_for(hit.status)})"
    say(style(id, "cyan"), "  ", *title, style(status, "dim"), _lacks(hit) if in_title else "")
    indent = " " * (len(id) + 2)
    for each in hit.more if in_title or not hit.snippet else (hit, *hit.more):
        name = phrases.proof_name(each.proof) if each.proof else tr(_PLACES.get(each.field, ""))
        label = style(f"  [{name}]", each.proof or "dim")
        if each.text and each.field not in CLAIM_FIELDS:
            say(indent, one_line(each.text, 240), label, _lacks(each))
            say(indent, style("  > ", "dim"), *_highlighted(each))
        else:
            say(indent, *_highlighted(each), label, _lacks(each))


def _lacks(hit: Hit) -> str:
    words = tr("partial, without {words}", words=phrases.listed(hit.missing))
    return style(f"  ({words})", "yellow") if hit.partial else ""


def _highlighted(hit: Hit) -> list[str]:
    text, parts, position = hit.snippet.replace("\n", " "), [], 0
    for start, end in sorted(hit.highlights):
        parts += [text[position:start], style(text[max(start, position) : end], "yellow")]
        position = max(position, end)
    return [*parts, text[position:]]


search_app = terminal.app(search)
# `-word` leaves a word out, so it must reach the query, and `-hadoop` must not be read as `-h`.
search_app.registered_commands[0].context_settings = {
    "ignore_unknown_options": True,
    "help_option_names": ["--help"],
}
