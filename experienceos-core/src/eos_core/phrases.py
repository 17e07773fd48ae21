"""The words that the product adds to the user's own, the same on every screen and document."""

from __future__ import annotations

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from eos_core._base.code_titles import only_names_code
from eos_core._base.dates import format_period
from eos_core._base.messages import tr
from eos_core._base.vocabulary import TYPE_NAMES

if TYPE_CHECKING:
    from eos_core._views.shown import ClaimView, PeriodView, RoleView

__all__ = [
    "backing",
    "claim_text",
    "counted",
    "listed",
    "period",
    "proof_name",
    "role",
    "sole_text",
    "type_name",
    "years",
]

_PROOFS = {
    "verified": tr.mark("verified"),
    "linked": tr.mark("linked"),
    "self-reported": tr.mark("self-reported"),
}
_FROM_HISTORY = ("import:git", "import:github")
_YEARLY_COUNT = r"(?:Reviewed|(Opened)) (\d[\d,]*) (?:pull requests? opened|issues?) in (\d{4})"
_CO_AUTHORED = {
    **dict.fromkeys((" (co-authored)", "（与他人合作）"), tr.mark("{work} (co-authored)")),
    **dict.fromkeys(
        (" (partly co-authored)", "（部分与他人合作）"), tr.mark("{work} (partly co-authored)")
    ),
}


def type_name(type: str) -> str:
    """`Open source`. `other` says nothing to a reader, so it has no name."""
    return tr(TYPE_NAMES.get(type, ""))


def proof_name(proof: str) -> str:
    """A proof level, in the current language."""
    return tr(_PROOFS[proof])


def listed(items: Iterable[str]) -> str:
    """`Go, SQL`, without the items that are empty."""
    return tr.within("between items", ", ").join(filter(None, items))


def period(span: PeriodView) -> str:
    """`2023-04 – present`. Empty for undated work."""
    if not (span.start or span.end):
        return ""
    return format_period(span.start, span.end, span.ongoing, tr("present"))


def years(dates: Iterable[str | None], *, ongoing: bool = False) -> str:
    """`2018–2026`, from the first of some dates to the last."""
    found = sorted(date[:4] for date in dates if date)
    if not found:
        return ""
    last = tr("present") if ongoing else found[-1]
    return last if last == found[0] else f"{found[0]}–{last}"


def claim_text(claim: ClaimView) -> str:
    """A claim's words, with the few that an importer added in the current language."""
    if claim.created_by not in _FROM_HISTORY:
        return claim.text
    if counted := re.fullmatch(_YEARLY_COUNT, claim.text):
        n, year = int(counted[2].replace(",", "")), counted[3]
        if counted[1]:
            return tr.plural(
                "Opened {n} issue in {year}", "Opened {n} issues in {year}", n, year=year
            )
        return tr.plural(
            "Reviewed {n} pull request opened in {year}",
            "Reviewed {n} pull requests opened in {year}",
            n,
            year=year,
        )
    if not claim.routine:
        work, message = _split_co_authored(claim.text)
        work = tr("Work on {code}", code=work) if only_names_code(work, claim.created_by) else work
        return tr(message, work=work) if message else work
    year = years(claim.months)
    return tr("Routine maintenance in {year}", year=year) if year else tr("Routine maintenance")


def sole_text(claim: ClaimView) -> str:
    """`claim_text` without "(co-authored)", for a document that says so in another way."""
    work, message = _split_co_authored(claim.text)
    if not message or claim.created_by not in _FROM_HISTORY:
        return claim_text(claim)
    return claim_text(dataclasses.replace(claim, text=work))


def _split_co_authored(text: str) -> tuple[str, str]:
    if text.endswith((")", "）")):
        for ending, message in _CO_AUTHORED.items():
            if text.endswith(ending):
                return text.removesuffix(ending), message
    return text, ""


def _things(kind: str, n: int) -> str:
    match kind:
        case "commit":
            return tr.plural("{n} commit", "{n} commits", n)
        case "pull_request":
            return tr.plural("{n} pull request", "{n} pull requests", n)
        case "issue":
            return tr.plural("{n} issue", "{n} issues", n)
        case "repo":
            return tr.plural("{n} repository", "{n} repositories", n)
        case "file" | "image":
            return tr.plural("{n} file", "{n} files", n)
        case "doc":
            return tr.plural("{n} document", "{n} documents", n)
        case "url":
            return tr.plural("{n} link", "{n} links", n)
    return tr.plural("{n} item", "{n} items", n)


def counted(kinds: Mapping[str, int], *, private: bool = False) -> str:
    """`13 commits, 1 pull request`, or `13 private commits`."""
    commonest = sorted(kinds.items(), key=lambda each: -each[1])
    parts = [_things(kind, n) for kind, n in commonest if n > 0]
    if private:
        split = (part.partition(" ") for part in parts)
        parts = [tr("{n} private {things}", n=n, things=things) for n, _, things in split]
    return listed(parts)


def backing(claims: Sequence[ClaimView]) -> str:
    """What stands behind some claims, flaws included: `13 commits, checked`.

    A rewording doesn't change it. It is empty where there is no evidence.
    """
    shown = Counter({e.id: e.kind for claim in claims for e in claim.evidence}.values())
    hidden: Counter[str] = Counter()
    for claim in claims:
        hidden.update(claim.hidden)
    cited = sum(len(claim.evidence) for claim in claims) + hidden.total()
    # Shown items that two claims cite are counted once.
    twice = [e for claim in claims for e in claim.evidence]
    once = {e.id: e for e in twice}.values()
    checked = sum(claim.checked for claim in claims)
    all_checked = checked == cited
    checked -= sum(e.verdict == "ok" and not e.flawed for e in twice)
    checked += sum(e.verdict == "ok" and not e.flawed for e in once)
    broken, not_own = sum(c.broken for c in claims), sum(c.not_own for c in claims)
    parts = [counted(shown), counted(hidden, private=True)]
    if checked:
        parts.append(tr("checked") if all_checked else tr("{n} checked", n=f"{checked:,}"))
    if broken:
        parts.append(tr("{n} broken", n=f"{broken:,}"))
    if not_own:
        parts.append(tr("{n} someone else's", n=f"{not_own:,}"))
    return tr.within("between clauses", ", ").join(filter(None, parts))


def role(facts: RoleView) -> str:
    """`Began the repository; 91% of its commits; 120 releases`."""
    parts = [tr("began the repository")] if facts.began else []
    if facts.commits and facts.all_commits:
        percent = 100 * facts.commits // facts.all_commits  # Rounded down, so never inflated.
        if facts.commits >= facts.all_commits:
            parts.append(tr("all of its commits"))
        elif percent >= 10:
            parts.append(tr("{percent}% of its commits", percent=percent))
        else:
            own, total = f"{facts.commits:,}", f"{facts.all_commits:,}"
            parts.append(tr("{own} of its {total} commits", own=own, total=total))
    if facts.releases:
        parts.append(tr.plural("{n} release", "{n} releases", len(facts.releases)))
    if n := facts.merged:
        parts.append(
            tr.plural("merged {n} pull request by another", "merged {n} pull requests by others", n)
        )
    if n := facts.reviewed:
        parts.append(tr.plural("reviewed {n} pull request", "reviewed {n} pull requests", n))
    text = tr("; ").join(parts)
    return text[:1].upper() + text[1:]
