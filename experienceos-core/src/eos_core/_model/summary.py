"""The little that lists, filters and statistics need of a record, without pydantic."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from eos_core._base.dates import date_bounds, parse_date
from eos_core._base.errors import UsageError
from eos_core._base.ids import revision_of
from eos_core._base.vocabulary import STATUSES, TYPES, choose, split_labels


class Summary(NamedTuple):
    id: str
    revision: str
    schema_version: int
    title: str
    type: str
    status: str
    visibility: str
    organization: str
    start: str | None
    end: str | None
    ongoing: bool
    first_day: str
    """With `last_day`, the span of the period and the claims' dates. Empty for undated work."""
    last_day: str
    technology: tuple[str, ...]
    tags: tuple[str, ...]
    updated_at: str | None
    import_keys: tuple[str, ...]
    evidence: int
    pending: int
    """Claims, evidence and proposals that wait for `confirm`. No other count includes them."""
    verified: int
    linked: int
    self_reported: int
    proof_revision: str = ""
    """Changes when verdicts change the proof of any claim, which leaves `revision` as it was."""


class Problem(NamedTuple):
    """A stored record that cannot be read. `id` is set where it is known."""

    where: str
    message: str
    hint: str | None = None
    id: str | None = None

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" + (f" {self.hint}" if self.hint else "")


def summarize(data: bytes, default_id: str) -> Summary:
    """Summarize a stored record, for a store's `summaries`. Raises EosError if it is unreadable."""
    from eos_core._model.codec import decode_with_version
    from eos_core._model.proof import count_proof

    record, version = decode_with_version(data, default_id)
    period, claims = record.period, [claim for _, claim in record.claims()]
    dates = {period.start, period.end, *(claim.date for claim in claims if not claim.pending)}
    days = [day for date in dates if date for day in date_bounds(date)]
    if days and period.ongoing and not period.end:
        days.append("9999-12-31")
    waiting = sum(item.pending for item in record.evidence)
    return Summary(
        record.id,
        revision_of(data),
        version,
        record.title,
        record.type,
        record.status,
        record.visibility,
        record.organization,
        period.start,
        period.end,
        period.ongoing,
        min(days, default=""),
        max(days, default=""),
        tuple(record.technology),
        tuple(record.tags),
        record.updated_at,
        tuple(key for entry in record.imports for key in (entry.key, *entry.aliases)),
        len(record.evidence) - waiting,
        waiting + sum(claim.pending for claim in claims) + len(record.proposals),
        *count_proof(record, {}),
    )


@dataclass(frozen=True)
class Filters:
    """Which records to take: any of the types and statuses, all of the tags and technologies."""

    type: tuple[str, ...] = ()
    status: tuple[str, ...] = ()
    tag: tuple[str, ...] = ()
    tech: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None

    @classmethod
    def parse(
        cls,
        *,
        type: Iterable[str] | None = None,
        status: Iterable[str] | None = None,
        tag: Iterable[str] | None = None,
        tech: Iterable[str] | None = None,
        since: str | None = None,
        until: str | None = None,
    ) -> "Filters":
        """Check and normalise what a user typed. Each item may be a comma-separated list."""

        def words(items: Iterable[str] | None) -> tuple[str, ...]:
            items = [items] if isinstance(items, str) else items or ()
            return tuple(word for item in items for word in split_labels(item))

        statuses = STATUSES if "all" in words(status) else words(status)
        since, until = (parse_date(date) if date else None for date in (since, until))
        if since and until and date_bounds(since)[0] > date_bounds(until)[1]:
            raise UsageError(f"since ({since}) is later than until ({until}).")
        return cls(
            tuple(choose(word, TYPES, "type") for word in words(type)),
            tuple(choose(word, STATUSES, "status") for word in statuses),
            words(tag),
            words(tech),
            since,
            until,
        )

    def select(self, summaries: list[Summary]) -> list[Summary]:
        if self.type:
            summaries = [each for each in summaries if each.type in self.type]
        if self.status:
            summaries = [each for each in summaries if each.status in self.status]
        for tag in self.tag:
            summaries = [s for s in summaries if tag.casefold() in map(str.casefold, s.tags)]
        for name in self.tech:
            from eos_core.technologies import aliases

            names = {spelling.casefold() for spelling in (name, *aliases(name))}
            summaries = [
                s for s in summaries if not names.isdisjoint(map(str.casefold, s.technology))
            ]
        if self.since:
            first = date_bounds(self.since)[0]
            summaries = [each for each in summaries if each.last_day >= first]
        if self.until:
            last = date_bounds(self.until)[1]
            summaries = [each for each in summaries if "" < each.first_day <= last]
        return summaries
