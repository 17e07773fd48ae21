"""Commit, fetch, merge and push.

Records are written before the branch moves. After a crash in between, the next sync finds the
same changes on both sides, which merge into themselves.
"""

import contextlib
import json
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from eos_core import (
    Context,
    EosError,
    Experience,
    UsageError,
    decode_record,
    encode_record,
    revision_of,
    write_atomically,
)
from eos_sync._git import Entry, Repository, holds, without_credentials
from eos_sync._record_merge import merge_records
from eos_sync._settings import HeldSettings, merge_files, values_of
from eos_sync._snapshot import CONFIG, is_shared, record_id, snapshot

_ATTEMPTS = 8
_HARMLESS = {".gitignore", ".gitattributes", "README.md", "LICENSE"}


def _is_record(path: str) -> bool:
    """Under its proper name or, if someone committed it by hand, any other."""
    return record_id(path) is not None and path.endswith(".json")


def _strays(paths: Iterable[str]) -> list[str]:
    return sorted(p for p in paths if not (p in _HARMLESS or is_shared(p) or _is_record(p)))


@contextlib.contextmanager
def syncing(ctx: Context, *, create: bool) -> Iterator["Sync"]:
    """One sync at a time. The archive's own lock is not held while the network is waited for."""
    if (backend := ctx.settings.get("storage.backend").lower()) != "json":
        raise EosError(
            f"Syncing works on files, and the store is {backend!r}.", "Use `eos backup`."
        )
    repository, state = Repository(ctx.folders.home), ctx.folders.state / "sync"
    if repository.folder.is_file():
        raise EosError(
            f"{ctx.folders.home} is a worktree or a submodule of another repository.",
            "Give the home a repository of its own.",
        )
    if not create and not repository.folder.is_dir():
        raise EosError(f"{ctx.folders.home} is not set up for syncing.", "Run: eos sync --init")
    with ctx.archive.locked():
        state.mkdir(mode=0o700, exist_ok=True)
    try:
        with FileLock(state / "lock", timeout=300):
            crashed = (running := state / "running").exists()
            running.touch()
            if not repository.folder.exists():
                repository.create(state)
            repository.prepare(crashed)
            yield Sync(ctx, repository, state)
            running.unlink()
    except Timeout:
        raise EosError("Another sync has been running for five minutes.") from None


class Sync:
    def __init__(self, ctx: Context, repository: Repository, state: Path) -> None:
        self._ctx, self._repository, self._state = ctx, repository, state
        self._held = HeldSettings(ctx)
        self._files: dict[str, bytes] = {}
        self.committed: set[str] = set()
        self.received: set[str] = set()

    def commit(self) -> str:
        """Commit what changed here, and return the head."""
        with self._ctx.archive.locked():
            self._files = snapshot(self._ctx)
        shared = {**self._files, CONFIG: self._held.as_shared(self._files.get(CONFIG))}
        head = self._repository.head()
        old = self._repository.tree(head)
        # A file that cannot be read may be any record that is missing, so none counts as deleted.
        unsure = bool(self._ctx.archive.problems)
        new: dict[str, Entry | bytes] = {
            path: entry
            for path, entry in old.items()
            if (unsure if _is_record(path) else not is_shared(path))
        }
        for path, data in shared.items():
            if data is not None:
                new[path] = old[path] if self._same(path, old.get(path), data) else data
        changed = {path for path in {*old, *new} if old.get(path) != new.get(path)}
        if head and not changed:
            return head
        self.committed |= changed
        head = self._repository.commit(new, [head] if head else [], "Update the archive")
        self._repository.move_head(head)
        return head

    def _same(self, path: str, entry: Entry | None, data: bytes) -> bool:
        """Converted line ends are no change, nor is a held setting's place in the file."""
        if holds(entry, data) or holds(entry, data.replace(b"\r\n", b"\n")):
            return True
        if entry is None or path != CONFIG or not self.held_settings():
            return False
        return values_of(self._repository.read([entry])[entry]) == values_of(data)

    def held_settings(self) -> dict[str, object]:
        return self._held.waiting(self._files.get(CONFIG))

    def exchange(self, remote: str) -> None:
        if not remote:  # As a path, it would be the current folder.
            raise UsageError("--push is empty.", "Give a URL, a path or a remote's name.")
        if not self._repository.is_remote_name(remote) and Path(remote).expanduser().exists():
            remote = str(Path(remote).expanduser().absolute())
        for attempt in range(_ATTEMPTS):
            self._ctx.progress("Fetching")
            branch, theirs = self._repository.fetch(remote, self._state)
            with self._ctx.archive.locked():
                head = self._merge(self.commit(), theirs)
            if head == theirs:
                return
            self._before_pushing(remote, head, theirs)
            self._ctx.progress("Pushing")
            if self._repository.push(remote, head, branch):
                return
            time.sleep(random.uniform(0, 0.1 * 2**attempt))
        raise EosError("The remote kept moving, so nothing was pushed.", "Try again in a while.")

    def _before_pushing(self, remote: str, head: str, theirs: str | None) -> None:
        if strays := _strays(self._repository.paths_added(head, theirs)):
            raise EosError(
                f"Nothing was pushed: a commit holds {strays[0]}, which is never synced.",
                f"Take it out of the git history, or delete {self._repository.folder} "
                "and run `eos sync --init` again.",
            )
        warned = self._state / f"pushed-{revision_of(remote.encode(errors='replace'))}"
        if not warned.exists():
            self._ctx.notify(
                f"{without_credentials(remote)} gets every record, with drafts, private records "
                "and reflections. The remote should be private."
            )
            write_atomically(warned, b"")

    def _merge(self, head: str, theirs: str | None) -> str:
        repository = self._repository
        ancestor = repository.merge_base(head, theirs) if theirs else None
        if theirs is None or ancestor == theirs:
            return head
        base, ours, incoming = (repository.tree(each) for each in (ancestor, head, theirs))
        if not ancestor and not any(map(_is_record, incoming)) and (strays := _strays(incoming)):
            raise EosError(
                f"The remote is not an archive: it holds {strays[0]} and no record. "
                "Nothing was merged or pushed.",
                "Check the remote. The first sync needs an empty, private repository.",
            )
        paths = [
            p for p in {**base, **incoming} if incoming.get(p) not in (base.get(p), ours.get(p))
        ]
        blobs = repository.read(
            t[p] for p in paths if is_shared(p) for t in (base, ours, incoming) if p in t
        )
        if misnamed := [p for p in paths if p in incoming and _is_record(p) and not is_shared(p)]:
            raise EosError(
                f"The remote holds {misnamed[0]}, committed by hand, so nothing was merged.",
                "Run `eos sync --push` on the machine that has it.",
            )
        tree: dict[str, Entry | bytes | None] = {**ours, **{p: incoming.get(p) for p in paths}}
        changes: dict[str, bytes | None] = {}
        for path in filter(is_shared, paths):
            b, o, t = (
                blobs[side[path]] if path in side else None for side in (base, ours, incoming)
            )
            try:
                changes[path] = tree[path] = self._merge_file(path, b, o, t)
            except EosError as error:
                raise EosError(
                    f"Cannot merge {path}, so nothing was merged. {error.message}", error.hint
                ) from None
        self._apply(changes)
        if ancestor != head:
            files = {path: content for path, content in tree.items() if content is not None}
            theirs = repository.commit(files, [head, theirs], "Merge another machine's changes")
        repository.move_head(theirs)
        return theirs

    def _merge_file(
        self, path: str, base: bytes | None, ours: bytes | None, theirs: bytes | None
    ) -> bytes | None:
        if id := record_id(path):
            return self._merge_record(id, base, ours, theirs)
        if path != CONFIG:
            return theirs or (ours if ours != base else None)
        if ours == base:
            values_of(theirs)
            return theirs
        merged, clashes = merge_files(base, ours, theirs)
        for clash in clashes:
            kept, other = (json.dumps(value, ensure_ascii=False) for value in clash[1:])
            self._ctx.notify(
                f"Two machines changed the setting {clash.path[0]}: {kept} was kept, and the other "
                f"had {other}. To choose, use `eos config set`."
            )
        return merged

    def _merge_record(
        self, id: str, base: bytes | None, ours: bytes | None, theirs: bytes | None
    ) -> bytes | None:
        unreadable = {problem.id for problem in self._ctx.archive.problems}
        if id in unreadable or (ours is not None and f"experiences/{id}.json" not in self._files):
            raise EosError(
                "It changed elsewhere, and here it cannot be read.", "See `eos validate`."
            )

        def read(data: bytes | None) -> Experience | None:
            return None if data is None else decode_record(data, id)

        incoming = read(theirs)
        if ours == base:
            return theirs
        try:
            ancestor = read(base)
        except EosError:  # Mended on both machines: compare them as if they had no common start.
            ancestor = None
        merged = merge_records(ancestor, read(ours), incoming)
        return encode_record(merged) if merged else None

    def _apply(self, changes: dict[str, bytes | None]) -> None:
        """One operation of history. A file edited by hand since the commit stops it."""
        if CONFIG in changes:
            changes[CONFIG] = self._held.as_local(self._files.get(CONFIG), changes[CONFIG])
        with self._ctx.archive.change("sync") as transaction:
            for path, data in changes.items():
                id, current = record_id(path), self._files.get(path)
                if id is None:
                    transaction.put_file(path, data)
                    continue
                if current is not None:
                    transaction.get(id, expected=revision_of(current))
                transaction.delete(id) if data is None else transaction.put_bytes(id, data)
        self.received |= {path for path, data in changes.items() if data != self._files.get(path)}
        if changes.get(CONFIG) is not None:
            self._files[CONFIG] = changes[CONFIG] or b""
