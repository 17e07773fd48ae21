"""The lint rules that look at one record."""

import datetime
from collections.abc import Callable, Iterator

from eos_core import ExperienceView, date_bounds
from eos_insights._finding import RECORD, Doubt, Rule
from eos_insights._quantities import quantities
from eos_insights._superlatives import superlatives

_STALE_DAYS = 30
_WORDINGS: dict[Rule, Callable[[str], list[str]]] = {
    "unsupported-number": quantities,
    "unsupported-superlative": superlatives,
}


def _quoted(words: list[str]) -> str:
    return ", ".join(f"“{word}”" for word in list(dict.fromkeys(words))[:3])


def unsupported_statements(record: ExperienceView) -> Iterator[Doubt]:
    """A claim needs evidence of its own. A description can cite none, so the record's will do."""
    for claim in record.claims:
        if claim.proof != "self-reported" or claim.pending:
            continue
        broken = any(item.verdict == "broken" for item in claim.evidence)
        lack = "Only broken evidence" if broken else "No evidence"
        for rule, find in _WORDINGS.items():
            if words := find(claim.text):
                mend = ("link", RECORD, "LOCATION", "--claim", claim.id)
                yield Doubt(rule, f"{lack} backs {_quoted(words)}.", mend, claim.id, claim.text)
    if not record.evidence and not record.hidden:
        for rule, find in _WORDINGS.items():
            if words := find(record.description):
                message = f"No evidence backs {_quoted(words)} in the description."
                yield Doubt(rule, message, ("link", RECORD, "LOCATION"), text=record.description)


def missing_result(record: ExperienceView) -> Iterator[Doubt]:
    """A course of study is its own result."""
    if record.type != "education" and not any(claim.text.strip() for claim in record.result):
        message = "There is no result: what came of this work?"
        yield Doubt("no-result", message, ("add-item", RECORD, "result", "TEXT"))


def _before(earlier: str | None, later: str | None) -> bool:
    """Whether one date is before another for certain: 2023 is not before 2023-05."""
    return bool(earlier and later and date_bounds(earlier)[1] < date_bounds(later)[0])


def contradictory_dates(record: ExperienceView, today: datetime.date) -> Iterator[Doubt]:
    def doubt(message: str, key: str, value: str) -> Doubt:
        return Doubt("contradictory-dates", message, ("set", RECORD, key, value))

    start, end = record.period.start, record.period.end
    tomorrow = (today + datetime.timedelta(days=1)).isoformat()  # It is that day somewhere.
    if end and record.period.ongoing:
        yield doubt(f"It is ongoing, yet ends in {end}.", "end", end)
    if _before(end, start):
        yield doubt(f"It ends ({end}) before it starts ({start}).", "end", "DATE")
        return
    if _before(tomorrow, start):
        yield doubt(f"It starts in the future ({start}).", "start", "DATE")
        return
    dates: set[str] = set()
    for claim in record.claims:
        if claim.date and _before(tomorrow, claim.date):
            message = f"The claim is dated in the future ({claim.date})."
            mend = ("claim", "edit", RECORD, claim.id, "--date", "DATE")
            yield Doubt("contradictory-dates", message, mend, claim.id, claim.text)
        elif claim.date and not claim.pending:
            dates.add(claim.date)
    # An article or an award may well come after the work, but a commit is the work.
    commits = (item.date for item in record.evidence if item.kind == "commit" and not item.pending)
    dates.update(date for date in commits if date and not _before(tomorrow, date))
    if first := min((date for date in dates if _before(date, start)), default=None):
        yield doubt(f"It starts in {start}, but holds work dated {first}.", "start", first)
    if last := max((date for date in dates if _before(end, date)), default=None):
        yield doubt(f"It ends in {end}, but holds work dated {last}.", "end", last)


def repeated_claims(record: ExperienceView) -> Iterator[Doubt]:
    """The same words on the same date. A copy with evidence of its own is other work."""
    seen = set()
    # Of two copies, the one to keep has evidence, or else is the result.
    for claim in sorted(
        record.claims, key=lambda c: (not (c.evidence or c.hidden), c.field != "result")
    ):
        key = (" ".join(claim.text.casefold().split()).rstrip(".。"), claim.date)
        if key in seen and not (claim.evidence or claim.hidden or claim.pending):
            mend = ("claim", "drop", RECORD, claim.id)
            yield Doubt(
                "likely-duplicate", "The record says this twice.", mend, claim.id, claim.text
            )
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
        message = f"This draft has waited for {days:,} days, and no export shows it."
        yield Doubt("stale-draft", message, ("confirm", RECORD))
