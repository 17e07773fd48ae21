"""Bring what is known of a person's work up to date, as far as GitHub allows just now."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from eos_github import _matching
from eos_github._client import Client
from eos_github._failures import (
    BadToken,
    GitHubError,
    Missing,
    NoGraphQL,
    Refused,
    ServerFault,
    Unreachable,
    reading_replies,
)
from eos_github._graphql import GraphQL
from eos_github._rest import Rest, read_commit
from eos_github._search import Hit, Page, Search, is_rest_cursor, sweep
from eos_github._work import Repo, Role, SearchProgress, Work

_QUERIES = {
    Role.MERGED: "is:pr is:merged author:{0}",
    Role.REVIEWED: "is:pr reviewed-by:{0} -author:{0}",
    Role.OPENED: "is:issue author:{0}",
}
# GitHub ends a query after ten seconds, so a request asks about only so many repositories.
_DESCRIBED_AT_ONCE = 15
_HISTORIES_AT_ONCE = 4
# A commit in a famous repository is found again in each of its thousands of copies.
_MOST_COMMIT_SEARCHES = 150


@dataclass(frozen=True)
class Person:
    login: str
    node_id: str | None
    signed_in: bool
    """Whether the token is this person's own."""


@dataclass(frozen=True)
class Scope:
    """One repository, one organization's repositories, or with neither, everything."""

    repo: str | None = None
    organization: str | None = None

    @property
    def qualifier(self) -> str:
        if self.repo:
            return f" repo:{self.repo}"
        return f" org:{self.organization}" if self.organization else ""

    def holds(self, repo: Repo) -> bool:
        if self.repo:
            return repo.name.lower() == self.repo.lower()
        return self.organization is None or repo.owner.lower() == self.organization.lower()


@dataclass
class Report:
    gaps: dict[str, list[str]] = field(default_factory=dict)
    """For each cause, what it kept from being read."""
    refused: dict[str, list[str]] = field(default_factory=dict)
    """The same, for what is kept from this token or account, so that a later run would not help."""
    has_commit_search: bool = True
    gone: list[str] = field(default_factory=list)
    all_pulls_known: bool = False
    unmerged: int = 0

    def add_gap(self, what: str, cause: object, *, lasting: bool = False) -> None:
        missed = (self.refused if lasting else self.gaps).setdefault(str(cause), [])
        if what not in missed:
            missed.append(what)


class Gathering:
    """`on_step` hears of each request's purpose, at a moment when `work` is fit to be saved."""

    def __init__(
        self,
        client: Client,
        work: Work,
        person: Person,
        scope: Scope,
        on_step: Callable[[str], None],
    ) -> None:
        self.report = Report()
        self._client = client
        self._work = work
        self._person = person
        self._scope = scope
        self._on_step = on_step
        self._rest = Rest(client, work, person.login)
        self._graphql = GraphQL(client, work, person.login, person.node_id)
        self._graphql_searches = client.has_token
        self._graphql_repos = client.has_token and person.node_id is not None
        self._visited: set[str] = set()
        self._commit_searches = 0

    def run(self) -> None:
        """Searches and other requests have separate quotas, so one failed step stops no other."""
        for role in Role:
            with self._step(role.value):
                self._search_items(role)
        if not self._scope.qualifier:
            with self._step("the list of own repositories"):
                self._on_step("Listing repositories")
                self._rest.list_own(signed_in=self._person.signed_in)
        self._read_repos()
        if not self._scope.repo:
            with self._step("the search for commits in other repositories"):
                self._search_commits()
            self._read_repos()
        originals = _matching.original_commits(self._work, self._person.login)
        for repo in self._in_scope():
            _matching.match_by_message(repo)
            doubts = _matching.in_doubt(repo, originals[repo.name])
            if doubts and self.report.all_pulls_known and not repo.stale:
                with self._step(repo.name):
                    self._on_step(f"Matching commits to pull requests in {repo.name}")
                    _matching.match_by_asking(self._client, repo, originals[repo.name])

    @contextmanager
    def _step(self, what: str) -> Iterator[None]:
        try:
            with reading_replies():
                yield
        except (BadToken, Unreachable):
            raise
        except GitHubError as error:
            self.report.add_gap(what, error, lasting=isinstance(error, Refused))

    def _in_scope(self) -> list[Repo]:
        return [repo for repo in self._work.repos.values() if self._scope.holds(repo)]

    def _sweep(self, what: str, search: Search) -> bool:
        complete = sweep(search, self._work.searches.setdefault(search.query, SearchProgress()))
        if not complete:
            self.report.add_gap(what, "GitHub's search gave only part of its results")
        return complete

    def _search_items(self, role: Role) -> None:
        def dates() -> list[datetime]:
            return [item.created for repo in self._in_scope() for item in repo.items[role].values()]

        query = _QUERIES[role].format(self._person.login) + self._scope.qualifier
        complete = self._sweep(
            role.value, Search(query, "created", partial(self._page, role), dates)
        )
        if role is Role.MERGED:
            self.report.all_pulls_known = complete
            if complete:
                self._count_unmerged(query)

    def _count_unmerged(self, query: str) -> None:
        with suppress(GitHubError), reading_replies():  # The count only serves a notice.
            reply = self._client.get(
                "/search/issues", q=query.replace(" is:merged", ""), per_page=1
            )
            merged = self._work.searches[query].totals[query]
            self.report.unmerged = max(0, reply.data["total_count"] - merged)

    def _page(self, role: Role, query: str, cursor: str | None) -> Page:
        known = sum(len(repo.items[role]) for repo in self._in_scope())
        self._on_step(f"Finding {role.value}: {known:,} so far")
        if self._graphql_searches and not is_rest_cursor(cursor):
            try:
                found = self._graphql.search(role, query, cursor)
            except (NoGraphQL, ServerFault):
                self._graphql_searches = False
                return self._page(role, query, cursor)
        else:
            found = self._rest.search(role, query, cursor)
        if found.withheld:
            self.report.add_gap(f"some {role.value}", "The token may not read them", lasting=True)
        new = 0
        for repo, item in ((hit.repo, hit.item) for hit in found.hits if self._counts(role, hit)):
            if item.number not in repo.items[role]:
                repo.stale |= role is Role.MERGED or (role is Role.REVIEWED and not repo.has_work)
                repo.items[role][item.number] = item
                new += 1
        return Page(found.total, new, found.cursor, found.incomplete)

    def _counts(self, role: Role, hit: Hit) -> bool:
        """A search's word is not enough to claim work: its results must bear it out."""
        if role is Role.REVIEWED:
            return hit.author != self._person.login
        return hit.author in (None, self._person.login) and hit.item.done is not None

    def _search_commits(self) -> None:
        """Find the repositories in which the person only pushed commits."""

        def dates() -> list[datetime]:
            sources = [repo for repo in self._in_scope() if not repo.fork]
            return [c.authored for repo in sources for c in repo.commits.values() if c.authored]

        query = f"author:{self._person.login}{self._scope.qualifier}"
        with suppress(Missing):
            self._sweep("commits", Search(query, "author-date", self._commit_page, dates))
            return
        self.report.has_commit_search = False

    def _commit_page(self, query: str, cursor: str | None) -> Page:
        self._commit_searches += 1
        if self._commit_searches > _MOST_COMMIT_SEARCHES:
            raise GitHubError("The search for commits has too many results for one run")
        self._on_step(f"Looking for commits in other repositories: page {self._commit_searches}")
        reply = self._rest.search_page("commits", query, "author-date", cursor)
        new = sum(self._take_found_commit(found) for found in reply.data["items"])
        return Page(
            reply.data["total_count"], new, reply.next_url, reply.data["incomplete_results"]
        )

    def _take_found_commit(self, found: dict[str, Any]) -> bool:
        """Keep the commit, unless it is known from this repository or an older one."""
        sha, home = found["sha"], found["repository"]
        holders = [repo for repo in self._work.repos.values() if sha in repo.commits]
        if any(not repo.fork and (repo.id or 0) <= home["id"] for repo in holders):
            return False
        repo = self._work.repo(home["full_name"], home["id"])
        if sha in repo.commits:
            return False
        repo.private, repo.fork, repo.stale = home["private"], home["fork"], True
        repo.commits[sha] = read_commit(found)
        self._visited.discard(repo.name)
        return True

    def _read_repos(self) -> None:
        while repos := self._unvisited():
            if self._graphql_repos:
                with self._step("repositories and their commits"):
                    try:
                        self._read_by_graphql(repos)
                    except (NoGraphQL, ServerFault):
                        self._graphql_repos = False
                        continue
            else:
                self._read_by_rest(repos)
            self._visited.update(repo.name for repo in repos)

    def _unvisited(self) -> list[Repo]:
        repos = [repo for repo in self._in_scope() if repo.has_work or repo.stale]
        # Only its parent's history shows which of a fork's commits are the fork's own.
        for fork in repos:
            if fork.parent and fork.commits and fork.parent not in self.report.gone:
                parent = self._work.repo(fork.parent)
                if not any(parent is repo for repo in repos):
                    parent.stale |= parent.name not in self._visited
                    repos.append(parent)
        return [repo for repo in repos if repo.name not in self._visited]

    def _read_by_graphql(self, repos: list[Repo]) -> None:
        for start in range(0, len(repos), _DESCRIBED_AT_ONCE):
            self._on_step(f"Reading repositories: {start} of {len(repos)}")
            for missing in self._graphql.describe(repos[start : start + _DESCRIBED_AT_ONCE]):
                self._drop(missing)
        at_once = _HISTORIES_AT_ONCE
        while stale := [
            repo for repo in repos if repo.stale and self._work.find(repo.name) is repo
        ]:
            self._on_step(f"Reading the commits of {stale[0].name} ({len(stale)} to go)")
            try:
                self._graphql.read_histories(stale[:at_once])
            except ServerFault:
                if at_once == 1:
                    raise
                at_once = 1

    def _read_by_rest(self, repos: list[Repo]) -> None:
        """Descriptions first, and the busiest repositories first, in case the quota ends."""
        repos = sorted(repos, key=lambda repo: -len(repo.pulls))
        for repo in repos:
            if not repo.described or (repo.stale and repo.id and not repo.pushed_at):
                with self._reading(repo):
                    self._rest.describe(repo)
        for repo in repos:
            if self._work.find(repo.name) is repo and repo.described:
                with self._reading(repo):
                    self._read_history_by_rest(repo)

    def _read_history_by_rest(self, repo: Repo) -> None:
        changed = repo.stale
        if changed and not repo.history_cursor:
            self._rest.read_merges(repo)
        while repo.stale:
            self._on_step(f"Reading {repo.name}: {len(repo.commits):,} commits so far")
            self._rest.read_history(repo)
        if repo.fork and not repo.parent and (repo.commits or self._client.has_token):
            self._rest.describe(repo)
        if changed and repo.has_work and self._client.has_token:
            self._rest.read_languages(repo)

    @contextmanager
    def _reading(self, repo: Repo) -> Iterator[None]:
        self._on_step(f"Reading {repo.name}")
        with self._step(repo.name):
            try:
                yield
            except Missing:
                if repo.described and self._exists(repo):
                    raise
                self._drop(repo)

    def _exists(self, repo: Repo) -> bool:
        """A 404 for one part of a repository does not show that all of it is gone."""
        with suppress(Missing):
            self._rest.describe(repo)
            return True
        return False

    def _drop(self, repo: Repo) -> None:
        self.report.gone.append(repo.name)
        self._work.forget(repo)
