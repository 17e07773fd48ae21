"""`claim edit|drop|move`."""

from typing import Annotated

import typer

from eos_core import edits, terminal
from eos_core._base.dates import parse_date
from eos_core._base.errors import UsageError
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core.cli._arguments import ClaimArgument, IdArgument
from eos_core.cli._writing import update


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
            raise UsageError("Give the new wording after the claim's name.")
        text = terminal.ask(
            "New wording", edits.find_claim(ctx.archive.get(reference), claim)[1].text
        )

    def change(experience: Experience) -> None:
        found = edits.find_claim(experience, claim)[1]
        if date is not None:
            found.date = parse_date(date) if date else None
        if routine is not None:
            found.routine = routine
        if text is not None:
            edits.reword_claim(experience, found.id, text)

    update(ctx, reference, "claim edit", change, "Changed a claim of")


def drop(
    ctx: Context,
    reference: IdArgument,
    claims: Annotated[list[str], typer.Argument(metavar="CLAIM")],
) -> None:
    """Remove claims, with the imported evidence that only they cite. No import brings them back."""

    def change(experience: Experience) -> None:
        for claim in claims:
            edits.drop_claim(experience, claim)

    update(
        ctx, reference, "claim drop", change, f"Dropped {terminal.count(len(claims), 'claim')} of"
    )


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
        raise UsageError("Say where to: a position such as 1, or a field such as result.")
    field = next((place for place in places if not place.isdecimal()), None)
    position = next((int(place) for place in places if place.isdecimal()), None)
    update(
        ctx,
        reference,
        "claim move",
        lambda e: edits.move_claim(e, claim, field=field, position=position),
        "Moved a claim of",
    )


claim_app = terminal.app(edit=edit, drop=drop, move=move)
