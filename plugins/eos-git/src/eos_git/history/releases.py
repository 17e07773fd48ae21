"""Find the first release that held each commit."""

import re
from pathlib import Path
from typing import NamedTuple

from eos_git.repository import git
from eos_git.repository.text import decode

_VERSION_TAG = re.compile(
    r"(?i)(?P<prefix>.*?)(?:v?\d+(?:\.\d+)+(?:[-+.]?[a-z0-9][\w.+-]*)?|\bv\d+)"
)
_FORMAT = "%(objectname) %(*objectname) %(creatordate:short) %(refname:strip=2)"


class ReleaseTag(NamedTuple):
    position: int
    """Later releases have higher ones."""
    name: str
    date: str


def first_releases(folder: Path, project: str) -> dict[str, ReleaseTag]:
    """The earliest release tag that holds each commit, by SHA. `project` is the project's name."""
    tags = release_tags(folder, project)
    if not tags:
        return {}
    listing = ("rev-list", "--date-order", "--reverse", "--parents", "--stdin")
    lines = git.run(folder, *listing, lines=tags).decode().splitlines()
    parents = {line.partition(" ")[0]: line for line in lines}
    first: dict[str, ReleaseTag] = {}
    for position, tagged in enumerate([sha for sha in parents if sha in tags]):
        release, waiting = ReleaseTag(position, *tags[tagged]), [tagged]
        while waiting:
            if (sha := waiting.pop()) not in first:
                first[sha] = release
                waiting += parents.get(sha, "").split()[1:]
    return first


def release_tags(folder: Path, project: str) -> dict[str, tuple[str, str]]:
    """The name and date of the version that each tagged commit is."""
    own_prefix = re.compile(rf"(?i)(?:(?:releases?|rel|version|{re.escape(project)})[-_/@.]?)?")
    own: list[tuple[str, str, str]] = []
    of_parts: list[tuple[str, str, str]] = []
    for line in git.run(folder, "for-each-ref", f"--format={_FORMAT}", "refs/tags").splitlines():
        target, commit, date, name = decode(line).split(" ", 3)
        if len(date) == len("YYYY-MM-DD") and (version := _VERSION_TAG.fullmatch(name)):
            tag = (commit or target, name, date)
            (own if own_prefix.fullmatch(version["prefix"]) else of_parts).append(tag)
    # A tag such as `parser-0.4.1` releases one package, and counts only where all tags are such.
    # Of several on one commit, `v1.2.0` is preferred to both `v1` and `v1.2.0-rc1`.
    tags = sorted(own or of_parts, key=lambda tag: (min(tag[1].count("."), 2), -len(tag[1])))
    return {sha: (name, date) for sha, name, date in tags}
