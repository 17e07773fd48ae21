"""Fold what a source offers into its record, without undoing an edit or a deletion."""

from collections.abc import Mapping
from typing import Any

from eos_core._base.ids import digest, evidence_id
from eos_core._base.vocabulary import LABEL_FIELDS
from eos_core._cases.imports.draft import Draft
from eos_core._cases.imports.folding import figures
from eos_core._cases.imports.folding.annotations import annotate
from eos_core._cases.imports.folding.claims import ClaimFolding
from eos_core._cases.imports.folding.ledger import Ledger, shares_a_key
from eos_core._cases.imports.folding.regrouping import GROUPED, Regrouping
from eos_core._cases.proposals import (
    ANNOTATIONS,
    FACTS,
    MONTHS,
    PERIOD_TARGETS,
    TEXT_TARGETS,
    apply_proposals,
    read_target,
    waiting_data,
)
from eos_core._model.experience import Experience, Proposal


def _label_token(field: str, label: str) -> str:
    return f"{field}:{label.casefold()}"


class Reconciliation:
    """Changes `record` in place. On a confirmed record, whatever it adds waits for `confirm`."""

    def __init__(
        self, record: Experience, draft: Draft, connector: str, *, regroup: bool = False
    ) -> None:
        self._regrouping = Regrouping(record, connector) if regroup else None
        self._ledger = Ledger(record, draft, connector)
        self._record, self._draft, self._offer = record, draft, draft.experience
        self.entry = self._ledger.entry
        self.regrouped = 0
        """How many claims a regrouping replaced."""

    def run(self) -> None:
        ledger, draft, offer = self._ledger, self._draft, self._offer
        complete = self._offers_all_its_work()
        claims = ClaimFolding(ledger, self._regrouping.loose if self._regrouping else ())
        claims.run()
        if draft.depth and ledger.note(f"depth:{draft.depth}") and not ledger.first_time:
            claims.fill_dates()
        if offer.facts or offer.technology_months:
            ledger.note(figures.figures_token(offer))
        if draft.quotes_evidence and (ledger.first_time or self._regrouping):
            ledger.note(GROUPED)
        # A history's description drifts with other people's work; that alone is nothing new.
        if ledger.noted or ledger.first_time or draft.whole:
            self._labels()
            for target in (*TEXT_TARGETS, *PERIOD_TARGETS):
                self._field(target)
        if ledger.noted or ledger.first_time:
            self._figures(complete)
            self._annotations(claims)
        for mark in draft.marks:
            ledger.note(mark)
        if ledger.noted or ledger.proposals or ledger.first_time:
            self._save_entry()
        if self._regrouping:
            self.regrouped = self._regrouping.finish()
            self.entry.seen = list(dict.fromkeys(self.entry.seen))
        if ledger.waits:
            self._hold(ledger.proposals)
        else:
            apply_proposals(self._record, ledger.proposals)

    def fill(self, flags: Mapping[str, str]) -> None:
        """Apply flags such as `--organization`, after `run`. They overwrite no edit."""
        record, offered = self._record, self.entry.offered
        for target, value in flags.items():
            current, flag = read_target(record, target), f"--{target}"
            if offered.get(flag) == digest(value) or (current == value and not self._ledger.noted):
                continue
            imported = digest(current or "") in (offered.get(target), offered.get(flag))
            offered[flag] = digest(value)
            proposal = Proposal(target=target, was=current, value=value)
            if not self._ledger.waits and (current in (None, "other") or imported):
                apply_proposals(record, [proposal])
            else:
                self._hold([proposal])

    def _save_entry(self) -> None:
        entry, draft = self.entry, self._draft
        entry.seen = list(dict.fromkeys(entry.seen + self._ledger.noted))
        entry.aliases = [k for k in dict.fromkeys([*entry.aliases, *draft.keys]) if k != entry.key]
        entry.identities = list(dict.fromkeys([*entry.identities, *draft.identities]))
        if self._ledger.first_time:
            self._record.imports.append(entry)

    def _hold(self, proposals: list[Proposal]) -> None:
        replaced = {p.target for p in proposals if p.target not in LABEL_FIELDS}
        kept = [p for p in self._record.proposals if p.target not in replaced]
        self._record.proposals = kept + [p for p in proposals if p.was != p.value]

    def _propose_data(self, target: str, data: dict[str, Any], size: int) -> None:
        """One proposal for many small changes. It takes the place of any that waited."""
        if data != waiting_data(self._record, target):
            value = str(size) if data else None
            self._ledger.proposals.append(Proposal(target=target, value=value, data=data))

    def _offers_all_its_work(self) -> bool:
        """Whether the draft has all the evidence that its source ever brought to the record."""
        if not self._offer.facts:
            return False
        ours = set(self.entry.seen)
        offered = {evidence_id(item.location) for item in self._offer.evidence}
        offered.update(evidence_id(old) for old, _ in self._draft.rewritten)
        work = (e for e in self._record.evidence if e.kind in ("commit", "pull_request"))
        return all(evidence_id(item.location) in offered for item in work if item.id in ours)

    def _figures(self, complete: bool) -> None:
        record, offer = self._record, self._offer
        if offer.facts:
            commits = {evidence_id(e.location) for e in offer.evidence if e.kind == "commit"}
            same_history = [
                figures.source_of(entry)
                for entry in record.imports
                if shares_a_key(entry, self._draft) or not commits.isdisjoint(entry.seen)
            ]
            held = figures.with_fact_changes(record.facts, waiting_data(record, FACTS))
            source = figures.source_of(self.entry)
            merged = figures.merge_facts(held, offer.facts, source, same_history, complete=complete)
            changes = figures.fact_changes(record.facts, merged)
            self._propose_data(FACTS, changes, len(changes.get("add", ())))
        proposed = (*record.proposals, *self._ledger.proposals)
        names = [*(p.value or "" for p in proposed if p.target == "technology"), *record.technology]
        added = figures.new_months(record.technology_months, offer.technology_months, names)
        months = figures.with_months(waiting_data(record, MONTHS), added)
        self._propose_data(MONTHS, months, len(months))

    def _annotations(self, claims: ClaimFolding) -> None:
        annotations = {
            id: dict(each) for id, each in waiting_data(self._record, ANNOTATIONS).items()
        }
        for id, changes in claims.annotations.items():
            annotations.setdefault(id, {}).update(changes)
        for id, weight in claims.weights.items():
            annotations.setdefault(id, {})["weight"] = weight
        # A claim that is pending itself publishes nothing, so its annotations needn't wait.
        pending = {claim.id for _, claim in self._record.claims() if claim.pending}
        waiting = {id: changes for id, changes in annotations.items() if id not in pending}
        annotate(self._record, {id: annotations[id] for id in pending & annotations.keys()})
        self._propose_data(ANNOTATIONS, waiting, len(waiting))

    def _labels(self) -> None:
        for field in LABEL_FIELDS:
            present = {_label_token(field, label) for label in getattr(self._record, field)}
            for label in getattr(self._offer, field):
                token = _label_token(field, label)
                if self._ledger.note(token) and token not in present:
                    self._ledger.propose(field, None, label)

    def _field(self, target: str) -> None:
        current, value = read_target(self._record, target), read_target(self._offer, target)
        last = self.entry.offered.get(target)
        if (
            target == "context"
            and self._offer.facts
            and not value
            and digest(current or "") == last
        ):
            self._ledger.propose(target, current, None)  # It told in words what the facts now hold.
            del self.entry.offered[target]
        if value is None or digest(value) == last:
            return
        offered = {entry.offered.get(target) for entry in self._record.imports} - {None}
        waiting = any(p.target == target and p.was == current for p in self._record.proposals)
        if current is None or (target == "type" and current == "other"):
            change = not offered or waiting
        elif target in PERIOD_TARGETS and not self._draft.whole:
            wider = value < current if target == "period.start" else value > current
            if not wider:
                self.entry.offered.setdefault(target, digest(value))
                return
            change = waiting or digest(current) in offered
        else:
            change = (waiting or digest(current) == last) and (
                self._draft.whole or target != "title"
            )
        if change:
            self._ledger.propose(target, current, value)
        self.entry.offered[target] = digest(value)
