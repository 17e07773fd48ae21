"""Find each draft's record, decide who may see a new one, and fold the draft in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from eos_core._archive.transaction import Transaction
from eos_core._base.errors import EosError
from eos_core._base.ids import derived_experience_id, new_experience_id
from eos_core._base.messages import tr
from eos_core._cases.dismissals import Dismissal, Dismissals, readmit
from eos_core._cases.imports.draft import Draft, stated_visibility
from eos_core._cases.imports.folding.reconciling import Reconciliation
from eos_core._cases.imports.folding.regrouping import GROUPED, open_to_regrouping
from eos_core._context import Context
from eos_core._model.codec import encode_record
from eos_core._model.experience import Experience, Import, Proposal, Source
from eos_core._plugins.descriptors import Connector

# In an import's `seen`: the record was hidden for a reason, or only because nobody said otherwise.
_HIDDEN, _UNDECIDED = "visibility:private", "visibility:undecided"


@dataclass(frozen=True)
class ImportItem:
    """What one draft does to the archive. `experience` is the record as it then stands."""

    outcome: Literal["new", "updated", "unchanged", "dismissed"]
    experience: Experience
    new_claims: tuple[str, ...] = ()
    new_evidence: int = 0
    new_claim_ids: tuple[str, ...] = ()
    new_proposals: tuple[Proposal, ...] = ()
    """The changes to a confirmed record that this import leaves waiting."""
    undecided: bool = False
    """The record is new, and private only because nobody said that it is public."""
    regrouped: int = 0
    """How many claims a regrouping replaced."""
    can_regroup: bool = False
    """It still has claims as an older version grouped them."""

    @property
    def changes(self) -> bool:
        """Whether there is anything to save."""
        return self.outcome in ("new", "updated")


@dataclass(frozen=True)
class Wishes:
    """What the user asked of an import, whatever its sources."""

    flags: Mapping[str, str] = field(default_factory=dict)
    """Values for `type`, `organization` and `parent`."""
    visibility: str | None = None
    restore: bool = False
    regroup: bool = False
    new_records_only: bool = False
    """The flags are remembered from an earlier import, and have had their say on its records."""


def _state(record: Experience) -> object:
    """What tells whether an import changed a record. The order of `seen` means nothing."""
    imports = [(set(e.seen), list(e.identities), dict(e.offered)) for e in record.imports]
    return encode_record(record.model_copy(update={"imports": []})), imports


class Importer:
    """Works for a preview, or into a transaction."""

    def __init__(self, ctx: Context, transaction: Transaction | None = None) -> None:
        self._ctx, self._transaction = ctx, transaction
        summaries = ctx.archive.summaries()
        self._ids = {key: summary.id for summary in summaries for key in summary.import_keys}
        self._taken = {summary.id for summary in summaries}
        self._jobs = {summary.parent for summary in summaries}
        self._unreadable = {problem.id: problem for problem in ctx.archive.problems}
        self._dismissals = Dismissals(ctx.folders)
        self._regroupers = {each.name for each in ctx.plugins.all(Connector) if each.regroups}
        self._changed: dict[str, Experience] = {}
        self._revisions = {summary.id: summary.revision for summary in summaries}

    @property
    def basis(self) -> object:
        """All that `take` reads of the archive. On an equal basis, it gives equal items."""
        return self._revisions, self._unreadable, set(self._dismissals.all)

    def take(self, connector: str, draft: Draft, wishes: Wishes) -> ImportItem:
        id = next((self._ids[key] for key in draft.keys if key in self._ids), None)
        dismissals = [] if id else self._dismissals.of(draft.keys, draft.experience)
        if dismissals and not wishes.restore:
            return ImportItem("dismissed", draft.experience)
        record = self._existing(id) if id else self._blank(connector, draft)
        before = _state(record)
        old = {(claim.id, claim.text if wishes.regroup else "") for _, claim in record.claims()}
        had_evidence, proposed = len(record.evidence), list(record.proposals)

        regroups = connector in self._regroupers
        folding = Reconciliation(record, draft, connector, regroup=wishes.regroup and regroups)
        folding.run()
        if not (id and wishes.new_records_only):
            folding.fill(self._flags_for(record, wishes))
        if id:
            self._guard_visibility(record, folding.entry, draft, wishes)
        else:
            was_hidden = any(each.private for each in dismissals)
            self._first_visibility(record, folding.entry, draft, wishes, was_hidden)

        can_regroup = regroups and GROUPED not in folding.entry.seen
        can_regroup = can_regroup and bool(open_to_regrouping(record, connector))
        if id and _state(record) == before:
            return ImportItem("unchanged", record, can_regroup=can_regroup)
        self._ids.update(dict.fromkeys(draft.keys, record.id))
        self._changed[record.id] = record
        self._stage(record, draft, dismissals)
        new = [c for _, c in record.claims() if (c.id, c.text if wishes.regroup else "") not in old]
        return ImportItem(
            "updated" if id else "new",
            record,
            tuple(claim.text for claim in new),
            len(record.evidence) - had_evidence,
            tuple(claim.id for claim in new),
            tuple(each for each in record.proposals if each not in proposed),
            undecided=not id and _UNDECIDED in folding.entry.seen,
            regrouped=folding.regrouped,
            can_regroup=can_regroup,
        )

    def keep(self, draft: Draft, item: ImportItem) -> None:
        """Save what a preview on the same `basis` made of a draft."""
        record, is_new = item.experience, item.outcome == "new"
        if not is_new:  # An earlier draft of the plan may have only now created it.
            held = self._existing(record.id)
            record.created_at, record.source.created_at = held.created_at, held.source.created_at
        dismissals = self._dismissals.of(draft.keys, draft.experience) if is_new else []
        self._stage(record, draft, dismissals)

    def _stage(self, record: Experience, draft: Draft, dismissals: list[Dismissal]) -> None:
        if self._transaction:
            self._transaction.put(record)
            readmit(self._transaction, draft.keys, dismissals)

    def _flags_for(self, record: Experience, wishes: Wishes) -> dict[str, str]:
        """A job gets no parent, and no record gets one that was deleted since."""
        parent = wishes.flags.get("parent")
        fits = parent in self._taken and parent != record.id and record.id not in self._jobs
        return {name: value for name, value in wishes.flags.items() if name != "parent" or fits}

    def _existing(self, id: str) -> Experience:
        if id in self._changed:
            return self._changed[id].model_copy(deep=True)
        return self._transaction.get(id) if self._transaction else self._ctx.archive._load(id)

    def _blank(self, connector: str, draft: Draft) -> Experience:
        """A new record. Its id follows from its source, so two machines that import it agree."""
        offer, id = draft.experience, derived_experience_id(draft.keys[0])
        if problem := self._unreadable.get(id):
            raise EosError(
                tr("its record cannot be read, so nothing was imported. {why}", why=problem)
            )
        origin = offer.source.origin if offer.source.origin != "manual" else connector
        author = f"ai:{draft.model}" if draft.model else f"import:{connector}"
        return Experience(
            id=new_experience_id() if id in self._taken else id,
            title=offer.title,
            source=Source(origin=origin, ref=offer.source.ref, created_by=author),
        )

    def _first_visibility(
        self, record: Experience, entry: Import, draft: Draft, wishes: Wishes, was_hidden: bool
    ) -> None:
        """Public needs the source's word or the user's, and neither's word against it."""
        said = {stated_visibility(draft), wishes.visibility}
        if "private" in said or was_hidden or self._dismissals.hid_some_of(draft.experience):
            record.visibility = "private"
            entry.seen.append(_HIDDEN)
        elif "public" not in said:
            record.visibility = "private"
            entry.seen.append(_UNDECIDED)

    def _guard_visibility(
        self, record: Experience, entry: Import, draft: Draft, wishes: Wishes
    ) -> None:
        """An import hides a record at once, and opens only a draft that nobody has decided on."""
        seen = {token for each in record.imports for token in each.seen}
        asked = None if wishes.new_records_only else wishes.visibility
        undecided = _UNDECIDED in entry.seen and _HIDDEN not in seen and len(record.imports) == 1
        # A private source hides its record only once, since the user may overrule it.
        if stated_visibility(draft) == "private" and _HIDDEN not in seen:
            record.visibility = "private"
            entry.seen.append(_HIDDEN)
        elif asked == "private":
            record.visibility = "private"
            if undecided and record.status == "draft":
                entry.seen.append(_HIDDEN)
        elif asked == "public" and undecided and record.status == "draft":
            record.visibility = "public"
            entry.seen.remove(_UNDECIDED)
