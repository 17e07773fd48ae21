"""Records and statistics in a size that fits an agent's context."""

from collections import Counter
from typing import Any

from eos_core import ClaimView, EvidenceView, ExperienceView, View

CLAIMS_A_PAGE = 50
_LINKS_A_CLAIM, _GENERAL_LINKS = 5, 20


def _evidence(item: EvidenceView) -> dict[str, Any]:
    return {"kind": item.kind, "location": item.location, "verdict": item.verdict, "own": item.own}


def _claim(claim: ClaimView) -> dict[str, Any]:
    return {
        "field": claim.field,
        "text": claim.text,
        "date": claim.date,
        "proof": claim.proof,
        "routine": claim.routine,
        "evidence": [_evidence(item) for item in claim.evidence[:_LINKS_A_CLAIM]],
        "evidence_count": len(claim.evidence) + sum(claim.hidden.values()),
    }


def page_of(record: ExperienceView, offset: int) -> dict[str, Any]:
    # Results first, so that a long list of contributions doesn't push them off the first page.
    claims = record.result + record.challenge + record.solution + record.contribution
    end = offset + CLAIMS_A_PAGE
    names = (
        "id",
        "title",
        "type",
        "organization",
        "role",
        "context",
        "description",
        "technology",
        "tags",
    )
    return {
        **{name: getattr(record, name) for name in names},
        "period": vars(record.period),
        "claims": [_claim(claim) for claim in claims[offset:end]],
        "claim_count": len(claims),
        "next_offset": end if end < len(claims) else None,
        "other_evidence": [_evidence(item) for item in record.general_evidence[:_GENERAL_LINKS]],
    }


def statistics(view: View) -> dict[str, Any]:
    """From the summaries, so that it needs no other plugin."""
    summaries = view.summaries()
    return {
        "experiences": len(summaries),
        "types": dict(Counter(each.type for each in summaries)),
        "technologies": dict(
            Counter(n for each in summaries for n in each.technology).most_common(30)
        ),
        "claims": {
            "verified": sum(each.verified for each in summaries),
            "linked": sum(each.linked for each in summaries),
            "self-reported": sum(each.self_reported for each in summaries),
        },
    }
