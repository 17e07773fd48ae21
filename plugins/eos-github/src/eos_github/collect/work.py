"""What is known so far of one person's work on GitHub.

It is saved between imports, which is how an import resumes and how it asks only for what is new.
"""

from datetime import datetime
from enum import Enum
from pathlib import Path

from pydantic import BaseModel, ValidationError, ValidatorFunctionWrapHandler, field_validator

from eos_core import write_atomically

_LONGEST_BODY = 4000


def opening_of(body: str | None) -> str:
    """As much of a description as is worth keeping, in whole paragraphs."""
    text = (body or "").replace("\r\n", "\n").strip()
    return text if len(text) <= _LONGEST_BODY else text[:_LONGEST_BODY].rpartition("\n\n")[0]


class Role(str, Enum):
    """What the person did with a pull request or an issue."""

    MERGED = "merged pull requests"
    REVIEWED = "reviews"
    OPENED = "issues"


class Item(BaseModel):
    """A pull request or an issue."""

    number: int
    title: str
    home: str
    """Its repository's name when it was first seen, so that a rename changes no link or id."""
    created: datetime
    done: datetime | None
    """When it was merged, reviewed or opened. REST does not give the time of a review."""
    changed_lines: int = 0
    body: str = ""
    """The start of its description, if it is the person's own pull request."""
    merged_by_person: datetime | None = None
    """When the person merged it, if it is one that they reviewed. REST does not say."""
    incomplete: bool = False
    """It was read without a token, and is to be read again."""
    matched: bool = False
    """Whether the commits that it brought have been told from the others."""


class Commit(BaseModel):
    subject: str
    body: str = ""
    authored: datetime | None
    is_merge: bool
    pull: int | None = None
    """The pull request that brought it into this repository."""
    sent_upstream: bool = False
    asked: bool = False
    """Whether GitHub has said which pull requests hold it."""

    @field_validator("authored", mode="wrap")
    @classmethod
    def _unknown_if_impossible(cls, value: object, read: ValidatorFunctionWrapHandler) -> object:
        """Git accepts any date, and one such commit must not cost the whole repository."""
        try:
            return read(value)
        except ValidationError:
            return None


class Outline(BaseModel):
    """What a repository shows of its parts."""

    paths: list[str] = []
    readme: str = ""
    work: int = 0
    """How many pull requests and other commits the person had there when this was read."""


class Repo(BaseModel):
    name: str
    """`owner/name`."""
    id: int | None = None
    former_names: list[str] = []
    described: bool = False
    private: bool | None = None
    fork: bool = False
    parent: str | None = None
    description: str = ""
    topics: list[str] = []
    languages: dict[str, int] = {}
    outline: Outline = Outline()
    items: dict[Role, dict[int, Item]] = {role: {} for role in Role}
    commits: dict[str, Commit] = {}
    """The person's commits on the default branch."""
    stale: bool = False
    """Whether it may hold commits that are not in `commits` yet."""
    pushed_at: str | None = None
    newest_commit: str | None = None
    """The top of the history when it was last read to its end."""
    history_cursor: str | None = None
    history_read: list[str] = []
    """The commits met so far by a reading of the history that is under way."""

    @property
    def owner(self) -> str:
        return self.name.partition("/")[0]

    @property
    def pulls(self) -> dict[int, Item]:
        return self.items[Role.MERGED]

    @property
    def has_work(self) -> bool:
        return bool(self.pulls or self.commits or self.items[Role.REVIEWED])

    def choose_pull(self, merged: list[int]) -> int | None:
        """Of the pull requests that hold a commit, the person's own comes first."""
        return min(merged, key=lambda number: number not in self.pulls, default=None)

    def add_history(self, commits: dict[str, Commit], cursor: str | None, *, whole: bool) -> None:
        """Take one page. `whole` says that the pages after it are known already."""
        for sha, commit in commits.items():
            if commit.asked or sha not in self.commits:
                self.commits[sha] = commit
            self.commits[sha].body = commit.body
        self.history_read.extend(commits)
        self.history_cursor = cursor
        if cursor and not whole:
            return
        if not cursor:
            # What a full reading did not meet was rewritten by a force-push.
            self.commits = {sha: self.commits[sha] for sha in self.history_read}
        self.newest_commit = next(iter(self.history_read), None)
        self.history_read, self.history_cursor, self.stale = [], None, False


class Window(BaseModel):
    """A span of time in a search, in seconds since 1970, the end excluded."""

    start: int
    end: int
    cursor: str | None = None
    doubts: int = 0
    """How often GitHub has called its results incomplete."""


class SearchProgress(BaseModel):
    pending: list[Window] = []
    totals: dict[str, int] = {}
    """How many results each query had when it was last dealt with."""


class Work(BaseModel):
    repos: dict[str, Repo] = {}
    searches: dict[str, SearchProgress] = {}
    had_token: bool = False
    """Whether the last run had one."""

    def read_again(self) -> None:
        """Have everything fetched anew, as far as it is in scope. Names and matches are kept."""
        self.searches.clear()
        for repo in self.repos.values():
            repo.stale = repo.stale or repo.has_work
            repo.newest_commit, repo.history_cursor, repo.history_read = None, None, []
            repo.outline.work = 0
            for commit in repo.commits.values():
                commit.asked = False
            for item in (item for items in repo.items.values() for item in items.values()):
                item.incomplete = True

    def find(self, name: str) -> Repo | None:
        return self.repos.get(name.lower())

    def repo(self, name: str, repo_id: int | None = None, *, asked_as: Repo | None = None) -> Repo:
        """The repository now called `name`, joined with what was known of it under other names."""
        known = self.find(name)
        if known and repo_id in (None, known.id) and (asked_as is None or asked_as is known):
            return known
        if known and repo_id and known.id not in (None, repo_id):
            self.forget(known)  # Its name has passed to another repository.
        repo, *twins = [
            other
            for other in self.repos.values()
            if other is known or other is asked_as or (repo_id and other.id == repo_id)
        ] or [Repo(name=name)]
        for twin in twins:
            for role in Role:
                repo.items[role] = twin.items[role] | repo.items[role]
            repo.commits = twin.commits | repo.commits
            repo.stale = True
        for old in (repo, *twins):
            self.repos.pop(old.name.lower(), None)
            if old.name.lower() != name.lower():
                repo.former_names.append(old.name)
        for fork in self.repos.values():
            if fork.parent in repo.former_names:
                fork.parent = name
        repo.name, repo.id = name, repo_id or repo.id
        self.repos[name.lower()] = repo
        return repo

    def forget(self, repo: Repo) -> None:
        self.repos.pop(repo.name.lower(), None)
        # Should it come back, its items must be found again under the same totals.
        for search in self.searches.values():
            search.totals.clear()


def load(path: Path) -> Work:
    """A file that is missing or damaged only means that everything is fetched again."""
    try:
        return Work.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return Work()


def save(work: Work, path: Path) -> None:
    write_atomically(path, work.model_dump_json().encode())
