"""`export review`: what was done in a period, chosen by the date of each claim."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence

from eos_core import ClaimView, Context, Filters, Notice, View
from eos_markdown_export._choosing import leading
from eos_markdown_export._emptiness import explain_empty
from eos_markdown_export._markup import document, facts, text
from eos_markdown_export._options import ReviewOptions
from eos_markdown_export._period import Project, Span, project_in, without_result
from eos_markdown_export._words import Words
from eos_markdown_export._writer import Writer

_LEADING = 12


def export(view: View, options: ReviewOptions, ctx: Context) -> bytes:
    writer, span = Writer(options.lang, options.all), Span.of(view.filters)
    words = writer.words
    projects = [project_in(record, span) for record in view]
    dated = sorted(
        (project for project in projects if project.placed),
        key=lambda project: (not project.results, -len(project.pieces)),
    )
    apart = [project for project in projects if project.unplaced]
    title = words("colon").join(filter(None, (words("review"), _period(view.filters, words))))
    blocks = [f"# {title}", text(facts(view.profile.name, view.profile.headline))]
    blocks.append(_totals(dated, words))
    for project in dated:
        blocks += _project(project, span, writer, options.all)
    if apart:
        blocks += [f"## {words('apart')}", words("apart.why")]
    for project in apart:
        blocks += _apart(project, writer, options.all)
    blocks.append(writer.legend() if dated or apart else words("nothing"))

    if not projects:
        explain_empty(view, ctx)
    elif not dated:
        ctx.notify("No claim is dated within this period.")
    _mention_undated_records(view, ctx)
    _ask_for_results(dated, ctx)
    return document(blocks)


def _period(filters: Filters, words: Words) -> str:
    since, until = filters.since, filters.until
    if since and until:
        return since if since == until else f"{since} – {until}"
    return words("since", since) if since else words("until", until) if until else ""


def _totals(projects: Sequence[Project], words: Words) -> str:
    totals = {
        "projects": len(projects),
        "n results": sum(len(project.results) for project in projects),
        "pieces": sum(len(project.pieces) for project in projects),
    }
    return facts(*(words(key, n=number) for key, number in totals.items() if number))


def _project(project: Project, span: Span, writer: Writer, everything: bool) -> Iterator[str]:
    yield f"## {text(project.record.title)}"
    yield writer.about(project.record, dated=False)
    yield writer.section("results", writer.claims(project.results))
    for label, claims in (
        ("contribution", project.pieces),
        ("challenge", project.challenges),
        ("solution", project.solutions),
    ):
        shown = claims if everything else leading(claims, _LEADING)
        yield writer.section(label, writer.claims(shown, claims))
    yield writer.labelled("routine", _routine(project.routine, span, writer))
    yield writer.passage("reflection", project.record.reflection)


def _routine(claims: Sequence[ClaimView], span: Span, writer: Writer) -> str:
    """One line, which counts only the items that fall within the period."""
    items = {item.id: item for claim in claims for item in claim.evidence}
    kinds = Counter(i.kind for i in items.values() if not i.date or span.touches(i.date))
    hidden = sum((Counter(claim.hidden) for claim in claims), Counter[str]())
    words = writer.words
    counts = words("comma").join([*words.counts(kinds), *words.counts(hidden, "count.private")])
    said = words("semicolon").join(dict.fromkeys(text(claim.text) for claim in claims))
    proofs = words("comma").join(dict.fromkeys(map(writer.proof, claims)))
    return said and f"{said} — {facts(proofs, counts)}"


def _apart(project: Project, writer: Writer, everything: bool) -> Iterator[str]:
    yield f"### {text(project.record.title)}"
    yield writer.about(project.record)
    for field in ("result", "contribution", "challenge", "solution"):
        claims = [claim for claim in project.unplaced if claim.field == field]
        shown = claims if everything else leading(claims, _LEADING)
        yield writer.section(field, writer.claims(shown, claims))
    if not project.placed:
        yield writer.passage("reflection", project.record.reflection)


def _mention_undated_records(view: View, ctx: Context) -> None:
    if not (view.filters.since or view.filters.until):
        ctx.notify(Notice("This review covers all time. --since and --until narrow it.", "info"))
        return
    any_time = dataclasses.replace(view.filters, since=None, until=None)
    undated = [s for s in any_time.select(view.unfiltered().summaries()) if not s.first_day]
    if undated:
        names = ", ".join(_short(summary.title) for summary in undated[:5])
        more = f" and {len(undated) - 5:,} more" if len(undated) > 5 else ""
        ctx.notify(
            Notice(f"Left out as undated: {names}{more}. Run `eos set ID start DATE`.", "info")
        )


def _ask_for_results(projects: Sequence[Project], ctx: Context) -> None:
    """The command carries the piece's date, which puts the result in the same review."""
    wanting = [(project.record, piece) for project in projects for piece in without_result(project)]
    if not wanting:
        return
    short = ctx.archive.short_ids({record.id for record, _ in wanting})
    lines = ["These large pieces of work have no result yet:"]
    for record, piece in wanting:
        lines.append(f"  {_short(record.title)}: {_short(piece.text)}")
        lines.append(
            f'    eos add-item {short[record.id]} result "WHAT CAME OF IT" --date {piece.date}'
        )
    ctx.notify(Notice("\n".join(lines), "info"))


def _short(value: str) -> str:
    line = " ".join(value.split())
    return line if len(line) <= 80 else line[:79] + "…"
