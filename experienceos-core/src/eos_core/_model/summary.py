"""The little that lists, filters and statistics need of a record, without pydantic."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from eos_core._base.dates import date_bounds, parse_date
from eos_core._base.errors import UsageError
from eos_core._base.ids import revision_of
from eos_core._base.messages import tr
from eos_core._base.vocabulary import STATUSES, TYPES, choose, split_labels

if TYPE_CHECKING:
    from eos_core._model.experience import Experience
    from eos_core._model.proof import Checked


class Summary(NamedTuple):
    """What is known of a record without opening it."""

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
    parent: str | None = None
    """The id of the job or degree that it belongs to."""
    shared: str = ""
    """The public title of a private record that is shared. The public view leaves this and the
    fields below empty."""
    shared_under_parent: bool = False
    private_claims: int = 0
    """Claims that are private themselves, or hidden with another."""
    hides: bool = False
    """Whether any of its claims or evidence is private."""
    links: int = 0
    """Items of evidence that no import brought."""
    stray_keys: tuple[str, ...] = ()
    """Misspelt or misplaced keys, for which the record or a part of it is private."""

    @property
    def claims(self) -> int:
        """How many confirmed claims it has."""
        return self.verified + self.linked + self.self_reported


class Tally(NamedTuple):
    """The fields of a summary that follow from the record's claims and evidence."""

    first_day: str
    last_day: str
    evidence: int
    verified: int
    linked: int
    self_reported: int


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
    from eos_core._model.hiding import hidden_claims, imported_ids
    from eos_core._model.stray_keys import all_stray_keys

    record, version = decode_with_version(data, default_id)
    claims, evidence = [claim for _, claim in record.claims()], record.evidence
    hidden, imported = hidden_claims(record, pending=False), imported_ids(record)
    return Summary(
        id=record.id,
        revision=revision_of(data),
        schema_version=version,
        title=record.title,
        type=record.type,
        status=record.status,
        visibility=record.visibility,
        organization=record.organization,
        start=record.period.start,
        end=record.period.end,
        ongoing=record.period.ongoing,
        technology=tuple(record.technology),
        tags=tuple(record.tags),
        updated_at=record.updated_at,
        import_keys=tuple(key for entry in record.imports for key in (entry.key, *entry.aliases)),
        pending=sum(e.pending for e in evidence)
        + sum(c.pending for c in claims)
        + len(record.proposals),
        parent=record.parent,
        shared=record.shared_as.strip() if record.visibility == "private" else "",
        shared_under_parent=record.shared_under_parent,
        private_claims=sum(c.id in hidden and not c.pending for c in claims),
        hides=bool(hidden) or any(item.private for item in evidence),
        links=sum(item.id not in imported for item in evidence),
        stray_keys=all_stray_keys(record),
        **tally(record, {})._asdict(),
    )


def tally(record: "Experience", verdicts: "Mapping[str, Checked]") -> Tally:
    from eos_core._model.proof import count_proof

    period = record.period
    dates = {period.start, period.end, *(c.date for _, c in record.claims() if not c.pending)}
    return Tally(
        *_span(dates, period.ongoing and not period.end),
        sum(not item.pending for item in record.evidence),
        *count_proof(record, verdicts),
    )


def _span(dates: Iterable[str | None], ongoing: bool) -> tuple[str, str]:
    days = [day for date in dates if date for day in date_bounds(date)]
    return min(days, default=""), "9999-12-31" if days and ongoing else max(days, default="")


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
            raise UsageError(
                tr("since ({since}) is later than until ({until}).", since=since, until=until)
            )
        return cls(
            tuple(choose(word, TYPES, tr("type")) for word in words(type)),
            tuple(choose(word, STATUSES, tr("status")) for word in statuses),
            words(tag),
            words(tech),
            since,
            until,
        )

    def select(self, summaries: list[Summary]) -> list[Summary]:
        """The summaries that pass. A project has its job's type and tags besides its own."""
        parents = {each.parent for each in summaries} if self.type or self.tag else set()
        jobs = {each.id: each for each in summaries if each.id in parents}

        def job(summary: Summary) -> Summary:
            return jobs.get(summary.parent or "", summary)

        if self.type:
            summaries = [s for s in summaries if s.type in self.type or job(s).type in self.type]
        if self.status:
            summaries = [each for each in summaries if each.status in self.status]
        for tag in self.tag:
            summaries = [
                s for s in summaries if tag.casefold() in map(str.casefold, s.tags + job(s).tags)
            ]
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
