"""Merge two changed copies of a JSON value, given the copy that both started from."""

import json
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)


class Clash(NamedTuple):
    """Both sides changed the value at `path`. `other` is None where that side deleted it."""

    path: tuple[str, ...]
    kept: Any
    other: Any


def merge_order(base: Sequence[K], ours: Sequence[K], theirs: Sequence[K]) -> list[K]:
    """Every item of either side, in the order of the side that reordered."""
    in_base, in_ours = set(base), set(ours)
    if [key for key in ours if key in in_base] == [key for key in base if key in in_ours]:
        ours, theirs = theirs, ours
    placed = set(ours)
    followers: dict[K | None, list[K]] = {}
    anchor: K | None = None
    for key in theirs:
        if key in placed:
            anchor = key
        else:
            followers.setdefault(anchor, []).append(key)
    if anchor is None:  # Nothing in common, so nothing says that they go first.
        return [*ours, *followers.get(None, ())]
    return followers.get(None, []) + [k for key in ours for k in (key, *followers.get(key, ()))]


def merge_items(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    """What either side added is in, and what either side removed is out."""
    b, o, t = (
        {json.dumps(item, sort_keys=True, default=str): item for item in side}
        for side in (base, ours, theirs)
    )
    order = merge_order(list(b), list(o), list(t))
    return [
        o[key] if key in o else t[key] for key in order if key not in b or (key in o and key in t)
    ]


def merge(
    base: Any, ours: Any, theirs: Any, clashes: list[Clash], path: tuple[str, ...] = ()
) -> Any:
    """None stands for absent. In a clash an edit beats a deletion, and otherwise ours stays."""
    if ours == theirs or theirs == base:
        return ours
    if ours == base:
        return theirs
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base if isinstance(base, dict) else {}
        merged = {
            key: merge(base.get(key), ours.get(key), theirs.get(key), clashes, (*path, key))
            for key in merge_order(list(base), list(ours), list(theirs))
        }
        return {
            k: v
            for k, v in merged.items()
            if v is not None or _is_written_null(k, base, ours, theirs)
        }
    if isinstance(ours, list) and isinstance(theirs, list):
        return merge_items(base if isinstance(base, list) else [], ours, theirs)
    kept, other = (theirs, None) if ours is None else (ours, theirs)
    clashes.append(Clash(path, kept, other))
    return kept


def _is_written_null(
    key: str, base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> bool:
    return (key in ours and key in theirs) or key not in base
