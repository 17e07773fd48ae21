"""A piece of work: the commits that will sit under one claim, and the words that head it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from eos_git.grouping.steps import Step, Title, read_title
from eos_git.history.branches import Branch
from eos_git.history.releases import ReleaseTag
from eos_git.repository.commits import Commit
from eos_history import Intent, is_tentative

IsMine = Callable[[Commit], bool]

# Every commit is worth something, so that wording decides between changes of a few lines.
_BASE_SIZE = 4
# What users can newly do is worth telling, however few lines it took.
_FEATURE_BONUS = 20
_UNEXPLAINED = 0.3
_ROUTINE = 0.05
_UNFINISHED = 0.1
# Past this effort, such work is a sweep through the code base, and long rather than hard.
_SWEEPS = {Intent.SUPPORT: 60, Intent.FIX: 250}


@dataclass(slots=True, eq=False)
class Piece:
    steps: list[Step]
    title: Title
    pull_request: int | None = None
    """The number of the user's own pull request, if the title is that one's."""
    size: float = field(init=False)

    def __post_init__(self) -> None:
        self.size = sum([step.size for step in self.steps])

    def take(self, other: "Piece") -> None:
        self.steps += other.steps
        self.size += other.size

    @property
    def effort(self) -> float:
        """Its size, with what users can newly do counted up, and tests and tidying counted down."""
        lead, work = _prominence(self.title), 0.0
        for step in self.steps:
            work += step.size * (lead if step.title is self.title else min(lead, self._part(step)))
        if work > (sweep := _SWEEPS.get(self.title.intent, math.inf)):
            work = math.sqrt(work * sweep)
        if lead is Intent.FEATURE:
            work += min(_FEATURE_BONUS, 2 * work)
        return work + lead * _BASE_SIZE * math.sqrt(len(self.steps))

    def _part(self, step: Step) -> float:
        """A feature gains little from the rearranging and reformatting that came with it."""
        if step.routine:
            return _ROUTINE
        if step.title.intent is Intent.SUPPORT:
            return Intent.SUPPORT
        return Intent.FEATURE if step.title.words or self.pull_request else Intent.FIX

    @property
    def began(self) -> int:
        return min([step.commit.time for step in self.steps])

    @property
    def largest(self) -> Step:
        return max(self.steps, key=lambda step: step.size)

    @property
    def module(self) -> str:
        """The module in which most of it was done."""
        sizes: dict[str, float] = defaultdict(float)
        for step in self.steps:
            sizes[step.module] += step.size
        return max(sizes, key=sizes.__getitem__)

    @property
    def release(self) -> ReleaseTag | None:
        """The first release that held it all. A cherry-pick repeats a title, and adds nothing."""
        if len(self.steps) == 1:
            return self.steps[0].release
        work = [step for step in self.steps if not step.routine] or self.steps
        first_copies: dict[object, Step] = {}
        for step in sorted(work, key=lambda step: step.release_position):
            first_copies.setdefault(step.title.text if step.title.words else step, step)
        return list(first_copies.values())[-1].release

    @property
    def begins_history(self) -> bool:
        return any(not step.commit.parents for step in self.steps)

    def files(self) -> dict[str, float]:
        """The largest first."""
        if len(self.steps) == 1:
            return self.steps[0].files
        total: dict[str, float] = defaultdict(float)
        for step in self.steps:
            for path, size in step.files.items():
                total[path] += size
        return dict(sorted(total.items(), key=lambda item: -item[1]))


def piece_of(steps: list[Step], is_mine: IsMine) -> Piece:
    """Head commits that belong together with their pull request's title, or their best subject."""
    if len(steps) == 1 and not steps[0].branch:
        return Piece(steps, steps[0].title)
    branches = dict.fromkeys(step.branch for step in steps if step.branch)
    own = [branch for branch in branches if _is_own(branch, is_mine)]
    if not own:
        return Piece(steps, best_title(steps))
    main = max(own, key=lambda branch: sum(step.size for step in steps if step.branch is branch))
    if main.merge.is_merge and main.is_titled:
        title = _completed(read_title(main.title), steps)
    else:
        title = best_title([step for step in steps if step.branch is main])
    if not title.words or is_tentative(title.text):
        better = best_title(steps)
        title = better if better.words and not is_tentative(better.text) else title
    return Piece(steps, title, main.number)


def best_title(steps: Iterable[Step]) -> Title:
    """The most telling subject: one that says something, about much of the work."""

    def telling(step: Step) -> tuple[bool, bool, float]:
        detail = min(len(step.title.words), 3) + 1
        score = _prominence(step.title) * detail * (step.size + _BASE_SIZE) ** 0.5
        finished = not is_tentative(step.title.text)
        return not step.routine, bool(step.title.words), score * (1 if finished else _UNFINISHED)

    return max(steps, key=telling).title


def _prominence(title: Title) -> float:
    if title.words:
        return title.intent
    return _UNEXPLAINED * (Intent.SUPPORT if title.intent is Intent.SUPPORT else 1)


def _is_own(branch: Branch, is_mine: IsMine) -> bool:
    """Touch-ups on someone else's pull request, however many, must not claim its title."""
    commits = branch.commits
    return is_mine(commits[0]) and 2 * sum(map(is_mine, commits)) >= len(commits)


def _completed(title: Title, steps: list[Step]) -> Title:
    """Forges cut a long subject short when they make it a title; the commit has all of it."""
    start = title.text.removesuffix("…")
    if start != title.text:
        return best_title([step for step in steps if step.title.text.startswith(start)] or steps)
    if title.intent is Intent.CHANGE and (told := best_title(steps)).intent is not Intent.SUPPORT:
        # A title is often a bare noun; its commits say what was done to it.
        return title._replace(intent=told.intent)
    return title
