"""Bring what is known of a person's work up to date, as far as GitHub allows just now."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Any

from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.failures import (
    BadToken,
    GitHubError,
    Missing,
    NoGraphQL,
    Refused,
    ServerFault,
    Unreachable,
    reading_replies,
)
from eos_github.collect import matching
from eos_github.collect.graphql import GraphQL
from eos_github.collect.outline import needs_outline, read_outline
from eos_github.collect.rest import Rest, read_commit
from eos_github.collect.scope import Person, Report, Scope
from eos_github.collect.search import Hit, Page, Search, is_rest_cursor, sweep
from eos_github.collect.work import Repo, Role, SearchProgress, Work

_QUERIES = {
    Role.MERGED: "is:pr is:merged author:{0}",
    Role.REVIEWED: "is:pr reviewed-by:{0} -author:{0}",
    Role.OPENED: "is:issue author:{0}",
}
_FOUND = {
    Role.MERGED: tr.mark("merged pull requests"),
    Role.REVIEWED: tr.mark("reviews"),
    Role.OPENED: tr.mark("issues"),
}
# A commit in a famous repository is found again in each of its thousands of copies.
_MOST_COMMIT_SEARCHES = 150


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
        if self._client.has_token and not self._work.had_token:
            self._work.read_again()
        self._work.had_token = self._client.has_token
        for role in Role:
            with self._step(tr(_FOUND[role])):
                self._search_items(role)
        if not self._scope.qualifier:
            with self._step(tr("the list of own repositories")):
                self._on_step(tr("Listing repositories"))
                self._rest.list_own(signed_in=self._person.signed_in)
        self._read_repos()
        if not self._scope.repo:
            with self._step(tr("the search for commits in other repositories")):
                self._search_commits()
            self._read_repos()
        originals = matching.original_commits(self._work, self._person.login)
        for repo in self._in_scope():
            matching.match_by_message(repo)
            doubts = matching.in_doubt(repo, originals[repo.name])
            if doubts and self.report.all_pulls_known and not repo.stale:
                with self._step(repo.name):
                    self._on_step(tr("Matching commits to pull requests in {repo}", repo=repo.name))
                    matching.match_by_asking(self._client, repo, originals[repo.name])
        for repo in self._in_scope():
            if (repo.pulls or originals[repo.name]) and not repo.stale and needs_outline(repo):
                with self._step(repo.name):
                    self._on_step(tr("Reading {repo}", repo=repo.name))
                    read_outline(self._client, repo)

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
            self.report.add_gap(what, tr("GitHub's search gave only part of its results"))
        return complete

    def _search_items(self, role: Role) -> None:
        def dates() -> list[datetime]:
            items = (item for repo in self._in_scope() for item in repo.items[role].values())
            return [item.created for item in items if not item.incomplete]

        query = _QUERIES[role].format(self._person.login) + self._scope.qualifier
        complete = self._sweep(
            tr(_FOUND[role]), Search(query, "created", partial(self._page, role), dates)
        )
        if role is Role.MERGED:
            self.report.all_pulls_known = complete
            if complete:
                self._count_unmerged(query)
        if self.report.refused:
            # A withheld result is counted, so the same total may hold more for another token.
            self._work.searches[query].totals.clear()

    def _count_unmerged(self, query: str) -> None:
        with suppress(GitHubError), reading_replies():  # The count only serves a notice.
            reply = self._client.get(
                "/search/issues", q=query.replace(" is:merged", ""), per_page=1
            )
            merged = self._work.searches[query].totals[query]
            self.report.unmerged = max(0, reply.data["total_count"] - merged)

    def _page(self, role: Role, query: str, cursor: str | None) -> Page:
        known = sum(len(repo.items[role]) for repo in self._in_scope())
        self._on_step(tr("Finding {what}: {n:,} so far", what=tr(_FOUND[role]), n=known))
        if self._graphql_searches and not is_rest_cursor(cursor):
            try:
                found = self._graphql.search(role, query, cursor)
            except (NoGraphQL, ServerFault):
                self._graphql_searches = False
                return self._page(role, query, cursor)
        else:
            found = self._rest.search(role, query, cursor)
        if found.withheld:
            what = tr("some {what}", what=tr(_FOUND[role]))
            self.report.add_gap(what, tr("The token may not read them"), lasting=True)
        new = 0
        for repo, item in ((hit.repo, hit.item) for hit in found.hits if self._counts(role, hit)):
            old = repo.items[role].get(item.number)
            if old and old.incomplete:
                item.home, item.matched = old.home, old.matched
            if not old or old.incomplete:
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
            self._sweep(tr("commits"), Search(query, "author-date", self._commit_page, dates))
            return
        self.report.has_commit_search = False

    def _commit_page(self, query: str, cursor: str | None) -> Page:
        self._commit_searches += 1
        if self._commit_searches > _MOST_COMMIT_SEARCHES:
            raise GitHubError(tr("The search for commits has too many results for one run"))
        self._on_step(
            tr("Looking for commits in other repositories: page {n}", n=self._commit_searches)
        )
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
                with self._step(tr("repositories and their commits")):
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
        done, readable = 0, []
        while done < len(repos):
            self._on_step(tr("Reading repositories: {n} of {total}", n=done, total=len(repos)))
            for repo, found, refusal in self._graphql.describe(repos[done:]):
                done += 1
                if refusal:
                    self.report.add_gap(repo.name, refusal.rstrip("."), lasting=True)
                elif found:
                    readable.append(repo)
                else:
                    self._drop(repo)
        while stale := [r for r in readable if r.stale and self._work.find(r.name) is r]:
            step = tr("Reading the commits of {repo} ({n} to go)", repo=stale[0].name, n=len(stale))
            self._on_step(step)
            self._graphql.read_histories(stale)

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
            self._on_step(
                tr("Reading {repo}: {n:,} commits so far", repo=repo.name, n=len(repo.commits))
            )
            self._rest.read_history(repo)
        if repo.fork and not repo.parent and (repo.commits or self._client.has_token):
            self._rest.describe(repo)
        if changed and repo.has_work and self._client.has_token:
            self._rest.read_languages(repo)

    @contextmanager
    def _reading(self, repo: Repo) -> Iterator[None]:
        self._on_step(tr("Reading {repo}", repo=repo.name))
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
