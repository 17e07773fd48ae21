"""Know a commit again after a rewrite, when neither git nor the record still holds the old one.

Each imported commit leaves a mark in its record's import. The mark outlives the commit's evidence
and travels with the record, so dropped work stays away after git has collected the old commits,
and on another machine. It holds the author's time and two checksums, and none of the words.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from eos_core import evidence_id
from eos_core.repos import parse_subject
from eos_git.repository.changes import Changes
from eos_git.repository.commits import Commit
from eos_history import topic_words

_TOKEN = re.compile(r"(\w+)~(?:(-?[0-9a-f]+)\.([0-9a-f]+)\.([0-9a-f]*))?")
# After this many seconds, the same subject is more likely new work than a squash.
_SAME_SUBJECT_WITHIN = 90 * 86_400


class Mark(NamedTuple):
    time: int
    """A rebase and an amendment keep it."""
    subject: str
    """A squash keeps the subject, as its own or in a list."""
    content: str
    """Of the main file, which a squash under a new message keeps."""


def commit_id(sha: str) -> str:
    """The id that a commit has as evidence."""
    return evidence_id(f"git:{sha}")


def mark_of(commit: Commit, content: str) -> Mark:
    """`content` is the `main_content` of its diff."""
    return Mark(commit.time, _checksum(commit.subject), content and _checksum(content))


def token_of(id: str, mark: Mark | None) -> str:
    """With no mark, it says that the commit's evidence has moved on to its successor."""
    return f"{id}~{mark.time:x}.{mark.subject}.{mark.content}" if mark else f"{id}~"


def read_marks(tokens: Iterable[str]) -> dict[str, Mark | None]:
    """By the id of each commit. None for one whose evidence has moved on."""
    marks: dict[str, Mark | None] = {}
    for token in tokens:
        if "~" in token and (found := _TOKEN.fullmatch(token)):
            id, time, subject, content = found.groups()
            if time:
                marks.setdefault(id, Mark(int(time, 16), subject, content))
            else:
                marks[id] = None
    return marks


class Lookalikes:
    """Finds the commit that took the place of a marked one, among some candidates."""

    def __init__(self, folder: Path, candidates: Sequence[Commit], subfolder: str) -> None:
        self.marks: dict[Commit, Mark] = {}
        self._by_sign: dict[tuple[str, object], list[Commit]] = defaultdict(list)
        by_sha = {commit.sha: commit for commit in candidates}
        for diff in Changes(folder, list(by_sha), subfolder):
            commit = by_sha[diff.sha]
            self.marks[commit] = mark_of(commit, diff.main_content)
            lines = {commit.subject, *(line.lstrip("*- ") for line in commit.body.splitlines())}
            signs: set[tuple[str, object]] = {("time", commit.time)}
            signs |= {("subject", _checksum(line)) for line in lines if _says_something(line)}
            signs |= {("same words", _checksum(commit.subject))}
            signs |= {("content", _checksum(f"{p}:{v}")) for p, (_, v) in diff.versions.items()}
            for sign in signs:
                self._by_sign[sign].append(commit)

    def successor(
        self, mark: Mark, taken: Collection[str], *, still_there: bool = False
    ) -> Commit | None:
        """A commit that is `still_there` was copied at most, so one sign is not enough."""
        signs: dict[Commit, set[str]] = defaultdict(set)
        values = {"time": mark.time, "content": mark.content}
        for name, value in {**values, "subject": mark.subject, "same words": mark.subject}.items():
            for commit in self._by_sign.get((name, value), ()):
                if commit.sha not in taken:
                    signs[commit].add(name)

        def is_enough(commit: Commit, found: set[str]) -> bool:
            same_work = not found.isdisjoint(values)
            if still_there:
                return same_work and not found.isdisjoint(("subject", "same words"))
            soon = abs(commit.time - mark.time) <= _SAME_SUBJECT_WITHIN
            return same_work or (soon and "subject" in found)

        alike = [commit for commit, found in signs.items() if is_enough(commit, found)]
        return max(alike, key=lambda commit: len(signs[commit]), default=None)


def _says_something(subject: str) -> bool:
    return bool(subject and topic_words(parse_subject(subject).text))


def _checksum(text: str) -> str:
    """Without the number that a forge adds to the subject of a squash."""
    text = re.sub(r" \([#!]\d+\)$", "", text) if text.endswith(")") else text
    return f"{crc32(text.encode('utf-8', 'replace')):x}"
