"""Two machines import one source at different times. What differs for that alone is no clash.

Each function adjusts the versions in place, before they are merged.
"""

from typing import Any

from eos_core import claim_id
from eos_sync._merge.flat import CLAIMS, Flat

# Two imports of one source may differ in these with no one having edited anything.
_FROM_THE_SOURCE = {"text", "digest", "quoted", "created_by", "location"}
# What an import works out for a claim. The detail and its evidence must stay together.
_WORKED_OUT = ("weight", "release", "detail", "detail_evidence", "names_theme")
_WORDING = ("text", "digest", "quoted", "created_by")


def _is_digest_of(digest: str | None, text: Any) -> bool:
    return isinstance(text, str) and f"cl_{digest}" == claim_id(text)


def assume_shared_imports(base: Flat, side: Flat, opposite: Flat) -> None:
    """What both machines imported on their own had, in effect, the same start on both."""
    offered = {id for entry in opposite["imports"].values() for id in entry["seen"]}
    for name in (CLAIMS, "evidence"):
        for id, item in side[name].items():
            untouched = name == "evidence" or is_as_imported(item)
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
        return start
    start.update(pinned=False, private=False, reworded=False, shared_as="")
    if item["evidence"] != twin["evidence"]:  # The work went on between the two imports.
        cited = set(twin["evidence"])
        start["evidence"] = [id for id in item["evidence"] if id in cited]
        start["date"] = min(item["date"], twin["date"], key=lambda date: date or "")
    return start


def follow_the_fuller_reading(base: Flat, side: Flat, opposite: Flat) -> None:
    """What imports worked out gives way to the import that saw more, and to the user's choice."""
    seen, seen_opposite = (
        sum(len(_evidence_seen(entry)) for entry in each["imports"].values())
        for each in (side, opposite)
    )
    for id in side[CLAIMS].keys() & opposite[CLAIMS].keys():
        claim, twin, start = side[CLAIMS][id], opposite[CLAIMS][id], base[CLAIMS].get(id, {})
        yields: list[str] = []
        if _both_changed(_WORKED_OUT, start, claim, twin) and seen <= seen_opposite:
            yields += _WORKED_OUT
        if _both_changed(("theme",), start, claim, twin) and not _has_own_theme(side, claim):
            yields += ["theme"] if _has_own_theme(opposite, twin) or seen <= seen_opposite else []
        if _both_changed(("text",), start, claim, twin) and is_as_imported(claim):
            yields += _WORDING if not is_as_imported(twin) or seen < seen_opposite else []
        claim.update({name: twin[name] for name in yields})
    for label in side["facts"].keys() & opposite["facts"].keys():
        fact, twin = side["facts"][label], opposite["facts"][label]
        if _both_changed(("count", "total"), base["facts"].get(label, {}), fact, twin):
            fact.update(max(fact, twin, key=lambda each: (each["count"], each["total"] or 0)))


def let_drops_stand(base: Flat, side: Flat, opposite: Flat) -> None:
    """An import that only added to a claim doesn't bring it back where the user dropped it."""
    for id in (base[CLAIMS].keys() & side[CLAIMS].keys()) - opposite[CLAIMS].keys():
        claim, start = side[CLAIMS][id], base[CLAIMS][id]
        offered = {token for entry in side["imports"].values() for token in entry["seen"]}
        added = set(claim["evidence"]) - set(start["evidence"])
        automatic = {*_WORKED_OUT, "evidence", "pending", "routine"}
        automatic |= {*_WORDING} if is_as_imported(claim) else set()
        automatic |= set() if _has_own_theme(side, claim) else {"theme"}
        automatic |= {"date"} if added else set()
        if added <= offered and all(claim[k] == start.get(k) for k in claim.keys() - automatic):
            side[CLAIMS][id] = start
            cited = {each for other in side[CLAIMS].values() for each in other["evidence"]}
            for each in added - cited:
                side["evidence"].pop(each, None)


def is_as_imported(claim: Flat) -> bool:
    return _is_digest_of(claim["digest"], claim["text"])


def _has_own_theme(side: Flat, claim: Flat) -> bool:
    return claim["theme"] in side["own_themes"]


def _both_changed(names: tuple[str, ...], start: Flat, ours: Flat, theirs: Flat) -> bool:
    was, *now = ([each.get(name) for name in names] for each in (start, ours, theirs))
    return was not in now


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
