"""What waits for a check-in, cut to what fits in two minutes."""

import dataclasses
import datetime
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from eos_checkin._asking import choose_questions
from eos_checkin._memory import recall
from eos_checkin._messages import tr
from eos_checkin._shapes import PIECES, Agenda, AgendaOptions, NewPiece, NewTheme, NewWork, Rest
from eos_core import (
    CLAIM_FIELDS,
    Context,
    ExperienceView,
    Highlights,
    Piece,
    UsageError,
    View,
    highlights,
    pending_changes,
    phrases,
)

_LINKS = 2
_CHANGES = 4
_THEMES_NAMED = 4
_LEAD_IN, _PART = 20, 70
_QUIET_DAYS = 365  # A record with no work for this long is not opened to look for questions.


def owner_view(ctx: Context) -> View:
    if ctx.view.public:
        raise UsageError(tr("A check-in needs the owner's view of the archive."))
    return ctx.view


def agenda(options: AgendaOptions, ctx: Context) -> Agenda:
    view, memory = owner_view(ctx), recall(ctx)
    summaries = [summary for summary in view.summaries() if summary.status != "archived"]
    waiting = [each.id for each in summaries if each.status == "draft" or each.pending]
    shown = waiting[: max(options.pieces, PIECES) // 2]
    since = (options.date - datetime.timedelta(days=_QUIET_DAYS)).isoformat()
    recent = [each.id for each in summaries if each.last_day >= since]
    records = {id: view.get(id) for id in dict.fromkeys((*shown, *recent))}
    new = [_only_new(records[id], memory.kept.get(id, ())) for id in shown]
    shares = _share_out([len(highlights(record).chosen) for record in new], options.pieces)
    links = []
    if ctx.has_action("suggest-links"):
        links = ctx.run("suggest-links", view=view)["links"][:_LINKS]
    return Agenda(
        work=[_new_work(ctx, record, share) for record, share in zip(new, shares, strict=True)],
        more_records=len(waiting) - len(shown),
        questions=choose_questions([records[id] for id in recent], memory.asked, options.date),
        links=links,
    )


def _only_new(record: ExperienceView, kept: Collection[str]) -> ExperienceView:
    draft = record.status == "draft"
    fields = {
        field: tuple(
            claim
            for claim in getattr(record, field)
            if claim.pending or (draft and claim.id not in kept and claim.about not in kept)
        )
        for field in CLAIM_FIELDS
    }
    return dataclasses.replace(record, **fields)  # type: ignore[arg-type]


def _share_out(wanted: Sequence[int], budget: int) -> list[int]:
    """One for each record in turn, so that a large import doesn't crowd out the week's work."""
    turns = sorted((turn, at) for at, n in enumerate(wanted) for turn in range(min(n, budget)))
    taken = Counter(at for _, at in turns[:budget])
    return [taken[at] for at in range(len(wanted))]


def _new_work(ctx: Context, record: ExperienceView, budget: int) -> NewWork:
    chosen = highlights(record, pieces=budget)
    themes: dict[str, list[NewPiece]] = {}
    for piece in chosen.chosen:
        themes.setdefault(piece.claim.theme, []).append(_new_piece(piece))
    lines = [*_unshown(chosen), *_other_changes(ctx, record)]
    draft = record.status == "draft"
    return NewWork(
        experience=record.id,
        title=record.title,
        revision=record.revision,
        draft=draft,
        public=record.visibility == "public",
        themes=[
            NewTheme(name=name, pieces=themes[name])
            for name in sorted(themes, key=lambda name: not name)
        ],
        rest=Rest(pieces=chosen.left_out, lines=lines) if lines or draft else None,
    )


def _new_piece(piece: Piece) -> NewPiece:
    claim = piece.claim
    return NewPiece(
        claim=claim.id,
        text=phrases.claim_text(claim),
        date=claim.date,
        backing=phrases.backing([claim]),
        detail=claim.detail,
        story=[each.text for each in piece.story],
    )


def _unshown(chosen: Highlights) -> Iterator[str]:
    if left := chosen.left_out:
        names = [t.name for t in (*chosen.themes, *chosen.more_themes) if t.rest][:_THEMES_NAMED]
        if names:
            yield tr.plural(
                "{n} more piece of work, in {themes}",
                "{n} more pieces of work, in themes such as {themes}",
                left,
                themes=phrases.listed(names),
            )
        else:
            yield tr.plural("{n} more piece of work", "{n} more pieces of work", left)
    if upkeep := phrases.backing(chosen.routine):
        yield tr("Routine work: {backing}", backing=upkeep)


def _other_changes(ctx: Context, record: ExperienceView) -> Iterator[str]:
    """`record` has only its new claims, so evidence that they don't cite extends older work."""
    cited = {item.id for claim in record.claims for item in claim.evidence}
    added = Counter(item.kind for item in record.evidence if item.pending and item.id not in cited)
    if added:
        yield tr("Added to earlier work: {evidence}", evidence=phrases.counted(added))
    stored = ctx.archive.get(record.id)
    # Figures and labels come with every update, and would hide a change of words.
    worded = zip(stored.proposals, pending_changes(stored, ctx), strict=True)
    changes = [change for proposal, change in worded if not proposal.data]
    for change in changes[:_CHANGES]:
        now, then = _differing_parts(change.now, change.then)
        yield tr("{label}: {now} → {then}", label=change.label, now=now, then=then)
    if (more := len(changes) - _CHANGES) > 0:
        yield tr.plural("{n} more change", "{n} more changes", more)
    if len(changes) < len(stored.proposals):
        yield tr("Newer figures, releases and labels")


def _differing_parts(now: str, then: str) -> list[str]:
    """Two long texts that begin alike would look the same once they are cut short."""
    unlike = (at for at, (a, b) in enumerate(zip(now, then, strict=False)) if a != b)
    start = max(0, next(unlike, min(len(now), len(then))) - _LEAD_IN)
    return [
        "…" * bool(start) + text[start : start + _PART] + "…" * (len(text) > start + _PART)
        if text
        else "–"
        for text in (now, then)
    ]
