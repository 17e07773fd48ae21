"""Merge `config.toml` by setting, and hold back the ones that decide what is sent where.

A held setting has one value in the shared file and another in this machine's. `state/` remembers
both, so that the difference is not mistaken for an edit made here.
"""

import json
from typing import Any

from eos_core import Context, EosError, SettingsFile, holds_secret, write_atomically
from eos_sync._merge.three_way import Clash, merge
from eos_sync._messages import tr

Values = dict[str, Any]


def values_of(data: bytes | None) -> Values:
    file = SettingsFile(data)
    if file.bad_lines:
        raise EosError(tr("Line {number} is not valid TOML.", number=min(file.bad_lines)))
    return file.values()


def secrets_in(data: bytes | None) -> list[str]:
    """The settings that hold a key, as a text editor or an older version may have written."""
    values = SettingsFile(data).values()
    return [key for key, value in values.items() if holds_secret({key.split(".")[-1]: value})]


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
    return SettingsFile(ours).changed({key: merged.get(key) for key in keys}, comments), clashes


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
        return {
            key: shared
            for key, (mine, shared) in held.items()
            if values.get(key) == mine and key not in secrets_in(local)
        }

    def as_shared(self, local: bytes | None, committed: bytes | None) -> bytes | None:
        """The file to commit. A secret stays here, and the setting keeps its committed value."""
        changes = self.waiting(local)
        if secret := secrets_in(local):
            values, tainted = SettingsFile(committed).values(), secrets_in(committed)
            changes |= {key: None if key in tainted else values.get(key) for key in secret}
        return SettingsFile(local).changed(changes) if changes else local

    def as_local(self, local: bytes | None, shared: bytes | None) -> bytes | None:
        """The shared file, with this machine's own value for every guarded setting."""
        mine, theirs, secret = values_of(local), values_of(shared), secrets_in(local)
        keys = [
            k
            for k in {**mine, **theirs}
            if mine.get(k) != theirs.get(k) and (k in secret or self._is_guarded(k))
        ]
        write_atomically(
            self._path, json.dumps({k: [mine.get(k), theirs.get(k)] for k in keys}).encode()
        )
        return (
            SettingsFile(shared).changed({key: mine.get(key) for key in keys}) if keys else shared
        )

    def _is_guarded(self, key: str) -> bool:
        """A setting of a plugin that isn't installed here might be, so it counts as guarded."""
        declared = self._ctx.settings.declared()
        if key in declared:
            return declared[key].guarded
        section, dot, _ = key.partition(".")
        return bool(dot) and not any(other.startswith(f"{section}.") for other in declared)
