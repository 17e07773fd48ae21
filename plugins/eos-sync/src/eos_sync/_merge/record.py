"""Merge two versions of a record by field and by claim. Every clash is written into the result."""

from typing import Any

from eos_core import Difference, Experience, keep_stricter
from eos_sync._merge.flat import CLAIMS, Flat, flatten, unflatten
from eos_sync._merge.imports import (
    assume_shared_imports,
    follow_the_fuller_reading,
    follow_the_later_import,
    hold_unreviewed,
    is_as_imported,
    let_drops_stand,
)
from eos_sync._merge.three_way import Clash, merge, merge_items

# The first shows least, and stays when two machines disagree.
_STATUSES = ("archived", "draft", "active")
_BLANK = Experience(id="blank", title="blank")


def _meaning(record: Experience) -> Flat:
    return {**record.to_json(), "updated_at": None}


def merge_records(
    base: Experience | None, ours: Experience | None, theirs: Experience | None
) -> tuple[Experience | None, list[Difference]]:
    """The merged record, and what it withholds that one of the machines would have shown."""
    if not (ours and theirs):
        survivor = ours or theirs
        if survivor is None or base is None:
            return survivor, []
        if _meaning(survivor) == _meaning(base):  # Rewritten, as by a migration, but not edited.
            return None, []
        return _with_clashes(flatten(survivor), [Clash((), survivor.title, None)]), []
    flat, clashes = _merge_both(base, ours, theirs)
    merged, start = unflatten(flat), base or _BLANK
    withheld = [each for side in (ours, theirs) for each in keep_stricter(merged, side, start)]
    if any(each.field == "visibility" for each in withheld):  # One published, one wrote on.
        clashes.append(Clash(("visibility",), "private", "public"))
    flat = flatten(merged)
    return _with_clashes(flat, [_as_held(flat, clash) for clash in clashes]), withheld


def _as_held(flat: Flat, clash: Clash) -> Clash:
    """The stricter value may have taken the place of the one that the merge kept."""
    value: Any = flat
    for key in clash.path:
        value = value.get(key) if isinstance(value, dict) else None
    swapped = clash.other is not None and value == clash.other
    return Clash(clash.path, clash.other, clash.kept) if swapped else clash


def _merge_both(
    base: Experience | None, ours: Experience, theirs: Experience
) -> tuple[Flat, list[Clash]]:
    o, t = flatten(ours), flatten(theirs)
    b = flatten(base or _BLANK)
    if base is None:
        b.update(title=None, status="draft")
    for side, opposite in ((o, t), (t, o)):
        assume_shared_imports(b, side, opposite)
        follow_the_later_import(b, side, opposite)
        follow_the_fuller_reading(b, side, opposite)
        let_drops_stand(b, side, opposite)
    for stamp, choose in (("created_at", min), ("updated_at", max)):
        o[stamp] = t[stamp] = choose(filter(None, (o[stamp], t[stamp])), default=None)
    if b["status"] not in (o["status"], t["status"]):
        o["status"], t["status"] = sorted((o["status"], t["status"]), key=_STATUSES.index)
    for side, opposite in ((o, t), (t, o)):
        if side["status"] == "draft" == b["status"] and opposite["status"] != "draft":
            hold_unreviewed(b, side, opposite)
    clashes: list[Clash] = []
    merged = merge(b, o, t, clashes)
    _mend_references(merged, b, {**t["evidence"], **o["evidence"]})
    return merged, [clash for clash in clashes if _matters(clash.path)]


def _mend_references(merged: Flat, base: Flat, evidence: Flat) -> None:
    claims = merged[CLAIMS]
    released: set[str] = set()
    for id, claim in list(claims.items()):
        piece = base[CLAIMS].get(claim.get("about"))
        if piece and claim["about"] not in claims:  # Dropped on the other machine.
            claim.update(about=None, private=claim["private"] or piece.get("private", False))
            if is_as_imported(claim) and not claim["pinned"]:  # It quotes what was dropped.
                released.update(claims.pop(id)["evidence"])
    cited = {id for c in claims.values() for id in (*c["evidence"], c.get("detail_evidence"))}
    for id, item in evidence.items():
        if id in cited:  # A claim that outlived its deletion needs its evidence back.
            merged["evidence"].setdefault(id, item)
        elif id in released:
            merged["evidence"].pop(id, None)
    merged["technology_months"] = {k: sorted(v) for k, v in merged["technology_months"].items()}


def _matters(path: tuple[str, ...]) -> bool:
    """Bookkeeping may differ without troubling the user."""
    quiet = (("digest",), ("created_by",), ("quoted",), ("reworded",))
    return (
        path[0] not in ("imports", "source", "facts", "technology_months") and path[2:] not in quiet
    )


def _with_clashes(flat: Flat, clashes: list[Clash]) -> Experience:
    found = [{"path": list(c.path), "kept": c.kept, "other": c.other} for c in clashes]
    flat["conflicts"] = merge_items([], flat["conflicts"], found)
    return unflatten(flat)
