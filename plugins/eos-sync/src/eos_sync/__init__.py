"""Sync an archive through git, back it up and restore it."""

from collections.abc import Iterator

from eos_core import Command, hookimpl


@hookimpl
def eos_commands() -> Iterator[Command]:
    yield Command(
        name="sync",
        summary="Keep the archive on several machines, through git.",
        target="eos_sync._sync_command:app",
    )
    yield Command(
        name="backup",
        summary="Write a checked zip of the archive.",
        target="eos_sync._backup_commands:backup_app",
    )
    yield Command(
        name="restore",
        summary="Bring back what a backup holds.",
        target="eos_sync._backup_commands:restore_app",
    )
