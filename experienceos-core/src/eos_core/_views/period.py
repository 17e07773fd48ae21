"""Which of a record's work falls in a period."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from eos_core._base.dates import date_bounds
from eos_core._model.experience import Claim, Evidence, Experience


@dataclass(frozen=True)
class Window:
    """The `since` and `until` of a view. Each answer is None where the dates cannot tell."""

    since: str | None = None
    until: str | None = None

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    @cached_property
    def _days(self) -> tuple[str, str]:
        return date_bounds(self.since or "0001")[0], date_bounds(self.until or "9999")[1]

    def _holds_span(self, first: str, last: str) -> bool | None:
        start, end = self._days
        if last < start or first > end:
            return False
        return True if start <= first and last <= end else None

    def holds(self, date: str | None) -> bool | None:
        if not self:
            return True
        return self._holds_span(*date_bounds(date)) if date else None

    def place(self, record: Experience) -> dict[str, bool | None]:
        """Whether each claim is in the period, by id."""
        if not self:
            return {claim.id: True for _, claim in record.claims()}
        period = record.period
        whole = None
        if period.start:
            last = period.end or ("9999" if period.ongoing else period.start)
            whole = self._holds_span(date_bounds(period.start)[0], date_bounds(last)[1]) or None
        evidence = {item.id: item for item in record.evidence}
        claims = [claim for _, claim in record.claims()]
        placed = {claim.id: self._place(claim, evidence) for claim in claims}
        for claim in claims:
            piece = placed.get(claim.about or "")
            # A story is often written down long after its piece, and belongs with it all the same.
            if piece or placed[claim.id] is None:
                placed[claim.id] = whole if piece is None else piece
        return placed

    def _place(self, claim: Claim, evidence: Mapping[str, Evidence]) -> bool | None:
        answers = {self.holds(date) for date in dates_of(claim, evidence)} or {None}
        return True if True in answers else None if None in answers else False


def dates_of(claim: Claim, evidence: Mapping[str, Evidence]) -> list[str]:
    """When the work was done: by its evidence, unless the user wrote and dated the claim."""
    if claim.date and (claim.created_by or "user") == "user" and not claim.reworded:
        return [claim.date]
    cited = [item for id in claim.evidence if (item := evidence.get(id)) and item.date]
    # An issue may have been opened, or a changelog written, long before or after the work.
    work = [item for item in cited if item.kind in ("commit", "pull_request")]
    if claim.date and not work:
        return [claim.date]
    return [item.date for item in work or cited if item.date]
