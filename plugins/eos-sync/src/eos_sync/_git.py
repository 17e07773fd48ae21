"""The home's own repository, through git's plumbing.

Commits are built from bytes, never from the working tree. So no hook, filter, signing key or
ignore rule has a say, git never writes a record, and no repository around the home is touched.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from eos_core import EosError, terminal
from eos_sync._messages import tr

_NEXT, _FETCHED = "refs/eos/next", "refs/eos/fetched"
_EXCLUDE = """\
/*
!/config.toml
!/experiences/
!/dismissed/
/*/*
!/experiences/*.json
!/dismissed/*.json
"""
_REDIRECTING = r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|.*OBJECT_DIRECTOR\w+)"
_OLDEST_GIT = (2, 28)  # The first with `init --initial-branch`.
_ROOM_TO_WORK = 2**20
_MOVED = r"fetch first|non-fast-forward|cannot lock ref|failed to update ref|incorrect old value"


class Entry(NamedTuple):
    mode: str
    blob: str


class GitError(EosError):
    pass


def without_credentials(text: str) -> str:
    return re.sub(r"://[^/\s]+@", "://", text)


def _run(*arguments: str, cwd: Path, data: bytes = b"", ok: tuple[int, ...] = (0,)) -> bytes:
    environment = {k: v for k, v in os.environ.items() if not re.fullmatch(_REDIRECTING, k)}
    environment["LC_ALL"] = "C"
    if not terminal.interactive():
        environment["GIT_TERMINAL_PROMPT"] = "0"
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=cwd, env=environment, input=data, capture_output=True
        )
    except FileNotFoundError:
        raise EosError(tr("Syncing needs git 2.28 or later, which is not installed.")) from None
    if done.returncode not in ok:
        raise _failure(done, cwd)
    return done.stdout


def _failure(done: "subprocess.CompletedProcess[bytes]", folder: Path) -> GitError:
    lines = done.stderr.decode(errors="replace").splitlines()
    said = " ".join(line.strip() for line in lines if line and not line.startswith("hint:"))
    unharmed = tr("Your records are as they were.")
    # On a full disk git may say nothing, or blame whichever file it was writing.
    if shutil.disk_usage(folder).free < _ROOM_TO_WORK:
        full = tr("git cannot write, since the disk that holds {folder} is full.", folder=folder)
        return GitError(full, f"{tr('Free some disk space and try again.')} {unharmed}")
    if said:
        return GitError(tr("git failed: {said}", said=without_credentials(said)), unharmed)
    if done.returncode < 0:
        cause = signal.strsignal(-done.returncode)
        return GitError(tr("git was stopped by the system: {cause}.", cause=cause), unharmed)
    silent = tr("git failed with exit code {code}, and gave no reason.", code=done.returncode)
    return GitError(silent, unharmed)


def require_git(folder: Path) -> None:
    found = re.search(r"(\d+)\.(\d+)", _run("version", cwd=folder).decode(errors="replace"))
    if found and (int(found[1]), int(found[2])) < _OLDEST_GIT:
        raise EosError(
            tr("Syncing needs git 2.28 or later, and this is git {version}.", version=found[0]),
            tr("Upgrade git."),
        )


class Repository:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.folder = home / ".git"

    def _git(self, *arguments: str, data: bytes = b"", ok: tuple[int, ...] = (0,)) -> bytes:
        settings = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "gc.autoDetach=false")
        options = [word for setting in settings for word in ("-c", setting)]
        return _run(
            f"--git-dir={self.folder}", *options, *arguments, cwd=self._home, data=data, ok=ok
        )

    def _text(self, *arguments: str, ok: tuple[int, ...] = (0,)) -> str:
        return self._git(*arguments, ok=ok).decode(errors="surrogateescape").strip()

    def create(self, scratch: Path) -> None:
        """Made aside and renamed, so that an interruption leaves no half of a repository."""
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            _run("init", "--quiet", "--template=", "--initial-branch=main", cwd=Path(folder))
            shutil.move(Path(folder, ".git"), self.folder)

    def prepare(self, after_a_crash: bool) -> None:
        if after_a_crash:
            for lock in (*self.folder.glob("*.lock"), *self.folder.glob("refs/**/*.lock")):
                lock.unlink(missing_ok=True)
        if (self.folder / "MERGE_HEAD").exists() or any(self.folder.glob("rebase-*")):
            raise EosError(
                tr("A git merge or rebase is unfinished in the home."),
                tr("Abort it (git merge --abort), and let `eos sync --push` do the merging."),
            )
        # For whoever runs `git add` by hand.
        exclude = self.folder / "info" / "exclude"
        if not exclude.exists() or _EXCLUDE.encode() not in exclude.read_bytes():
            exclude.parent.mkdir(exist_ok=True)
            with exclude.open("ab") as file:
                file.write(b"\n" + _EXCLUDE.encode())

    def head(self) -> str | None:
        return self._text("rev-parse", "--quiet", "--verify", "HEAD", ok=(0, 1)) or None

    def merge_base(self, ours: str, theirs: str) -> str | None:
        return self._text("merge-base", ours, theirs, ok=(0, 1)) or None

    def tree(self, commit: str | None) -> dict[str, Entry]:
        rows = (
            self._text("ls-tree", "-r", "-z", "--full-tree", commit).split("\0") if commit else []
        )
        found = (re.fullmatch(r"(\d+) \w+ (\w+)\t(.*)", row, re.DOTALL) for row in rows)
        return {row[3]: Entry(row[1], row[2]) for row in found if row}

    def read(self, entries: Iterable[Entry]) -> dict[Entry, bytes]:
        wanted = list(dict.fromkeys(entries))
        if not wanted:
            return {}
        request = "".join(f"{entry.blob}\n" for entry in wanted).encode()
        reply, position, blobs = self._git("cat-file", "--batch", data=request), 0, {}
        for entry in wanted:
            start = reply.index(b"\n", position) + 1
            position = start + int(reply[position:start].split()[2]) + 1
            blobs[entry] = reply[start : position - 1]
        return blobs

    def commit(self, tree: Mapping[str, Entry | bytes], parents: list[str], message: str) -> str:
        def sized(data: bytes) -> bytes:
            return b"data %d\n%s\n" % (len(data), data)

        who = f"committer ExperienceOS <eos@localhost> {int(time.time())} +0000\n"
        stream = [f"reset {_NEXT}\ncommit {_NEXT}\n{who}".encode(), sized(message.encode())]
        for word, parent in zip(("from", "merge"), parents, strict=False):
            stream.append(f"{word} {parent}\n".encode())
        stream.append(b"deleteall\n")
        for path, content in tree.items():
            name = re.sub(r'["\\\n]', lambda c: f"\\{ord(c[0]):03o}", path)
            mode, blob = ("100644", "inline") if isinstance(content, bytes) else content
            stream.append(f'M {mode} {blob} "{name}"\n'.encode(errors="surrogateescape"))
            stream.append(sized(content) if isinstance(content, bytes) else b"")
        self._git(
            "fast-import", "--quiet", "--force", "--done", data=b"".join([*stream, b"done\n"])
        )
        return self._text("rev-parse", _NEXT)

    def move_head(self, commit: str) -> None:
        self._git("update-ref", "HEAD", commit)
        self._git("read-tree", commit)  # Only so that `git status` makes sense.

    def paths_added(self, commit: str, known: str | None) -> set[str]:
        """Every path that the commits which are not in `known` bring."""
        span = f"{known}..{commit}" if known else commit
        listing = self._text(
            "log",
            "--format=",
            "--name-only",
            "--no-renames",
            "--no-show-signature",
            "--root",
            "--diff-filter=d",
            "-z",
            span,
        )
        return {path.strip("\n") for path in listing.split("\0")} - {""}

    def versions_added(self, path: str, commit: str, known: str | None) -> Iterable[bytes]:
        """Each content of one file that the commits which are not in `known` bring."""
        span = f"{known}..{commit}" if known else commit
        listing = self._text("rev-list", "--objects", span)
        blobs = re.findall(rf"^(\w+) {re.escape(path)}$", listing, re.MULTILINE)
        return self.read(Entry("", blob) for blob in blobs).values()

    def is_remote_name(self, name: str) -> bool:
        return name in self._text("remote").splitlines()

    def fetch(self, remote: str, scratch: Path) -> tuple[str, str | None]:
        """The branch that a clone of the remote would check out, and its commit if it has one."""
        listing = self._text("ls-remote", "--symref", "--", remote, "HEAD", "refs/heads/*")
        branches = re.findall(r"^\w+\t(refs/heads/.*)$", listing, re.MULTILINE)
        if not branches:
            return self._unborn_branch(remote, scratch), None
        default = re.search(r"^ref: (\S+)\tHEAD$", listing, re.MULTILINE)
        branch = default[1] if default and default[1] in branches else branches[0]
        self._git(
            "fetch",
            "--quiet",
            "--no-tags",
            "--no-recurse-submodules",
            "--",
            remote,
            f"+{branch}:{_FETCHED}",
        )
        return branch, self._text("rev-parse", _FETCHED)

    def _unborn_branch(self, remote: str, scratch: Path) -> str:
        """Only a clone learns an empty remote's default branch, the one its clones check out."""
        url = self._text("ls-remote", "--get-url", "--", remote)
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            _run("clone", "--quiet", "--bare", "--template=", "--", url, folder, cwd=self._home)
            return (
                _run(f"--git-dir={folder}", "symbolic-ref", "HEAD", cwd=self._home).decode().strip()
            )

    def push(self, remote: str, commit: str, branch: str) -> bool:
        """False if the remote moved meanwhile."""
        try:
            self._git(
                "push",
                "--no-verify",
                "--no-follow-tags",
                "--no-signed",
                "--",
                remote,
                f"{commit}:{branch}",
            )
        except GitError as error:
            if re.search(_MOVED, error.message):
                return False
            raise
        return True


def holds(entry: Entry | None, data: bytes) -> bool:
    """Whether a tree's entry is this content, without asking git."""
    if entry is None:
        return False
    algorithm = "sha1" if len(entry.blob) == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%s" % (len(data), data)).hexdigest() == entry.blob
