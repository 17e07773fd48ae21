"""Change a setting at the user's word."""

from typing import Any

from eos_core._archive.archive import Archive
from eos_core._base.errors import EosError
from eos_core._context import Context
from eos_core._storage.memory import MemoryStore


def change_setting(ctx: Context, key: str, value: Any) -> None:
    """Check and write one setting as an operation of history, so that `undo` takes back this.

    `Settings.set` writes one outside history, where `undo` would reach the operation before.
    """
    ctx.settings.check(key, value)
    try:
        archive = ctx.archive
    except EosError:  # The store's own setting may be the one that is being mended.
        archive = Archive(MemoryStore(ctx.settings, ctx.folders), ctx.folders, ctx._lock)
    with archive.change(f"config set {key}") as transaction:
        transaction.put_file(ctx.folders.config.name, ctx.settings.changed(key, value))
        transaction._log_even_if_idle = True
