"""Find the pull request or the merged branch through which each commit arrived."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from eos_core.repos import is_routine, parse_subject
from eos_git.repository.commits import Commit
from eos_history import Intent, intent_of, topic_words

_PULL_REQUESTS = [
    re.compile(pattern)
    for pattern in (
        r"Merge pull request #(?P<number>\d+) (?:in \S+ )?from (?P<branch>\S+).*",
        r"Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\) from (?P<branch>\S+).*",
        r"Merged in (?P<branch>\S+) \(pull request #(?P<number>\d+)\)",
        r"(?:Merged PR|Pull request #) ?(?P<number>\d+): (?P<title>.*)",
        r"(?:Auto|Rollup) merge of #(?P<number>\d+) - (?P<branch>[^\s,]+).*",
        r"!(?P<number>\d+) (?P<title>.*?)(?: Merge pull request !.*)?",
        r"(?P<title>.*?)\s*[(（][#!](?P<number>\d+)[)）]\.?",
    )
]
_MERGE_REQUEST = re.compile(r"^See merge request \S*!(\d+)", re.M)
_BRANCH = re.compile(
    r"(?:Merged? (?:remote-tracking )?branch|合并分支) ['\"]?(?P<branch>[^'\"\s]+)['\"]?"
    r"(?P<pulled> of )?"
)
_LONG_LIVED = re.compile(
    r"(?:.*[/:])?(?:main|master|trunk|dev|devel|develop\w*|next|stable|staging|test|uat|"
    r"prod|production|HEAD|(?:releases?|maint\w*)(?:[/-].*)?|v?\d+(?:\.[\dx]+)+(?:[-_.]?\w+)?)",
    re.I,
)
_NOT_A_TITLE = re.compile(
    r"(?i)#|see merge request|conflicts:|[\w-]+-(?:by|on):|\* |merge |closes "
)
# A fork's own `main` makes a fine pull request; a long one is a release of many pieces of work.
_LONGEST_FROM_LONG_LIVED = 8
_LONGEST_UNTITLED = 20


@dataclass(eq=False)
class Branch:
    """Commits that were delivered together."""

    number: int | None
    """Of its pull request, if it had one."""
    title: str
    name: str
    merge: Commit
    commits: list[Commit] = field(default_factory=list)

    @property
    def is_titled(self) -> bool:
        """Forges offer the branch's name as the title, and "Feature/cart v2" is no sentence."""
        words = topic_words(parse_subject(self.title).text)
        title, name = (re.sub(r"[\W_]", "", text.lower()) for text in (self.title, self.name))
        offered = name.endswith(title) and ("/" in self.title or len(words) < 2)
        return bool(words) and not offered and not is_routine(self.title)


def find_branches(commits: Sequence[Commit]) -> dict[str, Branch]:
    """The branch of each commit that has one, by SHA. `commits` are newest first."""
    unvisited = {commit.sha: commit for commit in commits}
    branches: list[Branch] = []
    for tip in commits:
        # Oldest first along each line, so that a merge's side holds only what it brought in.
        lines: list[tuple[Iterator[Commit], Branch | None]] = [(_line(tip.sha, unvisited), None)]
        while lines:
            line, branch = lines[-1]
            commit = next(line, None)
            if commit is None:
                lines.pop()
            elif commit.is_merge:
                side = _delivered_by(commit)
                branches += [side] if side else []
                lines += [(_line(parent, unvisited), side) for parent in commit.parents[:0:-1]]
            elif squashed := _pull_request(commit):
                squashed.commits.append(commit)
                branches.append(squashed)
            elif branch:
                branch.commits.append(commit)
    merges = Counter(branch.name for branch in branches if branch.name)
    return {
        commit.sha: branch
        for branch in branches
        if _is_one_piece(branch, merges[branch.name])
        for commit in branch.commits
    }


def _line(sha: str, unvisited: dict[str, Commit]) -> Iterator[Commit]:
    """The first-parent line down from `sha`, as far as it is new, oldest first."""
    line = []
    while commit := unvisited.pop(sha, None):
        line.append(commit)
        sha = commit.parents[0] if commit.parents else ""
    yield from reversed(line)


def _delivered_by(merge: Commit) -> Branch | None:
    if pull := _pull_request(merge):
        return pull
    named = _BRANCH.match(merge.subject)
    if named and not named["pulled"] and len(merge.parents) == 2:
        return Branch(None, _title_in(merge.body), named["branch"], merge)
    return None


def _pull_request(commit: Commit) -> Branch | None:
    if request := _MERGE_REQUEST.search(commit.body):
        named = _BRANCH.match(commit.subject)
        title = _title_in(commit.body) if named else commit.subject
        return Branch(int(request[1]), title, named["branch"] if named else "", commit)
    if not re.search(r"[#!]\d|PR \d", commit.subject):
        return None
    for pattern in _PULL_REQUESTS:
        if found := pattern.fullmatch(commit.subject):
            parts = found.groupdict()
            title = parts.get("title") or _title_in(commit.body)
            return Branch(int(parts["number"]), title, parts.get("branch", ""), commit)
    return None


def _title_in(body: str) -> str:
    first = body.partition("\n")[0].strip()
    return "" if _NOT_A_TITLE.match(first) else first


def _is_one_piece(branch: Branch, times_merged: int) -> bool:
    """Whether a merge delivered one piece of work, rather than keeping two lines in step."""
    if not branch.merge.is_merge:
        return True
    long_lived = times_merged >= 3 or bool(_LONG_LIVED.fullmatch(branch.name))
    if branch.number is None:
        return not long_lived
    if _LONG_LIVED.fullmatch(branch.title) or re.match(r"(?i)(?:merge|sync) ", branch.title):
        return False
    title = parse_subject(branch.title)
    # On a standing branch, "Update the docs" names only the last thing that was done there.
    if branch.is_titled and not (
        long_lived and intent_of(title.kind, title.text) is Intent.SUPPORT
    ):
        long_lived = long_lived or bool(re.match(r"(?i)release\b", branch.title))
        return not long_lived or len(branch.commits) <= _LONGEST_FROM_LONG_LIVED
    # With no title to say otherwise, a release or a standing branch carries whatever was ready.
    collects = long_lived or is_routine(branch.title)
    return len(branch.commits) <= (1 if collects else _LONGEST_UNTITLED)
