"""The `audit` action. It needs no model, and nothing leaves the machine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from eos_core import ClaimView, Context, ExperienceView, UsageError
from eos_core.technologies import canonical, mentioned
from eos_llm._audit.furniture import claims_nothing
from eos_llm._audit.models import Audit, AuditInput, Basis, Finding
from eos_llm._gate import Source
from eos_llm._proposals import heading_of
from eos_llm._sentences import Sentence, sentences
from eos_llm._support import Finder

# A piece of the archive: its record, its field, its text, and its claim if it is one.
Piece = tuple[ExperienceView, str, str, ClaimView | None]

_LINK = re.compile(r"[(（<]?(?:https?://|www\.)[!-~]+[）]?")
_LABEL = re.compile(r"[^:：,]{1,30}[:：]\s*")
_LIST_BREAK = re.compile(r"\s*(?:[,，、;；|·]|\s/\s|\band\b)\s*")


def audit(request: AuditInput, ctx: Context) -> Audit:
    """Judge each sentence of a text against the view that the caller gave."""
    written = sentences(request.text.replace("\r\n", "\n").replace("\r", "\n"))
    if not written:
        raise UsageError("There is no text to audit.")
    checked = [item for sentence in written for item in _items(sentence)]
    finder = Finder([sentence.text for sentence in checked], _pieces(ctx))
    result = Audit(findings=[], skipped=[])
    for done, sentence in enumerate(checked):
        ctx.progress("Checking sentences", done, len(checked))
        support = finder.find(sentence.text)
        if support.verdict != "supported" and claims_nothing(sentence):
            result.skipped.append(sentence.text)
            continue
        if support.verdict != "supported" and _LINK.search(sentence.text):
            # A link points to proof. The words and numbers in its address are no claim.
            support = finder.find(" ".join(_LINK.sub(" ", sentence.text).split()))
        finding = Finding(
            line=sentence.line,
            text=sentence.text,
            verdict=support.verdict,
            reason=support.reason,
            sources=[_basis(*piece) for piece in support.origins],
        )
        result.findings.append(finding)
    return result


def _items(sentence: Sentence) -> list[Sentence]:
    """A list of skills as its separate items, since each may rest on another record."""
    label = _LABEL.match(sentence.text)
    listed = _LIST_BREAK.split(sentence.text[label.end() if label else 0 :].rstrip(".。"))
    items = [item for item in listed if item]
    if label and len(items) == 1 and len(mentioned(items[0])) > 2:
        items = items[0].split()
    known = sum(canonical(item) is not None for item in items)
    if known and 2 * known >= len(items) and all(len(item.split()) <= 3 for item in items):
        return [replace(sentence, text=item, kind="item") for item in items]
    return [sentence]


def _pieces(ctx: Context) -> Iterator[tuple[Source, Piece]]:
    view = ctx.view
    total = len(view.summaries())
    for done, record in enumerate(view):
        ctx.progress("Reading the archive", done, total)
        heading = heading_of(record)
        for claim in record.claims:
            if not claim.pending:
                yield Source(claim.text, heading), (record, claim.field, claim.text, claim)
        for field in ("description", "context"):
            for sentence in sentences(getattr(record, field)):
                yield Source(sentence.text, heading), (record, field, sentence.text, None)
        yield Source(heading, heading), (record, "heading", heading, None)


def _basis(record: ExperienceView, field: str, text: str, claim: ClaimView | None) -> Basis:
    return Basis(
        text=text,
        experience_id=record.id,
        title=record.title,
        status=record.status,
        field=field,
        claim_id=claim.id if claim else None,
        proof=claim.proof if claim else "self-reported",
        evidence=[item.location for item in claim.evidence if not item.pending] if claim else [],
    )
