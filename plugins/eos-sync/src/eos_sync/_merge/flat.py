"""A record with its lists keyed by id, so that each item can be merged alone."""

from typing import Any

from eos_core import CLAIM_FIELDS, Experience

Flat = dict[str, Any]
CLAIMS, _FIELD = "*claims", "*field"  # Marked, since `claims` may be an unknown key of the user's.
_KEYS = {
    "evidence": "{id}",
    "imports": "{connector} {key}",
    "facts": "{kind} {date} {name} {source}",
}


def flatten(record: Experience) -> Flat:
    flat = record.model_dump(exclude=set(CLAIM_FIELDS))
    flat[CLAIMS] = {c.id: {**c.model_dump(), _FIELD: field} for field, c in record.claims()}
    for name, key in _KEYS.items():
        items, flat[name] = flat[name], {}
        for item in items:
            label = key.format_map(item)
            while label in flat[name]:
                label += "'"
            flat[name][label] = item
    return flat


def unflatten(flat: Flat) -> Experience:
    fields = {**flat, **{name: list(flat[name].values()) for name in _KEYS}}
    for claim in map(dict, fields.pop(CLAIMS).values()):
        fields.setdefault(claim.pop(_FIELD), []).append(claim)
    return Experience.model_validate(fields)
