"""`dismissed/` has a file for each source key of a deleted import, so that it stays away."""

import json
from collections.abc import Iterable

from eos_core._archive.transaction import Transaction
from eos_core._base.files import Folders
from eos_core._base.ids import digest
from eos_core._model.experience import Experience


def _name(key: str) -> str:
    return f"dismissed/{digest(key)}.json"


def is_dismissed(folders: Folders, keys: Iterable[str]) -> bool:
    return any((folders.home / _name(key)).exists() for key in keys)


def dismiss(transaction: Transaction, experience: Experience) -> None:
    for entry in experience.imports:
        for key in (entry.key, *entry.aliases):
            note = json.dumps({"key": key}, ensure_ascii=False) + "\n"
            transaction.put_file(_name(key), note.encode())


def readmit(transaction: Transaction, keys: Iterable[str]) -> None:
    for key in keys:
        transaction.put_file(_name(key), None)
