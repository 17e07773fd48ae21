"""The proof level of a claim."""

from collections.abc import Mapping
from dataclasses import dataclass

from eos_core._base.ids import digest
from eos_core._base.vocabulary import Proof, VerdictStatus
from eos_core._model.experience import Claim, Evidence, Experience


@dataclass(frozen=True)
class Checked:
    """The kept verdict on one location."""

    status: VerdictStatus
    detail: str
    own: bool | None
    checked_at: str
    identity: str = ""
    """A digest of who the user said they were, on which `own` depends."""


def is_reworded(claim: Claim) -> bool:
    """Whether an imported claim's text has changed since, by any route, a text editor included."""
    return claim.digest is not None and claim.digest != digest(claim.text)


def author_of(claim: Claim) -> str:
    author = claim.created_by or "user"
    return "user" if author.startswith("import:") and is_reworded(claim) else author


def usable_evidence(experience: Experience) -> dict[str, Evidence]:
    """The evidence that may raise a claim, by id. A resume is not proof of itself."""
    resume = experience.source.ref if experience.source.origin == "resume" else None
    return {item.id: item for item in experience.evidence if item.location != resume}


def proof_of(
    claim: Claim, evidence: Mapping[str, Evidence], verdicts: Mapping[str, Checked]
) -> Proof:
    cited = (evidence.get(reference) for reference in claim.evidence)
    items = [item for item in cited if item and (claim.pending or not item.pending)]
    checks = [verdicts[item.location] for item in items if item.location in verdicts]
    broken = sum(check.status == "broken" for check in checks)
    if broken == len(items):
        return "self-reported"
    own = any(check.status == "ok" and check.own for check in checks)
    return "verified" if own and not broken and _in_its_sources_words(claim, items) else "linked"


def _in_its_sources_words(claim: Claim, items: list[Evidence]) -> bool:
    if not author_of(claim).startswith("import:"):
        return False
    if claim.digest is not None:
        return claim.quoted
    return any(claim.text == item.description for item in items)


def count_proof(experience: Experience, verdicts: Mapping[str, Checked]) -> tuple[int, int, int]:
    """How many confirmed claims are verified, linked and self-reported."""
    evidence = usable_evidence(experience)
    levels = [proof_of(c, evidence, verdicts) for _, c in experience.claims() if not c.pending]
    return levels.count("verified"), levels.count("linked"), levels.count("self-reported")


def proof_revision(experience: Experience, verdicts: Mapping[str, Checked]) -> str:
    evidence = usable_evidence(experience)
    return digest(*(proof_of(claim, evidence, verdicts) for _, claim in experience.claims()))
