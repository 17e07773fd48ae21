"""A local repository: its settings, its remotes and the files at its tip."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from eos_core import EosError, NextStep
from eos_core.repos import Repository, parse_repository
from eos_git._messages import tr
from eos_git.repository import git
from eos_git.repository.commits import Person
from eos_git.repository.layout import is_repository
from eos_git.repository.text import decode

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
        shallow, prefix = git.run(
            folder, "rev-parse", "--is-shallow-repository", "--show-prefix"
        ).partition(b"\n")[::2]
        # Faced with a damaged `.git`, git goes on upwards, and would read some other repository.
        if prefix.strip():
            raise git.GitError(tr("git can't read {folder}: its .git is damaged.", folder=folder))
        config: dict[str, str] = {}
        for entry in git.fields(folder, "config", "--list", "-z"):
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
            common = git.run(folder, "rev-parse", "--git-common-dir").rstrip(b"\r\n")
            shared = (folder / os.fsdecode(common)).resolve()
            folder = shared.parent if shared.name == ".git" else folder
        return decode(os.fsencode(folder.name)).removesuffix(".git")

    def revisions(self, all_branches: bool) -> list[str]:
        """What to ask git for. Tags and stashes hold no work that a branch doesn't."""
        branches = ["--ignore-missing", "--branches", "--remotes", "HEAD"]
        wanted = branches if all_branches else ["--ignore-missing", "HEAD"]
        if git.run(self.folder, "rev-list", "-1", *wanted, "--"):
            return wanted
        if git.run(self.folder, "rev-list", "-1", *branches, "--"):
            raise EosError(
                tr("{name}: the checked-out branch has no commits.", name=self.name),
                steps=(NextStep(tr("To read every branch"), ("--all-branches",), again=True),),
            )
        raise EosError(tr("{name} is empty: it has no commits yet.", name=self.name))

    def user(self) -> Person:
        """The name and address that git would put on a commit made here. Either may be empty."""
        name, email = (
            os.environ.get(f"GIT_AUTHOR_{part.upper()}")
            or self.config.get(f"author.{part}")
            or self.config.get(f"user.{part}", "")
            for part in ("name", "email")
        )
        return Person(name, email)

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
        with suppress(git.GitError, OSError):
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
