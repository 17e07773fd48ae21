"""Merge `config.toml` by setting, and hold back the ones that decide what is sent where.

A held setting has one value in the shared file and another in this machine's. `state/` remembers
both, so that the difference is not mistaken for an edit made here.
"""

import json
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from eos_core import Context, EosError, decode_text, write_atomically
from eos_sync._three_way import Clash, merge

Values = dict[str, Any]


def _parse(data: bytes | None) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(decode_text(data or b""))
    except TOMLKitError as error:
        raise EosError(f"It is not valid TOML: {error}") from None


def _by_folded_key(table: Mapping[str, Any]) -> dict[str, str]:
    """As the core reads keys: in any letter case, with the lower-case spelling first."""
    keys: dict[str, str] = {}
    for key in table:
        if key.lower() not in keys or key == key.lower():
            keys[key.lower()] = key
    return keys


def values_of(data: bytes | None) -> Values:
    document = json.loads(json.dumps(_parse(data).unwrap(), default=str))
    values = {}
    for section, written in _by_folded_key(document).items():
        if "." in section:
            continue  # A quoted "ai.model" is no setting.
        if isinstance(table := document[written], dict):
            values.update({f"{section}.{k}": table[w] for k, w in _by_folded_key(table).items()})
        else:
            values[section] = table
    return values


def with_values(data: bytes | None, changes: Values, comments: Mapping[str, str] = {}) -> bytes:
    """The file with some values set, or with None removed. Its comments stay."""
    document = _parse(data)
    for key, value in changes.items():
        *sections, name = key.split(".", 1)
        table: Any = document
        for section in sections:
            section = _by_folded_key(table).get(section, section)
            if not isinstance(table.get(section), dict):
                table[section] = tomlkit.table()
            table = table[section]
        for written in [each for each in table if each.lower() == name]:
            if value is None or written != name:
                del table[written]
        if value is not None:
            item = tomlkit.item(value)
            table[name] = item.comment(comments[key]) if key in comments else item
    return tomlkit.dumps(document).encode()


def merge_files(
    base: bytes | None, ours: bytes | None, theirs: bytes | None
) -> tuple[bytes, list[Clash]]:
    """In a clash, the other machine's value stays in the file as a comment."""
    clashes: list[Clash] = []
    mine = values_of(ours)
    merged = merge(values_of(base), mine, values_of(theirs), clashes)
    comments = {
        c.path[0]: f"another machine had {json.dumps(c.other, ensure_ascii=False)}" for c in clashes
    }
    keys = [k for k in {**mine, **merged} if k in comments or mine.get(k) != merged.get(k)]
    return with_values(ours, {key: merged.get(key) for key in keys}, comments), clashes


class HeldSettings:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._path = ctx.folders.state / "sync" / "held-settings.json"

    def waiting(self, local: bytes | None) -> Values:
        """The shared value of each setting that is held, and that the user hasn't changed since."""
        try:
            held = json.loads(self._path.read_bytes())
        except (FileNotFoundError, ValueError):
            return {}
        values = values_of(local)
        return {key: shared for key, (mine, shared) in held.items() if values.get(key) == mine}

    def as_shared(self, local: bytes | None) -> bytes | None:
        waiting = self.waiting(local)
        return with_values(local, waiting) if waiting else local

    def as_local(self, local: bytes | None, shared: bytes | None) -> bytes | None:
        """The shared file, with this machine's own value for every guarded setting."""
        mine, theirs = values_of(local), values_of(shared)
        keys = [
            k for k in {**mine, **theirs} if mine.get(k) != theirs.get(k) and self._is_guarded(k)
        ]
        write_atomically(
            self._path, json.dumps({k: [mine.get(k), theirs.get(k)] for k in keys}).encode()
        )
        return with_values(shared, {key: mine.get(key) for key in keys}) if keys else shared

    def _is_guarded(self, key: str) -> bool:
        """A setting of a plugin that isn't installed here might be, so it counts as guarded."""
        declared = self._ctx.settings.declared()
        if key in declared:
            return declared[key].guarded
        section, dot, _ = key.partition(".")
        return bool(dot) and not any(other.startswith(f"{section}.") for other in declared)
