"""A piece of work: the commits that will sit under one claim, and the words that head it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from eos_git._branches import Branch
from eos_git._commits import Commit
from eos_git._steps import Step, Title, read_title
from eos_git._subjects import Intent

IsMine = Callable[[Commit], bool]

# Every commit is worth something, so that wording decides between changes of a few lines.
_BASE_SIZE = 4
# What users can newly do is worth telling, however few lines it took.
_FEATURE_BONUS = 20
_UNTOLD = 0.3
_ROUTINE = 0.05
# Past this weight, such work is a sweep through the code base, and long rather than hard.
_SWEEPS = {Intent.SUPPORT: 60, Intent.FIX: 250}


@dataclass(slots=True, eq=False)
class Piece:
    steps: list[Step]
    title: Title
    pull_request: int | None = None
    """The number of the user's own pull request, if the title is that one's."""
    members: Sequence["Piece"] = ()
    """If it is a bundle, the separate pieces in it, the heaviest first."""
    area: str = ""
    size: float = field(init=False)

    def __post_init__(self) -> None:
        self.size = sum([step.size for step in self.steps])

    def take(self, other: "Piece") -> None:
        self.steps += other.steps
        self.size += other.size

    @property
    def weight(self) -> float:
        """How far forward its author would put it."""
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
        return Piece(steps, _completed(read_title(main.title), steps), main.number)
    return Piece(steps, best_title([step for step in steps if step.branch is main]), main.number)


def best_title(steps: Iterable[Step]) -> Title:
    """The most telling subject: one that says something, about much of the work."""

    def telling(step: Step) -> tuple[bool, bool, float]:
        detail = min(len(step.title.words), 3) + 1
        score = _prominence(step.title) * detail * (step.size + _BASE_SIZE) ** 0.5
        return not step.routine, bool(step.title.words), score

    return max(steps, key=telling).title


def _prominence(title: Title) -> float:
    if title.words:
        return title.intent
    return _UNTOLD * (Intent.SUPPORT if title.intent is Intent.SUPPORT else 1)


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
