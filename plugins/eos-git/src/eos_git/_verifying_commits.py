"""Look commits up in local clones: one git process lists a clone's history, and one its mailmap."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal

from eos_core import Citation, Verdict, web_url
from eos_git import _git
from eos_git._clone import Clone
from eos_git._commits import Commit, Fingerprint
from eos_git._history import EVERY_REF, read_commits
from eos_git._reading import History
from eos_git._registry import KnownClone


class _Index:
    """One clone's commits, by SHA and by what a rebase leaves unchanged."""

    def __init__(self, known: KnownClone, identities: Sequence[str]) -> None:
        self._folder = Path(known.folder)
        self.history = History(self._folder, EVERY_REF, [*known.identities, *identities])
        self._by_prefix: dict[str, list[Commit]] = {}
        for commit in self.history.commits:
            self._by_prefix.setdefault(commit.sha[:7], []).append(commit)

    def find(self, sha: str) -> Commit | None:
        return next((c for c in self._by_prefix.get(sha[:7], ()) if c.sha.startswith(sha)), None)

    def successors(self, missing: Sequence[tuple[Citation, str]]) -> dict[Citation, Commit]:
        """The commit of the user's that most likely replaced each missing one."""
        mine = self.history.mine
        by_fingerprint: dict[Fingerprint, Commit] = {c.fingerprint: c for c in mine}
        by_time = {commit.time: commit for commit in mine}
        by_both = {(commit.time, commit.subject): commit for commit in mine}
        leftovers: dict[str, Commit] = {}
        with suppress(_git.GitError):  # Until git collects it, the old commit is still there.
            shas = [sha for _, sha in missing]
            found = read_commits(self._folder, ("--ignore-missing", "--no-walk", "--stdin"), shas)
            leftovers = {commit.sha[:7]: commit for commit in found}
        successors = {}
        for citation, sha in missing:
            old, evidence = leftovers.get(sha[:7]), citation.evidence
            new = old and (by_both.get((old.time, old.subject)) or by_time.get(old.time))
            if new := new or by_fingerprint.get((evidence.date, evidence.description)):
                successors[citation] = new
        return successors

    @cached_property
    def doubt(self) -> str | None:
        """Why a commit that is not here may exist all the same."""
        return "the local clone is shallow" if Clone.open(self._folder).shallow else None

    @cached_property
    def newest(self) -> str:
        return max((commit.date for commit in self.history.commits), default="")


def check_commits(
    wanted: Sequence[tuple[Citation, str, list[KnownClone]]],
    everywhere: Sequence[KnownClone],
    identities: Sequence[str],
) -> Iterator[Verdict]:
    """Each citation comes with its SHA and the clones that should hold it.

    One that was linked by hand has none, and is looked for in every clone.
    """
    left = {citation: (sha, clones) for citation, sha, clones in wanted}
    misses: dict[Citation, Verdict] = {}
    for clone in (clone for clone in everywhere if clone.is_there):
        here = [
            (citation, sha)
            for citation, (sha, clones) in left.items()
            if clone in clones or not (clones or _is_hosted(citation))
        ]
        if not here:
            continue
        try:
            index = _Index(clone, identities)
        except _git.GitError:
            continue
        for citation, sha in here:
            if commit := index.find(sha):
                del left[citation]
                yield _found(citation, commit, index.history)
        expected = [(citation, sha) for citation, sha in here if left.get(citation, ("", []))[1]]
        successors = index.successors(expected) if expected else {}
        for citation, _ in expected:
            if citation not in misses or citation in successors:
                misses[citation] = _missing(citation, successors.get(citation), index)
    for citation, (_, clones) in left.items():
        yield misses.get(citation) or _unchecked(citation, bool(clones))


def _is_hosted(citation: Citation) -> bool:
    return web_url(citation.evidence.location) is not None


def _found(citation: Citation, commit: Commit, history: History) -> Verdict:
    if commit.author in history.me:
        return Verdict(citation, "ok", f"your commit of {commit.date}, in a local clone", own=True)
    if history.is_mine(commit):
        return Verdict(citation, "ok", f"co-authored on {commit.date}, in a local clone", own=True)
    return Verdict(citation, "ok", f"someone else's commit, by {commit.author.name}", own=False)


def _missing(citation: Citation, successor: Commit | None, index: _Index) -> Verdict:
    if successor:
        detail = f"no longer in the history; likely rebased or amended as {successor.sha}"
        return Verdict(citation, "broken", detail)
    if _is_hosted(citation):
        return Verdict(citation, "skipped", "not in the local clone, so only its forge can tell")
    behind = (citation.evidence.date or "") > index.newest
    if doubt := index.doubt or ("the local clone is older than it" if behind else None):
        return Verdict(citation, "unknown", f"not found, but {doubt}")
    return Verdict(citation, "broken", "not on any branch or tag of the local clone")


def _unchecked(citation: Citation, had_clone: bool) -> Verdict:
    if not had_clone:
        return Verdict(citation, "skipped", "no imported clone on this machine holds it")
    status: Literal["skipped", "unknown"] = "skipped" if _is_hosted(citation) else "unknown"
    return Verdict(
        citation, status, "its clone is gone or unreadable; import it from its new place"
    )
