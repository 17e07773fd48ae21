"""The lint rules that look at one record."""

import datetime
from collections.abc import Callable, Iterator

from eos_core import ClaimView, ExperienceView, NextStep, date_bounds, phrases
from eos_documents import HONOURS
from eos_insights._messages import tr
from eos_insights.lint.finding import Doubt, Rule
from eos_insights.wording.quantities import quantities
from eos_insights.wording.superlatives import superlatives

_STALE_DAYS = 30
_WORDINGS: dict[Rule, Callable[[str], list[str]]] = {
    "unsupported-number": quantities,
    "unsupported-superlative": superlatives,
}


def _quoted(words: list[str]) -> str:
    return phrases.listed(f"“{word}”" for word in list(dict.fromkeys(words))[:3])


def _lost_its_source(claim: ClaimView) -> bool:
    imported = claim.created_by.startswith("import:") and claim.counts["commit"] > 0
    return imported and claim.broken > 0 and claim.proof == "self-reported"


def unsupported_statements(record: ExperienceView) -> Iterator[Doubt]:
    """A claim needs evidence of its own. A description can cite none, so the record's will do."""
    link = ("link", record.id, "LOCATION")
    for claim in record.claims:
        if claim.proof != "self-reported" or claim.pending or _lost_its_source(claim):
            continue
        for rule, find in _WORDINGS.items():
            if words := find(claim.text):
                message = (
                    tr("Only broken evidence backs {words}.", words=_quoted(words))
                    if claim.broken
                    else tr("No evidence backs {words}.", words=_quoted(words))
                )
                step = NextStep(tr("Add evidence"), (*link, "--claim", claim.id))
                yield Doubt(rule, message, step, claim)
    if not record.evidence and not record.hidden:
        for rule, find in _WORDINGS.items():
            if words := find(record.description):
                message = tr("No evidence backs {words} in the description.", words=_quoted(words))
                step = NextStep(tr("Add evidence"), link)
                yield Doubt(rule, message, step, field="description", text=record.description)


def broken_evidence(record: ExperienceView) -> Iterator[Doubt]:
    """Commits vanish by the thousand, with their branch or repository, so this is said once."""
    if lost := sum(map(_lost_its_source, record.claims)):
        message = tr.plural(
            "The commits behind {n} imported claim were not found.",
            "The commits behind {n} imported claims were not found.",
            lost,
        )
        step = NextStep(tr("Check them again"), ("verify", record.id, "--refresh"))
        yield Doubt("broken-evidence", message, step, field="evidence")


def missing_result(record: ExperienceView) -> Iterator[Doubt]:
    """A degree or an award is its own result, and a running log is no one piece of work."""
    if record.type in ("education", *HONOURS) or "log" in record.tags:
        return
    if not any(claim.text.strip() for claim in record.result):
        message = tr("There is no result: what came of this work?")
        step = NextStep(tr("Add a result"), ("add-item", record.id, "result", "TEXT"))
        yield Doubt("no-result", message, step, field="result")


def _before(earlier: str | None, later: str | None) -> bool:
    """Whether one date is before another for certain: 2023 is not before 2023-05."""
    return bool(earlier and later and date_bounds(earlier)[1] < date_bounds(later)[0])


def contradictory_dates(record: ExperienceView, today: datetime.date) -> Iterator[Doubt]:
    def doubt(message: str, key: str, value: str) -> Doubt:
        step = NextStep(tr("Correct the period"), ("set", record.id, key, value))
        return Doubt("contradictory-dates", message, step, field="period")

    start, end = record.period.start, record.period.end
    tomorrow = (today + datetime.timedelta(days=1)).isoformat()  # It is that day somewhere.
    if end and record.period.ongoing:
        yield doubt(tr("It is ongoing, yet ends in {end}.", end=end), "end", end)
    if _before(end, start):
        message = tr("It ends ({end}) before it starts ({start}).", end=end, start=start)
        yield doubt(message, "end", "DATE")
        return
    if _before(tomorrow, start):
        yield doubt(tr("It starts in the future ({start}).", start=start), "start", "DATE")
        return
    dates: set[str] = set()
    for claim in record.claims:
        if claim.date and _before(tomorrow, claim.date):
            message = tr("The claim is dated in the future ({date}).", date=claim.date)
            mend = ("claim", "edit", record.id, claim.id, "--date", "DATE")
            yield Doubt(
                "contradictory-dates", message, NextStep(tr("Correct the date"), mend), claim
            )
        elif claim.date and not claim.pending and not claim.about:  # A story is told afterwards.
            dates.add(claim.date)
    # An article or an award may well come after the work, but a commit is the work.
    commits = (item.date for item in record.evidence if item.kind == "commit" and not item.pending)
    dates.update(date for date in commits if date and not _before(tomorrow, date))
    if first := min((date for date in dates if _before(date, start)), default=None):
        message = tr("It starts in {start}, but holds work dated {date}.", start=start, date=first)
        yield doubt(message, "start", first)
    if last := max((date for date in dates if _before(end, date)), default=None):
        message = tr("It ends in {end}, but holds work dated {date}.", end=end, date=last)
        yield doubt(message, "end", last)


def repeated_claims(record: ExperienceView) -> Iterator[Doubt]:
    """The same words on the same date. A copy with evidence of its own is other work."""
    seen = set()
    # Of two copies, the one to keep has evidence, or else is the result.
    for claim in sorted(
        record.claims, key=lambda c: (not (c.evidence or c.hidden), c.field != "result")
    ):
        key = (" ".join(claim.text.casefold().split()).rstrip(".。"), claim.date, claim.about)
        if key in seen and not (claim.evidence or claim.hidden or claim.pending):
            step = NextStep(tr("Drop this copy"), ("claim", "drop", record.id, claim.id))
            yield Doubt("likely-duplicate", tr("The record says this twice."), step, claim)
        if not claim.pending:
            seen.add(key)


def stale_draft(
    record: ExperienceView, updated_at: str | None, today: datetime.date
) -> Iterator[Doubt]:
    try:
        days = (today - datetime.date.fromisoformat((updated_at or "")[:10])).days
    except ValueError:  # Its age is unknown.
        return
    if record.status == "draft" and days > _STALE_DAYS:
        message = tr("This draft has waited for {n:,} days, and no export shows it.", n=days)
        yield Doubt("stale-draft", message, NextStep(tr("Confirm it"), ("confirm", record.id)))
