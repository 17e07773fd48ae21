"""Turn the user's commits into claims, next to those that a record already has.

Only commits that were never offered are grouped. Regrouping the whole history would move old
commits under new claims, and hide new work under old ones.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from eos_core import Claim, Release, claim_id, in_language
from eos_core.repos import is_routine, maintenance_seed, pull_request_seed
from eos_git._messages import tr
from eos_git.drafting.annotating import Annotation, annotate
from eos_git.grouping.group import MODULE_GAP, group, stated_ties
from eos_git.grouping.pieces import Piece, piece_of
from eos_git.grouping.steps import Step
from eos_git.history.reading import Reading
from eos_git.reimport.earlier import Earlier

# Records of schema 2 counted small pieces together, and keep such claims until they are regrouped.
_STORED_BUNDLE = re.compile(r"\d+ (?:smaller (?:fixes|additions|changes)|项较小的)")


@lru_cache(maxsize=1 << 10)
def _release(name: str, date: str) -> Release:
    """Thousands of claims may have one release, and share it."""
    return Release(name=name, date=date)


@dataclass(frozen=True)
class Claims:
    contribution: list[Claim]
    result: list[Claim]


@dataclass(frozen=True)
class ClaimWriter:
    """Makes the claims of one repository."""

    name: str
    reading: Reading
    language: str
    """The author's, in which the few words that are ours stand beside theirs."""
    ids: dict[str, str]
    """The id of each commit's evidence, by SHA."""
    successors: Mapping[str, str]
    """For an imported commit that was rewritten or copied, the SHA that it has here."""

    def claims(self, steps: Sequence[Step], earlier: Sequence[Earlier]) -> Claims:
        """A claim for each piece of work, old or new, the weightiest first; then the upkeep."""
        old = {claim.id: claim for record in earlier for claim in record.claims}
        pieces, dropped, upkeep = self._pieces(steps, earlier, old)
        themes = {
            piece: old[id].theme if id in old else ""
            for id, piece in pieces.items()
            if not (id in old and _STORED_BUNDLE.search(old[id].text))
        }
        # Without the commits' changes, nothing can be weighed, and what is stored stands.
        known = any(step.files for step in steps) or not old
        annotations = annotate(themes, steps, self.reading, self.name) if known else {}
        work, results = [], []
        with in_language(self.language):
            for id, piece in pieces.items():
                found = annotations.get(piece)
                text = old[id].text if id in old else self._text(piece, found)
                work.append(self._piece_claim(id, text, piece, found))
                if found and found.result:
                    said, commit = found.result
                    evidence = [self.ids[commit.sha]]
                    seed = claim_id(f"result:{id}")
                    results.append(
                        Claim(id=seed, text=said, date=commit.date, evidence=evidence, about=id)
                    )
            work.sort(key=lambda claim: -claim.weight)
            # A claim that the user dropped is offered too: the core then refuses its new commits.
            work += [self._claim(id, id, under) for id, under in dropped.items()]
            return Claims([*work, *self._maintenance(upkeep, old)], results)

    def _id(self, step: Step) -> str:
        return self.ids[step.commit.sha]

    def _pieces(
        self, steps: Sequence[Step], earlier: Sequence[Earlier], old: Mapping[str, Claim]
    ) -> tuple[dict[str, Piece], dict[str, list[Step]], list[Step]]:
        """The pieces by their claims' ids, the new commits of dropped claims, and new upkeep."""
        seen = {token for record in earlier for token in record.seen}
        holders = {sha: claim for record in earlier for sha, claim in record.holders.items()}
        continued = dict(self._continuations(steps, seen, holders)) if seen else {}
        under: dict[str, list[Step]] = defaultdict(list)
        for step in steps:
            holder = holders.get(step.commit.sha)
            if owner := continued.get(step) or (holder and not holder.routine and holder.id):
                under[owner].append(step)
        is_mine = self.reading.history.is_mine
        pieces = {id: piece_of(under.pop(id), is_mine) for id in old if id in under}
        by_module = {piece.module: piece for piece in pieces.values() if not piece.title.words}

        fresh = [s for s in steps if self._id(s) not in seen and s not in continued]
        grouped = group(fresh, is_mine, self.reading.reverted)
        for piece in grouped.pieces:
            before = None if piece.title.words else by_module.get(piece.module)
            if before and piece.steps[0].commit.time - before.steps[-1].commit.time <= MODULE_GAP:
                before.take(piece)
            elif (id := self._new_id(piece)) in pieces:
                pieces[id].take(piece)
            else:
                pieces[id] = piece
        return pieces, under, grouped.upkeep

    def _continuations(
        self, steps: Sequence[Step], seen: set[str], holders: dict[str, Claim]
    ) -> Iterator[tuple[Step, str]]:
        """New commits that the history itself shows to be old work, each with its claim's id."""
        replaced: dict[str, Claim] = {}
        for old, new in self.successors.items():
            if old in holders and (new not in replaced or replaced[new].routine):
                replaced[new] = holders[old]
        for tied in stated_ties([s for s in steps if s.commit.sha not in self.reading.reverted]):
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

    def _new_id(self, piece: Piece) -> str:
        """From how the work began, so that it stays the same as the work goes on."""
        if piece.pull_request:
            return claim_id(pull_request_seed(self.name, piece.pull_request))
        first = min(piece.steps, key=lambda step: step.commit.time)
        return claim_id(f"commit:{first.commit.sha}")

    def _text(self, piece: Piece, found: Annotation | None) -> str:
        text = found.title if found else piece.title.text
        text = text.replace(f" ({self.name.lower()})", "")
        shared = [step for step in piece.steps if self._is_shared(step)]
        if not shared:
            return text
        # What counts is whose work the words describe, and not how many touch-ups followed.
        if any(step.title is piece.title for step in shared) or 2 * len(shared) > len(piece.steps):
            return tr("{text} (co-authored)", text=text)
        return tr("{text} (partly co-authored)", text=text)

    def _piece_claim(self, id: str, text: str, piece: Piece, found: Annotation | None) -> Claim:
        fields: dict[str, object] = {}
        if release := piece.release:
            fields["release"] = _release(release.name, release.date)
        if found:
            fields.update(found.label._asdict())
            if found.detail:
                said, commit = found.detail
                fields.update(detail=said, detail_evidence=self.ids[commit.sha])
        return self._claim(id, text, piece.steps, **fields)

    def _is_shared(self, step: Step) -> bool:
        """Someone's typo fix on the user's branch doesn't make it joint work."""
        history, commits = self.reading.history, step.branch.commits if step.branch else ()
        return history.is_shared(step.commit) or any(
            history.is_shared(c)
            for c in commits
            if c.author not in history.me and not is_routine(c.subject)
        )

    def _maintenance(self, upkeep: Sequence[Step], old: Mapping[str, Claim]) -> Iterator[Claim]:
        by_year = defaultdict(list)
        for step in upkeep:
            by_year[step.commit.date[:4]].append(step)
        for year, steps in sorted(by_year.items(), reverse=True):
            id = claim_id(maintenance_seed(self.name, int(year)))
            text = old[id].text if id in old else tr("Routine maintenance in {year}", year=year)
            yield self._claim(id, text, steps, routine=True)

    def _claim(self, id: str, text: str, steps: Sequence[Step], **fields: Any) -> Claim:
        """Exports link the first few commits, so the largest come first."""
        ordered = sorted(steps, key=lambda step: (step.routine, -step.size))
        date = max([step.commit.date for step in steps])
        evidence = [self.ids[step.commit.sha] for step in ordered]
        return Claim(id=id, text=text, date=date, evidence=evidence, **fields)
