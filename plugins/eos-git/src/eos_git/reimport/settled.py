"""What an import leaves in its record, so that the next can tell whether there is more to read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

from eos_core import Experience
from eos_git.history.authorship import History
from eos_git.history.reading import Reading
from eos_git.history.releases import release_tags
from eos_git.reimport.earlier import Earlier
from eos_git.reimport.marks import commit_id, mark_of, token_of
from eos_git.reimport.rewrites import Rewrites


def role_token(folder: Path, history: History, project: str) -> str:
    """It changes with a release or a merge, which bring no new commit of the user's."""
    me = history.me
    handled = sum(commit.author in me or commit.committer in me for commit in history.commits)
    releases = sorted(release_tags(folder, project).values())
    return f"role:{crc32(repr((handled, releases)).encode()):x}"


def is_settled(history: History, earlier: Sequence[Earlier], token: str) -> bool:
    """Whether an earlier import read the changes of all of the user's commits."""
    marked = {id for record in earlier if token in record.seen for id in record.marks}
    return all(commit_id(commit.sha) in marked for commit in history.mine)


def marks_to_keep(record: Experience, reading: Reading, rewrites: Rewrites) -> Iterator[str]:
    """The tokens of a draft's commits, and of those that a rewrite moved or brought back."""
    if reading.has_diffs:
        offered = {item.id for item in record.evidence}
        for commit in reading.history.mine:
            if (id := commit_id(commit.sha)) in offered:
                yield token_of(id, mark_of(commit, reading.contents.get(commit.sha, "")))
    yield from (token_of(commit_id(sha), mark) for sha, mark in rewrites.dropped.items() if mark)
    yield from (
        token_of(commit_id(sha), None) for sha in rewrites.successors if sha in rewrites.gone
    )
