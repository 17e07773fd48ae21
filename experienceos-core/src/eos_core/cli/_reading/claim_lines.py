"""How `show` prints one claim, its story and its evidence."""

from collections import Counter
from collections.abc import Sequence

from eos_core import phrases
from eos_core._base.messages import tr
from eos_core._base.text import one_line
from eos_core._views.highlights import Piece
from eos_core._views.shown import ClaimView, EvidenceView, ExperienceView
from eos_core.cli._common.arguments import claim_names
from eos_core.terminal import say, style

_LINKS, _STORY = 3, 4
_FIELDS = {
    "contribution": tr.mark("Contribution"),
    "challenge": tr.mark("Challenge"),
    "solution": tr.mark("Solution"),
    "result": tr.mark("Result"),
}


def field_name(field: str) -> str:
    return tr(_FIELDS[field])


class ClaimLines:
    """With `whole`, each claim comes with its detail and all its story and evidence."""

    def __init__(self, record: ExperienceView, *, whole: bool) -> None:
        self._names = claim_names([claim.id for claim in record.claims])
        self._width = min(6, max(map(len, self._names.values()), default=0))
        self._whole = whole
        self.printed: set[str] = set()

    def piece(self, piece: Piece, *, theme: bool = False) -> None:
        self.claim(piece.claim, theme=theme)
        story = piece.story if self._whole else piece.story[:_STORY]
        for claim in story:
            self.claim(claim, depth=2)
        if n := len(piece.story) - len(story):
            say(style("    " + tr("… and {n} more about it", n=n), "dim"))

    def claim(self, claim: ClaimView, *, depth: int = 1, theme: bool = False) -> None:
        self.printed.add(claim.id)
        margin, name = "  " * depth, self._names[claim.id].ljust(self._width)
        indent = " " * (len(margin) + len(name) + 2)
        label = tr("{field}: ", field=field_name(claim.field)) if claim.about else ""
        text = phrases.claim_text(claim).replace("\n", f"\n{indent}")
        say(margin, style(name, "cyan"), "  ", style(label, "dim"), text)
        marks = ((tr("pending"), claim.pending), (tr("private"), claim.private))
        facts = (
            claim.date,
            theme and claim.theme,
            claim.release and tr("released in {name}", name=claim.release.name),
            claim.created_by.startswith("ai:") and claim.created_by,
            claim.routine and tr("routine"),
            not self._whole and _links(claim.evidence),
        )
        say(
            indent,
            style("".join(f"{mark} · " for mark, applies in marks if applies), "yellow"),
            style(phrases.proof_name(claim.proof), claim.proof),
            style("".join(f" · {fact}" for fact in facts if fact), "dim"),
        )
        if claim.shared_as:
            say(indent, style(tr("Shared as: "), "dim"), one_line(claim.shared_as, 2000))
        if self._whole:
            for line in claim.detail.splitlines():
                say(indent, style("> ", "dim"), line)
            for item in claim.evidence:
                evidence_line(item, indent)


def _links(evidence: Sequence[EvidenceView]) -> str:
    labels = [item.label if item.kind == "commit" else item.location for item in evidence[:_LINKS]]
    if len(evidence) > _LINKS:
        labels.append(tr("+{n:,} more", n=len(evidence) - _LINKS))
    flaws = Counter(flaw for item in evidence for flaw in _flaws(item))
    remarks = phrases.listed(f"{number:,} {flaw}" for flaw, number in flaws.items())
    return " ".join(labels) + (f" ({remarks})" if remarks else "")


def _flaws(item: EvidenceView) -> list[str]:
    marks = {
        tr.mark("broken"): item.verdict == "broken",
        tr.mark("unknown"): item.verdict == "unknown",
        tr.mark("someone else's"): item.own is False,
        tr.mark("uncheckable"): not item.checkable,
        tr.mark("private"): item.private,
        tr.mark("pending"): item.pending,
    }
    return [tr(mark) for mark, applies in marks.items() if applies]


def evidence_line(item: EvidenceView, indent: str) -> None:
    marks = phrases.listed([tr("ok") if item.verdict == "ok" else "", *_flaws(item)])
    say(
        indent,
        one_line(item.location, 2000),
        style(f"  {one_line(item.description, 100)}" if item.description else "", "dim"),
        style(f"  [{marks}]" if marks else "", "red" if item.verdict == "broken" else "dim"),
    )
