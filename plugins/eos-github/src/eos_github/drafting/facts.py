"""Count what the person did for other people's pull requests, by month."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from eos_core import Fact
from eos_github.collect.work import Repo, Role
from eos_github.drafting.pieces import day

_MERGE = re.compile(r"Merge pull request #(\d+) from ([^/\s]+)/(?!dependabot/|renovate/)")


def role_facts(repo: Repo, login: str, *, all_pulls_known: bool) -> list[Fact]:
    """No search finds who merged what, so merges are those that a review or a commit shows."""
    reviewed = repo.items[Role.REVIEWED]
    merged = {number: pull.merged_by_person for number, pull in reviewed.items()}
    # A fork's history has its parent's merges, and an unknown pull request may be the person's.
    for commit in repo.commits.values() if all_pulls_known and not repo.fork else ():
        named = commit.is_merge and _MERGE.match(commit.subject)
        if named and int(named[1]) not in repo.pulls and named[2].lower() != login.lower():
            merged[int(named[1])] = commit.authored
    return [
        *(
            Fact(kind="reviewed", date=m, count=n)
            for m, n in _months(p.done for p in reviewed.values())
        ),
        *(Fact(kind="merged", date=m, count=n) for m, n in _months(merged.values())),
    ]


def _months(times: Iterable[datetime | None]) -> list[tuple[str, int]]:
    return sorted(Counter(date[:7] for date in map(day, times) if date).items())
