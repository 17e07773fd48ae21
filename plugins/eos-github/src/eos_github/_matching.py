"""Tell which commits a pull request brought, so that no work is claimed twice.

GraphQL says so with each commit. REST needs a request for each pull request, so whatever the
commit's own message settles is settled first.
"""

import re

from eos_github._client import Client
from eos_github._rest import merged_at, read_commit
from eos_github._work import Commit, Item, Repo, Work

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
    for commit in repo.commits.values():
        squashed = _SQUASHED.search(commit.subject)
        if commit.pull is None and squashed and (pull := repo.pulls.get(int(squashed[1]))):
            commit.pull, pull.matched = pull.number, True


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
    if len(unmatched) < len(in_doubt(repo, commits)):
        for pull in unmatched:
            pull.matched = _match_pull(client, repo, pull)
    for sha, commit in in_doubt(repo, commits).items():
        pulls = client.get(f"/repos/{repo.name}/commits/{sha}/pulls").data
        here = [pull for pull in pulls if pull["base"]["repo"]["full_name"] == repo.name]
        merged = [pull["number"] for pull in here if merged_at(pull)]
        commit.pull = min(merged, key=lambda number: number not in repo.pulls, default=None)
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
