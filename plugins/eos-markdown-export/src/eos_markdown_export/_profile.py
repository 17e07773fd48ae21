"""`export markdown`: a profile to paste into a README, or its table by year."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from eos_core import Context, ExperienceView, Highlights, View, highlights, in_language, phrases
from eos_documents import (
    HONOURS,
    Entry,
    Scores,
    bare_address,
    career,
    explain_empty,
    home_page,
    known_for,
    position,
    records_of,
    scores_for,
    share_out,
    skills_line,
    skills_of,
    theme_names,
)
from eos_markdown_export._markup import bullets, claim_words, document, facts, link, prose, text
from eos_markdown_export._messages import tr
from eos_markdown_export._options import ProfileOptions
from eos_markdown_export._writer import (
    Writer,
    about,
    contact,
    footer,
    item_link,
    labelled,
    needs_count,
    passage,
    theme_line,
)

# Pieces in the whole profile, and for one record at least and at most.
_PIECES, _LEAST, _MOST = 50, 8, 18
_PER_THEME, _THEMES_NAMED, _SKILLS = 3, 20, 15
_THEMES_AT_A_GLANCE = 4
# The share of a record's weight from which so many pieces that have no theme stand first.
_MUCH, _LEADING = 0.4, 5
# Room to spare is not filled with pieces that have less than this share of the best one's weight.
_SLIGHT = 0.15
# A profile of no more pieces than this is read whole, so an opening summary would only repeat it.
_ONE_SCREEN = 12


def export(view: View, options: ProfileOptions, ctx: Context) -> bytes:
    records, profile = records_of(view, options.language), view.profile
    scores = scores_for(view, options, ctx)
    if not records:
        explain_empty(view, ctx)
    with in_language(options.language):
        title = text(profile.name) or (tr("Timeline") if options.timeline else tr("Experience"))
        blocks = [f"# {title}", text(profile.headline), contact(profile)]
        if not records:
            blocks.append(tr("There is nothing to show yet."))
        elif options.timeline:
            blocks.append(_timeline(records))
        else:
            blocks += _career(career(records, scores), scores, options.all)
        return document([*blocks, footer(records)])


def _career(entries: list[Entry], scores: Scores, everything: bool) -> Iterator[str]:
    records = [record for entry in entries for record in entry]
    budgets = share_out(_PIECES, [len(record.claims) for record in records], _LEAST)
    chosen = {
        record.id: highlights(record, prefer=scores.get(record.id))
        if everything
        else highlights(
            record,
            pieces=min(budget, _MOST, _MOST if scores else max(_LEAST, _worth_telling(record))),
            themes=min(budget, _MOST) // 2,
            per_theme=_PER_THEME,
            prefer=scores.get(record.id),
        )
        for record, budget in zip(records, budgets, strict=True)
    }
    if len(records) > 1 and sum(len(each.chosen) for each in chosen.values()) > _ONE_SCREEN:
        yield bullets(
            labelled(text(record.title), claim_words(line))
            for record, line in known_for(entries, chosen)
        )
    writer = Writer(everything, (piece for each in chosen.values() for piece in each.chosen))
    for entry in entries:
        if entry.kind not in HONOURS:
            for record in entry:
                yield f"{'##' if record is entry.record else '###'} {text(record.title)}"
                yield from _experience(
                    record, chosen[record.id], writer, everything, targeted=bool(scores)
                )
    if honours := [entry for entry in entries if entry.kind in HONOURS]:
        yield "## " + phrases.listed(dict.fromkeys(entry.heading for entry in honours))
        yield bullets(_honour(record, chosen, writer) for entry in honours for record in entry)
    if skills := skills_of(records)[: None if everything else _SKILLS]:
        yield "## " + tr("Skills")
        yield text(skills_line(skills))
    yield writer.note()


def _experience(
    record: ExperienceView, chosen: Highlights, writer: Writer, everything: bool, *, targeted: bool
) -> Iterator[str]:
    """With `targeted`, the order is that of the match with a posting."""
    repetitive = not chosen.themes and sum(not needs_count(p) for p in chosen.chosen) > 2
    total = phrases.backing(record.claims) if repetitive else ""
    yield facts(about(record), total, _links(record, everything))
    yield prose(record.description)
    yield prose(record.context)
    if chosen.more_themes or len(chosen.themes) > _THEMES_AT_A_GLANCE:
        yield labelled(tr("Themes"), text(phrases.listed(theme_names(chosen, _THEMES_NAMED))))
    if not chosen.themes:
        yield writer.pieces(chosen.chosen, counted=lambda p: needs_count(p) or not total)
    else:
        leading = 0 if targeted else _leading(chosen)
        yield writer.pieces((*chosen.pinned, *chosen.others.pieces[:leading]))
        for theme in (*chosen.themes, chosen.others):
            if pieces := theme.pieces[0 if theme.name else leading :]:
                yield theme_line(theme)
                yield writer.pieces(pieces, counted=lambda p: not p.claim.theme and needs_count(p))
    if everything or not chosen.chosen:
        yield bullets(map(writer.claim, chosen.routine))
    elif chosen.left_out:
        yield tr.plural(
            "…and {n} more piece of work.", "…and {n} more pieces of work.", chosen.left_out
        )
    yield passage(tr("Reflection"), record.reflection)
    yield labelled(tr("Technology"), text(phrases.listed(record.technology)))


def _leading(chosen: Highlights) -> int:
    """How many pieces without a theme stand before the themes, so that the best is not last."""
    themed = sum(theme.weight for theme in (*chosen.themes, *chosen.more_themes))
    if chosen.others.weight > _MUCH * (chosen.others.weight + themed):
        return _LEADING
    best = max(piece.claim.weight for piece in chosen.themes[0].pieces)
    return sum(piece.claim.weight > best for piece in chosen.others.pieces[:2])


def _worth_telling(record: ExperienceView) -> int:
    """How many claims are not slight. Those that no importer weighed all count."""
    slight = _SLIGHT * max((claim.weight for claim in record.claims), default=0)
    return sum(not (c.routine or 0 < c.weight < slight) or c.pinned for c in record.claims)


def _links(record: ExperienceView, everything: bool) -> str:
    """Where to check the record as a whole. A flaw is shown whatever else is left out."""
    home = home_page(record)
    others = [e for e in record.general_evidence if e.url != home and (everything or e.flawed)]
    return phrases.listed([link(bare_address(home), home) if home else "", *map(item_link, others)])


def _honour(record: ExperienceView, chosen: Mapping[str, Highlights], writer: Writer) -> str:
    line = facts(
        text(facts(record.title, *position(record), phrases.period(record.period))),
        text(record.description),
        tr("unconfirmed draft") if record.status == "draft" else "",
        _links(record, everything=False),
    )
    return f"{line}\n{writer.pieces(chosen[record.id].chosen)}".rstrip()


def _timeline(records: Sequence[ExperienceView]) -> str:
    """A row for each year in which an experience has dated work, or else for its first year."""
    by_year: dict[str, list[tuple[str, str, str]]] = {}
    for record in records:
        draft = tr("unconfirmed draft") if record.status == "draft" else ""
        name = text(facts(record.title, *position(record), draft))
        for year, leading in _leading_by_year(record).items():
            by_year.setdefault(year, []).append((name, phrases.period(record.period), leading))
    rows = [(tr("Year"), tr("Experience"), tr("Period"), tr("Leading work")), ("---",) * 4]
    for year in sorted(by_year, reverse=True):
        rows += [(year or tr("Undated"), *cells) for cells in by_year[year]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _leading_by_year(record: ExperienceView) -> dict[str, str]:
    def leading(year: str | None) -> str:
        claims = [c for c in record.claims if year is None or (c.date or "")[:4] == year]
        # Results stand first, since among equals the order decides.
        claims.sort(key=lambda claim: claim.field != "result")
        part = dataclasses.replace(
            record, contribution=tuple(claims), challenge=(), solution=(), result=()
        )
        best = highlights(part, pieces=1).chosen
        return Writer(False).claim(dataclasses.replace(best[0].claim, date=None)) if best else ""

    years = {claim.date[:4] for claim in record.claims if claim.date and not claim.routine}
    first = (record.period.start or record.period.end or "")[:4]
    return {year: leading(year) for year in years} or {first: leading(None)}
