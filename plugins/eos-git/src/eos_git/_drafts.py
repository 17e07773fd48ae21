"""Put one repository's record together: or one for each year, if it would be too large."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from eos_core import MAX_RECORD_BYTES, Draft, Evidence, Experience, Period, Source
from eos_core.repos import Repository, with_year
from eos_git._claims import Claimant, commit_id
from eos_git._commits import Commit
from eos_git._earlier import Earlier
from eos_git._reading import History, Reading
from eos_git._readme import describe_project
from eos_git._rewrites import Rewrites
from eos_git._steps import Step
from eos_git._technology import technologies
from eos_git._wording import Phrases, phrases_for

# What a commit takes in a stored record besides its subject and its address, with some to spare.
_BYTES_PER_COMMIT = 260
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


def make_drafts(
    project: Project,
    history: History,
    reading: Reading,
    rewrites: Rewrites,
    warn: Callable[[str], None],
) -> Iterator[Draft]:
    moves = [
        (f"git:{old}", project.location(new))
        for old, new in rewrites.successors.items()
        if old in rewrites.gone
    ]
    steps, tree = reading.steps, reading.tree
    phrases = phrases_for([step.title.text for step in steps if step.title.words])
    ids = {step.commit.sha: commit_id(step.commit.sha) for step in steps}
    claimant = Claimant(project.name, history, phrases, reading.reverted, ids, rewrites.successors)
    url = project.hosted and project.hosted.url
    description = describe_project(tree.sizes, tree.read)
    technology = technologies(reading.touched, tree.sizes, tree.read, reading.kinds, warn)
    for year, part, earlier in _parts(project, steps, ids):
        dates = [step.commit.date for step in part]
        evidence = [Evidence(kind="repo", location=url)] if url else []
        evidence += (_evidence(project, step.commit, ids) for step in part)
        experience = Experience(
            title=f"{project.name} ({year})" if year else project.name,
            period=Period(start=min(dates), end=max(dates)),
            description=description,
            context="" if year or reading.shallow else _share(history, phrases),
            technology=technology,
            contribution=claimant.claims(part, earlier),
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


def _share(history: History, phrases: Phrases) -> str:
    """Counted up to the user's last commit, so that other people's later work doesn't change it."""
    last = history.mine[-1]
    total = sum(not commit.is_merge and commit.time <= last.time for commit in history.commits)
    wrote = sum(commit.author in history.me for commit in history.mine)
    counts = {phrases.wrote: wrote, phrases.co_wrote: len(history.mine) - wrote}
    did = phrases.both.join(verb.format(count) for verb, count in counts.items() if count)
    phrase = phrases.all_commits if wrote == total else phrases.share
    return phrase.format(did=did, total=total, date=last.date)
