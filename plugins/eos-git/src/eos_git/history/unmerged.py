"""Find the user's work on the branches that an import doesn't read."""

from collections.abc import Sequence
from pathlib import Path

from eos_core.repos import parse_subject
from eos_git.history.authorship import History
from eos_git.repository.commits import Commit

_ELSEWHERE = ("--ignore-missing", "--branches", "--remotes", "--not", "HEAD")


def unmerged_work(folder: Path, history: History, identities: Sequence[str]) -> list[Commit]:
    """Oldest first, without what was cherry-picked or squashed into the checked-out branch."""
    elsewhere = History(folder, _ELSEWHERE, identities, history.subfolder).mine
    if not elsewhere:
        return []
    since = elsewhere[0].time
    later = [commit for commit in history.commits if commit.time >= since]
    said = {parse_subject(commit.subject).text for commit in later}
    listed = {line.lstrip("*- ") for commit in later for line in commit.body.splitlines()}
    copies = {commit.fingerprint: commit for commit in elsewhere}
    return [
        commit
        for commit in copies.values()
        if commit.subject not in listed and parse_subject(commit.subject).text not in said
    ]
