"""A selection of records, shown as the owner or as the public may see them."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from eos_core._archive.archive import Archive
from eos_core._archive.naming import resolve
from eos_core._archive.settings import Profile
from eos_core._base.errors import EosError, NotFoundError, UsageError
from eos_core._base.ids import digest, revision_of
from eos_core._base.text import count
from eos_core._base.vocabulary import MAX_QUERY_LENGTH
from eos_core._model.summary import Filters, Problem, Summary
from eos_core._views.redaction import redact

if TYPE_CHECKING:
    from eos_core._views.search import Engine, SearchResult
    from eos_core._views.shown import ExperienceView

# Raise the number when a view would show the same record differently, to renew search indexes.
_RULES = "1"


@lru_cache(maxsize=50_000)  # A server lists the same summaries for every request.
def _public(summary: Summary, email: str) -> Summary:
    texts = " ".join((summary.title, summary.organization, *summary.technology, *summary.tags))
    if redact(texts, email) != texts:
        summary = summary._replace(
            title=redact(summary.title, email),
            organization=redact(summary.organization, email),
            technology=tuple(redact(name, email) for name in summary.technology),
            tags=tuple(redact(tag, email) for tag in summary.tags),
        )
    if summary.import_keys or summary.pending:
        summary = summary._replace(import_keys=(), pending=0)
    return summary


class View:
    """Made by `Context.public_view` or `Context.owner_view`.

    The list of records is taken at first use, so a server makes a new view for each request.
    """

    def __init__(
        self,
        archive: Archive,
        profile: Profile,
        engine: Callable[[], Engine],
        filters: Filters,
        *,
        public: bool,
        include: frozenset[str] = frozenset(),
    ) -> None:
        self._archive = archive
        self._engine = engine
        self._email = profile.email
        self.filters = filters
        self.public = public
        self.include = include
        self.profile = profile
        if public:
            texts = (profile.name, profile.headline, profile.email, profile.url)
            name, headline, email, url = map(self._clean, texts)
            self.profile = Profile(name, headline, email, url)
        self._statuses: tuple[str, ...] = filters.status or (("active",) if public else ())
        self._private = not public or "private" in include
        self._failed: list[Problem] = []
        self._withheld: dict[str, tuple[int, bool]] = {}

    def _clean(self, text: str) -> str:
        return redact(text, self._email) if self.public else text

    def _admits(self, status: str, visibility: str) -> bool:
        """Whether the audience may see a record at all, whatever the filters."""
        return not self.public or (
            status in self._statuses and (self._private or visibility == "public")
        )

    @cached_property
    def _listing(self) -> tuple[list[Summary], list[Problem]]:
        return self._archive.summaries(), self._archive.problems

    @cached_property
    def _admitted(self) -> list[Summary]:
        if not self.public:
            return self._listing[0]
        admitted = (s for s in self._listing[0] if self._admits(s.status, s.visibility))
        return [_public(summary, self._email) for summary in admitted]

    @cached_property
    def _selected(self) -> list[Summary]:
        return self.filters.select(self._admitted)

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {summary.id: summary.title for summary in self._selected}

    def summaries(self) -> list[Summary]:
        """The selected records, the most recent work first. No record is opened for this."""
        return list(self._selected)

    @property
    def problems(self) -> list[Problem]:
        """For the owner: records that are missing from the view because they cannot be read."""
        return [*self._listing[1], *self._failed]

    def get(self, reference: str) -> ExperienceView:
        """A selected record. One that the view leaves out is as unknown as one that never was."""
        return self._show(resolve(reference, self._titles))

    def __iter__(self) -> Iterator[ExperienceView]:
        for summary in self._selected:
            try:
                yield self._show(summary.id)
            except NotFoundError:
                continue
            except EosError as error:
                self._failed.append(Problem(summary.id, error.message, error.hint, summary.id))

    def _show(self, id: str) -> ExperienceView:
        from eos_core._model.codec import decode_stored
        from eos_core._views.projection import Projection

        stored = self._archive.stored(id)
        record = decode_stored(id, *stored)
        if not self._admits(record.status, record.visibility):  # It changed since it was listed.
            raise NotFoundError(f"No experience matches {id!r}.")
        reflections = not self.public or "reflections" in self.include
        projection = Projection(self._clean, not self.public, self._private, reflections)
        shown = projection.show(record, revision_of(stored.data), self._archive._verdicts.read(id))
        self._withheld[id] = (
            sum(shown.hidden.values()),
            bool(record.reflection) and not reflections,
        )
        return shown

    def search(self, query: str, limit: int = 20) -> SearchResult:
        if len(query) > MAX_QUERY_LENGTH:
            raise UsageError(
                f"The query has {len(query):,} characters, past the limit of {MAX_QUERY_LENGTH:,}."
            )
        return self._engine().search(query, self, limit)

    @property
    def audience(self) -> str:
        """A file name that is equal for views which show the same text, whatever their filters."""
        if not self.public:
            return f"owner-{_RULES}"
        return "public-" + digest(_RULES, self._email, *sorted({*self._statuses, *self.include}))

    def unfiltered(self) -> View:
        """All that this view's audience may see, which is what an engine indexes."""
        wider = self._with(Filters(status=self._statuses if self.public else ()))
        wider._admitted = self._admitted
        return wider

    def _with(self, filters: Filters) -> View:
        view = View(
            self._archive,
            self.profile,
            self._engine,
            filters,
            public=self.public,
            include=self.include,
        )
        view._listing, view._failed = self._listing, self._failed
        return view

    def left_out(self) -> list[str]:
        """For the owner: what a public view withholds, each with the way to bring it in."""
        if not self.public:
            return []
        matching = dataclasses.replace(self.filters, status=()).select(self._listing[0])
        others = [s.status for s in matching if s.status not in self._statuses]
        wanted = [s for s in matching if s.status in self._statuses]
        private = [s for s in wanted if not self._admits(s.status, s.visibility)]
        pending = sum(s.pending for s in wanted if self._admits(s.status, s.visibility))
        withheld = self._withheld.values()  # Known only of the records that were opened.
        reasons = [
            (others.count("draft"), "draft", "run `eos confirm`"),
            (len(private), "private record", "add `--include private`"),
            (others.count("archived"), "archived record", "add `--status active,archived`"),
            (pending, "pending addition", "run `eos confirm`"),
            (sum(n for n, _ in withheld), "private or local link", "add `--include private`"),
            (sum(has for _, has in withheld), "reflection", "add `--include reflections`"),
        ]
        return [f"{count(number, noun)}: {remedy}" for number, noun, remedy in reasons if number]
