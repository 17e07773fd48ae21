"""An import's records, in a few lines each however many claims they have."""

from collections.abc import Callable, Sequence

from eos_core import phrases
from eos_core._base.dates import format_period
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._cases.imports.importer import ImportItem
from eos_core._cases.imports.preview import import_highlights
from eos_core._cases.pending import describe_proposal
from eos_core._cases.proposals import ANNOTATIONS, FACTS, MONTHS
from eos_core._context import Context
from eos_core._views.highlights import Highlights, Theme
from eos_core._views.projection import role_of
from eos_core.terminal import style

Write = Callable[..., None]
_PROPOSALS_SHOWN = 6


def show_items(ctx: Context, items: Sequence[ImportItem], write: Write) -> None:
    few = sum(item.changes for item in items) <= 3
    for item in items:
        title = style(one_line(item.experience.title, 100), "bold")
        if item.outcome == "unchanged":
            write(title, tr(": nothing new."))
        elif item.outcome == "dismissed":
            write(title, tr(": you deleted this, so it stays away."))
        else:
            outcome = tr.within("import", "new") if item.outcome == "new" else tr("updated")
            write(title, style(f"  {outcome}", "green"))
            _show_heading(item, write)
            show_highlights(item, write, pieces=8 if few else 3)
            _show_proposals(ctx, item, write)
            if item.new_claims or item.new_evidence:
                write("  ", style(_counts(item), "dim"))
            elif item.outcome == "updated" and not item.new_proposals:
                write("  ", style(tr("No new claims. Other details have changed."), "dim"))
            write()


def _show_heading(item: ImportItem, write: Write) -> None:
    record = item.experience
    facts = (
        record.role,
        record.organization,
        format_period(record.period.start, record.period.end, record.period.ongoing),
        phrases.type_name(record.type),
        record.visibility == "private" and tr.within("visibility", "private"),
    )
    write("  ", style(" · ".join(one_line(fact, 60) for fact in facts if fact), "dim"))
    if item.outcome == "new" and (part := phrases.role(role_of(record.facts, str))):
        write("  ", style(part, "dim"))
    if record.technology and item.outcome == "new":
        write("  ", style(one_line(", ".join(record.technology), 100), "dim"))


def show_highlights(item: ImportItem, write: Write, pieces: int) -> None:
    chosen = import_highlights(item, pieces=pieces, themes=min(pieces, 6), per_theme=2)
    for theme in chosen.themes:
        write("  ", style(one_line(theme.name, 60), "cyan"), style(f" · {_size(theme)}", "dim"))
        for piece in theme.pieces:
            write("    - ", one_line(piece.claim.text, 140))
    for text in _unthemed(chosen, pieces):
        write("  - ", one_line(text, 140))
    if chosen.more_themes and pieces > 3:
        names = one_line(phrases.listed(theme.name for theme in chosen.more_themes), 100)
        write("  ", style(tr("More themes: {names}", names=names), "dim"))


def _size(theme: Theme) -> str:
    size = tr.plural("{n} piece of work", "{n} pieces of work", len(theme.claims))
    return " · ".join(filter(None, (phrases.years(theme.months), size)))


def _unthemed(chosen: Highlights, pieces: int) -> list[str]:
    routine = chosen.routine[: max(0, pieces - len(chosen.chosen))]
    claims = [piece.claim for piece in (*chosen.pinned, *chosen.others.pieces)]
    return [phrases.claim_text(claim) for claim in (*claims, *routine)]


def _show_proposals(ctx: Context, item: ImportItem, write: Write) -> None:
    """Fields come first, since each is a decision. Moved evidence and figures are bookkeeping."""
    proposals = sorted(
        (each for each in item.new_proposals if not each.target.startswith("ev_")),
        key=lambda each: each.target in (FACTS, MONTHS, ANNOTATIONS),
    )
    for proposal in proposals[:_PROPOSALS_SHOWN]:
        write("  ~ ", one_line(describe_proposal(item.experience, proposal, ctx), 200))
    if (more := len(proposals) - _PROPOSALS_SHOWN) > 0:
        write(
            "  ", style(tr.plural("… and {n} more change", "… and {n} more changes", more), "dim")
        )
    if moved := len(item.new_proposals) - len(proposals):
        text = tr.plural(
            "{n} item of evidence has a new address",
            "{n} items of evidence have new addresses",
            moved,
        )
        write("  ~ ", text)


def _counts(item: ImportItem) -> str:
    claims, evidence = len(item.new_claims), item.new_evidence
    if item.outcome == "new":
        parts = [
            tr.plural("{n} claim", "{n} claims", claims),
            tr.plural("{n} item of evidence", "{n} items of evidence", evidence),
        ]
    else:
        parts = [
            tr.plural("{n} new claim", "{n} new claims", claims),
            tr.plural("{n} new item of evidence", "{n} new items of evidence", evidence),
        ]
    parts = [part for part, count in zip(parts, (claims, evidence), strict=True) if count]
    if item.regrouped:
        parts.append(tr.plural("{n} old claim replaced", "{n} old claims replaced", item.regrouped))
    return phrases.listed(parts)
