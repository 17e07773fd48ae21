"""What a history shows of the user's part in a project. Where it leaves doubt, nothing is said."""

import re
from collections import Counter
from collections.abc import Iterator

from eos_core import Fact
from eos_git.history.branches import Branch
from eos_git.history.people import is_robot
from eos_git.history.reading import Reading
from eos_git.history.releases import release_tags
from eos_git.repository.commits import Commit
from eos_git.repository.file_kinds import Kind
from eos_git.repository.log import read_taggers

_TAKES_OVER = re.compile(
    r"(?i)\b(?:fork(?:ed)? (?:of|from)|upstream|based on|legacy|hand-?over|inherited|snapshot of)\b"
    r"|\b(?:import|migrat|cop[iy]|mov|convert|extract|split)\w* (?:\S+ ){0,4}from\b"
    r"|^(?:import|migrat)\w* .*\b(?:code|codebase|sources?|repo\w*|project|v?\d+\.\d+)\b"
    r"|\bexisting (?:code|project|source)|迁移|导入.*(?:代码|项目|源码)|基于.*(?:二次|二开)"
)
# A first commit with more code than this is the end of some other history.
_MOST_FIRST_LINES = 10_000
_RELEASING = re.compile(r"(?i)releas|version|\bbump|\bpublish|changelog|\d\.\d|发布|发版|版本")
# Whoever wrote this much of a project is the one who tags it.
_NEARLY_ALL = 0.9


def role_facts(reading: Reading, project: str) -> list[Fact]:
    """Call it after `reading.changes`. `project` is the project's name."""
    return [*_began(reading), *_commits(reading), *_releases(reading, project), *_merged(reading)]


def _began(reading: Reading) -> Iterator[Fact]:
    history = reading.history
    if reading.clone.shallow or history.subfolder:
        return
    # A history has several roots once another has been merged into it.
    first = min((c for c in history.commits if not c.parents), key=lambda commit: commit.time)
    diff = reading.roots.get(first.sha)
    if diff is None or first.author not in history.me or history.is_shared(first):
        return
    lines = sum(added for path, added, _ in diff.changes if reading.kinds[path] is Kind.CODE)
    if not (
        lines > _MOST_FIRST_LINES
        or _TAKES_OVER.search(first.subject)
        or reading.provenance.brings_in_others_code(diff)
    ):
        yield Fact(kind="began", date=first.date)


def _commits(reading: Reading) -> Iterator[Fact]:
    """Only authors count here, and the total takes in every month and every bot."""
    dated = [commit for commit in reading.history.work if _is_dated(commit)]
    mine = Counter(commit.date[:7] for commit in dated if commit.author in reading.history.me)
    for month, total in sorted(Counter(commit.date[:7] for commit in dated).items()):
        if not reading.clone.shallow:
            yield Fact(kind="commits", date=month, count=mine[month], total=total)
        elif mine[month]:
            yield Fact(kind="commits", date=month, count=mine[month])


def _releases(reading: Reading, project: str) -> Iterator[Fact]:
    history, folder = reading.history, reading.clone.folder
    tags = release_tags(folder, project)
    if not tags:
        return
    taggers = read_taggers(folder)
    humans = [commit for commit in history.work if not is_robot(commit.author)]
    alone = sum(commit.author in history.me for commit in humans) >= _NEARLY_ALL * len(humans)
    for commit in (commit for commit in reversed(history.commits) if commit.sha in tags):
        name, date = tags[commit.sha]
        if history.subfolder and project.casefold() not in name.casefold():
            continue
        if (tagger := taggers.get(name)) and not is_robot(tagger):
            made = history.is_me(tagger)
        else:
            # The tag names no person, and a contributor's change may just have been the last.
            made = commit.author in history.me and bool(
                (alone and not tagger) or _RELEASING.search(commit.subject)
            )
        if made:
            yield Fact(kind="release", date=date, name=name)


def _merged(reading: Reading) -> Iterator[Fact]:
    """A forge that squashes a pull request keeps no word of who asked it to."""
    history = reading.history
    counted = set(history.work)

    def merged_for_another(branch: Branch) -> bool:
        merger = branch.merge.author if branch.merge.is_merge else branch.merge.committer
        opening = branch.commits[0]
        return (
            merger in history.me
            and not (opening.author in history.me or is_robot(opening.author))
            and not counted.isdisjoint(branch.commits)
        )

    pulls = {branch.number: branch for branch in reading.branches.values() if branch.number}
    merges = (branch.merge for branch in pulls.values() if merged_for_another(branch))
    for month, count in sorted(Counter(c.date[:7] for c in merges if _is_dated(c)).items()):
        yield Fact(kind="merged", date=month, count=count)


def _is_dated(commit: Commit) -> bool:
    return len(commit.date) == len("YYYY-MM-DD")
