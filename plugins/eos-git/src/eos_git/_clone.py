"""A local repository: its settings, its remotes and the files at its tip."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from eos_core import EosError
from eos_core.repos import Repository, parse_repository
from eos_git import _git
from eos_git._discovery import is_repository
from eos_git._text import LONGEST_READ, decode

_ORIGIN = "remote.origin.url"


@dataclass(frozen=True)
class Clone:
    folder: Path
    config: Mapping[str, str]
    shallow: bool

    @classmethod
    def open(cls, folder: Path) -> "Clone":
        folder = folder.resolve()
        if folder.name == ".git":
            folder = folder.parent
        shallow, prefix = _git.run(
            folder, "rev-parse", "--is-shallow-repository", "--show-prefix"
        ).partition(b"\n")[::2]
        # Faced with a damaged `.git`, git goes on upwards, and would read some other repository.
        if prefix.strip():
            raise _git.GitError(f"git can't read {folder}: its .git is damaged.")
        config: dict[str, str] = {}
        for entry in _git.fields(folder, "config", "--list", "-z"):
            name, _, value = decode(entry).partition("\n")
            # A remote fetches from its first URL; elsewhere the last value wins.
            if not (name.startswith("remote.") and name in config):
                config[name] = value
        return cls(folder, config, shallow == b"true")

    @property
    def name(self) -> str:
        """The folder's name; for a linked worktree, that of the clone it belongs to."""
        folder = self.folder
        if (folder / ".git").is_file():
            common = _git.run(folder, "rev-parse", "--git-common-dir").rstrip(b"\r\n")
            shared = (folder / os.fsdecode(common)).resolve()
            folder = shared.parent if shared.name == ".git" else folder
        return decode(os.fsencode(folder.name)).removesuffix(".git")

    def revisions(self, all_branches: bool) -> list[str]:
        """What to ask git for. Tags and stashes hold no work that a branch doesn't."""
        branches = ["--ignore-missing", "--branches", "--remotes", "HEAD"]
        wanted = branches if all_branches else ["--ignore-missing", "HEAD"]
        if _git.run(self.folder, "rev-list", "-1", *wanted, "--"):
            return wanted
        if _git.run(self.folder, "rev-list", "-1", *branches, "--"):
            raise EosError(
                f"{self.name}: the checked-out branch has no commits.",
                "To read its other branches, add --all-branches.",
            )
        raise EosError(f"{self.name} is empty: it has no commits yet.")

    def identity(self) -> list[str]:
        """The name and address that git would put on a commit made here."""
        found = (
            os.environ.get(f"GIT_AUTHOR_{part.upper()}")
            or self.config.get(f"author.{part}")
            or self.config.get(f"user.{part}")
            for part in ("name", "email")
        )
        return [text for text in found if text]

    def remotes(self, forges: Mapping[str, str]) -> list[Repository]:
        """The hosted repositories that it names, `origin` first."""
        names = [key for key in self.config if re.fullmatch(r"remote\..+\.url", key)]
        remotes = []
        for name in sorted(names, key=lambda name: name != _ORIGIN):
            written = parse_repository(self.config[name], forges)
            # A shorthand must be expanded, but a mirror must not replace the forge.
            if not (written and written.forge):
                written = parse_repository(self._expand(self.config[name]), forges) or written
            remotes += [written] if written else []
        return remotes

    def origins(self) -> "list[Clone]":
        """Itself, the local repository that it was cloned from, and so on back."""
        chain = [self]
        with suppress(_git.GitError, OSError):
            while path := chain[-1].config.get(_ORIGIN):
                if path.startswith("file:///"):
                    path = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(path.removeprefix("file://")))
                # Merely looking at a network share would contact its host.
                if re.match(r"[\\/]{2}", path) or not is_repository(str(chain[-1].folder / path)):
                    break
                origin = Clone.open(chain[-1].folder / path)
                if any(origin.folder == clone.folder for clone in chain):
                    break
                chain.append(origin)
        return chain

    def _expand(self, url: str) -> str:
        bases = {
            short: found[1]
            for key, short in self.config.items()
            if (found := re.fullmatch(r"url\.(.+)\.insteadof", key)) and url.startswith(short)
        }
        longest = max(bases, key=len, default=None)
        return url if longest is None else bases[longest] + url[len(longest) :]


class Tree:
    """The ordinary files of one commit. Those that a partial clone lacks read as absent."""

    def __init__(self, folder: Path, sha: str) -> None:
        self._folder = folder
        self._objects: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        with suppress(_git.GitError):
            for entry in _git.fields(folder, "ls-tree", "-r", "-l", "-z", "--full-tree", sha):
                about, _, written = entry.partition(b"\t")
                mode, _, name, size = about.split()
                if mode.startswith(b"100") and size.isdigit():
                    path = decode(written)
                    self._objects[path], self.sizes[path] = name.decode(), int(size)

    def read(self, paths: Iterable[str], limit: int = LONGEST_READ) -> dict[str, bytes]:
        """The first `limit` bytes of each of `paths` that is there."""
        wanted = [path for path in paths if path in self._objects]
        if not wanted:
            return {}
        contents = {}
        names = [self._objects[path] for path in wanted]
        with _git.output(self._folder, "cat-file", "--batch", lines=names) as stream:
            for path in wanted:
                if stream.readline().split()[1:2] == [b"blob"]:
                    contents[path] = stream.read(min(self.sizes[path], limit))
                    left = self.sizes[path] + 1 - len(contents[path])
                    while left and (skipped := stream.read(min(left, 1 << 16))):
                        left -= len(skipped)
        return contents
