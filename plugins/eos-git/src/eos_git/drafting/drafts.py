"""Put one repository's record together: or one for each year, if it would be too large."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eos_core import MAX_RECORD_BYTES, Draft, Evidence, Experience, Period, Source
from eos_core.repos import Repository, with_year
from eos_git.drafting.claims import ClaimWriter
from eos_git.drafting.wording import language_of
from eos_git.grouping.steps import Step, weigh_all
from eos_git.history.facts import role_facts
from eos_git.history.reading import Reading
from eos_git.history.releases import first_releases
from eos_git.reimport.earlier import Earlier
from eos_git.reimport.marks import commit_id
from eos_git.reimport.rewrites import Rewrites
from eos_git.repository.commits import Commit
from eos_git.repository.readme import describe_project

# What a commit takes in a stored record besides its subject and its address, with some to spare.
_BYTES_PER_COMMIT = 310
# The rest is left for the user's own additions, and for what other connectors bring.
_ROOM = 0.8 * MAX_RECORD_BYTES


@dataclass(frozen=True)
class Project:
    name: str
    hosted: Repository | None
    keys: Sequence[str]
    earlier: Sequence[Earlier]

    def location(self, sha: str) -> str:
        return (self.hosted and self.hosted.commit_url(sha)) or f"git:{sha}"


def make_drafts(project: Project, reading: Reading, rewrites: Rewrites) -> Iterator[Draft]:
    moves = [
        (f"git:{old}", project.location(new))
        for old, new in rewrites.successors.items()
        if old in rewrites.gone
    ]
    releases = first_releases(reading.clone.folder, project.name)
    steps, tree = weigh_all(reading, releases), reading.tree
    ids = {step.commit.sha: commit_id(step.commit.sha) for step in steps}
    writer = ClaimWriter(project.name, reading, language_of(steps), ids, rewrites.successors)
    url = project.hosted and project.hosted.url
    description = describe_project(tree.sizes, tree.read)
    months = reading.technologies.months()
    facts = role_facts(reading, project.name) if reading.has_diffs else []
    for year, part, earlier in _parts(project, steps, ids):
        dates = [step.commit.date for step in part]
        evidence = [Evidence(kind="repo", location=url)] if url else []
        evidence += (_evidence(project, step.commit, ids) for step in part)
        claims = writer.claims(part, earlier)
        used = {name: [m for m in each if m.startswith(year)] for name, each in months.items()}
        used = {name: each for name, each in used.items() if each}
        experience = Experience(
            title=f"{project.name} ({year})" if year else project.name,
            period=Period(start=min(dates), end=max(dates)),
            description=description,
            technology=list(used),
            technology_months=used,
            facts=[fact for fact in facts if fact.date.startswith(year)],
            contribution=claims.contribution,
            result=claims.result,
            evidence=evidence,
            source=Source(origin="git_repo", ref=url),
        )
        keys = [with_year(key, year) for key in project.keys]
        yield Draft(keys, experience, quotes_evidence=True, rewritten=moves)


def _parts(
    project: Project, steps: list[Step], ids: dict[str, str]
) -> Iterator[tuple[str, list[Step], Sequence[Earlier]]]:
    """The whole history, or each year's. A record from before the split keeps what it has."""
    address = len(project.location(steps[0].commit.sha))
    size = sum(len(step.commit.fingerprint[1].encode()) for step in steps)
    too_large = size + len(steps) * (address + _BYTES_PER_COMMIT) > _ROOM
    if not too_large and not any(record.is_split for record in project.earlier):
        yield "", steps, project.earlier
        return
    settled = {id for record in project.earlier if not record.is_split for id in record.seen}
    by_year = defaultdict(list)
    for step in steps:
        if ids[step.commit.sha] not in settled:
            by_year[step.commit.date[:4]].append(step)
    for year, part in sorted(by_year.items()):
        yield year, part, [record for record in project.earlier if record.is_split]


def _evidence(project: Project, commit: Commit, ids: dict[str, str]) -> Evidence:
    date, subject = commit.fingerprint
    location = project.location(commit.sha)
    return Evidence(
        id=ids[commit.sha], kind="commit", location=location, description=subject, date=date
    )
