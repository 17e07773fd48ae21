"""Turn the user's commits into claims, next to those that a record already has.

Only commits that were never offered are grouped. Regrouping the whole history would move old
commits under new claims, and hide new work under old ones.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from eos_core import Claim, claim_id, evidence_id
from eos_core.repos import is_routine, maintenance_seed, pull_request_seed
from eos_git._earlier import Earlier
from eos_git._grouping import group, stated_ties
from eos_git._pieces import Piece, piece_of
from eos_git._reading import History
from eos_git._steps import Step
from eos_git._wording import Phrases, claim_text


def commit_id(sha: str) -> str:
    return evidence_id(f"git:{sha}")


@dataclass(frozen=True)
class Claimant:
    """Makes the claims of one repository."""

    name: str
    history: History
    phrases: Phrases
    reverted: Collection[str]
    ids: dict[str, str]
    """The id of each commit's evidence, by SHA."""
    successors: Mapping[str, str]
    """For an imported commit that was rewritten or copied, the SHA that it has here."""

    def claims(self, steps: Sequence[Step], earlier: Sequence[Earlier]) -> list[Claim]:
        """The old claims in their order, with the new ones placed among them by weight."""
        seen = {token for record in earlier for token in record.seen}
        old = [claim for record in earlier for claim in record.claims]
        holders = {sha: claim for record in earlier for sha, claim in record.holders.items()}
        continued = dict(self._continuations(steps, seen, holders)) if seen else {}
        fresh = [s for s in steps if self._id(s) not in seen and s not in continued]
        work = group(fresh, self.history.is_mine, self.reverted)

        under: dict[str, list[Step]] = defaultdict(list)
        for step in steps:
            holder = holders.get(step.commit.sha)
            if owner := continued.get(step) or (holder and holder.id):
                under[owner].append(step)
        texts = {claim.id: claim.text for claim in old}
        # A claim that the user dropped is offered too: the core then refuses its new commits.
        kept = [
            (self._claim(id, texts.get(id, id), under[id]), self._weight(under[id]))
            for id in dict.fromkeys([*(c.id for c in old if not c.routine), *continued.values()])
            if under[id]
        ]
        new = [(self._new_claim(piece), piece.weight) for piece in work.pieces]
        return [*_interleaved(kept, new), *self._maintenance(work.upkeep, texts)]

    def _id(self, step: Step) -> str:
        return self.ids[step.commit.sha]

    def _weight(self, steps: list[Step]) -> float:
        return piece_of(steps, self.history.is_mine).weight

    def _continuations(
        self, steps: Sequence[Step], seen: set[str], holders: dict[str, Claim]
    ) -> Iterator[tuple[Step, str]]:
        """New commits that the history itself shows to be old work, each with its claim's id."""
        replaced: dict[str, Claim] = {}
        for old, new in self.successors.items():
            if old in holders and (new not in replaced or replaced[new].routine):
                replaced[new] = holders[old]
        for tied in stated_ties([s for s in steps if s.commit.sha not in self.reverted]):
            held = [(step, holders[sha]) for step in tied if (sha := step.commit.sha) in holders]
            held = [(step, claim) for step, claim in held if not claim.routine]
            for step in (step for step in tied if self._id(step) not in seen):
                number = step.branch.number if step.branch else None
                # A pull request of its own is new work, even on an old issue.
                claim = next((c for s, c in held if not number or s.branch is step.branch), None)
                if claim := replaced.get(step.commit.sha) or claim:
                    yield step, claim.id
                elif number and (id := claim_id(pull_request_seed(self.name, number))) in seen:
                    yield step, id

    def _new_claim(self, piece: Piece) -> Claim:
        first = min(piece.steps, key=lambda step: step.commit.time)
        seed = f"commit:{first.commit.sha}"
        if piece.pull_request:
            seed = pull_request_seed(self.name, piece.pull_request)
        text = claim_text(piece, self.phrases).replace(f" ({self.name.lower()})", "")
        if shared := [step for step in piece.steps if self._is_shared(step)]:
            # What counts is whose work the words describe, and not how many touch-ups followed.
            named = not piece.members and any(step.title is piece.title for step in shared)
            wholly = named or 2 * len(shared) > len(piece.steps)
            note = self.phrases.shared if wholly else self.phrases.partly_shared
            text = self.phrases.aside.format(text, note)
        return self._claim(claim_id(seed), text, piece.steps)

    def _is_shared(self, step: Step) -> bool:
        """Someone's typo fix on the user's branch doesn't make it joint work."""
        history, commits = self.history, step.branch.commits if step.branch else ()
        return history.is_shared(step.commit) or any(
            history.is_shared(c)
            for c in commits
            if c.author not in history.me and not is_routine(c.subject)
        )

    def _maintenance(self, upkeep: Sequence[Step], texts: dict[str, str]) -> Iterator[Claim]:
        by_year = defaultdict(list)
        for step in upkeep:
            by_year[int(step.commit.date[:4])].append(step)
        for year, steps in sorted(by_year.items(), reverse=True):
            id = claim_id(maintenance_seed(self.name, year))
            claim = self._claim(id, texts.get(id) or self.phrases.maintenance.format(year), steps)
            claim.routine = True
            yield claim

    def _claim(self, id: str, text: str, steps: Sequence[Step]) -> Claim:
        """Exports link the first few commits, so the largest come first."""
        ordered = sorted(steps, key=lambda step: (step.routine, -step.size))
        date = max(step.commit.date for step in steps)
        return Claim(id=id, text=text, date=date, evidence=[self._id(step) for step in ordered])


def _interleaved(kept: list[tuple[Claim, float]], new: list[tuple[Claim, float]]) -> list[Claim]:
    """Each new claim takes its rank by weight. What the user moved to the top stays there."""
    heaviest = max(range(len(kept)), key=lambda at: kept[at][1], default=0)
    placed = [(at, 1, claim) for at, (claim, _) in enumerate(kept)]
    for claim, weight in new:
        heavier = sum(old >= weight for _, old in kept[heaviest:])
        placed.append((heaviest + heavier, 0, claim))
    return [claim for *_, claim in sorted(placed, key=lambda entry: entry[:2])]
