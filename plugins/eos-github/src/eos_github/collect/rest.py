"""Reading through REST, which needs no token and is served by every GitHub."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from eos_github.api.client import Client
from eos_github.api.failures import Missing, Refused
from eos_github.api.replies import EMPTY_REPOSITORY, Reply, login_of, merged_at
from eos_github.collect.merges import merged_pull, merged_through, parents_of
from eos_github.collect.search import Found, Hit, is_rest_cursor
from eos_github.collect.work import Commit, Item, Repo, Role, Work, opening_of

# A page of everyone's commits is worth its request if it saves this many for pull requests.
_WORTH_A_PAGE = 3


class Rest:
    def __init__(self, client: Client, work: Work, login: str) -> None:
        self._client = client
        self._work = work
        self._login = login

    def search(self, role: Role, query: str, cursor: str | None) -> Found:
        reply = self.search_page("issues", query, "created", cursor)
        hits = []
        for found in reply.data["items"]:
            if ("pull_request" in found) != (role is Role.OPENED):
                repo = self._work.repo("/".join(found["repository_url"].split("/")[-2:]))
                if not self._client.has_token:
                    repo.private = False
                hits.append(Hit(repo, read_item(found, role, repo), login_of(found.get("user"))))
        incomplete = reply.data["incomplete_results"]
        return Found(hits, reply.data["total_count"], reply.next_url, incomplete)

    def search_page(self, kind: str, query: str, sort: str, cursor: str | None) -> Reply:
        if cursor and is_rest_cursor(cursor):
            return self._client.get(cursor)
        return self._client.get(f"/search/{kind}", q=query, sort=sort, order="desc", per_page=100)

    def list_own(self, *, signed_in: bool) -> None:
        """Take in the person's own repositories, and mark those that were pushed to."""
        for page in self._own_pages(signed_in=signed_in):
            for data in page:
                pushed_at = data.get("pushed_at")
                # A fork inherits its parent's time of last push, until it gets one of its own.
                if data["fork"] and (pushed_at or "") < (data.get("created_at") or ""):
                    continue
                repo = self._take(data)
                repo.stale = repo.stale or pushed_at is None or pushed_at != repo.pushed_at
                repo.pushed_at = pushed_at

    def _own_pages(self, *, signed_in: bool) -> Iterator[list[Any]]:
        if signed_in:
            with suppress(Missing):
                yield from self._client.pages("/user/repos", affiliation="owner,collaborator")
                return
        yield from self._client.pages(f"/users/{self._login}/repos")

    def describe(self, asked: Repo) -> Repo:
        return self._take(self._client.get(f"/repos/{asked.name}").data, asked)

    def read_languages(self, repo: Repo) -> None:
        with suppress(Refused):  # The main language is known already.
            repo.languages = self._client.get(f"/repos/{repo.name}/languages").data

    def read_merges(self, repo: Repo) -> None:
        """Read everyone's commits for as long as they show the person's pull requests merged.

        If that reaches the first commit, the person's own history needs no request of its own.
        """
        history: dict[str, dict[str, Any]] = {}
        unmatched = {number for number, pull in repo.pulls.items() if not pull.matched}
        target: str | None = f"/repos/{repo.name}/commits?per_page=100"
        worthwhile = len(unmatched) >= _WORTH_A_PAGE
        while target and worthwhile:
            reply = self._commits(target)
            history |= {data["sha"]: data for data in reply.data}
            target = reply.next_url
            worthwhile = len(unmatched.intersection(map(merged_pull, reply.data))) >= _WORTH_A_PAGE
        mine = {
            sha: read_commit(data)
            for sha, data in history.items()
            if login_of(data.get("author")) == self._login
        }
        if target is None:
            repo.history_read = []
            repo.add_history(mine, None, whole=True)
        for sha, number in merged_through(history).items():
            if number in repo.pulls:
                repo.pulls[number].matched = True
            if sha in mine:
                commit = repo.commits.setdefault(sha, mine[sha])
                commit.pull = commit.pull or number

    def read_history(self, repo: Repo) -> None:
        """Read the next page of the history."""
        if repo.history_cursor and is_rest_cursor(repo.history_cursor):
            reply = self._commits(repo.history_cursor)
        else:
            repo.history_read = []
            reply = self._commits(f"/repos/{repo.name}/commits", author=self._login, per_page=100)
        commits = {data["sha"]: read_commit(data) for data in reply.data}
        caught_up = repo.newest_commit in commits and reply.data[-1]["sha"] in repo.commits
        repo.add_history(commits, reply.next_url, whole=caught_up)

    def _commits(self, target: str, **params: str | int) -> Reply:
        try:
            return self._client.get(target, **params)
        except Refused as refusal:
            if refusal.status != EMPTY_REPOSITORY:
                raise
            return Reply(data=[])

    def _take(self, data: dict[str, Any], asked: Repo | None = None) -> Repo:
        repo = self._work.repo(data["full_name"], data["id"], asked_as=asked)
        repo.described = True
        repo.private, repo.fork = data["private"], data["fork"]
        repo.parent = (data.get("parent") or {}).get("full_name", repo.parent)
        repo.description = data.get("description") or ""
        repo.topics = data.get("topics") or []
        if data.get("language") and not repo.languages:
            repo.languages = {data["language"]: 1}
        return repo


def read_item(data: dict[str, Any], role: Role, repo: Repo) -> Item:
    done = {Role.MERGED: merged_at(data), Role.REVIEWED: None, Role.OPENED: data["created_at"]}
    return Item(
        number=data["number"],
        title=data["title"],
        home=repo.name,
        created=data["created_at"],
        done=done[role],
        body=opening_of(data.get("body")) if role is Role.MERGED else "",
    )


def read_commit(data: dict[str, Any]) -> Commit:
    subject, _, body = data["commit"]["message"].strip().partition("\n")
    return Commit(
        subject=subject,
        body=opening_of(body),
        authored=(data["commit"].get("author") or {}).get("date"),
        is_merge=len(parents_of(data)) > 1,
    )
