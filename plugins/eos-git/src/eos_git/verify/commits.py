"""Look commits up in local clones: one git process lists a clone's history, and one its mailmap."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal

from eos_core import Citation, Verdict, web_url
from eos_git._messages import tr
from eos_git.history.authorship import History
from eos_git.reimport.known_clones import KnownClone
from eos_git.reimport.rewrites import find_successors
from eos_git.repository import git
from eos_git.repository.clone import Clone
from eos_git.repository.commits import Commit
from eos_git.repository.log import EVERY_REF


class _Index:
    """One clone's commits, by SHA and by what a rebase leaves unchanged."""

    def __init__(self, folder: str, identities: Sequence[str]) -> None:
        self._folder = Path(folder)
        self.history = History(self._folder, EVERY_REF, identities)
        self._by_prefix: dict[str, list[Commit]] = {}
        for commit in self.history.commits:
            self._by_prefix.setdefault(commit.sha[:7], []).append(commit)

    def find(self, sha: str) -> Commit | None:
        return next((c for c in self._by_prefix.get(sha[:7], ()) if c.sha.startswith(sha)), None)

    def successors(self, missing: Sequence[tuple[Citation, str]]) -> dict[Citation, str]:
        """The SHA of the user's commit that most likely replaced each missing one."""
        absent = {sha: (c.evidence.date, c.evidence.description) for c, sha in missing}
        found = find_successors(self._folder, absent, self.history.mine, known=())
        return {citation: found[sha] for citation, sha in missing if sha in found}

    @cached_property
    def shallow(self) -> bool:
        return Clone.open(self._folder).shallow

    @cached_property
    def newest(self) -> str:
        return max((commit.date for commit in self.history.commits), default="")


def check_commits(
    wanted: Sequence[tuple[Citation, str, list[KnownClone]]],
    everywhere: Sequence[KnownClone],
    identities_in: Callable[[str], Sequence[str]],
) -> Iterator[Verdict]:
    """Each citation comes with its SHA and the clones that should hold it.

    One that was linked by hand has none, and is looked for in every clone.
    """
    left = {citation: (sha, clones) for citation, sha, clones in wanted}
    misses: dict[Citation, Verdict] = {}
    for folder in dict.fromkeys(clone.folder for clone in everywhere if clone.is_there):
        here = [
            (citation, sha)
            for citation, (sha, clones) in left.items()
            if any(c.folder == folder for c in clones) or not (clones or _is_hosted(citation))
        ]
        if not here:
            continue
        try:
            index = _Index(folder, identities_in(folder))
        except git.GitError:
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
        return Verdict(
            citation, "ok", tr("your commit of {day}, in a local clone", day=commit.date), own=True
        )
    if history.is_mine(commit):
        return Verdict(
            citation, "ok", tr("co-authored on {day}, in a local clone", day=commit.date), own=True
        )
    return Verdict(
        citation, "ok", tr("someone else's commit, by {who}", who=commit.author.name), own=False
    )


def _missing(citation: Citation, successor: str | None, index: _Index) -> Verdict:
    if successor:
        detail = tr(
            "no longer in the history; likely rewritten as {sha}; "
            "import the repository again to follow it",
            sha=successor,
        )
        return Verdict(citation, "broken", detail)
    if _is_hosted(citation):
        detail = tr("not in the local clone, so only its forge can tell")
        return Verdict(citation, "skipped", detail, withdraws=True)
    if index.shallow:
        return Verdict(citation, "unknown", tr("not found, but the local clone is shallow"))
    if (citation.evidence.date or "") > index.newest:
        return Verdict(citation, "unknown", tr("not found, but the local clone is older than it"))
    return Verdict(citation, "broken", tr("not on any branch or tag of the local clone"))


def _unchecked(citation: Citation, had_clone: bool) -> Verdict:
    if not had_clone:
        return Verdict(citation, "skipped", tr("no imported clone on this machine holds it"))
    status: Literal["skipped", "unknown"] = "skipped" if _is_hosted(citation) else "unknown"
    return Verdict(
        citation, status, tr("its clone is gone or unreadable; import it from its new place")
    )
