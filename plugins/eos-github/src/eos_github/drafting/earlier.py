"""What the archive holds of a repository already, from GitHub or from a clone."""

from collections.abc import Mapping

from eos_core import Claim, Experience, open_to_regrouping


class Earlier:
    """`records` are by year, which is empty unless the import of a clone has split them."""

    def __init__(self, records: Mapping[str, Experience], *, regroup: bool) -> None:
        self.years: dict[str, str] = {}
        """The year of the record to which each claim and item of evidence was offered."""
        self.claims: dict[str, Claim] = {}
        self.has_clone = False
        forgotten: set[str] = set()
        for year, record in records.items():
            for entry in record.imports:
                self.years.update(dict.fromkeys(entry.seen, year))
                self.has_clone |= entry.connector == "git"
            if regroup:
                forgotten |= open_to_regrouping(record, "github")
            self.claims.update((c.id, c) for c in record.contribution if c.id not in forgotten)
        self.seen = self.years.keys() - forgotten
        self._holders = {id: claim for claim in self.claims.values() for id in claim.evidence}

    def holder(self, claim: Claim) -> Claim | None:
        """The stored claim for the same work. A clone may have given it another id."""
        by_evidence = (self._holders.get(id) for id in claim.evidence)
        return self.claims.get(claim.id) or next(filter(None, by_evidence), None)
