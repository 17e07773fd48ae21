"""`dismissed/` has a file for each source key of a deleted import, so that it stays away.

A repository's keys change with its remote and its name. So the file also holds a sample of the
commits, as the ids of their evidence, by which the same history is known under any name.
"""

import contextlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from eos_core._archive.transaction import Transaction
from eos_core._base.files import Folders
from eos_core._base.ids import digest, evidence_id
from eos_core._model.experience import Experience

_SAMPLE = 16


@dataclass(frozen=True)
class Dismissal:
    name: str
    """Of its file in the home."""
    private: bool = False
    commits: int = 0
    sample: frozenset[str] = frozenset()


def _name(key: str) -> str:
    return f"dismissed/{digest(key)}.json"


def _commits(experience: Experience) -> set[str]:
    return {evidence_id(item.location) for item in experience.evidence if item.kind == "commit"}


class Dismissals:
    def __init__(self, folders: Folders) -> None:
        self._home = folders.home

    @cached_property
    def all(self) -> list[Dismissal]:
        return [self._read(f"dismissed/{p.name}") for p in self._home.glob("dismissed/*.json")]

    def _read(self, name: str) -> Dismissal:
        """A damaged file still keeps its key away."""
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            note = json.loads((self._home / name).read_bytes())
            sample = frozenset(note.get("sample", ()))
            return Dismissal(name, bool(note.get("private")), int(note.get("commits", 0)), sample)
        return Dismissal(name)

    def of(self, keys: Sequence[str], offer: Experience) -> list[Dismissal]:
        """Those that keep this source away: by a key, or as the larger part of its history."""
        names, commits = set(map(_name, keys)), _commits(offer) if self.all else set()
        return [
            each
            for each in self.all
            if each.name in names
            or (
                2 * each.commits >= len(commits)
                and 4 * len(each.sample & commits) > 3 * len(each.sample)
            )
        ]

    def hid_some_of(self, offer: Experience) -> bool:
        """Whether a deleted private record had any of these commits."""
        hidden = {id for each in self.all if each.private for id in each.sample}
        return bool(hidden) and not hidden.isdisjoint(_commits(offer))


def _notes(experience: Experience) -> Iterator[tuple[str, dict[str, object]]]:
    commits = _commits(experience)
    for entry in experience.imports:
        # Ids are digests, so the lowest are a fair sample. A merged record has one for each source.
        own = sorted(commits.intersection(entry.seen))
        for key in (entry.key, *entry.aliases):
            note: dict[str, object] = {"key": key}
            if experience.visibility == "private":
                note["private"] = True
            if own:
                note.update(commits=len(own), sample=own[:_SAMPLE])
            yield key, note


def dismiss(transaction: Transaction, experience: Experience) -> None:
    for key, note in _notes(experience):
        transaction.put_file(_name(key), (json.dumps(note, ensure_ascii=False) + "\n").encode())


def readmit(
    transaction: Transaction, keys: Iterable[str], dismissals: Iterable[Dismissal] = ()
) -> None:
    for name in (*map(_name, keys), *(each.name for each in dismissals)):
        transaction.put_file(name, None)
