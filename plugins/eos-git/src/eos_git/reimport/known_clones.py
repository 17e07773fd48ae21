"""Where this machine's clones are. Paths stay in `state/`, so they never travel with a record."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from eos_core import EosError, Folders, write_atomically
from eos_git.repository.layout import is_repository


def repository_keys(import_keys: Iterable[str]) -> list[str]:
    """Those of a record's keys that name a repository."""
    return [key for key in import_keys if key.startswith(("repo:", "git:"))]


def with_subfolder(key: str, subfolder: str) -> str:
    """The key of the record for one folder of a repository. With no folder, `key` itself."""
    return f"{key}//{subfolder}" if subfolder else key


def subfolder_of(key: str) -> str:
    return key.partition("//")[2]


def without_subfolder(key: str) -> str:
    return key.partition("//")[0]


@dataclass(frozen=True)
class KnownClone:
    folder: str
    keys: list[str]
    address: str = ""
    """The e-mail address that git gives the user there."""
    identities: list[str] = field(default_factory=list)
    """Only in notes from before schema 3, whose records don't say as whom they were imported."""

    @property
    def is_there(self) -> bool:
        return is_repository(self.folder)

    def given_identities(self) -> list[str]:
        """`identities` without git's own name for the user, which was noted there unasked."""
        names = [identity for identity in self.identities if "@" not in identity]
        if names:
            from eos_git.repository.clone import Clone

            with suppress(EosError, OSError):
                unasked = Clone.open(Path(self.folder)).user().name
                return [identity for identity in self.identities if identity != unasked]
        return [identity for identity in self.identities if identity not in names]


class KnownClones:
    """One small file for each clone, so that imports which run together need no lock."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.state / "git" / "clones"

    def all(self) -> list[KnownClone]:
        return list(filter(None, map(self._read, sorted(self._folder.glob("*.json")))))

    def remember(self, clone: KnownClone) -> None:
        place = with_subfolder(clone.folder, subfolder_of(clone.keys[0]))
        path = self._folder / f"{hashlib.sha256(os.fsencode(place)).hexdigest()[:16]}.json"
        old = self._read(path)
        new = replace(clone, keys=sorted(clone.keys))
        if old and not set(old.keys).isdisjoint(clone.keys):
            new = replace(old, keys=sorted({*old.keys, *clone.keys}), address=clone.address)
        if new != old:
            write_atomically(path, json.dumps(asdict(new), indent=2).encode())

    @staticmethod
    def _read(path: Path) -> KnownClone | None:
        """A damaged note reads as absent, and the next import writes it again."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            data = json.loads(path.read_bytes())
            return KnownClone(
                str(data["folder"]),
                list(map(str, data["keys"])),
                str(data.get("address", "")),
                list(map(str, data["identities"])),
            )
        return None
