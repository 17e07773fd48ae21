"""What a public view must know of private work across the archive, without opening it each time.

Two things depend on more than a summary holds. A record's public dates and counts must leave out
its hidden claims. And a link that the user put on a public record is private as long as it points
into private work, whichever of the two came first.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from eos_core._archive.archive import Archive
from eos_core._base.cache import load_cache, save_cache
from eos_core._base.errors import EosError
from eos_core._base.locations import commit_sha, web_url
from eos_core._model.summary import Summary, Tally, tally

if TYPE_CHECKING:
    from eos_core._model.experience import Evidence, Experience

# Raise the number when the same record would give another entry.
_LAYOUT = "private-work-1"
_WORK = ("commit", "pull_request", "issue")
_REPOSITORY = r"(.+?/.+?)(?:/-)?/(?:commits?|pulls?|pull-requests|merge_requests|issues)/\w+$"


class _Entry(NamedTuple):
    stamp: tuple[str, str]
    public: tuple[Any, ...]
    """The Tally of what the public may see of the record."""
    private: str
    """The places of its private work, one a line."""
    linked: str
    """The places that its own links lie in, one a line."""


class PrivateWork:
    """Kept in `cache/`, with an entry for each record that was asked about."""

    def __init__(self, archive: Archive, summaries: list[Summary]) -> None:
        self._archive, self._summaries = archive, summaries
        self._path = archive._folders.cache / "private-work"
        self._changed = False

    @cached_property
    def _entries(self) -> dict[str, Any]:
        return load_cache(self._path, _LAYOUT)

    def _entry(self, summary: Summary) -> _Entry:
        stamp = (summary.revision, summary.proof_revision)
        entry = self._entries.get(summary.id)
        if entry is None or entry[0] != stamp:
            try:
                entry = self._entries[summary.id] = (stamp, *self._read(summary.id))
            except EosError:  # Changed since it was listed. What it hid before stays hidden.
                entry = entry or (stamp, tuple(Tally("", "", 0, 0, 0, 0)), "", "")
            self._changed = True
        return _Entry(*entry)

    def _read(self, id: str) -> tuple[tuple[Any, ...], str, str]:
        from eos_core._views.withholding import public_face, withhold

        record = self._archive._load(id)
        private = "\n".join(private_places(record))
        linked = {place for item in _linked(record) for place in _places_around(item.location)}
        if record.visibility == "private" and record.shared_as.strip():
            record = public_face(record, id)
        else:
            withhold(record, private=False)
        counts = tally(record, self._archive._verdicts.read(id))
        return tuple(counts), private, "\n".join(sorted(linked))

    def save(self) -> None:
        if self._changed:
            ids = self._entries.keys() & {summary.id for summary in self._summaries}
            save_cache(self._path, _LAYOUT, {id: self._entries[id] for id in ids})
            self._changed = False

    @cached_property
    def places(self) -> set[str]:
        """The commits, pages and repositories that some record keeps private."""
        holders = (s for s in self._summaries if s.visibility == "private" or s.hides)
        lines = "\n".join(self._entry(s).private for s in holders if s.links or s.import_keys)
        return set(lines.split("\n")) - {""}

    def public_tally(self, summary: Summary) -> Tally:
        return Tally(*self._entry(summary).public)

    def reached_by(self, summary: Summary) -> list[str]:
        """The private places that a record's own links lie in."""
        if not (summary.links and self.places):
            return []
        return [place for place in self._entry(summary).linked.split("\n") if place in self.places]

    def hide_links(self, record: Experience) -> None:
        """Make private each link of the record that points into private work."""
        for item in _linked(record):
            if self.places and not self.places.isdisjoint(_places_around(item.location)):
                item.private = True


def private_places(record: Experience) -> set[str]:
    from eos_core._model.hiding import hidden_claims, imported_ids

    whole, imported = record.visibility == "private", imported_ids(record)
    hidden = hidden_claims(record, pending=False)
    of_hidden = {id for _, c in record.claims() if c.id in hidden for id in c.evidence}
    of_hidden.difference_update(*(c.evidence for _, c in record.claims() if c.id not in hidden))
    places = set()
    for item in record.evidence:
        # A private note may well cite a public page, so only the work itself counts.
        work = item.kind in _WORK or (item.kind == "repo" and item.id in imported)
        if item.private or (work and (whole or item.id in of_hidden)):
            address = _address(item.location)
            places.add((commit_sha(item.location) or "")[:7] or address)
            if whole and item.id in imported and (found := re.match(_REPOSITORY, address)):
                places.add(found[1])
    return places - {""}


def _linked(record: Experience) -> list[Evidence]:
    """What no import brought. What one did bring is as public as its own record."""
    from eos_core._model.hiding import imported_ids

    imported = imported_ids(record)
    return [item for item in record.evidence if item.id not in imported]


def _address(location: str) -> str:
    url = (web_url(location) or "").lower().partition("://")[2].removeprefix("www.")
    return url.partition("#")[0].rstrip("/").removesuffix(".git")


def _places_around(location: str) -> list[str]:
    """Its commit, however short the SHA, its address, and each folder above that."""
    address = _address(location)
    steps = address.partition("?")[0].split("/")
    above = ("/".join(steps[:length]) for length in range(2, len(steps) + 1))
    return [place for place in ((commit_sha(location) or "")[:7], address, *above) if place]
