"""Fold a draft's claims and evidence into its record."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from eos_core._base.ids import digest, evidence_id
from eos_core._cases.imports.folding.annotations import (
    Annotations,
    awaiting_theme,
    detail_token,
    give_theme,
    offered_themes,
    renamed_themes,
    theme_token,
)
from eos_core._cases.imports.folding.ledger import Ledger
from eos_core._cases.proposals import ANNOTATIONS, waiting_data
from eos_core._model.experience import Claim
from eos_core._model.proof import author_of


class ClaimFolding:
    """`loose` is the evidence that a regrouping has freed, which new claims may cite."""

    def __init__(self, ledger: Ledger, loose: Collection[str] = ()) -> None:
        self._ledger = ledger
        record, offer = self._record, self._offer = ledger.record, ledger.offer
        self._whole = ledger.draft.whole
        self._present = {evidence_id(item.location): item for item in record.evidence}
        # One commit has one id whoever offers it, and keeps the id it already has on the record.
        self._canonical = {item.id: evidence_id(item.location) for item in offer.evidence}
        self._on_record = {id: item.id for id, item in self._present.items()}
        self._kinds: dict[str, str] = {self._canonical[e.id]: e.kind for e in offer.evidence}
        self._loose = {id for id, item in self._present.items() if item.id in loose}
        self._claims = {claim.id: claim for _, claim in record.claims()}
        pieces_last = sorted(self._claims.values(), key=lambda claim: not claim.about)
        self._holders = {id: claim for claim in pieces_last for id in claim.evidence}
        self._themed = offered_themes(record)
        self._renamed = renamed_themes(record, awaiting_theme(waiting_data(record, ANNOTATIONS)))
        self._unquotable: set[str] = set()
        self._fresh: set[str] = set()
        self._quoted: set[str] = set()
        self.annotations: Annotations = {}
        self.weights: dict[str, float] = {}
        """They drift as a history grows, so they are taken only along with something new."""

    def run(self) -> None:
        self._follow_rewrites()
        ledger = self._ledger
        self._fresh = {id for id in self._canonical.values() if id not in ledger.seen} | self._loose
        refused: set[str] = set()
        cited: set[str] = set()
        followers = self._followers()
        placed = dict(self._claims)
        for field, claim in sorted(self._offer.claims(), key=lambda each: bool(each[1].about)):
            ids = [self._canonical[id] for id in claim.evidence if id in self._canonical]
            if claim.about:
                holder = self._fold_story(field, claim, ids, placed.get(claim.about))
            else:
                holder = self._fold_piece(field, claim, ids, followers[claim.id])
            if holder:
                placed[claim.id] = holder
            (cited if holder else refused).update(ids)
            refused.add(self._canonical.get(claim.detail_evidence or "", ""))
            ledger.note(claim.id)
        self._add_evidence(refused - cited - self._quoted)

    def fill_dates(self) -> None:
        """Date the evidence and the claims that came undated from a shallower reading."""
        for item in self._offer.evidence:
            if (held := self._present.get(self._canonical[item.id])) and not held.date:
                held.date = item.date
        for _, claim in self._offer.claims():
            if (holder := self._claims.get(claim.id)) and not holder.date:
                holder.date = claim.date

    def _follow_rewrites(self) -> None:
        """Point the old evidence at its successor, which then needs no entry of its own."""
        ledger, present = self._ledger, self._present
        if not ledger.draft.rewritten:
            return
        kept = {*present, *self._on_record.values()}
        deleted = ledger.seen - kept
        for old, new in ledger.draft.rewritten:
            item, id = present.get(evidence_id(old)), evidence_id(new)
            # A successor that was seen before can't tell whether this move was offered.
            token = f"{item.id}>{id}" if item and id in present else id
            if item and token not in deleted:
                ledger.propose(item.id, item.location, new)
                self._on_record.setdefault(id, item.id)
                self._loose.update([id] if evidence_id(old) in self._loose else [])
            elif not item and evidence_id(old) in deleted:
                self._unquotable.add(id)  # A squash's message lists what the user dropped.
            else:
                continue
            ledger.note(token)
            ledger.seen.add(token)

    def _followers(self) -> dict[str, str | None]:
        """For each offered claim, the next in the offer that the record has already."""
        followers: dict[str, str | None] = {}
        following = None
        for _, claim in reversed(list(self._offer.claims())):
            followers[claim.id] = following
            following = claim.id if claim.id in self._claims and not claim.routine else following
        return followers

    def _fold_piece(
        self, field: str, offered: Claim, ids: list[str], before: str | None
    ) -> Claim | None:
        """Returns the claim that holds this work now, or None if the user dropped it."""
        usable = [id for id in ids if id in self._fresh or (self._whole and id in self._present)]
        holder = self._claims.get(offered.id)
        if not (holder or offered.id in self._ledger.seen or self._was_offered(ids)):
            return self._add(field, offered, usable, before=before)
        if holder := holder or self._holder(ids):
            self._extend(holder, offered, [id for id in usable if id in self._fresh])
            self._annotate(holder, offered)
        return holder

    def _fold_story(
        self, field: str, offered: Claim, ids: list[str], piece: Claim | None
    ) -> Claim | None:
        """A claim about a piece cites what the piece cites, and comes only where the piece is."""
        if offered.id in self._claims or offered.id in self._ledger.seen:
            return self._claims.get(offered.id)
        if piece is None or piece.routine or not all(map(self._may_quote, ids)):
            return None
        return self._add(field, offered, ids, about=piece.id)

    def _may_quote(self, id: str) -> bool:
        return id not in self._unquotable and (id in self._fresh or id in self._on_record)

    def _was_offered(self, ids: list[str]) -> bool:
        """Whether a claim is work that an earlier import offered under another name."""
        if self._whole:
            return False
        work = [id for id in ids if self._kinds[id] == "commit"]
        work = work or [id for id in ids if self._kinds[id] == "pull_request"]
        return bool(work) and 2 * sum(id not in self._fresh for id in work) >= len(work)

    def _holder(self, ids: list[str]) -> Claim | None:
        """The claim that has most of this evidence, or None if the user dropped that work."""
        held = (self._holders.get(self._on_record.get(id, id)) for id in ids)
        votes = Counter(claim.id for claim in held if claim)
        return self._claims[votes.most_common(1)[0][0]] if votes else None

    def _add(
        self,
        field: str,
        offered: Claim,
        ids: list[str],
        *,
        before: str | None = None,
        about: str | None = None,
    ) -> Claim:
        ledger = self._ledger
        claims: list[Claim] = getattr(self._record, field)
        if self._whole or about:
            twins = (
                c for c in claims if c.text == offered.text and (self._whole or c.about == about)
            )
            if twin := next(twins, None):
                return twin
        model = ledger.draft.model
        # Regrouped work was confirmed already, so only what it adds to that has to wait.
        confirmed = not about and bool(ids) and all(map(self._was_confirmed, ids))
        claim = offered.model_copy(
            update={
                "evidence": list(dict.fromkeys(self._on_record.get(id, id) for id in ids)),
                "created_by": f"ai:{model}" if model else f"import:{ledger.connector}",
                "quoted": ledger.draft.quotes_evidence and not model,
                "digest": digest(offered.text),
                "pending": ledger.waits and not confirmed,
                "about": about,
                "detail": "",
                "detail_evidence": None,
            }
        )
        if offered.theme:
            give_theme(claim, offered.theme, offered.names_theme, self._renamed)
            ledger.note(theme_token(claim.id, offered.theme))
        if offered.release:
            ledger.note(f"release:{offered.release.name}")
        if detail := self._new_detail(claim, offered):
            if ledger.waits and confirmed:
                self.annotations[claim.id] = detail
            else:
                claim.detail, claim.detail_evidence = detail["detail"], detail["detail_evidence"]
        claims.insert(self._position(claims, claim, before), claim)
        return claim

    def _was_confirmed(self, id: str) -> bool:
        return id in self._loose and id in self._present and not self._present[id].pending

    def _position(self, claims: list[Claim], claim: Claim, before: str | None) -> int:
        position = len(claims)
        if self._ledger.first_time:
            return position
        # A history gives its most substantial claims first.
        if before and not self._whole:
            position = next((at for at, old in enumerate(claims) if old.id == before), position)
        while not claim.routine and position and claims[position - 1].routine:
            position -= 1
        return position

    def _extend(self, holder: Claim, offered: Claim, fresh: list[str]) -> None:
        ledger, cited = self._ledger, set(holder.evidence)
        ids = dict.fromkeys(self._on_record.get(id, id) for id in fresh)
        added = [id for id in ids if id not in cited]
        holder.evidence += added
        ours = holder.id == offered.id and author_of(holder) == f"import:{ledger.connector}"
        if ours and holder.text != offered.text and (added or self._whole):
            ledger.propose(holder.id, holder.text, offered.text)
        if ours and added and (holder.pending or not ledger.waits):
            holder.date = max(filter(None, (holder.date, offered.date)), default=None)

    def _annotate(self, holder: Claim, offered: Claim) -> None:
        """Whatever the offer leaves empty, it says nothing about."""
        if holder.routine:
            return
        ledger, same = self._ledger, holder.id == offered.id
        changes = self._new_detail(holder, offered)
        if offered.theme and not holder.theme and holder.id not in self._themed:
            self._themed[holder.id] = offered.theme
            ledger.note(theme_token(holder.id, offered.theme))
            changes.update(theme=offered.theme, names_theme=offered.names_theme and same)
        release = None if holder.release else offered.release
        if release and (ledger.note(f"release:{release.name}") or ledger.first_time):
            changes["release"] = release._compact()
        if changes:
            self.annotations.setdefault(holder.id, {}).update(changes)
        weighed = same or (not holder.weight and author_of(holder) != "user")
        if weighed and offered.weight and abs(offered.weight - holder.weight) >= 0.01:
            self.weights[holder.id] = offered.weight

    def _new_detail(self, holder: Claim, offered: Claim) -> dict[str, Any]:
        """A detail gives way only to another from the same claim of the same source."""
        if not offered.detail or offered.detail == holder.detail:
            return {}
        ledger = self._ledger
        quoted = self._canonical.get(offered.detail_evidence or "")
        sources = [quoted] if quoted else [self._canonical.get(id, id) for id in offered.evidence]
        if not all(map(self._may_quote, sources)):
            return {}
        if holder.detail and not (
            holder.id == offered.id
            and author_of(holder) == f"import:{ledger.connector}"
            and detail_token(holder.id, holder.detail) in ledger.seen
        ):
            return {}
        if not ledger.note(detail_token(holder.id, offered.detail)):
            return {}
        self._quoted.update(sources)
        quoted = quoted and self._on_record.get(quoted, quoted)
        return {"detail": offered.detail, "detail_evidence": quoted, "was": holder.detail}

    def _add_evidence(self, refused: set[str]) -> None:
        ledger, present = self._ledger, self._present
        for item in self._offer.evidence:
            id = self._canonical[item.id]
            if id in present:
                if present[id].location.startswith("git:") and item.location.startswith("http"):
                    ledger.propose(present[id].id, present[id].location, item.location)
            elif id not in ledger.seen and id not in refused:
                present[id] = item  # Copying tens of thousands of commits for nothing is slow.
                if (item.id, item.pending) != (id, ledger.waits):
                    present[id] = item.model_copy(update={"id": id, "pending": ledger.waits})
                self._record.evidence.append(present[id])
            ledger.note(id)
