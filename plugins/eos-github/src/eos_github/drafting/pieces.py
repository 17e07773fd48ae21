"""Divide a repository's work into pieces: each pull request, and each commit that none covers."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from datetime import datetime, timezone

from eos_core import claim_id, evidence_id
from eos_core.repos import clean_subject, is_routine, parse_subject, pull_request_seed
from eos_github.collect.work import Commit, Item, Repo
from eos_history import Intent, intent_of, is_tentative, topic_words

Commits = dict[str, Commit]


@dataclass(eq=False)
class Piece:
    id: str
    """Of its claim."""
    commits: Commits = field(default_factory=dict)
    pull: Item | None = None
    """The person's own pull request, if it is one."""

    @property
    def subject(self) -> str:
        """Its title as the author wrote it: the pull request's, or the most telling commit's."""
        if self.pull:
            return self.pull.title
        return max((commit.subject for commit in self.commits.values()), key=_how_telling)

    @property
    def text(self) -> str:
        untitled = f"#{self.pull.number}" if self.pull else ""
        return clean_subject(self.subject) or self.subject.strip() or untitled

    @property
    def intent(self) -> Intent:
        return _intent(self.subject)

    @property
    def date(self) -> str | None:
        times = [self.pull.done] if self.pull else [c.authored for c in self.commits.values()]
        return max(filter(None, map(day, times)), default=None)


def divide(repo: Repo, commits: Commits, seen: Container[str]) -> tuple[list[Piece], Commits]:
    """The pieces, and the new commits that are upkeep or say nothing.

    `seen` has the ids of all that was offered before. A commit that came under another claim, such
    as a clone's, is left out.
    """
    by_pull: defaultdict[int | None, Commits] = defaultdict(dict)
    for sha in sorted(commits, key=lambda sha: (day(commits[sha].authored) or "", sha)):
        by_pull[commits[sha].pull][sha] = commits[sha]
    pulls = [
        Piece(claim_id(pull_request_seed(bare(pull.home), number)), by_pull.pop(number, {}), pull)
        for number, pull in repo.pulls.items()
    ]
    others: dict[str, Piece] = {}
    upkeep = {}
    for sha, commit in (each for held in by_pull.values() for each in held.items()):
        if is_routine(commit.subject) or not topic_words(parse_subject(commit.subject).text):
            if commit_id(sha) not in seen:
                upkeep[sha] = commit
            continue
        id = claim_id(_seed(first_name(repo), commit))
        if id in seen or commit_id(sha) not in seen:
            others.setdefault(id, Piece(id)).commits[sha] = commit
    return [*pulls, *others.values()], upkeep


def _seed(name: str, commit: Commit) -> str:
    """A rebase changes neither part, so a piece that the user dropped stays away after one."""
    if commit.pull:
        return pull_request_seed(name, commit.pull)
    month = (day(commit.authored) or "")[:7]
    return f"commits:{name}:{month}:{parse_subject(commit.subject).text.casefold()}"


def _intent(subject: str) -> Intent:
    parts = parse_subject(subject)
    return intent_of(parts.kind, parts.text)


def _how_telling(subject: str) -> tuple[bool, float, int]:
    return not is_tentative(subject), _intent(subject), len(topic_words(clean_subject(subject)))


def commit_id(sha: str) -> str:
    """The id of a commit's evidence, whichever source brought it."""
    return evidence_id(f"git:{sha}")


def first_name(repo: Repo) -> str:
    """Claims' ids come from the name that a repository had when it was first seen."""
    return bare([*repo.former_names, repo.name][0])


def bare(name: str) -> str:
    return name.partition("/")[2].casefold()


def day(time: datetime | None) -> str | None:
    return time.astimezone(timezone.utc).date().isoformat() if time else None
