"""Group the user's commits into pieces of work.

Three passes, from the surest tie to the weakest: what the history states (a pull request, a
branch, an issue number); what follows up on a larger piece (the same files or words, soon after);
and, only in a long history, small pieces that share an area and a year.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from eos_git._bundling import bundle
from eos_git._follow_ups import DAY, attach_follow_ups
from eos_git._pieces import IsMine, Piece, piece_of
from eos_git._steps import Step

# An issue number that comes back after this long is an umbrella, or a new round of work.
_ISSUE_GAP = 60 * DAY
# Work that says nothing about itself and is smaller than this counts as upkeep.
_SMALLEST_UNTOLD = 12


@dataclass(frozen=True)
class Work:
    pieces: list[Piece]
    """The most substantial first."""
    upkeep: list[Step]


def group(steps: Sequence[Step], is_mine: IsMine, reverted: Collection[str] = ()) -> Work:
    """Put each of `steps`, which are oldest first, into exactly one piece, or into upkeep."""
    upkeep = [step for step in steps if step.commit.sha in reverted]
    pieces = []
    for tied in stated_ties([step for step in steps if step.commit.sha not in reverted]):
        if all(step.routine for step in tied):
            upkeep += tied
        else:
            pieces.append(piece_of(tied, is_mine))
    kept = []
    for piece in attach_follow_ups(pieces):
        if piece.title.words or piece.size >= _SMALLEST_UNTOLD:
            kept.append(piece)
        else:
            upkeep += piece.steps
    return Work(bundle(kept, len(steps)), upkeep)


def stated_ties(steps: Sequence[Step]) -> list[list[Step]]:
    """The sets of commits that the history itself ties together."""
    first_of = list(range(len(steps)))

    def first(at: int) -> int:
        while first_of[at] != at:
            first_of[at] = first_of[first_of[at]]
            at = first_of[at]
        return at

    latest: dict[Hashable, int] = {}
    for at, step in enumerate(steps):
        for tie, gap in _ties(step):
            before = latest.get(tie)
            if before is not None and step.commit.time - steps[before].commit.time <= gap:
                one, other = sorted((first(before), first(at)))
                first_of[other] = one
            latest[tie] = at
    sets = defaultdict(list)
    for at, step in enumerate(steps):
        sets[first(at)].append(step)
    return list(sets.values())


def _ties(step: Step) -> Iterator[tuple[Hashable, float]]:
    """What could tie a commit to an earlier one, each with the longest pause that it bridges."""
    if step.branch:
        yield step.branch, float("inf")
    if step.routine:
        return
    # A commit that closes many issues would chain unrelated work together.
    if len(step.tickets) <= 3:
        for ticket in step.tickets:
            yield ticket, _ISSUE_GAP
    # The same words again are a cherry-pick, a fixup or the next instalment.
    if step.title.words:
        yield (step.title.scope, step.title.text), _ISSUE_GAP
