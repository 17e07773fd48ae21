"""Merge two versions of a record by field and by claim. Every clash is written into the result."""

from eos_core import Experience
from eos_sync._flat import CLAIMS, Flat, flatten, unflatten
from eos_sync._imports import assume_shared_imports, follow_the_later_import, hold_unreviewed
from eos_sync._three_way import Clash, merge, merge_items

# The first is the one that shows less, which is what stays when two machines disagree.
_CAUTIOUS = {"visibility": ("private", "public"), "status": ("archived", "draft", "active")}
_BLANK = Experience(id="blank", title="blank")


def _meaning(record: Experience) -> Flat:
    return {**record.to_json(), "updated_at": None}


def merge_records(
    base: Experience | None, ours: Experience | None, theirs: Experience | None
) -> Experience | None:
    if ours and theirs:
        return _merge_both(base, ours, theirs)
    survivor = ours or theirs
    if survivor is None or base is None:
        return survivor
    if _meaning(survivor) == _meaning(base):  # Rewritten, as by a migration, but not edited.
        return None
    return _with_clashes(flatten(survivor), [Clash((), survivor.title, None)])


def _merge_both(base: Experience | None, ours: Experience, theirs: Experience) -> Experience:
    o, t = flatten(ours), flatten(theirs)
    b = flatten(base or _BLANK)
    if base is None:
        b.update(title=None, status="draft")
    for side, opposite in ((o, t), (t, o)):
        assume_shared_imports(b, side, opposite)
        follow_the_later_import(b, side, opposite)
    for stamp, choose in (("created_at", min), ("updated_at", max)):
        o[stamp] = t[stamp] = choose(filter(None, (o[stamp], t[stamp])), default=None)
    for name, order in _CAUTIOUS.items():
        if b[name] not in (o[name], t[name]) and order.index(t[name]) < order.index(o[name]):
            o[name], t[name] = t[name], o[name]
    for side, opposite in ((o, t), (t, o)):
        if side["status"] == "draft" == b["status"] and opposite["status"] != "draft":
            hold_unreviewed(b, side, opposite)
    clashes: list[Clash] = []
    merged = merge(b, o, t, clashes)
    cited = {id for claim in merged[CLAIMS].values() for id in claim["evidence"]}
    for id, item in {**t["evidence"], **o["evidence"]}.items():
        if id in cited:  # A claim that outlived its deletion needs its evidence back.
            merged["evidence"].setdefault(id, item)
    return _with_clashes(merged, [clash for clash in clashes if _matters(clash.path)])


def _matters(path: tuple[str, ...]) -> bool:
    """Bookkeeping may differ without troubling the user."""
    return path[0] not in ("imports", "source") and path[2:] not in (("digest",), ("created_by",))


def _with_clashes(flat: Flat, clashes: list[Clash]) -> Experience:
    found = [{"path": list(c.path), "kept": c.kept, "other": c.other} for c in clashes]
    flat["conflicts"] = merge_items([], flat["conflicts"], found)
    return unflatten(flat)
