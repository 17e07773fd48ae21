"""Arguments and phrases that several commands share."""

import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from eos_core._base.text import one_line
from eos_core._context import Context


def _complete_id(ctx: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    archive = ctx.find_root().obj.archive
    titles = {summary.id: one_line(summary.title, 60) for summary in archive.summaries()}
    short = archive.short_ids(titles)
    return [(short[id], title) for id, title in titles.items() if short[id].startswith(incomplete)]


IdArgument = Annotated[
    str,
    typer.Argument(
        metavar="ID", help="An id, a unique part of one, or a title.", autocompletion=_complete_id
    ),
]
ClaimArgument = Annotated[
    str, typer.Argument(metavar="CLAIM", help="The short name that `eos show` gives, or the text.")
]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")]


def short_id(ctx: Context, id: str) -> str:
    return ctx.archive.short_ids([id])[id]


def named(ctx: Context, id: str, title: str) -> str:
    return f"{short_id(ctx, id)}  {one_line(title, 80)}"


def claim_names(ids: Sequence[str]) -> dict[str, str]:
    """The shortest start of each claim's id, of four or more characters, that is unique."""
    names: dict[str, str] = {}
    left = {id: id.removeprefix("cl_") for id in ids}
    for length in range(4, 12):
        uses = Counter(body[:length].lower() for body in left.values())
        names |= {
            id: body[:length] for id, body in left.items() if uses[body[:length].lower()] == 1
        }
        left = {id: body for id, body in left.items() if id not in names}
    return names | {id: id for id in left}


def command_line(*words: str) -> str:
    return shlex.join(("eos", *words))
