"""What the user's choices keep from the public view, taken out of a freshly read record.

Whatever is removed here cannot be shown, searched or counted by any later step.
"""

from collections import Counter

from eos_core._base.ids import claim_id
from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._model.experience import Claim, Experience, Period
from eos_core._model.hiding import disputed_claims, hidden_claims, reworded_claims
from eos_core._model.proof import usable_evidence


def withhold(record: Experience, *, private: bool) -> set[str]:
    """Remove hidden claims, and every word that a rewording may have been meant to take out.

    Returns the locations of the evidence that lost its text.
    """
    claims = [claim for _, claim in record.claims()]
    reworded = reworded_claims(record)
    hidden = hidden_claims(record, private=not private)
    shown = [claim for claim in claims if claim.id not in hidden]
    cited = {id for claim in shown for id in claim.cited}
    of_hidden = {id for claim in claims if claim.id in hidden for id in claim.cited}
    guards = reworded if private else reworded | hidden_claims(record, pending=False)
    silenced = {id for claim in claims if claim.id in guards for id in claim.evidence}
    quoted = {claim.detail_evidence for claim in claims if claim.id in guards}
    # A file written by hand may hold one item twice, and say only once that it is private.
    secret = {name for item in record.evidence if item.private for name in (item.id, item.location)}
    record.evidence = [e for e in record.evidence if e.id in cited or e.id not in of_hidden]
    unquotable, textless = set(silenced), set()
    for item in record.evidence:
        if secret and (item.id in secret or item.location in secret):
            item.private = True
        if item.id in silenced or item.id in quoted:
            item.description = ""
            textless.add(item.location)
        if item.pending or (item.private and not private):
            unquotable.add(item.id)
    for field in CLAIM_FIELDS:
        setattr(record, field, [c for c in getattr(record, field) if c.id not in hidden])
    for claim in shown:
        claim.reworded, claim.shared_as = claim.id in reworded, ""
        quotes = [claim.detail_evidence] if claim.detail_evidence else claim.evidence
        if claim.reworded or not unquotable.isdisjoint(quotes):
            claim.detail, claim.detail_evidence = "", None
    named = {*record.own_themes, *(claim.theme for claim in shown if _gave_its_name(claim))}
    for claim in shown:
        if claim.theme not in named:
            claim.theme = ""
    record.shared_as = ""
    return textless


def _gave_its_name(claim: Claim) -> bool:
    if claim.reworded or not claim.theme:
        return False
    written_by_user = (claim.created_by or "user") == "user"
    return claim.names_theme or written_by_user or claim.theme.casefold() in claim.text.casefold()


def public_face(record: Experience, id: str) -> Experience:
    """A new record that holds only what the user wrote to stand for a private one.

    Its evidence is all private, so it is counted and never shown.
    """
    claims = [claim for _, claim in record.claims()]
    hidden = {claim.id for claim in claims if claim.private or claim.pending}
    hidden |= disputed_claims(record)
    told = [c for c in claims if c.shared_as.strip() and hidden.isdisjoint((c.id, c.about))]
    # From the public words alone, so an id tells nothing and stays when another claim is shared.
    ids: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for claim in told:
        repeats[claim.shared_as] += 1
        ids[claim.id] = claim_id(id, claim.shared_as, str(repeats[claim.shared_as]))
    cited = {reference for claim in told for reference in claim.evidence}
    period = record.period
    face = Experience(
        id=id,
        title=record.shared_as,
        type=record.type,
        period=Period(start=_month(period.start), end=_month(period.end), ongoing=period.ongoing),
        technology=record.technology,
        evidence=[
            item.model_copy(update={"private": True, "date": None})
            for item in usable_evidence(record).values()
            if item.id in cited
        ],
        status=record.status,
        visibility="private",
    )
    # The heaviest comes first, since the weights themselves stay behind.
    for field, claim in sorted(record.claims(), key=lambda each: -each[1].weight):
        if claim.id in ids:
            getattr(face, field).append(
                Claim(
                    id=ids[claim.id],
                    text=claim.shared_as,
                    date=_month(claim.date),
                    evidence=claim.evidence,
                    about=ids.get(claim.about or ""),
                    pinned=claim.pinned,
                )
            )
    return face


def _month(date: str | None) -> str | None:
    return date and date[:7]
