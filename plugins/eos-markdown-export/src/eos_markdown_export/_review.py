"""`export review`: what shipped in a period and what came of it, then its themes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eos_core import (
    Context,
    ExperienceView,
    Filters,
    Highlights,
    Piece,
    ReleaseView,
    View,
    highlights,
    in_language,
    phrases,
)
from eos_documents import (
    HONOURS,
    Scores,
    explain_empty,
    records_of,
    scores_for,
    share_out,
    theme_names,
)
from eos_markdown_export._markup import bullets, claim_words, document, facts, text
from eos_markdown_export._messages import tr
from eos_markdown_export._options import ReviewOptions
from eos_markdown_export._reminders import ask_for_results, name_what_is_undated
from eos_markdown_export._writer import Writer, about, footer, labelled, needs_count, passage

# These make a busy year about two pages.
_PIECES, _PER_THEME, _PROJECTS = 13, 3, 8
_FEW = 5
"""A project with no more pieces than this is told whole in the opening."""
_REASONS, _REASON_LENGTH = 5, 240


class _Project(NamedTuple):
    record: ExperienceView
    name: str
    job: str
    every: Highlights
    chosen: Highlights
    explained: Sequence[Piece]
    """The pieces that have room for the author's explanation."""

    @property
    def is_small(self) -> bool:
        return len(self.every.chosen) <= _FEW

    def reason(self, piece: Piece) -> str:
        return _reason(piece) if piece in self.explained else ""

    @property
    def has_section(self) -> bool:
        """Unless some theme has several pieces, a section would only repeat the opening."""
        return not self.is_small and any(len(theme.claims) > 2 for theme in self.chosen.themes)


def export(view: View, options: ReviewOptions, ctx: Context) -> bytes:
    records = records_of(view, options.language)
    projects = _projects(records, view, scores_for(view, options, ctx), options.all)
    with in_language(options.language):
        writer = Writer(options.all, (piece for p in projects for piece in p.chosen.chosen))
        jobs = {project.job for project in projects if project.chosen.chosen}
        job = jobs.pop() if len(jobs) == 1 else ""
        body = [
            *_section(tr("What shipped"), bullets(_shipped(p, writer, job) for p in projects)),
            *_section(tr("Results"), bullets(_results(projects, writer))),
            *_section(tr("Recognition"), bullets(_honours(records))),
            *(block for project in projects for block in _themes(project, writer)),
            *_section(
                tr("Work for others"), tr("; ").join(filter(None, map(_for_others, projects)))
            ),
            *_section(tr("Upkeep"), _upkeep(projects)),
            *_section(tr("Reflection"), "\n\n".join(filter(None, map(_reflection, projects)))),
            writer.note(),
        ]
        who = facts(view.profile.name, job or view.profile.headline)
        head = [f"# {_title(view.filters)}", text(who)]
        end = footer(records) if any(body) else tr("There is nothing to show yet.")
    if not records:
        explain_empty(view, ctx)
    elif not any(body):
        ctx.notify(tr("No work is dated within this period."))
    name_what_is_undated(view, [(p.record, p.every.unplaced) for p in projects], ctx)
    ask_for_results([(p.record, p.chosen.chosen) for p in projects], ctx)
    return document([*head, *body, end])


def _projects(
    records: Sequence[ExperienceView], view: View, scores: Scores, everything: bool
) -> list[_Project]:
    titles = {summary.id: summary.title for summary in view.unfiltered().summaries()}
    found = [
        (r, highlights(r, prefer=scores.get(r.id), dated_only=True))
        for r in records
        if r.type not in HONOURS
    ]
    found.sort(key=lambda each: (not each[1].pinned, -len(each[1].chosen)))
    sizes = [len(every.chosen) * (len(every.chosen) > _FEW) for _, every in found[:_PROJECTS]]
    budgets = share_out(_PIECES, sizes, 3) + [1] * len(found[_PROJECTS:])
    parents = {record.parent for record in records}
    projects = []
    for (record, every), budget in zip(found, budgets, strict=True):
        chosen = every
        if not everything and (len(every.chosen) > _FEW or budget == 1):
            chosen = highlights(
                record,
                pieces=budget,
                themes=budget // 2 + 1,
                per_theme=_PER_THEME,
                prefer=scores.get(record.id),
                dated_only=True,
            )
        job = record.title if record.id in parents else titles.get(record.parent or "", "")
        explained = [p for p in _work(chosen.chosen) if p.claim.detail]
        explained = explained[
            : None if everything else max(1, _REASONS // max(1, sum(map(bool, sizes))))
        ]
        projects.append(_Project(record, text(record.title), job, every, chosen, explained))
    return projects


def _title(filters: Filters) -> str:
    since, until = filters.since, filters.until
    if since and until:
        return tr("Review: {period}", period=since if since == until else f"{since} – {until}")
    if since:
        return tr("Review: since {date}", date=since)
    return tr("Review: until {date}", date=until) if until else tr("Review")


def _section(heading: str, content: str) -> list[str]:
    return [f"## {heading}", content] if content else []


def _work(pieces: Sequence[Piece]) -> list[Piece]:
    """Without the results, which have a section of their own."""
    return [
        Piece(piece.claim, tuple(claim for claim in piece.story if claim.field != "result"))
        for piece in pieces
        if piece.claim.field != "result"
    ]


def _shipped(project: _Project, writer: Writer, job_of_all: str) -> str:
    """A project's job is named here, unless the head of the review has named it."""
    pieces = _work(project.chosen.chosen)
    if not pieces:
        return ""
    name = f"**{project.name}**"
    if project.job not in ("", job_of_all, project.record.title):
        name += tr(" ({job})", job=text(project.job))
    if project.is_small:
        return f"{name}\n{bullets(writer.piece(p, reason=project.reason(p)) for p in pieces)}"
    claims = [piece.claim for piece in project.every.chosen]
    summary = facts(
        text(phrases.listed(theme_names(project.chosen, 5))) if project.has_section else "",
        text(_releases([claim.release for claim in claims if claim.release])),
        phrases.backing(claims),
    )
    if project.has_section:
        lines = [writer.words(piece.claim) for piece in pieces[:3]]
    else:
        lines = [writer.piece(p, counted=needs_count(p), reason=project.reason(p)) for p in pieces]
        lines.append(_more(project.chosen))
    head = tr("{project}: {summary}", project=name, summary=summary) if summary else name
    return f"{head}\n{bullets(lines)}"


def _releases(releases: Sequence[ReleaseView]) -> str:
    names = [r.name for r in sorted(set(releases), key=lambda r: (r.date or "", r.name))]
    if len(names) > 3:
        return tr("released in {first} to {last}", first=names[0], last=names[-1])
    return tr("released in {releases}", releases=phrases.listed(names)) if names else ""


def _results(projects: Sequence[_Project], writer: Writer) -> Iterator[str]:
    for project in projects:
        for piece in project.every.chosen:
            if piece.claim.field == "result":
                yield labelled(project.name, writer.claim(piece.claim))
            for result in piece.results:
                source = tr("from: {work}", work=writer.words(piece.claim))
                yield labelled(project.name, facts(writer.claim(result), source))


def _honours(records: Sequence[ExperienceView]) -> Iterator[str]:
    return (facts(text(r.title), about(r)) for r in records if r.type in HONOURS)


def _themes(project: _Project, writer: Writer) -> Iterator[str]:
    chosen = project.chosen
    if not project.has_section or not _work(chosen.chosen):
        return
    yield f"## {project.name}"
    yield bullets(writer.piece(piece, reason=_reason(piece)) for piece in _work(chosen.pinned))
    for theme in (*chosen.themes, chosen.others):
        if not (pieces := _work(theme.pieces)):
            continue
        # The releases of a theme that is shown whole stand on its pieces.
        releases = text(_releases(theme.releases)) if theme.name and theme.rest else ""
        name = text(theme.name) or tr("Other work")
        yield facts(f"**{name}**", phrases.backing(theme.claims), releases)
        yield bullets(
            writer.piece(
                p,
                counted=not theme.name and needs_count(p),
                reason=project.reason(p),
            )
            for p in pieces
        )
    yield _more(chosen)


def _more(chosen: Highlights) -> str:
    if n := chosen.left_out:
        return tr.plural("…and {n} more piece of work.", "…and {n} more pieces of work.", n)
    return ""


def _reason(piece: Piece) -> str:
    """The author's explanation, in as many whole sentences as a reviewer would read."""
    detail = " ".join(piece.claim.detail.split())
    ends = [end.end() for end in re.finditer(r"[.!?](?= [^a-z])|[。！？]|$", detail)]
    return detail[: max((end for end in ends if end <= _REASON_LENGTH), default=ends[0])]


def _for_others(project: _Project) -> str:
    role = project.record.facts
    parts = []
    if n := role.reviewed:
        parts.append(tr.plural("reviewed {n} pull request", "reviewed {n} pull requests", n))
    if n := role.merged:
        parts.append(tr.plural("merged {n} contribution", "merged {n} contributions", n))
    if n := len(role.releases):
        parts.append(tr.plural("made {n} release", "made {n} releases", n))
    return labelled(project.name, phrases.listed(parts))


def _upkeep(projects: Sequence[_Project]) -> str:
    return tr("; ").join(
        tr(
            "{project}: {upkeep}",
            project=project.name,
            upkeep=phrases.backing(routine)
            or phrases.listed(claim_words(phrases.claim_text(claim)) for claim in routine),
        )
        for project in projects
        if (routine := project.every.routine)
    )


def _reflection(project: _Project) -> str:
    return passage(project.name, project.record.reflection)
