"""Check links into one repository against what GitHub says."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote, unquote

from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.failures import GitHubError, Missing, Refused, reading_replies
from eos_github.api.identity import Identity
from eos_github.api.locations import Location
from eos_github.api.replies import EMPTY_REPOSITORY, login_of, merged_at

# From this many links of a kind, the list of the user's own is cheaper than a request for each.
_WORTH_A_LIST = 3
# A branch's name may hold slashes, so a file's URL does not show where the path starts.
_MOST_BRANCH_SEGMENTS = 4


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "broken", "unknown"]
    detail: str
    own: bool | None = None


class RepositoryCheck:
    """Raises `GitHubError` when the repository itself cannot be read."""

    @reading_replies()
    def __init__(self, client: Client, me: Identity, name: str, links: list[Location]) -> None:
        self._client = client
        self._me = me
        repo = client.get(f"/repos/{name}").data
        self._path = f"/repos/{repo['full_name']}"
        self._branch = repo["default_branch"]
        renamed = repo["full_name"].lower() != name.lower()
        self._new_name = repo["full_name"] if renamed else None
        shas = {link.which.lower() for link in links if link.kind == "commit"}
        numbers = {link.which for link in links if link.kind in ("pull", "issue")}
        self._commits = self._listed("commits", "author", "sha", shas)
        self._issues = self._listed("issues", "creator", "number", numbers, state="all")

    @reading_replies()
    def check(self, link: Location) -> Finding:
        checks: dict[str, Callable[[str], Finding]] = {
            "repo": lambda _: Finding("ok", tr("the repository exists; that shows no one's work")),
            "commit": self._commit,
            "pull": self._pull,
            "issue": self._issue,
            "file": self._file,
        }
        finding = checks[link.kind](link.which)
        if not self._new_name:
            return finding
        moved = tr("the repository is now {name}", name=self._new_name)
        return Finding(finding.status, _both(finding.detail, moved), finding.own)

    def _listed(
        self, what: str, by: str, key: str, wanted: set[str], **params: str
    ) -> dict[str, Any]:
        """Those of `wanted` that are on the lists of the user's own work, 100 to a request."""
        found: dict[str, Any] = {}
        if len(wanted) < _WORTH_A_LIST:
            return found
        # Whatever a list does not settle is asked for by itself, and any error shows then.
        with suppress(GitHubError), reading_replies():
            for spent, page in enumerate(self._own_pages(what, by, params), start=1):
                found |= {str(each[key]): each for each in page if str(each[key]) in wanted}
                if spent >= len(wanted) or len(found) == len(wanted):
                    break
        return found

    def _own_pages(self, what: str, by: str, params: dict[str, str]) -> Iterator[list[Any]]:
        for login in sorted(self._me.logins):
            yield from self._client.pages(f"{self._path}/{what}", **{by: login}, **params)

    def _commit(self, sha: str) -> Finding:
        listed = self._commits.get(sha.lower())
        try:
            data = listed or self._client.get(f"{self._path}/commits/{sha}", per_page=1).data
        except Refused as refusal:
            if refusal.status == EMPTY_REPOSITORY:
                return Finding("broken", tr("the repository is empty"))
            if refusal.status == 422 and "no commit found" in refusal.reason.lower():
                return Finding("broken", tr("the repository has no such commit"))
            raise
        signature = data["commit"].get("author") or {}
        login = login_of(data.get("author"))
        own = self._me.wrote(login, signature.get("email"))
        name = login or signature.get("name")
        said = tr("commit by {author}", author=_author(name, own))
        if not own and self._me.co_wrote(data["commit"]["message"]):
            own, said = True, tr("commit co-authored with {author}", author=_author(name, None))
        if date := signature.get("date"):
            said = _dated(said, date)
        place = tr("on the default branch") if listed else self._place(data["sha"])
        return Finding("ok", _both(said, place), own)

    def _place(self, sha: str) -> str:
        """A commit that exists only in a fork is served through the parent's URL too."""
        with suppress(Missing):  # A 404 here means that they have no common ancestor.
            span = f"{quote(self._branch)}...{sha}"
            status = self._client.get(f"{self._path}/compare/{span}", per_page=1).data["status"]
            if status in ("behind", "identical"):
                return tr("on the default branch")
        with suppress(Missing):
            for pull in self._client.get(f"{self._path}/commits/{sha}/pulls").data:
                if merged_at(pull) and f"/repos/{pull['base']['repo']['full_name']}" == self._path:
                    return tr("merged through pull request #{number}", number=pull["number"])
        return tr("exists, not on the default branch")

    def _pull(self, number: str) -> Finding:
        if number not in self._issues:
            with suppress(Missing):
                return self._describe(self._client.get(f"{self._path}/pulls/{number}").data)
        # GitHub's pages lead from /pull/N to issue N.
        return self._issue(number)

    def _issue(self, number: str) -> Finding:
        try:
            data = (
                self._issues.get(number) or self._client.get(f"{self._path}/issues/{number}").data
            )
        except Refused as refusal:
            if refusal.status == 404:
                said = tr("the repository has no pull request or issue #{number}", number=number)
                return Finding("broken", said)
            if refusal.status == 410:
                return Finding(
                    "broken", tr("#{number} is gone: {why}", number=number, why=refusal.reason)
                )
            raise
        return self._describe(data)

    def _describe(self, data: dict[str, Any]) -> Finding:
        login = login_of(data.get("user"))
        own = self._me.is_login(login)
        author, is_open = _author(login, own), data["state"] == "open"
        if "pull_request" not in data and "merged_at" not in data:
            said = _dated(tr("issue by {author}", author=author), data["created_at"])
            state = tr("open") if is_open else tr("closed")
        else:
            said = tr("pull request by {author}", author=author)
            state = tr("open, not merged") if is_open else tr("closed, not merged")
            if merged := merged_at(data):
                state = tr("merged on {day}", day=merged[:10])
        return Finding("ok", _both(said, state), own)

    def _file(self, ref_and_path: str) -> Finding:
        segments = unquote(ref_and_path).split("/")
        if {".", "..", ""} & set(segments):
            return Finding("unknown", tr("the file's path is not a plain one"))
        for cut in range(1, min(len(segments), _MOST_BRANCH_SEGMENTS + 1)):
            ref, path = "/".join(segments[:cut]), quote("/".join(segments[cut:]))
            with suppress(Missing):
                self._client.get(f"{self._path}/contents/{path}", ref=ref)
                said = tr("the file exists at {ref}; that does not show who wrote it", ref=ref)
                return Finding("ok", said)
        with suppress(Missing):
            self._client.get(f"{self._path}/contents", ref="/".join(segments))
            return Finding("ok", tr("the branch exists; that does not show whose work it is"))
        return Finding("broken", tr("the repository has no such file on that branch or commit"))


def _author(name: str | None, own: bool | None) -> str:
    if own is False:
        return tr("someone else ({name})", name=name)
    return name or tr("an unknown author")


def _dated(work: str, time: str) -> str:
    return tr("{work} on {day}", work=work, day=time[:10])


def _both(first: str, second: str) -> str:
    return tr("{first}; {second}", first=first, second=second)
