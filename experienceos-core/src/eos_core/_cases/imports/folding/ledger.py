"""The books that are kept while one draft is folded into its record."""

from eos_core._cases.imports.draft import Draft
from eos_core._model.experience import Experience, Import, Proposal


class Ledger:
    """What was offered to the record before, what is new now, and what is to change for that."""

    def __init__(self, record: Experience, draft: Draft, connector: str) -> None:
        self.record, self.draft, self.connector = record, draft, connector
        self.offer = draft.experience  # Read for the preview and again to save, so never changed.
        self.waits = record.status != "draft"
        self.seen = {token for entry in record.imports for token in entry.seen}
        self.noted: list[str] = []
        self.proposals: list[Proposal] = []
        entry = find_entry(record, draft, connector)
        self.first_time = entry is None
        self.entry = entry or Import(connector=connector, key=draft.keys[0])

    def note(self, token: str) -> bool:
        """Remember that something was offered. Returns whether it is new."""
        if new := token not in self.seen:
            self.noted.append(token)
        return new

    def propose(self, target: str, was: str | None, value: str | None) -> None:
        self.proposals.append(Proposal(target=target, was=was, value=value))


def find_entry(record: Experience, draft: Draft, connector: str) -> Import | None:
    """The record's import of this very source."""
    ours = (entry for entry in record.imports if entry.connector == connector)
    return next((entry for entry in ours if shares_a_key(entry, draft)), None)


def shares_a_key(entry: Import, draft: Draft) -> bool:
    return not {entry.key, *entry.aliases}.isdisjoint(draft.keys)
