"""Fold what a source offers into its record, without undoing an edit or a deletion."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eos_core._base.ids import digest, evidence_id
from eos_core._base.vocabulary import LABEL_FIELDS
from eos_core._cases.proposals import PERIOD_TARGETS, TEXT_TARGETS, apply_proposals, read_target
from eos_core._model.experience import Claim, Experience, Import, Proposal
from eos_core._model.proof import author_of


@dataclass(frozen=True)
class Draft:
    """What a connector found. The core sets its id, status, `created_by` and `imports`.

    `keys` name the source; a record that has any of them is the same record. Give claims ids
    that derive from the source, with `claim_id`.
    """

    keys: Sequence[str]
    experience: Experience
    quotes_evidence: bool = False
    """The claims are worded from their evidence, as from commits. Only those can be verified."""
    whole: bool = False
    """The source is a document, whose newer version corrects the older, not a growing history."""
    model: str | None = None
    """The model that wrote the words, if one did."""
    on_saved: Callable[[], object] | None = None
    """Called once the draft is in the archive; never for a dry run or a declined preview."""
    rewritten: Sequence[tuple[str, str]] = ()
    """The old and the new location of evidence that other evidence replaced, as by a rebase.

    Items that get the same location, as by a squash, become one.
    """


def _label_token(field: str, label: str) -> str:
    return f"{field}:{label.casefold()}"


class Reconciliation:
    """Changes `record` in place. On a confirmed record, whatever it adds waits for `confirm`."""

    def __init__(self, record: Experience, draft: Draft, connector: str) -> None:
        self._record, self._draft, self._connector = record, draft, connector
        self._offer = draft.experience  # Read for the preview and again to save, so never changed.
        self._waits = record.status != "draft"
        self._seen = {token for entry in record.imports for token in entry.seen}
        self._proposals: list[Proposal] = []
        self._noted: list[str] = []
        entry = next((e for e in record.imports if self._is_ours(e)), None)
        self._first_time = entry is None
        self._entry = entry or Import(connector=connector, key=draft.keys[0])

    def _is_ours(self, entry: Import) -> bool:
        keys = {entry.key, *entry.aliases}
        return entry.connector == self._connector and not keys.isdisjoint(self._draft.keys)

    def run(self) -> None:
        self._rewritten()
        self._claims_and_evidence()
        # A history's description drifts with other people's work; that alone is nothing new.
        if self._noted or self._first_time or self._draft.whole:
            self._labels()
            for target in (*TEXT_TARGETS, *PERIOD_TARGETS):
                self._field(target)
        if self._draft.whole:
            self._retire()
        if self._noted or self._proposals or self._first_time:
            self._save_entry()
        if self._waits:
            self._hold_proposals()
        else:
            apply_proposals(self._record, self._proposals)

    def _save_entry(self) -> None:
        entry = self._entry
        entry.seen = list(dict.fromkeys(entry.seen + self._noted))
        entry.aliases = [
            k for k in dict.fromkeys([*entry.aliases, *self._draft.keys]) if k != entry.key
        ]
        if self._first_time:
            self._record.imports.append(entry)

    def _hold_proposals(self) -> None:
        replaced = {p.target for p in self._proposals if p.target not in LABEL_FIELDS}
        kept = [p for p in self._record.proposals if p.target not in replaced]
        self._record.proposals = kept + [p for p in self._proposals if p.was != p.value]

    def _propose(self, target: str, was: str | None, value: str | None) -> None:
        self._proposals.append(Proposal(target=target, was=was, value=value))

    def _note(self, token: str) -> None:
        if token not in self._seen:
            self._noted.append(token)

    def _rewritten(self) -> None:
        """Point the old evidence at its successor, which then needs no entry of its own."""
        if not self._draft.rewritten:
            return
        present = {evidence_id(item.location): item for item in self._record.evidence}
        deleted = self._seen - present.keys()
        for old, new in self._draft.rewritten:
            item, id = present.get(evidence_id(old)), evidence_id(new)
            # A successor that was seen before can't tell whether this move was offered.
            token = f"{item.id}>{id}" if item and id in present else id
            if item and token not in deleted:
                self._propose(item.id, item.location, new)
                self._note(token)
                self._seen.add(token)

    def _claims_and_evidence(self) -> None:
        record, offer = self._record, self._offer
        present = {evidence_id(item.location): item for item in record.evidence}
        # One commit has one id whoever offers it, and keeps the id it already has on the record.
        canonical = {item.id: evidence_id(item.location) for item in offer.evidence}
        fresh = {id for id in canonical.values() if id not in self._seen}
        kinds: dict[str, str] = {canonical[item.id]: item.kind for item in offer.evidence}
        on_record = {id: item.id for id, item in present.items()}
        claims = {claim.id: claim for _, claim in record.claims()}
        holders = {id: claim for claim in claims.values() for id in claim.evidence}
        refused: set[str] = set()
        cited: set[str] = set()
        followers = self._followers()
        for field, claim in offer.claims():
            ids = [canonical[id] for id in claim.evidence if id in canonical]
            known = claim.id in self._seen or claim.id in claims or self._was_offered(ids, kinds)
            usable = [id for id in ids if id in fresh or (self._draft.whole and id in present)]
            cites = [on_record.get(id, id) for id in dict.fromkeys(usable)]
            claim = claim.model_copy(update={"evidence": cites})
            holder = claims.get(claim.id) or (self._holder(ids, holders) if known else None)
            if not known:
                self._add_claim(field, claim, followers[claim.id])
            elif holder:
                self._extend_claim(holder, claim)
            (refused if known and not holder else cited).update(ids)
            self._note(claim.id)
        for item in offer.evidence:
            id = canonical[item.id]
            if id in present:
                if present[id].location.startswith("git:") and item.location.startswith("http"):
                    self._propose(present[id].id, present[id].location, item.location)
            elif id in fresh and (id in cited or id not in refused):
                present[id] = item  # Copying tens of thousands of commits for nothing is slow.
                if (item.id, item.pending) != (id, self._waits):
                    present[id] = item.model_copy(update={"id": id, "pending": self._waits})
                record.evidence.append(present[id])
            self._note(id)

    def _followers(self) -> dict[str, str | None]:
        """For each offered claim, the next in the offer that the record has already."""
        old = {claim.id for _, claim in self._record.claims()}
        followers: dict[str, str | None] = {}
        following = None
        for _, claim in reversed(list(self._offer.claims())):
            followers[claim.id] = following
            following = claim.id if claim.id in old and not claim.routine else following
        return followers

    def _was_offered(self, ids: list[str], kinds: dict[str, str]) -> bool:
        """Whether a claim is work that an earlier import offered under another name."""
        if self._draft.whole:
            return False
        work = [id for id in ids if kinds[id] == "commit"]
        work = work or [id for id in ids if kinds[id] == "pull_request"]
        return bool(work) and 2 * sum(id in self._seen for id in work) >= len(work)

    def _holder(self, ids: list[str], holders: dict[str, Claim]) -> Claim | None:
        """The claim that has most of this evidence, or None if the user dropped that work."""
        votes = Counter(holders[id].id for id in ids if id in holders)
        winner = votes.most_common(1)[0][0] if votes else None
        return next((holders[id] for id in ids if id in holders and holders[id].id == winner), None)

    def _add_claim(self, field: str, claim: Claim, before: str | None) -> None:
        claims: list[Claim] = getattr(self._record, field)
        if self._draft.whole and any(other.text == claim.text for other in claims):
            return
        model = self._draft.model
        claim.created_by = f"ai:{model}" if model else f"import:{self._connector}"
        claim.quoted = self._draft.quotes_evidence and not model
        claim.digest, claim.pending = digest(claim.text), self._waits
        position = len(claims)
        # A history gives its most substantial claims first.
        if before and not (self._first_time or self._draft.whole):
            position = next((at for at, old in enumerate(claims) if old.id == before), position)
        while (
            not self._first_time and not claim.routine and position and claims[position - 1].routine
        ):
            position -= 1
        claims.insert(position, claim)

    def _extend_claim(self, holder: Claim, offered: Claim) -> None:
        cited = set(holder.evidence)
        added = [id for id in offered.evidence if id not in cited and id not in self._seen]
        holder.evidence += added
        ours = holder.id == offered.id and author_of(holder) == f"import:{self._connector}"
        if ours and holder.text != offered.text and (added or self._draft.whole):
            self._propose(holder.id, holder.text, offered.text)
        if ours and added and (holder.pending or not self._waits):
            holder.date = max(filter(None, (holder.date, offered.date)), default=None)

    def _labels(self) -> None:
        for field in LABEL_FIELDS:
            present = {_label_token(field, label) for label in getattr(self._record, field)}
            for label in getattr(self._offer, field):
                if (token := _label_token(field, label)) not in self._seen and token not in present:
                    self._propose(field, None, label)
                self._note(token)

    def _field(self, target: str) -> None:
        current, value = read_target(self._record, target), read_target(self._offer, target)
        last = self._entry.offered.get(target)
        if value is None or digest(value) == last:
            return
        offered = {entry.offered.get(target) for entry in self._record.imports} - {None}
        waiting = any(p.target == target and p.was == current for p in self._record.proposals)
        if current is None or (target == "type" and current == "other"):
            change = not offered or waiting
        elif target in PERIOD_TARGETS and not self._draft.whole:
            wider = value < current if target == "period.start" else value > current
            if not wider:
                self._entry.offered.setdefault(target, digest(value))
                return
            change = waiting or digest(current) in offered
        else:
            change = (waiting or digest(current) == last) and (
                self._draft.whole or target != "title"
            )
        if change:
            self._propose(target, current, value)
        self._entry.offered[target] = digest(value)

    def _retire(self) -> None:
        """Take away the claims that a document no longer makes, unless the user worked on them."""
        offered = {claim.id for _, claim in self._offer.claims()}
        texts = {claim.text for _, claim in self._offer.claims()}
        ours = set(self._entry.seen)
        self._record.proposals = [
            p for p in self._record.proposals if p.value or p.target not in offered
        ]
        for field, claim in list(self._record.claims()):
            untouched = (
                author_of(claim) != "user" and claim.digest and ours.issuperset(claim.evidence)
            )
            if (
                claim.id in ours
                and claim.id not in offered
                and claim.text not in texts
                and untouched
            ):
                self._entry.seen.remove(claim.id)  # So that going back to the older version works.
                if claim.pending:
                    getattr(self._record, field).remove(claim)
                else:
                    self._propose(claim.id, claim.text, None)
