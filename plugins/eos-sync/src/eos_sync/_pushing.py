"""What is checked, and said, before anything leaves for the remote."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from eos_core import Context, EosError, revision_of, write_atomically
from eos_sync._git import Repository, without_credentials
from eos_sync._messages import tr
from eos_sync._settings import secrets_in
from eos_sync._snapshot import CONFIG, is_record, is_shared

_HARMLESS = {".gitignore", ".gitattributes", "README.md", "LICENSE"}


def strays(paths: Iterable[str]) -> list[str]:
    return sorted(p for p in paths if not (p in _HARMLESS or is_shared(p) or is_record(p)))


def check_commits(repository: Repository, head: str, theirs: str | None) -> None:
    """Commits made by hand, or by an older version, may hold what sync itself leaves out."""
    hint = tr(
        "Take it out of the git history, or delete {folder} and run `eos sync --init` again.",
        folder=repository.folder,
    )
    if found := strays(repository.paths_added(head, theirs)):
        raise EosError(
            tr("Nothing was pushed: a commit holds {path}, which is never synced.", path=found[0]),
            hint,
        )
    for data in repository.versions_added(CONFIG, head, theirs):
        if keys := secrets_in(data):
            raise EosError(
                tr("Nothing was pushed: a commit holds a secret in {key}.", key=keys[0]), hint
            )


def warn_once(ctx: Context, state: Path, remote: str, sent: Mapping[str, bytes]) -> None:
    """Say what the user must know before a remote first gets records, and those of schema 3."""
    warnings = {
        "pushed": tr(
            "{remote} gets every record, with drafts, private records and reflections. "
            "The remote should be private.",
            remote=without_credentials(remote),
        )
    }
    if any(re.search(rb'"schema_version":\s*3', data) for data in sent.values()):
        warnings["schema-3"] = tr(
            "Upgrade ExperienceOS on every machine that syncs with this remote. This push holds "
            "records of schema 3, and an older install stops syncing when it meets one."
        )
    for name, text in warnings.items():
        if not (said := state / f"{name}-{revision_of(remote.encode(errors='replace'))}").exists():
            ctx.notify(text)
            write_atomically(said, b"")
