"""Run git on a repository that may be a stranger's.

Only plumbing commands are used, which ignore the pager, colour, signature and diff-driver
settings. The settings that even plumbing obeys, and that could run a command, are overridden.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from eos_core import EosError
from eos_git._messages import tr
from eos_git.repository.layout import is_bare

_OVERRIDES = (
    "core.fsmonitor=",
    f"core.hooksPath={os.devnull}",
    f"core.attributesFile={os.devnull}",
    "core.bigFileThreshold=8m",
    "protocol.allow=never",
)
# Other GIT_ variables, such as those set inside a hook, would point git at another repository.
_INHERITED = ("GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_CEILING_DIRECTORIES")


class GitError(EosError):
    """Git ran and refused."""


def run(folder: Path, *arguments: str, lines: Iterable[str] = ()) -> bytes:
    """Git's whole output, with `lines` as its input."""
    with output(folder, *arguments, lines=lines) as stream:
        return stream.read()


def fields(folder: Path, *arguments: str, lines: Iterable[str] = ()) -> Iterator[bytes]:
    """Git's NUL-terminated fields, as it writes them, so that memory stays flat."""
    with output(folder, *arguments, lines=lines) as stream:
        rest = b""
        while block := stream.read(1 << 15):
            *whole, rest = (rest + block).split(b"\0")
            yield from whole


@contextmanager
def output(folder: Path, *arguments: str, lines: Iterable[str] = ()) -> Iterator[IO[bytes]]:
    """Git's output as a stream, which the caller reads to its end."""
    command = ["git", "--no-pager", "--no-replace-objects", "-C", str(folder)]
    # Under `safe.bareRepository=explicit`, git reads a bare repository only if it is named so.
    if is_bare(str(folder)) and _is_own(folder):
        command.append("--git-dir=.")
    for override in _OVERRIDES:
        command += ["-c", override]
    # Input and errors go through files: with three pipes, each side can wait for the other.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
        given.writelines(line.encode("utf-8", "surrogateescape") + b"\n" for line in lines)
        given.seek(0)
        try:
            process = subprocess.Popen(
                [*command, *arguments],
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=_environment(),
            )
        except FileNotFoundError:
            raise EosError(
                tr("git is not installed."), tr("Install it, or add it to PATH.")
            ) from None
        with process:
            assert process.stdout is not None
            try:
                yield process.stdout
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            errors.seek(0)
            raise _refusal(folder, errors.read().decode("utf-8", "replace"))


def _is_own(folder: Path) -> bool:
    """Naming a repository turns off git's check of its owner, so another user's is left to git."""
    return sys.platform == "win32" or folder.stat().st_uid == os.getuid()


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_INHERITED)
    }
    # A partial clone would fetch what it lacks, through a command that its config names.
    offline = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "GIT_TERMINAL_PROMPT": "0"}
    return {**kept, **offline, "GIT_OPTIONAL_LOCKS": "0", "GIT_FLUSH": "0", "LC_ALL": "C"}


def _refusal(folder: Path, errors: str) -> GitError:
    if "dubious ownership" in errors:
        return GitError(
            tr("git won't read {folder}, because another user owns it.", folder=folder),
            tr("If you trust it, add it to git's safe.directory setting."),
        )
    lines = errors.strip().splitlines() or [tr("it gave no reason")]
    reason = next((line for line in lines if line.startswith("fatal: ")), lines[-1])
    return GitError(
        tr("git can't read {folder}: {why}", folder=folder, why=reason.removeprefix("fatal: "))
    )
