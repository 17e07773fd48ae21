"""Find work that was taken back, by anyone, and the commits that took it back."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from eos_core.repos import parse_subject
from eos_git.history.branches import Branch
from eos_git.repository.commits import Commit

_VERB = (
    r"revert(?:s|ed|ing)?\b|reapply\b|back(?:ed)? ?out\b"
    r"|(?:undo|roll ?back)(?= [\"“])|回滚|撤销|回退"
)
_REVERT = re.compile(rf"(?:{_VERB})(?:\([^()]*\))?[!\]]?\s*[:：]?\s*(?P<what>.*)", re.I)
_BY_SHA = re.compile(r"(?:This reverts commit|Backed out changeset) ([0-9a-f]{7,64})")
_BY_NUMBER = re.compile(r"^(?:This )?[Rr]everts (?:[\w.-]+/[\w.-]+|merge request )?[#!](\d+)", re.M)
# What a subject may give in place of the words of the commit that it reverts.
_NAMED = re.compile(
    r"(?i)(?:commit |changeset |pr |pull request )?"
    r"(?:(?P<sha>[0-9a-f]{7,64})|[#!](?P<number>\d+)|(?P<revision>r\d+))\b"
)
_SVN_REVISION = re.compile(r"^git-svn-id: \S+@(\d+)", re.M)
_PARTLY = re.compile(r"(?i)\bpartial|\bpartly|\bparts? of\b|部分")


def find_reverted(commits: Sequence[Commit], branches: Mapping[str, Branch]) -> set[str]:
    """The SHAs of reverts, and of what stays reverted. `commits` are newest first."""
    reverts = [
        commit
        for commit in commits
        if ("everts " in commit.body or _what_it_reverts(commit.subject) is not None)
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
        if targets and _what_it_reverts(revert.subject) is not None:
            undoing.add(revert.sha)
        # A revert that was itself reverted has put the work back.
        if revert.sha not in undone:
            undone.update(target.sha for target in targets)
    return undone | undoing


def _what_it_reverts(subject: str) -> str | None:
    """The rest of a subject that, past any labels and ticket numbers, says that it reverts."""
    found = _REVERT.search(subject)
    if not found or parse_subject(subject[: found.start()].rstrip("[") + "x").text != "x":
        return None
    quoted = re.match(r"[\"“'](.+)[\"”']", found["what"])
    return quoted[1] if quoted else found["what"]


def _wording(subject: str) -> str:
    """A subject without what a forge adds to it, such as the number of its pull request."""
    inner = _what_it_reverts(subject)
    return parse_subject(subject).text.casefold() if inner is None else f"-{_wording(inner)}"


class _Index:
    """Commits by each of the names that a revert may call them."""

    def __init__(self, commits: Sequence[Commit], branches: Mapping[str, Branch]) -> None:
        self._commits = commits
        self._position = {commit.sha: at for at, commit in enumerate(commits)}
        self._by_name: dict[str, list[Commit]] = defaultdict(list)
        self._merged = {branch.merge.sha: branch.commits for branch in branches.values()}
        self._pulls = {str(branch.number): branch.commits for branch in branches.values()}
        for commit in commits:
            self._by_name[commit.sha[:7]].append(commit)
            if "git-svn-id" in commit.body and (revision := _SVN_REVISION.search(commit.body)):
                self._by_name[f"r{revision[1]}"].append(commit)

    def targets(self, revert: Commit) -> list[Commit]:
        what = _what_it_reverts(revert.subject) or ""
        named = _NAMED.match(what)
        shas = _BY_SHA.findall(revert.body) or ([named["sha"]] if named and named["sha"] else [])
        found = [c for sha in shas for c in self._by_name.get(sha[:7], ()) if c.sha.startswith(sha)]
        if not found and (number := _BY_NUMBER.search(revert.body)):
            found = self._pulls.get(number[1], [])
        if not found and named:
            found = self._pulls.get(named["number"]) or self._by_name.get(named["revision"], [])
        if not found and what:
            # After a rebase, the SHA in the message is stale, but the subject still holds.
            here = self._position[revert.sha]
            alike = self._by_wording.get(_wording(what), ())
            found = [commit for commit in alike if self._position[commit.sha] > here][:1]
        return [part for commit in found for part in (commit, *self._merged.get(commit.sha, ()))]

    @cached_property
    def _by_wording(self) -> dict[str, list[Commit]]:
        commits = defaultdict(list)
        for commit in self._commits:
            if wording := _wording(commit.subject):
                commits[wording].append(commit)
        return commits
