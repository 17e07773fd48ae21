"""Fold one record into another without publishing anything that wasn't public before."""

from collections.abc import Iterator

from eos_core import edits
from eos_core._base.dates import date_bounds
from eos_core._base.events import NextStep, Notice
from eos_core._base.ids import claim_id, evidence_id
from eos_core._base.messages import tr
from eos_core._base.vocabulary import LABEL_FIELDS, PROSE_FIELDS
from eos_core._cases.proposals import PERIOD_TARGETS, TEXT_TARGETS, read_target
from eos_core._model.experience import Experience, Period, Proposal
from eos_core._model.hiding import hidden_claims, reworded_claims
from eos_core.edits._claims import fold_claim


def absorb(kept: Experience, other: Experience) -> list[Notice]:
    """Change `kept` in place, and return what the user should know about the result."""
    waits = kept.status != "draft" and other.status not in ("active", kept.status)
    remarks = _headings(kept, other, waits)
    _dated_facts(kept, other)
    _claims(kept, other, _evidence(kept, other, waits), waits)
    kept.imports += other.imports
    kept.proposals += other.proposals
    kept.conflicts += [conflict for conflict in other.conflicts if conflict.path]
    unknown = kept.model_extra  # Not by attribute: a key may be called `_note` or `copy`.
    for key, value in (other.model_extra or {}).items():
        if unknown is None or unknown.setdefault(key, value) != value:
            remarks.append(
                tr("Both records have the key {key!r}; the first one's value was kept.", key=key)
            )
    notices = [*map(Notice, remarks), *_privacy(kept, other)]
    if waits:
        said = (
            tr("{title!r} was a draft, so what it adds is pending.", title=other.title)
            if other.status == "draft"
            else tr("{title!r} was archived, so what it adds is pending.", title=other.title)
        )
        notices.append(Notice(said, steps=(NextStep(tr("To accept it"), ("confirm", kept.id)),)))
    elif kept.status != other.status:
        said = tr("The merged record is {status}, as the first one was.", status=tr(kept.status))
        notices.append(Notice(said))
    return notices


def _privacy(kept: Experience, other: Experience) -> Iterator[Notice]:
    """The result is private if either was, and shared only as far as each private one was."""
    private = [each for each in (kept, other) if each.visibility == "private"]
    titles = [each.shared_as for each in private]
    kept.parent = kept.parent or other.parent
    under = [each.shared_under_parent and each.parent == kept.parent for each in private]
    kept.shared_as = titles[0] if titles and all(titles) else ""
    kept.shared_under_parent = bool(kept.shared_as) and all(under)
    if any(titles) and not kept.shared_as:
        step = NextStep(tr("To share it again"), ("share", kept.id, max(titles)))
        yield Notice(
            tr("Only one of the two was shared, so the merged record is not."), steps=(step,)
        )
    if private and kept.visibility != "private":
        kept.visibility = "private"
        yield Notice(
            tr("{title!r} was private, so the merged record is private.", title=other.title)
        )


def _dated_facts(kept: Experience, other: Experience) -> None:
    for name, months in other.technology_months.items():
        name = next((each for each in kept.technology if each.casefold() == name.casefold()), name)
        kept.technology_months[name] = sorted({*kept.technology_months.get(name, ()), *months})
    facts = kept.facts + other.facts
    ours, theirs = ({evidence_id(e.location) for e in each.evidence} for each in (kept, other))
    if ours & theirs:  # Two accounts of one repository, which must not be added up.
        facts.sort(key=lambda fact: fact.count)
        facts = list({(fact.kind, fact.date, fact.name): fact for fact in facts}.values())
    kept.facts = sorted(facts, key=lambda fact: fact.date)


def _headings(kept: Experience, other: Experience, waits: bool) -> list[str]:
    merged, remarks = kept.model_copy(deep=True) if waits else kept, []
    for name in ("organization", "role"):
        ours, theirs = getattr(kept, name), getattr(other, name)
        setattr(merged, name, ours or theirs)
        if ours and theirs and ours != theirs:
            remarks.append(
                tr(
                    "Kept the {field} {ours!r}, not {theirs!r}.",
                    field=name,
                    ours=ours,
                    theirs=theirs,
                )
            )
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


def _claims(kept: Experience, other: Experience, evidence: dict[str, str], waits: bool) -> None:
    present = {(field, c.text, c.date, c.about): c for field, c in kept.claims()}
    taken = {claim.id for _, claim in kept.claims()}
    reworded, hidden = reworded_claims(other), hidden_claims(other, pending=False)
    renamed: dict[str, str] = {}
    # Pieces go first, so that their stories know what they are called now.
    for field, claim in sorted(other.claims(), key=lambda each: bool(each[1].about)):
        id = claim.id
        claim.reworded = id in reworded
        claim.evidence = [evidence.get(each, each) for each in claim.evidence]
        claim.detail_evidence = evidence.get(claim.detail_evidence or "", claim.detail_evidence)
        claim.about = renamed.get(claim.about or "", claim.about)
        claim.pending = claim.pending or waits
        if twin := present.get((field, claim.text, claim.date, claim.about)):
            twin.pending = twin.pending and (claim.pending or other.status != "active")
            claim.private = id in hidden
            fold_claim(twin, claim)
        else:
            claim.id = claim_id(other.id, id) if id in taken else id
            getattr(kept, field).append(claim)
        renamed[id] = (twin or claim).id
    for proposal in other.proposals:
        proposal.target = renamed.get(proposal.target) or evidence.get(
            proposal.target, proposal.target
        )
    kept.own_themes = list(dict.fromkeys(kept.own_themes + other.own_themes))
