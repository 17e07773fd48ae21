"""Read one clone: whose its commits are, and what the user's commits did."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from eos_git import _people
from eos_git._branches import find_branches
from eos_git._changes import Changes
from eos_git._clone import Clone, Tree
from eos_git._commits import Commit, Person
from eos_git._files import FileKinds, Kind, says_generated
from eos_git._history import read_commits, read_mailmap
from eos_git._reverts import find_reverted
from eos_git._steps import Step, mute_habits, weigh

# Only large files can sway the order of claims, so only those are opened to see who wrote them.
_OPENED_FILES, _SMALLEST_OPENED, _LARGEST_WRITTEN = 400, 2_000, 1_000_000


class History:
    """The commits that `revisions` reach, told apart by whether `identities` name their author."""

    def __init__(self, folder: Path, revisions: Sequence[str], identities: Sequence[str]) -> None:
        self.commits = read_commits(folder, revisions)
        people = {person for commit in self.commits for person in commit.people}
        self._mailmap = read_mailmap(folder, people | set(_people.addresses(identities)))
        self.me = _people.matching(identities, self._mailmap) & people

    def is_mine(self, commit: Commit) -> bool:
        return commit.author in self.me or not self.me.isdisjoint(commit.co_authors)

    def is_shared(self, commit: Commit) -> bool:
        """Whether another human had a hand in it."""
        if commit.author in self.me and not commit.co_authors:
            return False
        return any(p not in self.me and not _people.is_robot(p) for p in commit.people)

    @cached_property
    def mine(self) -> list[Commit]:
        """Without merges, oldest first."""
        mine = (c for c in reversed(self.commits) if not c.is_merge and self.is_mine(c))
        return sorted(mine, key=lambda commit: commit.time)

    def other_authors(self) -> Counter[Person]:
        """How many commits each other human wrote, by proper name."""
        others = (c.author for c in self.commits if not c.is_merge and c.author not in self.me)
        counts = Counter(self._mailmap[author] for author in others)
        return Counter({p: count for p, count in counts.items() if not _people.is_robot(p)})


@dataclass(frozen=True)
class Reading:
    steps: list[Step]
    """Oldest first."""
    reverted: set[str]
    touched: Counter[str]
    """The amount of the user's work in each file."""
    tree: Tree
    kinds: FileKinds
    uncounted: int
    shallow: bool


def read_work(
    clone: Clone, history: History, progress: Callable[[int, int], None], *, diffs: bool
) -> Reading:
    """Without `diffs`, which take most of the time, commits are weighed by their words alone."""
    tree = Tree(clone.folder, history.commits[0].sha)
    kinds = _file_kinds(tree)
    branches = find_branches(history.commits)
    # Where a shallow clone ends, a commit seems to add the whole project.
    known = {c.sha: c for c in history.mine if diffs and (c.parents or not clone.shallow)}
    changes = Changes(clone.folder, list(known))
    steps: dict[str, Step] = {}
    touched: Counter[str] = Counter()
    for sha, changed in changes:
        commit = known[sha]
        authored = commit.author in history.me
        steps[sha] = weigh(commit, changed, kinds, branches.get(sha), authored=authored)
        for path, added, _ in changed:
            touched[path] += min(added + 1, 400)
        if len(steps) % 200 == 0:
            progress(len(steps), len(known))
    ordered = [steps.get(c.sha) or weigh(c, (), kinds, branches.get(c.sha)) for c in history.mine]
    mute_habits(ordered)
    reverted = find_reverted(history.commits, branches)
    return Reading(ordered, reverted, touched, tree, kinds, changes.uncounted, clone.shallow)


def _file_kinds(tree: Tree) -> FileKinds:
    attributes = tree.read([".gitattributes"]).get(".gitattributes", b"")
    kinds = FileKinds(attributes.decode("utf-8", "replace"))
    large = [
        path
        for path, size in tree.sizes.items()
        if size >= _SMALLEST_OPENED and kinds[path] >= Kind.TEST
    ]
    largest = heapq.nlargest(_OPENED_FILES, large, key=tree.sizes.__getitem__)
    starts = tree.read((p for p in largest if tree.sizes[p] <= _LARGEST_WRITTEN), limit=1024)
    kinds.mark_generated(p for p in largest if p not in starts or says_generated(starts[p]))
    return kinds
