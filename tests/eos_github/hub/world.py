"""The people, repositories and work that the loopback GitHub holds, and searching among them."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta

SAML = "Resource protected by organization SAML enforcement."


def day(days=0, seconds=0):
    """A time as GitHub writes it, counted from noon on 1 January 2023."""
    return f"{datetime(2023, 1, 1, 12) + timedelta(days, seconds):%Y-%m-%dT%H:%M:%SZ}"


@dataclass(eq=False)
class Commit:
    sha: str
    message: str
    author: str | None
    date: str | None
    email: str
    parents: list
    pulls: list = field(default_factory=list)


@dataclass(eq=False)
class Issue:
    repo: "Repo"
    number: int
    title: str
    author: str | None
    created: str
    is_pull: bool = False
    state: str = "open"
    merged: str | None = None
    merge_sha: str | None = None
    lines: int = 10
    commits: list = field(default_factory=list)
    reviews: dict = field(default_factory=dict)
    deleted: bool = False
    body: str | None = None
    merged_by: str | None = None


@dataclass(eq=False)
class Repo:
    name: str
    id: int
    private: bool = False
    parent: "Repo | None" = None
    description: str | None = None
    topics: tuple = ()
    languages: dict = field(default_factory=dict)
    files: tuple = ()
    readme: str | None = None
    history: list = field(default_factory=list)
    """The default branch, oldest first."""
    loose: list = field(default_factory=list)
    """Commits on other branches, or only in forks."""
    issues: dict = field(default_factory=dict)
    former_names: list = field(default_factory=list)
    pushes: int = 0

    @property
    def owner(self):
        return self.name.partition("/")[0]

    def commit(self, message, author="ada", date=None, *, on_default=True, sha=None, **more):
        seed = f"{self.id} {len(self.history)} {len(self.loose)} {message}"
        sha = sha or hashlib.sha1(seed.encode()).hexdigest()
        more.setdefault("email", f"{author}@example.com")
        more.setdefault("parents", [tip.sha for tip in self.history[-1:]])
        commit = Commit(sha, message, author, date or day(), **more)
        (self.history if on_default else self.loose).append(commit)
        self.pushes += 1
        return commit

    def issue(self, title, author="ada", date=None, **more):
        number = len(self.issues) + 1
        self.issues[number] = Issue(self, number, title, author, date or day(), **more)
        return self.issues[number]

    def pull(self, title, author="ada", date=None, *, how="squash", commits=None, **more):
        """`how` is squash, merge or rebase for a merged one, else open or closed."""
        pull = self.issue(title, author, date, is_pull=True, **more)
        for message in commits or [title]:
            tip = [each.sha for each in (pull.commits or self.history)[-1:]]
            pull.commits.append(
                self.commit(message, author, pull.created, on_default=False, parents=tip)
            )
        if how in ("open", "closed"):
            pull.state = how
        else:
            self.merge(pull, how)
        return pull

    def merge(self, pull, how="squash", date=None):
        pull.state, pull.merged = "closed", date or pull.created
        if how == "squash":
            landed = [self.commit(f"{pull.title} (#{pull.number})", pull.author, pull.merged)]
        elif how == "rebase":
            landed = [self.commit(each.message, each.author, each.date) for each in pull.commits]
        else:
            if not self.history:
                pull.commits[0].parents = [self.commit("Initial commit", "maintainer").sha]
            parents = [self.history[-1].sha, pull.commits[-1].sha]
            self.history.extend(pull.commits)
            message = f"Merge pull request #{pull.number} from fork/branch\n\n{pull.title}"
            landed = [self.commit(message, "maintainer", pull.merged, parents=parents)]
        pull.merge_sha = landed[-1].sha
        for commit in landed + pull.commits:
            commit.pulls.append(pull)

    def rename(self, name):
        self.former_names.append(self.name)
        self.name = name


class World:
    def __init__(self):
        self.accounts = {"ada": "User", "bob": "User", "acme": "Organization"}
        self.repos = []
        self.behind_sso = set()
        """The organizations for which the token is not authorized."""

    def repo(self, name, **more):
        repo = Repo(name, 1000 + max((r.id - 999 for r in self.repos), default=0), **more)
        if repo.parent:
            repo.history = list(repo.parent.history)
        self.repos.append(repo)
        return repo

    def visible(self, viewer):
        return [repo for repo in self.repos if viewer or not repo.private]

    def find(self, name, viewer):
        """By its name, or else by a former one."""
        repos = self.visible(viewer)
        current = [repo for repo in repos if repo.name.lower() == name.lower()]
        return next(iter(current or [repo for repo in repos if name in repo.former_names]), None)

    def search_issues(self, query, viewer):
        repos, terms = self._scoped(query, viewer)
        found = [issue for repo in repos for issue in repo.issues.values() if not issue.deleted]
        for key, value in terms:
            found = [issue for issue in found if _ISSUE_TERMS[key](issue, value)]
        return sorted(found, key=lambda issue: issue.created, reverse=True)

    def search_commits(self, query, viewer):
        """Default branches only, and no forks."""
        repos, terms = self._scoped(query, viewer)
        found = [(repo, commit) for repo in repos if not repo.parent for commit in repo.history]
        found = [pair for pair in found if pair[1].date]
        for key, value in terms:
            found = [pair for pair in found if _COMMIT_TERMS[key](pair[1], value)]
        return sorted(found, key=lambda pair: pair[1].date, reverse=True)

    def _scoped(self, query, viewer):
        """A search does not follow renames."""
        repos = [repo for repo in self.visible(viewer) if repo.owner not in self.behind_sso]
        terms = []
        for key, _, value in (term.partition(":") for term in query.split()):
            if key == "repo":
                repos = [repo for repo in repos if repo.name.lower() == value.lower()]
            elif key == "org":
                repos = [repo for repo in repos if repo.owner == value]
            else:
                terms.append((key, value))
        return repos, terms


def _within(date, span):
    first, last = span.split("..")
    return date is not None and first <= date and date[: len(last)] <= last


def _is(issue, kind):
    return {"pr": issue.is_pull, "issue": not issue.is_pull, "merged": issue.merged}[kind]


_ISSUE_TERMS = {
    "is": _is,
    "author": lambda issue, login: issue.author == login,
    "-author": lambda issue, login: issue.author != login,
    "reviewed-by": lambda issue, login: login in issue.reviews,
    "created": lambda issue, span: _within(issue.created, span),
    "sort": lambda issue, order: order == "created-desc",
}
_COMMIT_TERMS = {
    "author": lambda commit, login: commit.author == login,
    "author-date": lambda commit, span: _within(commit.date, span),
}
