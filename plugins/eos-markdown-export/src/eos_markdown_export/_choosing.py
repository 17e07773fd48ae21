"""Which claims and links come first when there is no room for all."""

from collections.abc import Iterable, Sequence

from eos_core import ClaimView, EvidenceView

# A pull request or a document tells a reader more than any one commit does.
_KIND_RANK = {"repo": 0, "pull_request": 0, "issue": 2, "commit": 3}


def leading(claims: Sequence[ClaimView], limit: int) -> list[ClaimView]:
    """The first claims that aren't routine, since records keep the most substantial first.

    What the user adds to an imported record lands at its end, and is not lost behind the import.
    """
    substantial = [claim for claim in claims if not claim.routine] or list(claims)
    first, rest = substantial[:limit], substantial[limit:]
    if all(claim.created_by == "user" for claim in first):
        return first
    return first + [claim for claim in rest if claim.created_by == "user"][:limit]


def best_first(evidence: Iterable[EvidenceView], claim_text: str = "") -> list[EvidenceView]:
    """Links that work come first, and among commits the one that the claim quotes."""
    words = claim_text.casefold()
    return sorted(
        evidence,
        key=lambda item: (
            item.verdict == "broken",
            item.own is False,
            item.url is None,
            _KIND_RANK.get(item.kind, 1),
            words not in item.description.casefold(),
        ),
    )


def size(claim: ClaimView) -> int:
    """How many items of evidence stand behind a claim, shown or not."""
    return len(claim.evidence) + sum(claim.hidden.values())
