"""The verdicts on each record's evidence, in `state/verdicts/`, by location."""

import json
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from eos_core._base.cache import load_cache, save_cache
from eos_core._base.errors import EosError
from eos_core._base.files import Folders, write_atomically
from eos_core._model.summary import Summary

if TYPE_CHECKING:
    from eos_core._model.experience import Experience
    from eos_core._model.proof import Checked

_LAYOUT = "proof-3"


class Verdicts:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.state / "verdicts"
        self._counts = folders.cache / "proof"

    def read(self, id: str) -> "dict[str, Checked]":
        """A damaged file reads as empty: the evidence is then unchecked until the next `verify`."""
        from eos_core._model.proof import Checked

        try:
            rows = json.loads((self._folder / f"{id}.json").read_bytes())["verdicts"]
            return {location: Checked(*row) for location, row in rows.items()}
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return {}

    def write(self, id: str, verdicts: "Mapping[str, Checked]") -> None:
        rows = {where: list(vars(checked).values()) for where, checked in verdicts.items()}
        text = json.dumps({"verdicts": rows}, ensure_ascii=False)
        write_atomically(self._folder / f"{id}.json", text.encode(errors="replace"))

    def apply(self, summaries: list[Summary], load: "Callable[[str], Experience]") -> None:
        """Correct the proof counts, which a store works out as if nothing had been checked."""
        if not self._folder.is_dir():
            return
        with os.scandir(self._folder) as listing:
            files = {file.name[:-5]: file for file in listing}
        known = load_cache(self._counts, _LAYOUT)
        counts = {}
        for position, summary in enumerate(summaries):
            if not (summary.linked or summary.pending) or summary.id not in files:
                continue
            info = files[summary.id].stat()
            stamp = (summary.revision, info.st_size, info.st_mtime_ns, info.st_ino)
            entry = known.get(summary.id)
            if entry is None or entry[0] != stamp:
                from eos_core._model.proof import count_proof, proof_revision

                try:
                    record, verdicts = load(summary.id), self.read(summary.id)
                except EosError:  # Changed since it was listed; the next listing will tell.
                    continue
                entry = (stamp, count_proof(record, verdicts), proof_revision(record, verdicts))
            counts[summary.id] = entry
            verified, linked, own_word = entry[1]
            summaries[position] = summary._replace(
                verified=verified, linked=linked, self_reported=own_word, proof_revision=entry[2]
            )
        if counts != known:
            save_cache(self._counts, _LAYOUT, counts)
