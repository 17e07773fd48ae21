"""Put records in the order of a career: jobs with their projects, other projects, then studies."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from eos_core import ExperienceView, Highlights, phrases
from eos_documents._lines import theme_names
from eos_documents._messages import tr
from eos_documents._posting import Scores

JOBS = ("work", "internship")
HONOURS = ("award", "certificate", "publication")
_HEADINGS = {
    "job": tr.mark("Experience"),
    "project": tr.mark("Projects"),
    "education": tr.mark("Education"),
    "volunteer": tr.mark("Volunteering"),
    "award": tr.mark("Awards"),
    "certificate": tr.mark("Certificates"),
    "publication": tr.mark("Publications"),
    "log": tr.mark("Other work"),
}
_KINDS = list(_HEADINGS)
_KNOWN_FOR = 4


@dataclass(frozen=True)
class Entry:
    """A record that stands on its own, with the projects that belong to it."""

    record: ExperienceView
    kind: str
    """`job`, `project`, `education`, `volunteer`, one of `HONOURS`, or `log`."""
    projects: tuple[ExperienceView, ...] = ()

    @property
    def heading(self) -> str:
        """Of the section that holds its kind."""
        return tr(_HEADINGS[self.kind])

    def __iter__(self) -> Iterator[ExperienceView]:
        return iter((self.record, *self.projects))


def career(records: Iterable[ExperienceView], scores: Scores | None = None) -> list[Entry]:
    """Jobs and studies keep the view's order, the latest first. Projects go by substance."""
    records = list(records)
    standing = {record.id: _standing(record, scores or {}) for record in records}
    by_substance = sorted(records, key=lambda record: standing[record.id], reverse=True)
    children: dict[str, list[ExperienceView]] = {}
    for record in by_substance:
        if record.parent in standing and record.type not in HONOURS:
            children.setdefault(record.parent, []).append(record)
    held = {record.id for projects in children.values() for record in projects}
    entries = [
        Entry(record, _kind(record, record.id in children), tuple(children.get(record.id, ())))
        for record in records
        if record.id not in held
    ]
    rank = {record.id: place for place, record in enumerate(by_substance)}
    return sorted(
        entries, key=lambda e: (_KINDS.index(e.kind), rank[e.record.id] * (e.kind == "project"))
    )


def _kind(record: ExperienceView, holds_projects: bool) -> str:
    if record.type in ("education", "volunteer", *HONOURS):
        return record.type
    if "log" in record.tags and not holds_projects:
        return "log"
    post = record.role and record.organization
    # A repository from someone's employer has the type `work` too, but is no position.
    repository = record.facts.commits and not record.role
    if record.type in JOBS and (holds_projects or not (repository or record.shared)):
        return "job"
    return "job" if record.type == "research" and post else "project"


def _standing(record: ExperienceView, scores: Scores) -> tuple[float, bool, int]:
    """Sizes within a factor of three are equal, so that among those the latest leads."""
    best = sorted(scores.get(record.id, {}).values(), reverse=True)[:5]
    pieces = sum(not claim.routine for claim in record.claims)
    return sum(best), any(claim.pinned for claim in record.claims), int(math.log(pieces + 1, 3))


def known_for(
    entries: Sequence[Entry], chosen: Mapping[str, Highlights]
) -> list[tuple[ExperienceView, str]]:
    """The few records to open with, each with its pinned claim, its themes or its best piece."""
    lines = []
    work = [r for entry in entries if entry.kind not in ("log", *HONOURS) for r in entry]
    work = [r for r in work if r.type != "education" and chosen[r.id].chosen]
    work.sort(key=lambda record: not chosen[record.id].pinned)
    for record in work[:_KNOWN_FOR]:
        best, themes = chosen[record.id], theme_names(chosen[record.id], 6)
        by_themes = len(themes) > 2 and not best.pinned
        lines.append(
            (
                record,
                phrases.listed(themes) if by_themes else phrases.claim_text(best.chosen[0].claim),
            )
        )
    return lines


def share_out(total: int, sizes: Sequence[int], least: int) -> list[int]:
    """Divide a budget by the square root of each size, so that no one record takes it all."""
    roots = [math.sqrt(size) for size in sizes]
    return [max(least, round(total * root / (sum(roots) or 1))) for root in roots]
