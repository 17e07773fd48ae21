"""Let a source group its work afresh, wherever the user has left the claims as they came."""

from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._cases.imports.folding.annotations import detail_token, offered_themes
from eos_core._cases.proposals import ANNOTATIONS, waiting_data
from eos_core._model.experience import Claim, Experience
from eos_core._model.hiding import reworded_claims

GROUPED = "grouped:3"
"""In an import's `seen`: its claims are pieces of work, and not the bundles of schema 2."""


def open_to_regrouping(record: Experience, connector: str) -> set[str]:
    """The ids of a connector's claims that the user hasn't touched, and of the evidence of those.

    When `ctx.request.regroup` is set, a connector treats these as if it had never offered them.
    """
    seen = {token for entry in record.imports for token in entry.seen}
    imported = {item.id for item in record.evidence if item.id in seen and not item.private}
    reworded, themes = reworded_claims(record), offered_themes(record)
    # A theme or a detail that waits for `confirm` is missing, and yet the user didn't remove it.
    waiting = waiting_data(record, ANNOTATIONS)

    def untouched(field: str, claim: Claim) -> bool:
        return (
            claim.created_by == f"import:{connector}"
            and claim.id in seen
            and claim.id not in reworded
            and (field == "contribution" or bool(claim.about))
            and not (claim.pinned or claim.private or claim.shared_as or claim.model_extra)
            and (claim.theme or waiting.get(claim.id, {}).get("theme", ""))
            == themes.get(claim.id, "")
            and (not claim.detail or detail_token(claim.id, claim.detail) in seen)
            and imported.issuperset(claim.evidence)
        )

    claims = [claim for _, claim in record.claims()]
    fixed = {claim.id for field, claim in record.claims() if not untouched(field, claim)}
    fixed |= {
        id for id in _without_their_detail(claims, seen) if "detail" not in waiting.get(id, ())
    }
    # A piece and its story stay or go together.
    fixed |= {claim.about for claim in claims if claim.about and claim.id in fixed}
    fixed |= {claim.id for claim in claims if claim.about in fixed}
    held = {id for claim in claims if claim.id in fixed for id in claim.evidence}
    loose = [claim for claim in claims if claim.id not in fixed and held.isdisjoint(claim.evidence)]
    return {id for claim in loose for id in (claim.id, *claim.evidence)}


def _without_their_detail(claims: list[Claim], seen: set[str]) -> set[str]:
    had_one = {token.partition(":detail:")[0] for token in seen if ":detail:" in token}
    return {claim.id for claim in claims if claim.id in had_one and not claim.detail}


class Regrouping:
    """Takes the untouched claims off a record, and afterwards sees that no evidence was lost."""

    def __init__(self, record: Experience, connector: str) -> None:
        self._record = record
        self.loose = open_to_regrouping(record, connector)
        self._taken = [(field, c) for field, c in record.claims() if c.id in self.loose]
        ids = {claim.id for _, claim in self._taken}
        self._tokens = [
            (entry, [token for token in entry.seen if token.partition(":")[0] in ids])
            for entry in record.imports
        ]
        for entry in record.imports:
            entry.seen = [token for token in entry.seen if token.partition(":")[0] not in ids]
        for field in CLAIM_FIELDS:
            setattr(record, field, [c for c in getattr(record, field) if c.id not in ids])
        for each in (each for each in record.proposals if each.target == ANNOTATIONS):
            each.data = {id: changes for id, changes in each.data.items() if id not in ids}
            each.value = str(len(each.data))
        record.proposals = [p for p in record.proposals if p.data or p.target != ANNOTATIONS]

    def finish(self) -> int:
        """Put back the claims of work that the source no longer shows. Returns how many went."""
        record = self._record
        claims = {claim.id: claim for _, claim in record.claims()}
        cited = {id for claim in claims.values() for id in claim.evidence}
        back: set[str] = set()
        for field, claim in self._taken:
            left = [id for id in claim.evidence if id not in cited]
            if claim.id in claims:
                claims[claim.id].evidence += left
            elif left or not claim.evidence or claim.about in back:
                claim.evidence = left or claim.evidence
                getattr(record, field).append(claim)
                back.add(claim.id)
        for entry, tokens in self._tokens:
            entry.seen += [token for token in tokens if token.partition(":")[0] in back]
        gone = {claim.id for _, claim in self._taken} - back - claims.keys()
        record.proposals = [each for each in record.proposals if each.target not in gone]
        return sum(
            claim.id in gone or (claim.id in claims and claims[claim.id].text != claim.text)
            for _, claim in self._taken
        )
