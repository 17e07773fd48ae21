"""`claim` and `theme`."""

from collections.abc import Callable
from typing import Annotated

import typer

from eos_core import edits, terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._context import Context
from eos_core._model.experience import Claim, Experience
from eos_core._model.hiding import disputed_claims, hidden_claims
from eos_core.cli._changing.writing import update
from eos_core.cli._common.arguments import ClaimArgument, IdArgument
from eos_core.terminal import note, say

ClaimsArgument = Annotated[list[str], typer.Argument(metavar="CLAIM")]


def edit(
    ctx: Context,
    reference: IdArgument,
    claim: ClaimArgument,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help="The new wording.")] = None,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The new date.")
    ] = None,
    routine: Annotated[
        bool | None, typer.Option("--routine/--no-routine", help="Whether it is routine work.")
    ] = None,
) -> None:
    """Reword a claim. It keeps its evidence, and counts as your own words from then on."""
    if text is None and date is None and routine is None:
        if not terminal.interactive():
            raise UsageError(tr("Give the new wording after the claim's name."))
        text = terminal.ask(
            tr("New wording"), edits.find_claim(ctx.archive.get(reference), claim)[1].text
        )

    def change(experience: Experience) -> None:
        found = edits.find_claim(experience, claim)[1]
        if date is not None:
            edits.date_claim(experience, found.id, date)
        if routine is not None:
            found.routine = routine
        if text is not None:
            edits.reword_claim(experience, found.id, text)

    say(tr("Changed a claim of {record}", record=update(ctx, reference, "claim edit", change)))


def drop(ctx: Context, reference: IdArgument, claims: ClaimsArgument) -> None:
    """Remove claims, with the evidence that only they cite. No import brings them back."""
    _drop(ctx, reference, "claim drop", lambda e: edits.drop_claims(e, claims))


def _drop(
    ctx: Context, reference: str, summary: str, edit: Callable[[Experience], list[Claim]]
) -> None:
    dropped = stories = 0

    def change(experience: Experience) -> None:
        nonlocal dropped, stories
        told = [claim for _, claim in experience.claims() if claim.about]
        dropped = len(edit(experience))
        stories = sum(not claim.about for claim in told)

    record = update(ctx, reference, summary, change)
    say(
        tr.plural(
            "Dropped {n} claim of {record}",
            "Dropped {n} claims of {record}",
            dropped,
            record=record,
        )
    )
    if stories:
        note(
            tr.plural(
                "{n} claim that you wrote about that work was kept.",
                "{n} claims that you wrote about that work were kept.",
                stories,
            )
        )


def _each(
    ctx: Context,
    reference: str,
    claims: list[str],
    summary: str,
    edit: Callable[[Experience, str, bool], object],
    value: bool,
) -> str:
    return update(ctx, reference, summary, lambda e: [edit(e, claim, value) for claim in claims])


def pin(ctx: Context, reference: IdArgument, claims: ClaimsArgument) -> None:
    """Make claims lead, in `show` and in every export."""
    record = _each(ctx, reference, claims, "claim pin", edits.pin_claim, True)
    say(
        tr.plural(
            "Pinned {n} claim of {record}",
            "Pinned {n} claims of {record}",
            len(claims),
            record=record,
        )
    )


def unpin(ctx: Context, reference: IdArgument, claims: ClaimsArgument) -> None:
    """Let pinned claims take their place by weight again."""
    record = _each(ctx, reference, claims, "claim unpin", edits.pin_claim, False)
    say(
        tr.plural(
            "Unpinned {n} claim of {record}",
            "Unpinned {n} claims of {record}",
            len(claims),
            record=record,
        )
    )


def hide(ctx: Context, reference: IdArgument, claims: ClaimsArgument) -> None:
    """Keep claims, their stories and their evidence out of the public view."""
    record = _each(ctx, reference, claims, "claim hide", edits.hide_claim, True)
    say(
        tr.plural(
            "Hid {n} claim of {record}", "Hid {n} claims of {record}", len(claims), record=record
        )
    )


def unhide(ctx: Context, reference: IdArgument, claims: ClaimsArgument) -> None:
    """Make hidden claims as public as their record again."""
    still_hidden: list[Notice] = []

    def edit(experience: Experience) -> None:
        named = [edits.hide_claim(experience, claim, False) for claim in claims]
        hidden = hidden_claims(experience, pending=False)
        still_hidden[:] = (_why_hidden(experience, c, hidden) for c in named if c.id in hidden)

    record = update(ctx, reference, "claim unhide", edit)
    if n := len(claims) - len(still_hidden):
        say(
            tr.plural(
                "Unhid {n} claim of {record}", "Unhid {n} claims of {record}", n, record=record
            )
        )
    for notice in still_hidden:
        ctx.notify(notice)


def _why_hidden(experience: Experience, claim: Claim, hidden: set[str]) -> Notice:
    text = one_line(claim.text, 60)
    if claim.id in disputed_claims(experience):
        said = tr("“{text}” stays hidden, because two machines disagree on it.", text=text)
        step = NextStep(tr("To settle it"), ("sync",))
    elif claim.about in hidden:
        said = tr("“{text}” stays hidden, because the piece that it is about is hidden.", text=text)
        step = NextStep(tr("If anyone may see it"), ("claim", "unhide", experience.id, claim.about))
    else:
        said = tr("“{text}” stays hidden, because it quotes a piece that you reworded.", text=text)
        command = ("claim", "edit", experience.id, claim.id, "TEXT")
        step = NextStep(tr("To show it in your own words"), command)
    return Notice(said, steps=(step,))


def theme(
    ctx: Context,
    reference: IdArgument,
    claims: ClaimsArgument,
    to: Annotated[
        str, typer.Option("--to", metavar="NAME", help="A theme, new or old. Empty for none.")
    ],
) -> None:
    """Put pieces of work under a theme. No import moves them again."""
    record = update(ctx, reference, "claim theme", lambda e: edits.set_theme(e, claims, to))
    say(
        tr.plural(
            "Set the theme of {n} claim of {record}",
            "Set the theme of {n} claims of {record}",
            len(claims),
            record=record,
        )
    )


def about(
    ctx: Context,
    reference: IdArgument,
    claim: ClaimArgument,
    piece: Annotated[str, typer.Argument(metavar="PIECE", help="A claim. Empty for none.")],
) -> None:
    """Put a claim in the story of a piece of work."""
    record = update(ctx, reference, "claim about", lambda e: edits.set_about(e, claim, piece))
    say(tr("Changed a claim of {record}", record=record))


def move(
    ctx: Context,
    reference: IdArgument,
    claim: ClaimArgument,
    where: Annotated[
        list[str] | None,
        typer.Argument(metavar="WHERE", help="A field such as result, a position from 1, or both."),
    ] = None,
    to: Annotated[
        list[str] | None, typer.Option(metavar="WHERE", help="The same, as an option.")
    ] = None,
) -> None:
    """Move a claim to another place in its list, or to another field."""
    places = [*(where or ()), *(to or ())]
    if not places:
        raise UsageError(tr("Say where to: a position such as 1, or a field such as result."))
    field = next((place for place in places if not place.isdecimal()), None)
    position = next((int(place) for place in places if place.isdecimal()), None)
    record = update(
        ctx,
        reference,
        "claim move",
        lambda e: edits.move_claim(e, claim, field=field, position=position),
    )
    say(tr("Moved a claim of {record}", record=record))


def rename_theme(
    ctx: Context,
    reference: IdArgument,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    """Rename a theme. If another has that name, the two become one."""
    record = update(ctx, reference, "theme rename", lambda e: edits.rename_theme(e, old, new))
    say(
        tr(
            "The work under {old!r} is now under {new!r} in {record}",
            old=old,
            new=new,
            record=record,
        )
    )


def drop_theme(
    ctx: Context, reference: IdArgument, name: Annotated[str, typer.Argument(metavar="NAME")]
) -> None:
    """Remove every piece of work under a theme. No import brings them back."""
    _drop(ctx, reference, "theme drop", lambda e: edits.drop_theme(e, name))


claim_app = terminal.app(
    edit=edit,
    drop=drop,
    move=move,
    pin=pin,
    unpin=unpin,
    theme=theme,
    about=about,
    hide=hide,
    unhide=unhide,
)
theme_app = terminal.app(rename=rename_theme, drop=drop_theme)
