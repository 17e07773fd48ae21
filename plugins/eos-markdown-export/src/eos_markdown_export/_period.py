"""Sort a record's claims by whether they belong to the period of a review."""

from dataclasses import dataclass, field

from eos_core import ClaimView, ExperienceView, Filters, date_bounds
from eos_markdown_export._choosing import size

_LARGE_SIZE, _LARGE_PER_PROJECT = 5, 3


@dataclass(frozen=True)
class Span:
    first_day: str
    last_day: str

    @classmethod
    def of(cls, filters: Filters) -> "Span":
        return cls(date_bounds(filters.since or "0000")[0], date_bounds(filters.until or "9999")[1])

    def holds(self, date: str) -> bool:
        first, last = date_bounds(date)
        return self.first_day <= first and last <= self.last_day

    def touches(self, date: str) -> bool:
        first, last = date_bounds(date)
        return self.first_day <= last and first <= self.last_day


@dataclass
class Project:
    """What one record has to say about a period."""

    record: ExperienceView
    results: list[ClaimView] = field(default_factory=list)
    pieces: list[ClaimView] = field(default_factory=list)
    challenges: list[ClaimView] = field(default_factory=list)
    solutions: list[ClaimView] = field(default_factory=list)
    routine: list[ClaimView] = field(default_factory=list)
    unplaced: list[ClaimView] = field(default_factory=list)
    """Undated, or dated `2025` when the period is only a part of that year."""

    @property
    def placed(self) -> list[ClaimView]:
        return [*self.results, *self.pieces, *self.challenges, *self.solutions, *self.routine]


def project_in(record: ExperienceView, span: Span) -> Project:
    project = Project(record)
    lists = {
        "result": project.results,
        "contribution": project.pieces,
        "challenge": project.challenges,
        "solution": project.solutions,
    }
    for claim in record.claims:
        if claim.routine and _has_work_in(claim, span):
            project.routine.append(claim)
        elif claim.date and span.holds(claim.date):
            lists[claim.field].append(claim)
        elif not claim.date or span.touches(claim.date):
            project.unplaced.append(claim)
    # An import stores the most substantial first, and knows more than a count of links does.
    if all(claim.created_by == "user" for claim in record.contribution):
        project.pieces.sort(key=size, reverse=True)
    return project


def _has_work_in(claim: ClaimView, span: Span) -> bool:
    """A routine claim gathers a whole year under one date, so its items' own dates count too."""
    dates = (claim.date, *(item.date for item in claim.evidence))
    return any(date and span.holds(date) for date in dates)


def without_result(project: Project) -> list[ClaimView]:
    """The large pieces of work for which no result has been written.

    A result belongs to the piece whose date or evidence it shares. Any other result of the
    project could be any piece's, so it answers for the largest that is left.
    """
    results = [*project.results, *(c for c in project.unplaced if c.field == "result")]
    large = [p for p in project.pieces[:_LARGE_PER_PROJECT] if _is_large(p, project)]
    spare = sum(not any(_tied(result, piece) for piece in project.pieces) for result in results)
    return [piece for piece in large if not any(_tied(r, piece) for r in results)][spare:]


def _is_large(piece: ClaimView, project: Project) -> bool:
    """One squashed commit can be a large piece, which only its place in the import tells."""
    if size(piece) >= _LARGE_SIZE:
        return True
    if piece.created_by == "user":
        return piece is project.pieces[0]
    ranked = [claim.id for claim in project.record.contribution if not claim.routine]
    return piece.id in ranked[: (len(ranked) + 1) // 3]


def _tied(result: ClaimView, piece: ClaimView) -> bool:
    cited = {item.id for item in result.evidence}
    return result.date == piece.date or any(item.id in cited for item in piece.evidence)
