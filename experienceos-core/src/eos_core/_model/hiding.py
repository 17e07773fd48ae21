"""Which of a record's claims the public may not read, and whose evidence may not be quoted."""

from eos_core._model.experience import Experience
from eos_core._model.proof import is_reworded


def imported_ids(record: Experience) -> set[str]:
    """The ids of the claims and evidence that some import offered."""
    return {token for entry in record.imports for token in entry.seen}


def reworded_claims(record: Experience) -> set[str]:
    """The ids of the claims that no longer say what was first saved, by any route."""
    imported = imported_ids(record)
    return {
        claim.id
        for _, claim in record.claims()
        # Schema 2 has no `reworded`, but there a rewording took the digest away.
        if claim.reworded or is_reworded(claim) or (claim.id in imported and not claim.digest)
    }


def disputed_claims(record: Experience) -> set[str]:
    """Those that another machine dropped or words differently, perhaps to take a name out."""
    paths = (conflict.path for conflict in record.conflicts if conflict.path[:1] == ["*claims"])
    return {path[1] for path in paths if path[1:] and path[2:] in ([], ["text"], ["shared_as"])}


def hidden_claims(record: Experience, *, private: bool = True, pending: bool = True) -> set[str]:
    """The ids of the private and the pending claims, and of those that are hidden with them."""
    claims = [claim for _, claim in record.claims()]
    hidden = {c.id for c in claims if (pending and c.pending) or (private and c.private)}
    if private:
        hidden |= disputed_claims(record)
    if stories := [claim for claim in claims if claim.about]:
        # An importer's claim about a piece quotes the same commit that the user reworded.
        reworded = reworded_claims(record)
        hidden |= {c.id for c in stories if c.about in reworded and c.digest} - reworded
        while following := {c.id for c in stories if c.about in hidden} - hidden:
            hidden |= following
    return hidden
