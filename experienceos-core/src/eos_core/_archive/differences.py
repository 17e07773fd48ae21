"""Say in a few lines how one version of a record differs from another."""

from collections.abc import Iterator
from typing import Any

from eos_core._base.text import count, one_line
from eos_core._base.vocabulary import CLAIM_FIELDS, LABEL_FIELDS
from eos_core._model.experience import Claim, Experience

_MOST_LINES = 12
_BOOKKEEPING = {"schema_version", "id", "imports", "source", "created_at", "updated_at"}


def describe(before: Experience, after: Experience) -> list[str]:
    lines = list(_lines(before, after))
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"and {len(lines) - _MOST_LINES} more"]
    return lines


def _quote(value: Any) -> str:
    return "nothing" if value in (None, "") else f'"{one_line(str(value), 80)}"'


def _lines(before: Experience, after: Experience) -> Iterator[str]:
    old, new = dict(iter(before)), dict(iter(after))  # An unknown key may be called `keys`.
    for name in {**old, **new}:
        was, now = old.get(name), new.get(name)
        if was == now or name in _BOOKKEEPING:
            continue
        if name in CLAIM_FIELDS:
            yield from _claims(name, old[name], new[name])
        elif name in LABEL_FIELDS:
            yield from (f"{name}: added {_quote(x)}" for x in new[name] if x not in old[name])
            yield from (f"{name}: removed {_quote(x)}" for x in old[name] if x not in new[name])
        elif name == "period":
            for part, value in after.period:
                if (earlier := getattr(before.period, part, None)) != value:
                    yield f"period.{part}: {_quote(earlier)} → {_quote(value)}"
        elif name in ("evidence", "proposals", "conflicts"):
            added = len(new[name]) - len(old[name])
            verb = "added" if added > 0 else "removed"
            yield f"{name}: {verb} {count(abs(added), 'item')}" if added else f"{name}: changed"
        else:
            yield f"{name}: {_quote(was)} → {_quote(now)}"


def _claims(field: str, before: list[Claim], after: list[Claim]) -> Iterator[str]:
    old, new = {claim.id: claim for claim in before}, {claim.id: claim for claim in after}
    yield from (f"{field}: removed {_quote(c.text)}" for c in before if c.id not in new)
    for claim in after:
        earlier = old.get(claim.id)
        if earlier is None:
            yield f"{field}: added {_quote(claim.text)}"
        elif earlier.text != claim.text:
            yield f"{field}: {_quote(earlier.text)} → {_quote(claim.text)}"
        elif earlier != claim:
            verb = "confirmed" if earlier.pending and not claim.pending else "updated"
            yield f"{field}: {verb} {_quote(claim.text)}"
    if [id for id in old if id in new] != [id for id in new if id in old]:
        yield f"{field}: reordered"
