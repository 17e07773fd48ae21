"""Run every rule over a view, and give each finding the command that mends it."""

import datetime
import shlex
from collections.abc import Iterator

from pydantic import BaseModel, Field

from eos_core import Context, EosError, ExperienceView, View, decode_record
from eos_insights import _rules
from eos_insights._duplicates import Fingerprint, find_duplicates, fingerprint
from eos_insights._finding import RECORD, Doubt, Rule


class Finding(BaseModel):
    rule: Rule
    experience: str = Field(description="The record's id.")
    title: str
    claim: str | None = Field(description="The claim's id, if the finding is about one.")
    text: str | None = Field(description="The words in question.")
    message: str
    fix: str = Field(
        description="The command that mends it. Words in capitals are to be filled in."
    )


class LintReport(BaseModel):
    checked: int = Field(description="How many records were read.")
    findings: list[Finding]


def lint_view(view: View, ctx: Context, today: datetime.date | None = None) -> LintReport:
    """Archived work has been put away, so it is read only where the view's filters name it."""
    today = today or datetime.date.today()
    summaries = {summary.id: summary for summary in view.summaries()}
    doubts: dict[str, list[Doubt]] = {}
    prints: list[Fingerprint] = []
    for done, record in enumerate(view, 1):
        ctx.progress("Checking", done, len(summaries))
        if record.status == "archived" and not view.filters.status:
            continue
        prints.append(fingerprint(record))
        doubts[record.id] = [
            *_rules.unsupported_statements(record),
            *_dangling_evidence(record, view, ctx),
            *_rules.contradictory_dates(record, today),
            *_rules.repeated_claims(record),
            *_rules.missing_result(record),
            *_rules.stale_draft(record, summaries[record.id].updated_at, today),
        ]
    # An id that begins with a dash would be read as an option.
    names = {id: id if s[0] == "-" else s for id, s in ctx.archive.short_ids(doubts).items()}
    for kept, other, reason in find_duplicates(prints):
        message = f"It looks like “{other.title}” ({names[other.id]}): {reason}."
        doubts[kept.id].append(
            Doubt("likely-duplicate", message, ("merge", RECORD, names[other.id]))
        )
    findings = [
        Finding(
            rule=doubt.rule,
            experience=id,
            title=summaries[id].title,
            claim=doubt.claim,
            text=doubt.text,
            message=doubt.message,
            fix=shlex.join(["eos", *(names[id] if w == RECORD else w for w in doubt.mend)]),
        )
        for id, found in doubts.items()
        for doubt in found
    ]
    return LintReport(checked=len(doubts), findings=findings)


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
            what = "evidence" if view.public else ", ".join(missing)
            message = f"The claim cites {what}, which the record doesn't hold."
            yield Doubt(
                "dangling-evidence", message, ("edit", RECORD), claim.id, shown[claim.id].text
            )
