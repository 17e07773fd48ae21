"""Tell from the shape of a history which pull request each commit was merged through.

REST would otherwise need a request for every pull request that was merged with a merge commit.
"""

import re
from collections.abc import Mapping
from typing import Any

_MERGE = re.compile(r"Merge pull request #(\d+)\b|.*\(#(\d+)\)$", re.MULTILINE)


def parents_of(commit: dict[str, Any]) -> list[str]:
    return [parent["sha"] for parent in commit.get("parents") or []]


def merged_pull(commit: dict[str, Any]) -> int | None:
    """The pull request that a merge commit names, in either of GitHub's wordings."""
    named = len(parents_of(commit)) > 1 and _MERGE.match(commit["commit"]["message"])
    return int(named[1] or named[2]) if named else None


def merged_through(history: Mapping[str, dict[str, Any]]) -> dict[str, int]:
    """By SHA, for the newest part of a history. A branch that leaves that part is left out.

    First parents are walked first, so what a second parent still reaches is its branch's own.
    """
    pulls: dict[str, int | None] = {}
    cut_off = set()
    waiting: list[tuple[str, int | None]] = [(sha, None) for sha in list(history)[:1]]
    while waiting:
        sha, pull = waiting.pop()
        if sha not in history:
            cut_off.add(pull)
        elif sha not in pulls:
            pulls[sha] = pull
            parents = parents_of(history[sha])
            waiting += [(parent, merged_pull(history[sha]) or pull) for parent in parents[1:]]
            waiting += [(parent, pull) for parent in parents[:1]]
    return {sha: pull for sha, pull in pulls.items() if pull and pull not in cut_off}
