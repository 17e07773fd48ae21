"""Group the user's commits into pieces of work.

Three passes, from the surest tie to the weakest: what the history states (a pull request, a
branch, an issue number); what follows up on a larger piece (the same files or words, soon after);
and, for commits whose messages say nothing, the module that they changed.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass

from eos_git.grouping.follow_ups import DAY, attach_follow_ups
from eos_git.grouping.pieces import IsMine, Piece, piece_of
from eos_git.grouping.steps import Step

# An issue number that comes back after this long is an umbrella, or a new round of work.
_ISSUE_GAP = 60 * DAY
MODULE_GAP = 180 * DAY
"""Unexplained work on a module is a new piece after a pause as long as this."""
# Work that says nothing about itself and is smaller than this counts as upkeep.
_SMALLEST_UNEXPLAINED = 12


@dataclass(frozen=True)
class Grouped:
    pieces: list[Piece]
    upkeep: list[Step]


def group(steps: Sequence[Step], is_mine: IsMine, reverted: Collection[str] = ()) -> Grouped:
    """Put each of `steps`, which are oldest first, into exactly one piece, or into upkeep."""
    upkeep = [step for step in steps if step.commit.sha in reverted]
    tied_pieces = []
    for tied in stated_ties([step for step in steps if step.commit.sha not in reverted]):
        if all(step.routine for step in tied):
            upkeep += tied
        else:
            tied_pieces.append(piece_of(tied, is_mine))
    remaining = attach_follow_ups(tied_pieces)
    pieces = [piece for piece in remaining if piece.title.words]
    for piece in _by_module([piece for piece in remaining if not piece.title.words]):
        if piece.size >= _SMALLEST_UNEXPLAINED:
            pieces.append(piece)
        else:
            upkeep += piece.steps
    return Grouped(pieces, upkeep)


def _by_module(unexplained: list[Piece]) -> Iterator[Piece]:
    """One piece for each spell of work on a module. The first commit of all stays by itself."""
    latest: dict[str, Piece] = {}
    for piece in sorted(unexplained, key=lambda piece: piece.steps[0].commit.time):
        module, start = piece.module, piece.steps[0].commit.time
        before = latest.get(module)
        if piece.begins_history:
            yield piece
        elif before and start - before.steps[-1].commit.time <= MODULE_GAP:
            before.take(piece)
        else:
            yield from [before] if before else []
            latest[module] = piece
    yield from latest.values()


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
            yield (ticket, step.release), _ISSUE_GAP
    # The same words again are a cherry-pick, a fixup or the next instalment.
    if step.title.words:
        yield (step.title.scope, step.title.text), _ISSUE_GAP
