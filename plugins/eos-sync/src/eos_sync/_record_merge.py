"""Merge two versions of a record by field and by claim. Every clash is written into the result."""

from typing import Any

from eos_core import CLAIM_FIELDS, Experience, claim_id
from eos_sync._three_way import Clash, merge, merge_items

Flat = dict[str, Any]
CLAIMS, _FIELD = "*claims", "*field"  # Marked, since `claims` may be an unknown key of the user's.
# Two imports of one source may differ in these with no one having edited anything.
_FROM_THE_SOURCE = {"text", "digest", "quoted", "created_by", "location"}
# The first is the one that shows less, which is what stays when two machines disagree.
_CAUTIOUS = {"visibility": ("private", "public"), "status": ("archived", "draft", "active")}
_BLANK = Experience(id="blank", title="blank")


def flatten(record: Experience) -> Flat:
    """The record with its claims, evidence and imports by id, so that each can be merged alone."""
    flat = record.model_dump(exclude=set(CLAIM_FIELDS))
    flat[CLAIMS] = {c.id: {**c.model_dump(), _FIELD: field} for field, c in record.claims()}
    for name, key in (("evidence", "{id}"), ("imports", "{connector} {key}")):
        items, flat[name] = flat[name], {}
        for item in items:
            label = key.format_map(item)
            while label in flat[name]:
                label += "'"
            flat[name][label] = item
    return flat


def unflatten(flat: Flat) -> Experience:
    fields = {**flat, **{name: list(flat[name].values()) for name in ("evidence", "imports")}}
    for claim in map(dict, fields.pop(CLAIMS).values()):
        fields.setdefault(claim.pop(_FIELD), []).append(claim)
    return Experience.model_validate(fields)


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
        _assume_shared_imports(b, side, opposite)
    for stamp, choose in (("created_at", min), ("updated_at", max)):
        o[stamp] = t[stamp] = choose(filter(None, (o[stamp], t[stamp])), default=None)
    for name, order in _CAUTIOUS.items():
        if b[name] not in (o[name], t[name]) and order.index(t[name]) < order.index(o[name]):
            o[name], t[name] = t[name], o[name]
    for side, opposite in ((o, t), (t, o)):
        if side["status"] == "draft" == b["status"] and opposite["status"] != "draft":
            _hold_unreviewed(side, opposite)
    clashes: list[Clash] = []
    merged = merge(b, o, t, clashes)
    cited = {id for claim in merged[CLAIMS].values() for id in claim["evidence"]}
    for id, item in {**t["evidence"], **o["evidence"]}.items():
        if id in cited:  # A claim that outlived its deletion needs its evidence back.
            merged["evidence"].setdefault(id, item)
    return _with_clashes(merged, [clash for clash in clashes if _matters(clash.path)])


def _assume_shared_imports(base: Flat, side: Flat, opposite: Flat) -> None:
    """What both machines imported on their own had, in effect, the same start on both."""
    offered = {id for entry in opposite["imports"].values() for id in entry["seen"]}
    for name in (CLAIMS, "evidence"):
        for id, item in side[name].items():
            untouched = name == "evidence" or f"cl_{item['digest']}" == claim_id(item["text"])
            if id in offered and id not in base[name] and untouched:
                base[name][id] = _shared_start(item, opposite[name].get(id, item))


def _shared_start(item: Flat, twin: Flat) -> Flat:
    """Where the user made the two differ, the start is unknown, so that neither wins unseen."""
    start = {k: v for k, v in item.items() if k in _FROM_THE_SOURCE or twin.get(k) == v}
    start["pending"] = item["pending"] or twin["pending"]
    if "location" in item:
        start.update(private=False, date=item["date"])
        if twin["location"].startswith("git:"):  # The other machine knows the forge.
            start["location"] = twin["location"]
    elif item["evidence"] != twin["evidence"]:  # The work went on between the two imports.
        cited = set(twin["evidence"])
        start["evidence"] = [id for id in item["evidence"] if id in cited]
        start["date"] = min(item["date"], twin["date"], key=lambda date: date or "")
    return start


def _hold_unreviewed(draft: Flat, confirmed: Flat) -> None:
    """What a machine added to the draft was not there when the record was confirmed elsewhere."""
    offered = {id for entry in draft["imports"].values() for id in entry["seen"]}
    reviewed = {id for entry in confirmed["imports"].values() for id in entry["seen"]}
    for name in (CLAIMS, "evidence"):
        for id in (offered - reviewed) & draft[name].keys():
            draft[name][id]["pending"] = True


def _matters(path: tuple[str, ...]) -> bool:
    """Bookkeeping may differ without troubling the user."""
    return path[0] not in ("imports", "source") and path[2:] not in (("digest",), ("created_by",))


def _with_clashes(flat: Flat, clashes: list[Clash]) -> Experience:
    found = [{"path": list(c.path), "kept": c.kept, "other": c.other} for c in clashes]
    flat["conflicts"] = merge_items([], flat["conflicts"], found)
    return unflatten(flat)
