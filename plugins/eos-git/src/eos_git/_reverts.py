"""Find work that was taken back, by anyone, and the commits that took it back."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from eos_git._branches import Branch
from eos_git._commits import Commit

_BY_SHA = re.compile(r"This reverts commit ([0-9a-f]{7,64})")
_BY_NUMBER = re.compile(r"^(?:This )?[Rr]everts (?:[\w.-]+/[\w.-]+#|#|merge request !)(\d+)", re.M)
_BY_SUBJECT = re.compile(r"(?:revert|回滚|撤销|回退)[:：]?\s*[\"“](.+)[\"”]|revert: (.+)", re.I)
_PARTLY = re.compile(r"(?i)\bpartial|\bpartly|\bparts? of\b|部分")


def find_reverted(commits: Sequence[Commit], branches: Mapping[str, Branch]) -> set[str]:
    """The SHAs of reverts, and of what stays reverted. `commits` are newest first."""
    reverts = [
        commit
        for commit in commits
        if ("everts " in commit.body or _BY_SUBJECT.match(commit.subject))
        and not _PARTLY.search(commit.subject.partition('"')[0])
    ]
    if not reverts:
        return set()
    index = _Index(commits, branches)
    undone: set[str] = set()
    undoing: set[str] = set()
    for revert in reverts:
        targets = index.targets(revert)
        # A commit that reverts something on the way, under a subject of its own, is still work.
        if targets and re.match(r"(?i)revert|reapply|回滚|撤销|回退", revert.subject):
            undoing.add(revert.sha)
        # A revert that was itself reverted has put the work back.
        if revert.sha not in undone:
            undone.update(target.sha for target in targets)
    return undone | undoing


class _Index:
    """Commits by each of the names that a revert may call them."""

    def __init__(self, commits: Sequence[Commit], branches: Mapping[str, Branch]) -> None:
        self._position = {commit.sha: at for at, commit in enumerate(commits)}
        self._by_name: dict[str, list[Commit]] = defaultdict(list)
        self._merged = {branch.merge.sha: branch.commits for branch in branches.values()}
        self._pulls = {str(branch.number): branch.commits for branch in branches.values()}
        for commit in commits:
            self._by_name[commit.sha[:7]].append(commit)
            self._by_name[commit.subject].append(commit)

    def targets(self, revert: Commit) -> list[Commit]:
        named = [
            commit
            for sha in _BY_SHA.findall(revert.body)
            for commit in self._by_name.get(sha[:7], ())
            if commit.sha.startswith(sha)
        ]
        if not named and (number := _BY_NUMBER.search(revert.body)):
            named = self._pulls.get(number[1], [])
        if not named and (quoted := _BY_SUBJECT.match(revert.subject)):
            # After a rebase, the SHA in the message is stale, but the subject still holds.
            subject = quoted[1] or quoted[2]
            here = self._position[revert.sha]
            named = [c for c in self._by_name.get(subject, ()) if self._position[c.sha] > here][:1]
        return [part for commit in named for part in (commit, *self._merged.get(commit.sha, ()))]
