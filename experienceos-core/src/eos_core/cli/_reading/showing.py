"""`show`: one record for its owner, short enough to read however many claims it has."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from eos_core import edits, phrases, terminal
from eos_core._base.errors import UsageError
from eos_core._base.events import NextStep, Notice
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, word_for
from eos_core._context import Context
from eos_core._model.experience import Experience
from eos_core._model.summary import Summary
from eos_core._views.highlights import Highlights, Piece, Theme, highlights
from eos_core._views.left_out import stray_key_notices
from eos_core._views.shown import ClaimView, ExperienceView
from eos_core.cli._common.arguments import IdArgument, named, short_id
from eos_core.cli._reading.claim_lines import ClaimLines, evidence_line, field_name
from eos_core.terminal import JsonOption, note, say, style

# A record of up to _PIECES claims is shown whole.
_PIECES, _THEMES, _PER_THEME, _THEME_NAMES, _OTHER_LINES = 25, 8, 3, 40, 8


def show(
    ctx: Context,
    reference: IdArgument,
    claim: Annotated[
        str | None,
        typer.Argument(metavar="CLAIM", help="Open one piece of work, with its story."),
    ] = None,
    theme: Annotated[
        str | None, typer.Option("--theme", metavar="NAME", help="Open one theme.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every claim and all its evidence.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show an experience: your part in it, what you pinned, and the best of each theme."""
    if claim is not None and theme is not None:
        raise UsageError(tr("Name a claim or a theme, not both."))
    view = ctx.owner_view()
    record = ctx.archive.get(reference)
    shown = view._project(record)
    part = _part(record, shown, claim, theme)
    if as_json:
        terminal.print_json(_as_json(record, shown, part))
        return
    short = short_id(ctx, record.id)
    say(style(one_line(shown.title, 300), "bold"), "  ", style(short, "cyan"))
    lines = ClaimLines(shown, whole=everything or claim is not None)
    if part is None:
        _heading(ctx, shown, view.summaries())
        _claims(shown, lines, short, everything)
        _rest(record, shown, everything)
        for notice in _what_waits(record, shown, view.summaries(), short):
            ctx.notify(notice)
        return
    if part.name:
        _theme_line(part)
    pieces = part.pieces if everything else part.pieces[: 2 * _PIECES]
    for piece in pieces:
        lines.piece(piece, theme=not part.name)
    _more(len(part.pieces) - len(pieces))


def _part(
    record: Experience, shown: ExperienceView, claim: str | None, theme: str | None
) -> Theme | None:
    """The one theme or piece of work that was asked for."""
    if claim is None and theme is None:
        return None
    every = highlights(shown)
    pieces = [*every.chosen, *map(Piece, every.routine)]
    if theme is not None:
        name = edits.find_theme(record, theme)
        return Theme(name, tuple(piece for piece in pieces if piece.claim.theme == name), ())
    id = edits.find_claim(record, claim or "")[1].id
    return Theme("", tuple(p for p in pieces if any(c.id == id for c in (p.claim, *p.story))), ())


def _as_json(record: Experience, shown: ExperienceView, part: Theme | None) -> dict[str, Any]:
    claims = shown.claims
    if part is not None:
        claims = tuple(claim for piece in part.pieces for claim in (piece.claim, *piece.story))
        ids = {claim.id for claim in claims}
        for field in CLAIM_FIELDS:
            setattr(record, field, [each for each in getattr(record, field) if each.id in ids])
        cited = {id for _, each in record.claims() for id in each.cited}
        record.evidence = [item for item in record.evidence if item.id in cited]
    return {**record.to_json(), "proof": {claim.id: claim.proof for claim in claims}}


def _heading(ctx: Context, shown: ExperienceView, summaries: Sequence[Summary]) -> None:
    words = map(word_for, (shown.type, shown.status, shown.visibility))
    facts = (shown.role, shown.organization, phrases.period(shown.period), *words)
    say(" · ".join(one_line(fact) for fact in facts if fact))
    if role := phrases.role(shown.facts):
        say(role)
    jobs = [named(ctx, job.id, job.title) for job in summaries if job.id == shown.parent]
    for label, items in (
        (tr("Part of: "), jobs),
        (tr("Shared as: "), [shown.shared_as] if shown.visibility == "private" else []),
        (tr("Technology: "), shown.technology),
        (tr("Tags: "), shown.tags),
    ):
        if any(items):
            say(style(label, "dim"), phrases.listed(items))
    for text in filter(None, (shown.description, shown.context)):
        say("\n", text)
    if projects := [summary for summary in summaries if summary.parent == shown.id]:
        say("\n", style(tr("Projects"), "bold"))
    for each in projects:
        span = phrases.years((each.start, each.end), ongoing=each.ongoing)
        claims = tr.plural("{n} claim", "{n} claims", each.claims)
        about = " · ".join(filter(None, (span, claims, word_for(each.visibility))))
        name = style(short_id(ctx, each.id), "cyan")
        say("  ", name, "  ", one_line(each.title, 80), style(f"  {about}", "dim"))


def _claims(shown: ExperienceView, lines: ClaimLines, short: str, everything: bool) -> None:
    everything = everything or len(shown.claims) <= _PIECES
    room = _PIECES + sum(claim.pinned for claim in shown.claims)
    chosen = (
        highlights(shown)
        if everything
        else highlights(shown, pieces=room, themes=_THEMES, per_theme=_PER_THEME)
    )
    if chosen.pinned:
        say("\n", style(tr("Pinned"), "bold"))
    for piece in chosen.pinned:
        lines.piece(piece, theme=True)
    for theme in chosen.themes:
        _theme_line(theme, pinned=[p for p in chosen.pinned if p.claim.theme == theme.name])
        for piece in theme.pieces:
            lines.piece(piece)
    _more_themes(chosen.more_themes)
    _without_a_theme(shown, chosen, lines, chosen.routine if everything else ())
    if chosen.routine and not everything:
        say("\n", style(tr("Routine work"), "bold"), style(_size(chosen.routine), "dim"))
    # What waits for a decision must be in sight, wherever it stands.
    if waiting := [c for c in shown.claims if c.pending and c.id not in lines.printed][:_PIECES]:
        say("\n", style(tr("Also pending"), "bold"))
    for claim in waiting:
        lines.claim(claim, theme=True)
    _more(len(shown.claims) - len(lines.printed))
    if chosen.themes and not everything:
        note(str(NextStep(tr("To open a theme"), ("show", short, "--theme", "NAME"))))
        note(str(NextStep(tr("To open a piece of work"), ("show", short, "CLAIM"))))


def _without_a_theme(
    shown: ExperienceView, chosen: Highlights, lines: ClaimLines, routine: Sequence[ClaimView]
) -> None:
    """These keep the record's order, which is the one that `claim move` changes."""
    pieces = {piece.claim.id: piece for piece in (*chosen.others.pieces, *map(Piece, routine))}
    for field in CLAIM_FIELDS:
        if listed := [pieces[claim.id] for claim in getattr(shown, field) if claim.id in pieces]:
            other = field == "contribution" and chosen.themes
            say("\n", style(tr("Other work") if other else field_name(field), "bold"))
        for piece in listed:
            lines.piece(piece)


def _size(claims: Sequence[ClaimView]) -> str:
    commits = sum(claim.counts["commit"] for claim in claims)
    parts = (
        phrases.years(month for claim in claims for month in claim.months),
        tr.plural("{n} claim", "{n} claims", len(claims)),
        phrases.counted({"commit": commits}),
    )
    return "".join(f" · {part}" for part in parts if part)


def _theme_line(theme: Theme, pinned: Sequence[Piece] = ()) -> None:
    claims = (*theme.claims, *(piece.claim for piece in pinned))
    say("\n", style(one_line(theme.name), "bold"), style(_size(claims), "dim"))


def _more_themes(themes: Sequence[Theme]) -> None:
    if themes:
        names = [f"{one_line(t.name, 60)} ({len(t.claims):,})" for t in themes[:_THEME_NAMES]]
        say("\n", style(tr("More themes"), "bold"))
        say("  ", phrases.listed([*names, "…" if themes[_THEME_NAMES:] else ""]))


def _rest(record: Experience, shown: ExperienceView, everything: bool) -> None:
    limit = None if everything else _OTHER_LINES
    if shown.reflection:
        say("\n", style(tr("Reflection"), "bold"), style(tr(" (never exported unasked)"), "dim"))
        say("  ", shown.reflection.replace("\n", "\n  "))
    if general := shown.general_evidence:
        say("\n", style(tr("Other evidence"), "bold"))
        for item in general[:limit]:
            evidence_line(item, "  ")
        _more(len(general) - len(general[:limit]))
    if record.proposals:
        from eos_core._cases.pending import describe_proposal

        say("\n", style(tr("Pending changes"), "bold"))
        for proposal in record.proposals[:limit]:
            say("  ", describe_proposal(record, proposal))
        _more(len(record.proposals) - len(record.proposals[:limit]))


def _what_waits(
    record: Experience, shown: ExperienceView, summaries: Sequence[Summary], short: str
) -> list[Notice]:
    own = [summary for summary in summaries if summary.id == record.id]
    notices = list(stray_key_notices(own, {record.id: short}))
    if n := len(record.conflicts):
        said = tr.plural(
            "Two machines disagree on {n} value.", "Two machines disagree on {n} values.", n
        )
        notices.append(Notice(said, "info", steps=(NextStep(tr("To settle it"), ("sync",)),)))
    if shown.status == "draft" or any(summary.pending for summary in own):
        said = tr("This is a draft.") if shown.status == "draft" else tr("Some of this is pending.")
        notices.append(
            Notice(said, "info", steps=(NextStep(tr("To accept it"), ("confirm", short)),))
        )
    return notices


def _more(n: int) -> None:
    if n > 0:
        say(style("  " + tr("… and {n:,} more; --all shows everything", n=n), "dim"))


show_app = terminal.app(show)
