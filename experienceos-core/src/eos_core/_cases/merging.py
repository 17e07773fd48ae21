"""Fold one record into another without publishing anything that wasn't public before."""

from eos_core import edits
from eos_core._base.dates import date_bounds
from eos_core._base.ids import claim_id, evidence_id
from eos_core._base.vocabulary import LABEL_FIELDS, PROSE_FIELDS
from eos_core._cases.proposals import PERIOD_TARGETS, TEXT_TARGETS, read_target
from eos_core._model.experience import Experience, Period, Proposal


def absorb(kept: Experience, other: Experience) -> list[str]:
    """Change `kept` in place, and return what the user should know about the result."""
    waits = kept.status != "draft" and other.status not in ("active", kept.status)
    remarks = _headings(kept, other, waits)
    renamed = _evidence(kept, other, waits)
    _claims(kept, other, renamed, waits)
    kept.imports += other.imports
    kept.proposals += other.proposals
    kept.conflicts += [conflict for conflict in other.conflicts if conflict.path]
    unknown = kept.model_extra  # Not by attribute: a key may be called `_note` or `copy`.
    for key, value in (other.model_extra or {}).items():
        if unknown is None or unknown.setdefault(key, value) != value:
            remarks.append(f"Both records have the key {key!r}; the first one's value was kept.")
    if other.visibility == "private" and kept.visibility != "private":
        kept.visibility = "private"
        remarks.append(f"{other.title!r} was private, so the merged record is private.")
    if waits:
        was = "a draft" if other.status == "draft" else other.status
        remarks.append(
            f"{other.title!r} was {was}, so what it adds is pending until `eos confirm`."
        )
    elif kept.status != other.status:
        remarks.append(f"The merged record's status is {kept.status}, as the first one's was.")
    return remarks


def _headings(kept: Experience, other: Experience, waits: bool) -> list[str]:
    merged, remarks = kept.model_copy(deep=True) if waits else kept, []
    for name in ("organization", "role"):
        ours, theirs = getattr(kept, name), getattr(other, name)
        setattr(merged, name, ours or theirs)
        if ours and theirs and ours != theirs:
            remarks.append(f"Kept the {name} {ours!r}, not {theirs!r}.")
    for name in PROSE_FIELDS:
        texts = dict.fromkeys(filter(None, (getattr(kept, name), getattr(other, name))))
        setattr(merged, name, "\n\n".join(texts))
    for name in LABEL_FIELDS:
        edits.add_labels(merged, name, getattr(other, name))
    merged.type = other.type if kept.type == "other" else kept.type
    _widen(merged.period, other.period)
    if waits:
        kept.reflection = merged.reflection
        for target in (*TEXT_TARGETS, *PERIOD_TARGETS):
            if (was := read_target(kept, target)) != (value := read_target(merged, target)):
                kept.proposals.append(Proposal(target=target, was=was, value=value))
        for name in LABEL_FIELDS:
            added = getattr(merged, name)[len(getattr(kept, name)) :]
            kept.proposals += [Proposal(target=name, value=label) for label in added]
    return remarks


def _widen(period: Period, other: Period) -> None:
    period.start = min(
        filter(None, (period.start, other.start)), key=lambda d: date_bounds(d)[0], default=None
    )
    period.end = max(
        filter(None, (period.end, other.end)), key=lambda d: date_bounds(d)[1], default=None
    )
    if period.ongoing or other.ongoing:
        period.end, period.ongoing = None, True


def _evidence(kept: Experience, other: Experience, waits: bool) -> dict[str, str]:
    """Add the other's evidence, and return the id that each of its items has now."""
    present = {evidence_id(item.location): item for item in kept.evidence}
    taken = {item.id for item in kept.evidence}
    renamed = {}
    for item in other.evidence:
        if twin := present.get(evidence_id(item.location)):
            twin.private = twin.private or item.private
            twin.pending = twin.pending and (item.pending or other.status != "active")
            twin.description = twin.description or ("" if waits else item.description)
            renamed[item.id] = twin.id
            continue
        id = evidence_id(f"{other.id}:{item.id}") if item.id in taken else item.id
        renamed[item.id], item.id, item.pending = id, id, item.pending or waits
        kept.evidence.append(item)
    return renamed


def _claims(kept: Experience, other: Experience, renamed: dict[str, str], waits: bool) -> None:
    present = {(field, claim.text, claim.date): claim for field, claim in kept.claims()}
    taken = {claim.id for _, claim in kept.claims()}
    for field, claim in other.claims():
        claim.evidence = [renamed.get(id, id) for id in claim.evidence]
        if twin := present.get((field, claim.text, claim.date)):
            twin.evidence = list(dict.fromkeys(twin.evidence + claim.evidence))
            twin.pending = twin.pending and (claim.pending or other.status != "active")
            continue
        if claim.id in taken:
            claim.id = claim_id(other.id, claim.id)
        claim.pending = claim.pending or waits
        getattr(kept, field).append(claim)
