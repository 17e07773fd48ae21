"""The folders of a home, and writes that survive a crash."""

import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Folders:
    """Where things live. Nothing is created until it is written."""

    home: Path

    @property
    def config(self) -> Path:
        return self.home / "config.toml"

    @property
    def experiences(self) -> Path:
        return self.home / "experiences"

    @property
    def dismissed(self) -> Path:
        return self.home / "dismissed"

    @property
    def history(self) -> Path:
        return self.home / "history"

    @property
    def state(self) -> Path:
        return self.home / "state"

    @property
    def cache(self) -> Path:
        return self.home / "cache"


def find_home(given: str | Path | None) -> Path:
    chosen = given or os.environ.get("EXPERIENCEOS_HOME") or "~/.experienceos"
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def make_folder(folder: Path) -> Path:
    """Create a folder and its missing parents, each for its owner only."""
    if not folder.is_dir():
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _sync_folder(folder.parent)
    return folder


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Leave either the old content or the new. `durable=False` skips fsync, for caches."""
    path = Path(os.path.realpath(path))  # A symlinked file, as in dotfiles, stays a symlink.
    make_folder(path.parent)
    temporary = path.with_name(f".eos-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            with contextlib.suppress(OSError):
                os.chmod(temporary, path.stat().st_mode & 0o777)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace(temporary, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            temporary.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
    if durable:
        _sync_folder(path.parent)


def replace(source: Path, target: Path) -> None:
    """Rename. Windows refuses while a reader or a virus scanner has the target open, so wait."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1.0) if os.name == "nt" else ():
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(pause)
    return os.replace(source, target)


def remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    _sync_folder(path.parent)


def remove_leftovers(folder: Path) -> None:
    """Clear away what killed writes left aside. Nobody else may be writing to the folder."""
    for path in folder.glob(".eos-*.tmp"):
        path.unlink(missing_ok=True)


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def _sync_folder(folder: Path) -> None:
    with contextlib.suppress(OSError):  # Windows and some network disks cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
