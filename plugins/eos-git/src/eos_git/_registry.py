"""Where this machine's clones are, and whose commits were imported from each.

Paths and addresses stay in `state/`, so that they never travel with a record.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from eos_core import Folders, write_atomically
from eos_git._discovery import is_repository


@dataclass(frozen=True)
class KnownClone:
    folder: str
    keys: list[str]
    identities: list[str]

    @property
    def is_there(self) -> bool:
        return is_repository(self.folder)


class Registry:
    """One small file for each clone, so that imports which run together need no lock."""

    def __init__(self, folders: Folders) -> None:
        self._folder = folders.state / "git" / "clones"

    def clones(self) -> list[KnownClone]:
        return list(filter(None, map(self._read, sorted(self._folder.glob("*.json")))))

    def remember(self, clone: KnownClone) -> None:
        path = self._folder / f"{hashlib.sha256(os.fsencode(clone.folder)).hexdigest()[:16]}.json"
        old = self._read(path)
        if old and not set(old.keys).isdisjoint(clone.keys):
            keys, identities = {*old.keys, *clone.keys}, {*old.identities, *clone.identities}
        else:
            keys, identities = set(clone.keys), set(clone.identities)
        new = KnownClone(clone.folder, sorted(keys), sorted(identities))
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
                list(map(str, data["identities"])),
            )
        return None
