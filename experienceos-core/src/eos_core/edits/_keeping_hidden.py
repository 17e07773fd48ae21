"""An edit that rearranges claims must not publish what their old arrangement hid."""

import contextlib
from collections.abc import Iterator

from eos_core._model.experience import Experience
from eos_core._model.hiding import hidden_claims, reworded_claims


def guarded_evidence(record: Experience) -> set[str]:
    """The ids of the evidence whose text is withheld for the sake of a claim that cites it."""
    guards = hidden_claims(record, pending=False) | reworded_claims(record)
    return {id for _, claim in record.claims() if claim.id in guards for id in claim.evidence}


@contextlib.contextmanager
def keeping_hidden(record: Experience) -> Iterator[None]:
    """Afterwards, whatever was hidden through another claim and no longer is, is private itself."""
    claims, evidence = hidden_claims(record), guarded_evidence(record)
    yield
    claims -= hidden_claims(record)
    for _, claim in record.claims():
        claim.private = claim.private or claim.id in claims
    evidence -= guarded_evidence(record)
    for item in record.evidence:
        item.private = item.private or item.id in evidence
