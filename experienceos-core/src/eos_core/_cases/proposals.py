"""What machines added to a record, and the user's yes or no to it."""

from typing import Any

from eos_core import edits
from eos_core._base.ids import digest
from eos_core._base.vocabulary import LABEL_FIELDS
from eos_core._cases.imports.folding.annotations import annotate
from eos_core._cases.imports.folding.figures import with_fact_changes, with_months
from eos_core._model.experience import Evidence, Experience, Period, Proposal

TEXT_TARGETS = ("title", "type", "organization", "role", "context", "description")
PERIOD_TARGETS = ("period.start", "period.end")
# Each of these is one proposal, whose `data` holds many small changes.
FACTS, MONTHS, ANNOTATIONS = "facts", "technology_months", "claims"
_PRESENT = "present"


def waiting_data(experience: Experience, target: str) -> dict[str, Any]:
    """The `data` of what is proposed for a target. A merged record may have several proposals."""
    waiting: dict[str, Any] = {}
    for proposal in (each for each in experience.proposals if each.target == target):
        for name, value in proposal.data.items():
            waiting[name] = value if target == ANNOTATIONS else [*waiting.get(name, ()), *value]
    return waiting


def read_target(experience: Experience, target: str) -> str | None:
    """The text of a field, with an ongoing end as `present`."""
    if target == "period.end" and experience.period.ongoing and not experience.period.end:
        return _PRESENT
    holder = experience.period if target in PERIOD_TARGETS else experience
    value: str | None = getattr(holder, target.removeprefix("period."))
    return value or None


def _write_period(period: Period, target: str, value: str | None) -> None:
    if target == "period.start":
        period.start = value
    else:
        period.ongoing, period.end = value == _PRESENT, None if value == _PRESENT else value


def apply_proposals(experience: Experience, proposals: list[Proposal]) -> None:
    """Make each change, unless the user has since changed the same thing themselves."""
    claims = {claim.id: (field, claim) for field, claim in experience.claims()}
    evidence = {item.id: item for item in experience.evidence}
    moved = set()
    for proposal in proposals:
        target, value = proposal.target, proposal.value
        if target in LABEL_FIELDS:
            if value and value not in getattr(experience, target):
                getattr(experience, target).append(value)
        elif target == FACTS:
            experience.facts = with_fact_changes(experience.facts, proposal.data)
        elif target == MONTHS:
            experience.technology_months = with_months(experience.technology_months, proposal.data)
        elif target == ANNOTATIONS:
            annotate(experience, proposal.data)
        elif target == "parent" and experience.parent == proposal.was:
            experience.parent, experience.shared_under_parent = value, False
        elif target in claims and claims[target][1].text == proposal.was:
            claim = claims.pop(target)[1]
            if value is None:
                edits.drop_claims(experience, [target])
            else:
                claim.text, claim.digest = value, digest(value)
        elif value and target in evidence and evidence[target].location == proposal.was:
            evidence[target].location = value
            moved.add(value)
        elif target in PERIOD_TARGETS and read_target(experience, target) == proposal.was:
            _write_period(experience.period, target, value)
        elif target in TEXT_TARGETS and read_target(experience, target) == proposal.was:
            setattr(experience, target, value or "")
    if moved:
        _join_evidence(experience, moved)


def _join_evidence(experience: Experience, locations: set[str]) -> None:
    """Items that came to share one of `locations` become one, private if any of them was."""
    kept: dict[str, Evidence] = {}
    joined: dict[str, str] = {}
    for item in experience.evidence:
        if (
            item.location in locations
            and (first := kept.setdefault(item.location, item)) is not item
        ):
            joined[item.id] = first.id
            first.private = first.private or item.private
    experience.evidence = [item for item in experience.evidence if item.id not in joined]
    for _, claim in experience.claims():
        claim.evidence = list(dict.fromkeys(joined.get(id, id) for id in claim.evidence))
        claim.detail_evidence = joined.get(claim.detail_evidence or "", claim.detail_evidence)


def confirm(experience: Experience) -> None:
    """Make a draft active, and accept everything that is pending."""
    apply_proposals(experience, experience.proposals)
    experience.proposals = []
    for _, claim in experience.claims():
        claim.pending = False
    for item in experience.evidence:
        item.pending = False
    if experience.status == "draft":
        experience.status = "active"


def discard_pending(experience: Experience) -> None:
    """Refuse everything that is pending. No import offers it again."""
    experience.proposals = []
    edits.drop_claims(experience, [claim.id for _, claim in experience.claims() if claim.pending])
    drop_evidence(experience, {item.id for item in experience.evidence if item.pending})


def drop_evidence(experience: Experience, refused: set[str]) -> None:
    """Take items off a record, with the details that quote them."""
    experience.evidence = [item for item in experience.evidence if item.id not in refused]
    for _, claim in experience.claims():
        claim.evidence = [id for id in claim.evidence if id not in refused]
        if claim.detail_evidence in refused:
            claim.detail, claim.detail_evidence = "", None
