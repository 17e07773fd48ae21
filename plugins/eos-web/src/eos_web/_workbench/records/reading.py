"""Lists, searches and records as their owner sees them."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Query

from eos_core import (
    ClaimView,
    Connector,
    Context,
    EvidenceView,
    Experience,
    ExperienceView,
    RememberedSource,
    Summary,
    decode_record,
    pending_changes,
    phrases,
    sources_of,
)
from eos_web._queries import Page, Search, search
from eos_web._replies import Json
from eos_web._workbench.records.outline import outline_json

_LABELS_SUGGESTED = 200


class RecordPage(Page):
    waiting: bool = False


def _waits(summary: Summary) -> bool:
    return summary.status == "draft" or summary.pending > 0


def _commonest(lists: Iterable[tuple[str, ...]]) -> list[str]:
    uses = Counter(label for labels in lists for label in labels)
    return [label for label, _ in uses.most_common(_LABELS_SUGGESTED)]


def _evidence_json(item: EvidenceView) -> dict[str, Any]:
    return {**vars(item), "label": item.label, "checkable": item.checkable}


def claim_json(claim: ClaimView) -> dict[str, Any]:
    """Its evidence goes by id, so that a record of 2,000 commits sends each once."""
    release = claim.release and vars(claim.release)
    return {
        **vars(claim),
        "release": release,
        "worded": phrases.claim_text(claim),
        "evidence": [item.id for item in claim.evidence],
        "counted": phrases.backing([claim]) if claim.hidden else "",
    }


def _missing_evidence(record: Experience) -> dict[str, list[str]]:
    """By claim, the ids that it cites and the record doesn't hold. A view leaves them out."""
    held = {item.id for item in record.evidence}
    lacking = ((c.id, [id for id in c.evidence if id not in held]) for _, c in record.claims())
    return {claim: ids for claim, ids in lacking if ids}


def shown_json(shown: ExperienceView) -> dict[str, Any]:
    """A record as one view shows it, be that the owner's or a reader's."""
    plain = {name: value for name, value in vars(shown).items() if isinstance(value, str)}
    return {
        **plain,
        **vars(shown.period),
        "shared": shown.shared,
        "part": phrases.role(shown.facts),
        "technology": shown.technology,
        "tags": shown.tags,
        "claims": [claim_json(claim) for claim in shown.claims],
        "evidence": [_evidence_json(item) for item in shown.evidence],
        "outline": outline_json(shown),
    }


def _audience(ctx: Context, record: Experience) -> str:
    if any(each.id == record.id for each in ctx.public_view().summaries()):
        return "everyone"
    return "shared" if record.shared_as and record.status == "active" else "owner"


def record_json(ctx: Context, reference: str) -> dict[str, Any]:
    view = ctx.owner_view()
    shown = view.get(reference)
    stored = decode_record(ctx.archive.stored(shown.id).data, shown.id)
    summaries = view.summaries()
    return {
        **shown_json(shown),
        "missing_evidence": _missing_evidence(stored),
        "waits": any(_waits(each) for each in summaries if each.id == shown.id),
        "changes": [vars(change) for change in pending_changes(stored, ctx)],
        "audience": _audience(ctx, stored),
        "hidden_claims": sum(each.private_claims for each in summaries if each.id == shown.id),
        "shared_under_parent": stored.shared_under_parent,
        "job": next((each._asdict() for each in summaries if each.id == stored.parent), None),
        "projects": [each._asdict() for each in summaries if each.parent == shown.id],
        "regroup": _source_to_regroup(ctx, stored),
    }


def _source_to_regroup(ctx: Context, record: Experience) -> dict[str, Any] | None:
    """What to import again. The source is empty if this machine doesn't remember it."""
    used = {entry.connector for entry in record.imports}
    able = {c.name: c for c in ctx.plugins.all(Connector) if c.regroups and c.name in used}
    if not able:
        return None
    known = (each for each in sources_of(ctx, record.id) if each.connector in able)
    found = next(known, RememberedSource(min(able), ""))
    source = ":".join((*able[found.connector].schemes[:1], found.source))
    return {"source": source, "options": found.options}


def page_json(found: list[Summary], query: Page) -> dict[str, Any]:
    """A project follows its job, and is marked `under` it, where both were found."""
    ids = {each.id for each in found}
    projects = defaultdict(list)
    for each in found:
        projects[each.parent if each.parent in ids else None].append(each)
    # A file that was edited by hand may nest deeper, or in a circle. Those records come last.
    nested = {one.id: one for top in projects[None] for one in (top, *projects[top.id])}
    ordered = [*nested.values(), *(each for each in found if each.id not in nested)]
    items = [
        {**each._asdict(), "under": each.id in nested and each.parent in ids}
        for each in ordered[query.offset : query.offset + query.limit]
    ]
    return {"total": len(found), "items": items}


def reading_routes(ctx: Context) -> APIRouter:
    router = APIRouter()

    @router.get("/overview")
    def overview() -> Json:
        view = ctx.owner_view()
        summaries = view.summaries()
        return Json(
            {
                "total": len(summaries),
                "waiting": sum(map(_waits, summaries)),
                "checkin": ctx.has_action("checkin"),
                "problems": [str(problem) for problem in view.problems],
                "technology": _commonest(each.technology for each in summaries),
                "tags": _commonest(each.tags for each in summaries),
            }
        )

    @router.get("/records")
    def records(query: Annotated[RecordPage, Query()]) -> Json:
        found = ctx.owner_view(query.filters()).summaries()
        if query.waiting:
            found = list(filter(_waits, found))
        return Json(page_json(found, query))

    @router.get("/records/{id}")
    def record(id: str) -> Json:
        return Json(record_json(ctx, id))

    @router.get("/search")
    def search_records(query: Annotated[Search, Query()]) -> Json:
        return Json(dataclasses.asdict(search(ctx.owner_view(query.filters()), query)))

    return router
