"""Run every rule over a view, and give each finding its place and its next step."""

import datetime
import shlex
from collections.abc import Iterator, Mapping

from eos_core import Context, EosError, ExperienceView, NextStep, Summary, View, decode_record
from eos_insights._messages import tr
from eos_insights.links.deciding import open_links
from eos_insights.lint import rules
from eos_insights.lint.duplicates import Fingerprint, find_duplicates, fingerprint
from eos_insights.lint.exposure import exposures
from eos_insights.lint.finding import HEADINGS, Doubt, Finding, LintReport, Step


def lint_view(view: View, ctx: Context, today: datetime.date | None = None) -> LintReport:
    """Archived work has been put away, so it is read only where the view's filters name it."""
    today = today or datetime.date.today()
    summaries = {summary.id: summary for summary in view.summaries()}
    jobs = {summary.parent for summary in summaries.values()}
    public = ctx.public_view(view.filters)
    doubts: dict[str, list[Doubt]] = {}
    prints: list[Fingerprint] = []
    for done, record in enumerate(view, 1):
        ctx.progress(tr("Checking"), done, len(summaries))
        if record.status == "archived" and not view.filters.status:
            continue
        prints.append(fingerprint(record))
        doubts[record.id] = [
            *exposures(record, public),
            *rules.unsupported_statements(record),
            *rules.broken_evidence(record),
            *_dangling_evidence(record, view, ctx),
            *rules.contradictory_dates(record, today),
            *rules.repeated_claims(record),
            *(() if record.id in jobs else rules.missing_result(record)),
            *rules.stale_draft(record, summaries[record.id].updated_at, today),
        ]
    for id, doubt in _unlinked(view, ctx):
        doubts.get(id, []).append(doubt)
    # An id that begins with a dash would be read as an option.
    names = {id: id if s[0] == "-" else s for id, s in ctx.archive.short_ids(doubts).items()}
    for kept, other, reason in find_duplicates(prints):
        message = tr(reason, title=other.title, id=names[other.id])
        mixed = summaries[kept.id].visibility != summaries[other.id].visibility
        label = tr("Merge them into one private record") if mixed else tr("Merge them")
        step = NextStep(label, ("merge", kept.id, other.id))
        doubts[kept.id].append(Doubt("likely-duplicate", message, step, other=other.id))
    findings = [_finding(d, summaries[id], names) for id, found in doubts.items() for d in found]
    found_by = {finding.rule for finding in findings}
    headings = {rule: tr(heading) for rule, heading in HEADINGS.items() if rule in found_by}
    return LintReport(checked=len(doubts), findings=findings, rules=headings)


def _finding(doubt: Doubt, record: Summary, names: Mapping[str, str]) -> Finding:
    claim = doubt.claim
    return Finding(
        rule=doubt.rule,
        experience=record.id,
        title=record.title,
        place="claim" if claim else "field" if doubt.field else "record",
        field=claim.field if claim else doubt.field,
        claim=claim.id if claim else None,
        evidence=doubt.evidence,
        other=doubt.other,
        text=doubt.text or (claim.text if claim else None),
        message=doubt.message,
        step=Step(label=doubt.step.label, command=list(doubt.step.command)),
        fix=shlex.join(["eos", *(names.get(word, word) for word in doubt.step.command)]),
    )


def _unlinked(view: View, ctx: Context) -> Iterator[tuple[str, Doubt]]:
    for match in open_links(view, ctx):
        message = tr(
            "The checked work “{text}” in {title} may back this.",
            text=match.piece.text,
            title=match.source.title,
        )
        step = NextStep(tr("Link them"), ("suggest-links", "--accept", match.id))
        yield (
            match.record.id,
            Doubt("unlinked-evidence", message, step, match.bullet, other=match.source.id),
        )


def _dangling_evidence(record: ExperienceView, view: View, ctx: Context) -> Iterator[Doubt]:
    """A view shows only the references that resolve, so this rule needs the stored record."""
    try:
        stored = decode_record(ctx.archive.stored(record.id).data, record.id)
    except EosError:  # It changed since the view read it; the next run will tell.
        return
    known = {item.id for item in stored.evidence}
    shown = {claim.id: claim for claim in record.claims}
    for _, claim in stored.claims():
        missing = [id for id in dict.fromkeys(claim.evidence) if id not in known]
        if missing and claim.id in shown:
            # A reference typed by hand may be a local path, which a public view must not show.
            message = (
                tr("The claim cites evidence that the record doesn't hold.")
                if view.public
                else tr(
                    "The claim cites {ids}, which the record doesn't hold.", ids=", ".join(missing)
                )
            )
            step = NextStep(tr("Edit the record"), ("edit", record.id))
            evidence = None if view.public else missing[0]
            yield Doubt("dangling-evidence", message, step, shown[claim.id], evidence=evidence)
