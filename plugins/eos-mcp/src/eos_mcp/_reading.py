"""Records and statistics in a size that fits an agent's context."""

from collections import Counter
from typing import Any

from eos_core import (
    ClaimView,
    EvidenceView,
    ExperienceView,
    NotFoundError,
    Theme,
    View,
    highlights,
    phrases,
)
from eos_mcp._messages import tr

CLAIMS_A_PAGE = 50
_LINKS_A_CLAIM, _GENERAL_LINKS, _THEMES, _DETAIL = 5, 20, 40, 600


def _evidence(item: EvidenceView) -> dict[str, Any]:
    return {"kind": item.kind, "location": item.location, "verdict": item.verdict, "own": item.own}


def _claim(claim: ClaimView) -> dict[str, Any]:
    return {
        "id": claim.id,
        "field": claim.field,
        "text": claim.text,
        "date": claim.date,
        "proof": claim.proof,
        "routine": claim.routine,
        "pinned": claim.pinned,
        "theme": claim.theme,
        "about": claim.about,
        "detail": claim.detail[:_DETAIL] + "…" * (len(claim.detail) > _DETAIL),
        "release": claim.release and claim.release.name,
        "evidence": [_evidence(item) for item in claim.evidence[:_LINKS_A_CLAIM]],
        "evidence_count": len(claim.evidence) + sum(claim.hidden.values()),
    }


def _theme(theme: Theme) -> dict[str, Any]:
    return {
        "name": theme.name,
        "pieces": len(theme.claims),
        "commits": theme.commits,
        "years": phrases.years(theme.months),
    }


def page_of(record: ExperienceView, offset: int, theme: str | None = None) -> dict[str, Any]:
    # A result that belongs to no piece leads its equals, so that it stays on the first page.
    results = {claim.id: 1.0 for claim in record.result if not claim.about and not claim.weight}
    chosen = highlights(record, prefer=results)
    pieces = [p for p in chosen.chosen if not theme or p.claim.theme.casefold() == theme.casefold()]
    if theme and not pieces:
        raise NotFoundError(tr("The experience has no theme {name!r}.", name=theme))
    claims = [claim for piece in pieces for claim in (piece.claim, *piece.story)]
    claims += () if theme else chosen.routine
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
        "parent",
    )
    return {
        **{name: getattr(record, name) for name in names},
        "period": vars(record.period),
        "part": phrases.role(record.facts),
        "themes": [_theme(each) for each in chosen.themes[:_THEMES]],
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
