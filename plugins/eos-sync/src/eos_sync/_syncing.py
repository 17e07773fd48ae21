"""Commit, fetch, merge and push.

Records are written before the branch moves. After a crash in between, the next sync finds the
same changes on both sides, which merge into themselves.
"""

import contextlib
import random
import time
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from eos_core import (
    Context,
    EosError,
    NextStep,
    UsageError,
    decode_record,
    plan_restorations,
    revision_of,
)
from eos_sync._deletions import Deletions, Direction
from eos_sync._git import Entry, Repository, holds, require_git
from eos_sync._merging import Sides, merge_changes
from eos_sync._messages import tr
from eos_sync._pushing import check_commits, strays, warn_once
from eos_sync._settings import HeldSettings, secrets_in, values_of
from eos_sync._snapshot import CONFIG, is_record, is_shared, record_id, record_path, snapshot

_ATTEMPTS = 8
Tree = dict[str, Entry]


@contextlib.contextmanager
def syncing(ctx: Context, *, create: bool) -> Iterator["Sync"]:
    """One sync at a time. The archive's own lock is not held while the network is waited for."""
    if (backend := ctx.settings.get("storage.backend").lower()) != "json":
        raise EosError(
            tr("Syncing works on files, and the store is {store}.", store=repr(backend)),
            steps=[NextStep(tr("Make a backup instead"), ("backup",))],
        )
    repository, state = Repository(ctx.folders.home), ctx.folders.state / "sync"
    if repository.folder.is_file():
        raise EosError(
            tr("{home} is a worktree or a submodule of another repository.", home=ctx.folders.home),
            tr("Give the home a repository of its own."),
        )
    if not create and not repository.folder.is_dir():
        raise EosError(
            tr("{home} is not set up for syncing.", home=ctx.folders.home),
            steps=[NextStep(tr("Set it up"), ("sync", "--init"))],
        )
    with ctx.archive.locked():
        state.mkdir(mode=0o700, exist_ok=True)
    require_git(ctx.folders.home)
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
        raise EosError(tr("Another sync has been running for five minutes.")) from None


class Sync:
    def __init__(self, ctx: Context, repository: Repository, state: Path) -> None:
        self._ctx, self._repository, self._state = ctx, repository, state
        self._held = HeldSettings(ctx)
        self._files: dict[str, bytes] = {}
        self.committed: set[str] = set()
        self.received: set[str] = set()
        self.committed_deletions: dict[str, str] = {}

    def commit(self) -> str:
        """Commit what changed here, and return the head."""
        with self._ctx.archive.locked():
            self._files = snapshot(self._ctx)
        head = self._repository.head()
        old = self._repository.tree(head)
        local = self._files.get(CONFIG)
        committed = self._read(old, [CONFIG] if secrets_in(local) else []).get(CONFIG)
        shared = {**self._files, CONFIG: self._held.as_shared(local, committed)}
        # A file that cannot be read may be any record that is missing, so none counts as deleted.
        unsure = bool(self._ctx.archive.problems)
        new: dict[str, Entry | bytes] = {
            path: entry
            for path, entry in old.items()
            if (unsure if is_record(path) else not is_shared(path))
        }
        for path, data in shared.items():
            if data is not None:
                new[path] = old[path] if self._same(path, old.get(path), data) else data
        changed = {path for path in {*old, *new} if old.get(path) != new.get(path)}
        if head and not changed:
            return head
        self.committed |= changed
        self.committed_deletions |= self._titles(old, [p for p in changed if p not in new])
        head = self._repository.commit(new, [head] if head else [], "Update the archive")
        self._repository.move_head(head)
        return head

    def _same(self, path: str, entry: Entry | None, data: bytes) -> bool:
        """Converted line ends are no change, nor is a held setting's place in the file."""
        if holds(entry, data) or holds(entry, data.replace(b"\r\n", b"\n")):
            return True
        if entry is None or path != CONFIG or data == self._files.get(CONFIG):
            return False
        return values_of(self._repository.read([entry])[entry]) == values_of(data)

    def held_settings(self) -> dict[str, object]:
        return self._held.waiting(self._files.get(CONFIG))

    def secret_settings(self) -> list[str]:
        return secrets_in(self._files.get(CONFIG))

    def _read(self, tree: Tree, paths: list[str]) -> dict[str, bytes]:
        blobs = self._repository.read(tree[path] for path in paths if path in tree)
        return {path: blobs[tree[path]] for path in paths if path in tree}

    def _titles(self, tree: Tree, paths: list[str]) -> dict[str, str]:
        titles = {}
        for path, data in self._read(tree, paths).items():
            if id := record_id(path):
                titles[id] = id
                with contextlib.suppress(EosError):
                    titles[id] = decode_record(data, id).title
        return titles

    def exchange(self, remote: str, deletions: Deletions) -> None:
        if not remote:  # As a path, it would be the current folder.
            raise UsageError(tr("--push is empty."), tr("Give a URL, a path or a remote's name."))
        repository = self._repository
        if not repository.is_remote_name(remote) and Path(remote).expanduser().exists():
            remote = str(Path(remote).expanduser().absolute())
        for attempt in range(_ATTEMPTS):
            self._ctx.progress(tr("Fetching"))
            branch, theirs = repository.fetch(remote, self._state)
            head = repository.head() or self.commit()
            if theirs is not None and theirs != head:
                # Asked before the lock is taken, since a person may be long in answering.
                self._review(head, theirs, deletions)
                with self._ctx.archive.locked():
                    if (latest := self.commit()) != head and not deletions.undelete:
                        self._review(latest, theirs, deletions)
                    head = self._merge(latest, theirs, deletions.undelete)
            if head == theirs:
                return
            check_commits(repository, head, theirs)
            there = repository.tree(theirs)
            sent = {p: data for p, data in self._files.items() if not holds(there.get(p), data)}
            warn_once(self._ctx, self._state, remote, sent)
            self._ctx.progress(tr("Pushing"))
            if repository.push(remote, head, branch):
                return
            time.sleep(random.uniform(0, 0.1 * 2**attempt))
        raise EosError(
            tr("The remote kept moving, so nothing was pushed."), tr("Try again in a while.")
        )

    def _trees(self, head: str, theirs: str) -> tuple[str | None, Tree, Tree, Tree]:
        ancestor, tree = self._repository.merge_base(head, theirs), self._repository.tree
        return ancestor, tree(ancestor), tree(head), tree(theirs)

    def _review(self, head: str, theirs: str, deletions: Deletions) -> None:
        """Check what would be deleted on either side, or with `undelete` get it back here."""
        _, base, ours, incoming = self._trees(head, theirs)
        sides: dict[Direction, tuple[Tree, Tree]] = {
            "sent": (incoming, ours),
            "received": (ours, incoming),
        }
        for direction, (having, lacking) in sides.items():
            records = [path for path in having if is_record(path) and is_shared(path)]
            gone = [p for p in records if p not in lacking and having[p] == base.get(p)]
            if not deletions.undelete:
                deletions.review(self._ctx, direction, self._titles(having, gone), len(records))
            elif direction == "sent" and gone:
                self._bring_back(self._read(incoming, gone))

    def _bring_back(self, files: dict[str, bytes]) -> None:
        versions = {record_id(path) or "": data for path, data in files.items()}
        with self._ctx.archive.change("sync") as transaction:
            for id, restoration in plan_restorations(self._ctx, versions).items():
                transaction.put_bytes(id, restoration.data)
                self.received.add(record_path(id))
                self.committed_deletions.pop(id, None)

    def _merge(self, head: str, theirs: str, undelete: bool) -> str:
        ancestor, base, ours, incoming = self._trees(head, theirs)
        if ancestor == theirs:
            return head
        if not ancestor and not any(map(is_record, incoming)) and (found := strays(incoming)):
            raise EosError(
                tr(
                    "The remote is not an archive: it holds {path} and no record. "
                    "Nothing was merged or pushed.",
                    path=found[0],
                ),
                tr("Check the remote. The first sync needs an empty, private repository."),
            )
        spared = {p: ours[p] for p in ours if undelete and is_record(p) and p not in incoming}
        incoming |= {path: base[path] for path in spared if path in base}
        differing = [p for p in {**base, **ours, **incoming} if incoming.get(p) != ours.get(p)]
        paths = [path for path in differing if incoming.get(path) != base.get(path)]
        if misnamed := [p for p in paths if p in incoming and is_record(p) and not is_shared(p)]:
            raise EosError(
                tr(
                    "The remote holds {path}, committed by hand, so nothing was merged.",
                    path=misnamed[0],
                ),
                tr("Run `eos sync --push` on the machine that has it."),
            )
        shared = list(filter(is_shared, differing))
        contents = [self._read(side, shared) for side in (base, ours, incoming)]
        sides = {path: Sides(*(side.get(path) for side in contents)) for path in shared}
        changes = merge_changes(self._ctx, self._files, sides)
        tree = {**ours, **{path: incoming.get(path) for path in paths}, **changes}
        self._apply(changes)
        if ancestor != head or spared:
            files = {path: content for path, content in tree.items() if content is not None}
            parents = [head, theirs]
            theirs = self._repository.commit(files, parents, "Merge another machine's changes")
        self._repository.move_head(theirs)
        return theirs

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
        self._files = {p: data for p, data in (self._files | changes).items() if data is not None}
