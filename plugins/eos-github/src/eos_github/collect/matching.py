"""Tell which commits a pull request brought, so that no work is claimed twice.

GraphQL says so with each commit. REST needs a request for each pull request, so whatever a
commit's own message or the history's merges settle is settled first.
"""

import re
from collections import Counter
from contextlib import suppress

from eos_github.api.client import Client
from eos_github.api.failures import Missing
from eos_github.api.replies import merged_at
from eos_github.collect.rest import read_commit
from eos_github.collect.work import Commit, Item, Repo, Work

_SQUASHED = re.compile(r"\(#(\d+)\)$")
_LONGEST_COMMIT_LIST = 250
# A fork with more commits of its own than this is a project, not the means to a pull request.
_SMALL_FORK = 30


def original_commits(work: Work, login: str) -> dict[str, dict[str, Commit]]:
    """By repository name, the commits that are not just copies of another repository's."""

    def precedence(repo: Repo) -> tuple[bool, bool, bool, float]:
        foreign = repo.owner.lower() != login.lower()
        age = repo.id or float("inf")
        return (True, False, False, age) if repo.fork else (False, not repo.pulls, foreign, age)

    taken: set[str] = set()
    originals = {}
    for repo in sorted(work.repos.values(), key=precedence):
        originals[repo.name] = {
            sha: commit
            for sha, commit in repo.commits.items()
            if sha not in taken and not commit.is_merge and not commit.sent_upstream
        }
        taken.update(repo.commits)
    return originals


def match_by_message(repo: Repo) -> None:
    """A squash names its pull request. One of a single commit takes that commit's subject."""
    uses = Counter(commit.subject for commit in repo.commits.values())
    uses.update(pull.title for pull in repo.pulls.values())
    titled = {pull.title: pull for pull in repo.pulls.values() if uses[pull.title] == 2}
    for commit in (commit for commit in repo.commits.values() if commit.pull is None):
        squashed = _SQUASHED.search(commit.subject)
        if squashed and (pull := repo.pulls.get(int(squashed[1]))):
            commit.pull, pull.matched = pull.number, True
        elif (pull := titled.get(commit.subject)) and _may_hold(pull, commit):
            commit.pull = pull.number  # It may have other commits, so it is not yet matched.


def _may_hold(pull: Item, commit: Commit) -> bool:
    in_time = commit.authored and pull.done and commit.authored <= pull.done
    return bool(in_time) and not (commit.asked or pull.matched)


def in_doubt(repo: Repo, commits: dict[str, Commit]) -> dict[str, Commit]:
    """Those of `commits` that a pull request may yet turn out to cover."""
    unasked = {sha: c for sha, c in commits.items() if not c.asked and c.pull is None}
    if repo.fork and len(commits) <= _SMALL_FORK:
        return unasked
    last = max((p.done for p in repo.pulls.values() if p.done and not p.matched), default=None)
    return {sha: c for sha, c in unasked.items() if last and (c.authored or last) <= last}


def match_by_asking(client: Client, repo: Repo, commits: dict[str, Commit]) -> None:
    """Leave none of `commits` in doubt, by whichever way takes fewer requests."""
    unmatched = [pull for pull in repo.pulls.values() if not pull.matched]
    if len(unmatched) >= len(in_doubt(repo, commits)):
        with suppress(Missing):
            _match_commits(client, repo, commits)
            return
    for pull in unmatched:
        pull.matched = _match_pull(client, repo, pull)
    _match_commits(client, repo, commits)


def _match_commits(client: Client, repo: Repo, commits: dict[str, Commit]) -> None:
    for sha, commit in in_doubt(repo, commits).items():
        pulls = client.get(f"/repos/{repo.name}/commits/{sha}/pulls").data
        here = [pull for pull in pulls if pull["base"]["repo"]["full_name"] == repo.name]
        commit.pull = repo.choose_pull([pull["number"] for pull in here if merged_at(pull)])
        commit.sent_upstream = repo.fork and len(here) < len(pulls)
        commit.asked = True


def _match_pull(client: Client, repo: Repo, pull: Item) -> bool:
    """Mark the commits of `pull`, and return whether those were all."""
    path = f"/repos/{repo.name}/pulls/{pull.number}"
    listed = [read_commit(data) for page in client.pages(f"{path}/commits") for data in page]
    # A rebase changes the SHA, but keeps the message and the author's date.
    marks = {(commit.subject, commit.authored) for commit in listed}
    brought = [c for c in repo.commits.values() if (c.subject, c.authored) in marks]
    if not brought and (squashed := repo.commits.get(client.get(path).data["merge_commit_sha"])):
        brought = [squashed]
    for commit in brought:
        commit.pull = commit.pull or pull.number
    return len(listed) < _LONGEST_COMMIT_LIST
