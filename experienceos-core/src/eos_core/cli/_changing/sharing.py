"""`share`: show confidential work without disclosing it."""

from typing import Annotated

import typer

from eos_core import edits, phrases, terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.sharing import SharingPreview, preview_sharing
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._views.highlights import highlights
from eos_core._views.shown import ClaimView
from eos_core.cli._common.arguments import IdArgument, claim_names, named, short_id
from eos_core.edits._claims import matching_claims
from eos_core.edits._sharing import require_private
from eos_core.terminal import JsonOption, note, say, style

_OFFERED = 8


def share(
    ctx: Context,
    reference: IdArgument,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLAIM] TEXT", help="The public title, or a claim and its public wording."
        ),
    ] = None,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Stop sharing the claim, or the whole record.")
    ] = False,
    under_parent: Annotated[
        bool | None,
        typer.Option("--under-parent/--no-under-parent", help="Show it under its public job."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a private record under a title, and with claims, that you word for the public.

    Readers get those words, the period, the technologies and a count of the evidence. With ID
    alone it shows what they get, and in a terminal it offers the best claims one by one.
    """
    record, words = ctx.archive.get(reference), words or []
    if len(words) > (1 if withdraw else 2):
        raise UsageError(
            tr("Name one claim to withdraw, or none for the whole record.")
            if withdraw
            else tr("Put the public wording in quotes.")
        )
    if not withdraw:
        require_private(record)
    if not withdraw and len(words) == 1 and _names_a_claim(record, words[0]):
        words.append(_ask_wording(record, words[0]))

    def edit(experience: Experience) -> None:
        if withdraw:
            edits.withdraw(experience, claim=words[0] if words else None)
        elif words:
            edits.share(experience, words[-1], claim=words[0] if len(words) == 2 else None)
        if under_parent is not None:
            edits.share_under_parent(experience, under_parent)

    if words or withdraw or under_parent is not None:
        record = ctx.archive.update(record.id, edit, "share --withdraw" if withdraw else "share")
    elif terminal.interactive() and not as_json:
        record = _choose(ctx, record)
    preview = preview_sharing(ctx, record.id)
    if as_json:
        terminal.print_json(preview.shown and preview.shown.to_json())
    elif preview.shown:
        _print(preview)
    else:
        say(tr("Not shared: {record}", record=named(ctx, record.id, record.title)))
    if not (withdraw or as_json):
        _suggest(ctx, record, preview, listed=len(words) < 2)
    for warning in preview.warnings:
        ctx.notify(warning)


def _names_a_claim(record: Experience, word: str) -> bool:
    """Taken for a title, it would publish a meaningless name or the claim's private words."""
    return len(word) >= 4 and len(matching_claims(record, word)) == 1


def _ask_wording(record: Experience, claim: str) -> str:
    if not terminal.interactive():
        raise UsageError(tr("That names a claim. Give its public wording after it."))
    note(edits.find_claim(record, claim)[1].text)
    return terminal.ask(tr("Public wording"))


def _choose(ctx: Context, record: Experience) -> Experience:
    """Each answer is saved at once, so stopping halfway loses none."""

    def save(text: str, claim: str | None = None) -> Experience:
        return ctx.archive.update(record.id, lambda e: edits.share(e, text, claim=claim), "share")

    preview = preview_sharing(ctx, record.id)
    if not preview.shown:
        if not (title := terminal.ask(tr("A title for readers, such as 'A payments platform'"))):
            return record
        record = save(title)
    if preview.candidates:
        note(tr("Word each claim for the public. Enter skips it, = keeps its words, q stops."))
    for claim in preview.candidates:
        note("\n", claim.text, style(_backing(claim), "dim"))
        answer = terminal.ask(tr("Public wording"))
        if answer.lower() == "q":
            break
        if answer:
            record = save(claim.text if answer in ("=", "＝") else answer, claim.id)
    return record


def _backing(claim: ClaimView) -> str:
    return "".join(f" · {each}" for each in (claim.date, phrases.backing([claim])) if each)


def _print(preview: SharingPreview) -> None:
    if (shown := preview.shown) is None:
        return
    say(style(tr("A reader gets this, and nothing else:"), "dim"))
    span = phrases.years((shown.period.start, shown.period.end), ongoing=shown.period.ongoing)
    facts = (phrases.type_name(shown.type), span, phrases.listed(shown.technology))
    under = f"{preview.job} › " if preview.job else ""
    say("\n  ", under, style(shown.title, "bold"), *(f" · {fact}" for fact in facts if fact))
    for piece in highlights(shown).chosen:
        for claim in (piece.claim, *piece.story):
            indent = "    - " if claim is piece.claim else "      - "
            say(indent, claim.text, style(_backing(claim), "dim"))


def _suggest(ctx: Context, record: Experience, preview: SharingPreview, *, listed: bool) -> None:
    short = short_id(ctx, record.id)
    if not preview.shown:
        step = NextStep(tr("To give it one"), ("share", short, "TITLE"))
        said = tr("Readers get nothing of it until it has a public title.")
        ctx.notify(Notice(said, "info", steps=(step,)))
    elif preview.candidates and listed:
        names = claim_names([claim.id for _, claim in record.claims()])
        note("\n", tr("The best claims that are not shared:"))
        for claim in preview.candidates[:_OFFERED]:
            text = one_line(claim.text, 90)
            note("  ", style(names[claim.id], "cyan"), "  ", text, style(_backing(claim), "dim"))
        note(str(NextStep(tr("To share one"), ("share", short, "CLAIM", "TEXT"))))


share_app = terminal.app(share)
