"""The markup of a piece of work. A page has thousands, and a template's macros are too slow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

from markupsafe import Markup

from eos_core import ClaimView, EvidenceView, Piece, phrases
from eos_documents import code_spans, released
from eos_html_export._messages import tr

_FIELDS = {
    "challenge": tr.mark("Challenge"),
    "solution": tr.mark("Solution"),
    "result": tr.mark("Result"),
}
_CHECKS = {
    "own": tr.mark("own work, checked {date}"),
    "found": tr.mark("found, checked {date}"),
    "other": tr.mark("someone else’s work, checked {date}"),
    "broken": tr.mark("broken, checked {date}"),
    "unknown": tr.mark("no clear answer, tried {date}"),
    "none": tr.mark("not checked"),
}


def claim_words(text: str) -> Markup:
    """What the author put in backticks is code."""
    parts = code_spans(text.strip())
    return Markup("".join(f"<code>{escape(p)}</code>" if code else escape(p) for p, code in parts))


def piece_list(pieces: Iterable[Piece], limit: int | None, *, leading: bool = False) -> Markup:
    """`limit` is of the evidence that each claim lists. A leading piece has links for print."""
    rows = "".join(_piece(piece, limit, leading) for piece in pieces)
    return Markup(f'<ul class="claims">\n{rows}</ul>')


def _piece(piece: Piece, limit: int | None, leading: bool) -> str:
    years = " ".join(dict.fromkeys(month[:4] for month in piece.claim.months))
    story = "".join(f"<li>{_claim(claim, limit, leading)}</li>" for claim in piece.story)
    return (
        (f'<li data-years="{years}">' if years else "<li>")
        + _claim(piece.claim, limit, leading)
        + (story and f'<ul class="told">{story}</ul>')
        + "</li>\n"
    )


def _claim(claim: ClaimView, limit: int | None, leading: bool) -> str:
    label = f'<b class="field">{tr(_FIELDS[claim.field])}</b> ' if claim.field in _FIELDS else ""
    backing = escape(phrases.backing([claim]))
    if claim.broken or claim.not_own:
        backing = f'<b class="broken">{backing}</b>'
    date = "" if claim.routine else (claim.date or "")[:7]
    facts = " · ".join(filter(None, (backing, date, escape(released(claim)))))
    facts += on_paper(claim.evidence) if leading else ""
    line = f'<span>{label}<span class="text">{claim_words(phrases.claim_text(claim))}</span></span>'
    line += f" <small>{facts}</small>" if facts else ""
    if not (claim.evidence or claim.detail):
        return f'<div class="claim">{line}</div>'
    detail = claim.detail and f'<p class="detail">{claim_words(claim.detail)}</p>'
    level = f'<span class="proof {claim.proof}">{phrases.proof_name(claim.proof)}</span>'
    listed = str(evidence_list(claim.evidence, limit, level))
    return f'<details><summary class="claim">{line}</summary>{detail}{listed}</details>'


def evidence_list(items: Sequence[EvidenceView], limit: int | None, level: str = "") -> Markup:
    listed = items[:limit]
    rest = phrases.counted(Counter(item.kind for item in items[len(listed) :]))
    end = " ".join(filter(None, (level, rest and tr("Not listed: {items}", items=rest))))
    rows = "".join(map(_item, listed)) + (end and f'<li class="count">{end}</li>')
    return Markup(f'<ul class="evidence">{rows}</ul>')


def on_paper(items: Sequence[EvidenceView]) -> str:
    links = [_link(item) for item in items if item.url and not item.flawed][:1]
    return f'<span class="paper"> · {links[0]}</span>' if links else ""


def _link(item: EvidenceView) -> str:
    if item.url:
        return f'<a href="{escape(item.url)}">{escape(item.label)}</a>'
    return f"<code>{escape(item.label if item.kind == 'commit' else item.location)}</code>"


def _item(item: EvidenceView) -> str:
    check: str = item.verdict if item.verdict in ("broken", "unknown") else "none"
    if item.verdict == "ok":
        check = {True: "own", False: "other", None: "found"}[item.own]
    outcome = tr(_CHECKS[check], date=escape((item.checked_at or "")[:10]))
    date = f"{item.date} · " if item.date else ""
    return (
        f"<li>{_link(item)} <span>{escape(item.description)}</span> "
        f'<small>{date}<b class="{check}">{outcome}</b></small></li>'
    )
