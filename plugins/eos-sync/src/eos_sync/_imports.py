"""Two machines import one source at different times. What differs for that alone is no clash.

Each function adjusts the versions in place, before they are merged.
"""

from typing import Any

from eos_core import claim_id
from eos_sync._flat import CLAIMS, Flat

# Two imports of one source may differ in these with no one having edited anything.
_FROM_THE_SOURCE = {"text", "digest", "quoted", "created_by", "location"}


def _is_digest_of(digest: str | None, text: Any) -> bool:
    return isinstance(text, str) and f"cl_{digest}" == claim_id(text)


def assume_shared_imports(base: Flat, side: Flat, opposite: Flat) -> None:
    """What both machines imported on their own had, in effect, the same start on both."""
    offered = {id for entry in opposite["imports"].values() for id in entry["seen"]}
    for name in (CLAIMS, "evidence"):
        for id, item in side[name].items():
            untouched = name == "evidence" or _is_digest_of(item["digest"], item["text"])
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


def hold_unreviewed(base: Flat, draft: Flat, confirmed: Flat) -> None:
    """What a machine added to the draft was not part of what was confirmed elsewhere."""
    offered = {id for entry in draft["imports"].values() for id in entry["seen"]}
    reviewed = {id for entry in confirmed["imports"].values() for id in entry["seen"]}
    for name in (CLAIMS, "evidence"):
        waiting = {id for id, item in confirmed[name].items() if item["pending"]}
        for id in ((offered - reviewed) | waiting) & draft[name].keys():
            draft[name][id]["pending"] = True
    for name in ("technology", "tags"):
        for label in [x for x in draft[name] if x not in base[name] + confirmed[name]]:
            if f"{name}:{label.casefold()}" in offered:
                draft[name].remove(label)
                draft["proposals"].append({"target": name, "was": None, "value": label})
    for entry in draft["imports"].values():
        for target, digest in entry["offered"].items():
            name, (start, ours, theirs) = _holders(target, base, draft, confirmed)
            was, value = theirs.get(name), ours.get(name)
            if was == start.get(name) != value and _is_digest_of(digest, value):
                ours[name] = was
                if not _proposes(confirmed, target):
                    draft["proposals"].append(
                        {"target": target, "was": was or None, "value": value}
                    )


def follow_the_later_import(base: Flat, earlier: Flat, later: Flat) -> None:
    """A field that the source filled gives way to the user's edit, and to the source's update."""
    for label in earlier["imports"].keys() & later["imports"].keys():
        old, new = earlier["imports"][label], later["imports"][label]
        is_behind = _evidence_seen(old) < _evidence_seen(new)
        for target, offered in new["offered"].items():
            moved_on = old["offered"].get(target) != offered
            if moved_on and not is_behind:
                continue
            name, (start, ours, theirs) = _holders(target, base, earlier, later)
            if ours.get(name) != start.get(name) and (
                theirs.get(name) != start.get(name) or (moved_on and _proposes(later, target))
            ):
                if _is_the_sources(earlier, old, target, ours.get(name)):
                    start[name] = ours.get(name)
                elif _is_the_sources(later, new, target, theirs.get(name)):
                    start[name] = theirs.get(name)
            if moved_on:
                old["offered"][target] = offered
                earlier["proposals"] = [p for p in earlier["proposals"] if p["target"] != target]


def _evidence_seen(entry: Flat) -> set[str]:
    """Only this grows with a history: claims are regrouped, and labels come and go."""
    return {token for token in entry["seen"] if token.startswith("ev_")}


def _holders(target: str, *sides: Flat) -> tuple[str, list[Flat]]:
    """The key of a field such as `period.end`, and the object that has it on each side."""
    name = target.removeprefix("period.")
    return name, [side if name == target else side["period"] for side in sides]


def _proposes(side: Flat, target: str, was: Any = None) -> bool:
    return any(p["target"] == target and was in (None, p["was"]) for p in side["proposals"])


def _is_the_sources(side: Flat, entry: Flat, target: str, value: Any) -> bool:
    """An import proposes to change only what the user left as it was offered."""
    return _is_digest_of(entry["offered"].get(target), value) or (
        bool(value) and _proposes(side, target, value)
    )
