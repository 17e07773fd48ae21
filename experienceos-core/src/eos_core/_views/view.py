"""A selection of records, shown as the owner or as the public may see them."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Protocol

from eos_core._archive.archive import Archive
from eos_core._archive.naming import resolve
from eos_core._archive.settings import Profile
from eos_core._base.errors import EosError, NotFoundError, UsageError
from eos_core._base.events import Notice
from eos_core._base.ids import derived_experience_id, digest, revision_of
from eos_core._base.messages import tr
from eos_core._base.vocabulary import MAX_QUERY_LENGTH
from eos_core._model.summary import Filters, Problem, Summary, Tally
from eos_core._views.left_out import Omission, Opened, omissions, stray_key_notices
from eos_core._views.private_work import PrivateWork
from eos_core._views.redaction import count_marks, redact

if TYPE_CHECKING:
    from eos_core._model.experience import Experience
    from eos_core._views.hits import SearchResult
    from eos_core._views.shown import ExperienceView

# Raise the number when a view would show the same record differently, to renew search indexes.
_RULES = "3"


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
    return summary._replace(
        import_keys=(),
        pending=0,
        shared="",
        shared_under_parent=False,
        private_claims=0,
        hides=False,
        links=0,
        stray_keys=(),
    )


def _public_face(summary: Summary, counts: Tally, id: str) -> Summary:
    return Summary(
        id=id,
        revision=summary.revision,
        schema_version=summary.schema_version,
        title=summary.shared,
        type=summary.type,
        status=summary.status,
        visibility="private",
        organization="",
        start=summary.start and summary.start[:7],
        end=summary.end and summary.end[:7],
        ongoing=summary.ongoing,
        technology=summary.technology,
        tags=(),
        updated_at=None,
        import_keys=(),
        pending=0,
        proof_revision=summary.proof_revision,
        parent=summary.parent if summary.shared_under_parent else None,
        **counts._asdict(),
    )


class Engine(Protocol):
    """What a search engine provides."""

    def search(self, query: str, view: View, limit: int) -> SearchResult:
        """The best hits first. Only what the view shows may match or be quoted."""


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
        self._me = (profile.name, profile.email, *profile.identities)
        self.filters = filters
        self.public = public
        self.include = include
        self.profile = profile
        if public:
            texts = (profile.name, profile.headline, profile.email, profile.url)
            name, headline, email, url = map(self._clean, texts)
            self.profile = Profile(name, headline, email, url, phone=self._clean(profile.phone))
        self._statuses: tuple[str, ...] = filters.status or (("active",) if public else ())
        self._private = not public or "private" in include
        self._failed: list[Problem] = []
        self._opened: dict[str, Opened] = {}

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
    def _private_work(self) -> PrivateWork:
        return PrivateWork(self._archive, self._listing[0])

    @cached_property
    def _faces(self) -> dict[str, tuple[str, Summary]]:
        """Each shared record's stored id and public summary, by its public id."""
        faces: dict[str, tuple[str, Summary]] = {}
        shared = [] if self._private else [s for s in self._listing[0] if s.shared]
        for summary in sorted(shared):
            if summary.status in self._statuses:
                # Its own id derives from its source's address, which could be guessed from that.
                id = derived_experience_id(f"shared:{summary.shared}")
                while id in faces:
                    id = derived_experience_id(id)
                counts = self._private_work.public_tally(summary)
                faces[id] = summary.id, _public_face(summary, counts, id)
        return faces

    def _without_hidden_parts(self, summary: Summary) -> Summary:
        if self._private:
            return summary
        if summary.private_claims:
            summary = summary._replace(**self._private_work.public_tally(summary)._asdict())
        if places := self._private_work.reached_by(summary):
            # It shows less than it did, though its file is the same, and an index must notice.
            summary = summary._replace(proof_revision=digest(summary.proof_revision, *places))
        return summary

    @cached_property
    def _admitted(self) -> list[Summary]:
        admitted = self._listing[0]
        if self.public:
            faces = dict(self._faces.values())
            admitted = [
                _public(faces.get(s.id) or self._without_hidden_parts(s), self._email)
                for s in admitted
                if s.id in faces or self._admits(s.status, s.visibility)
            ]
            self._private_work.save()
        if not any(summary.parent for summary in admitted):
            return admitted
        jobs = {s.id for s in admitted if not s.parent}
        return [
            s._replace(parent=None) if s.parent and s.parent not in jobs else s for s in admitted
        ]

    @cached_property
    def _parents(self) -> dict[str, str]:
        return {summary.id: summary.parent for summary in self._admitted if summary.parent}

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

        shared = id in self._faces
        stored_id = self._faces[id][0] if shared else id
        stored = self._archive.stored(stored_id)
        record = decode_stored(stored_id, *stored)
        still_shared = record.shared_as.strip() and record.status in self._statuses
        if not (still_shared if shared else self._admits(record.status, record.visibility)):
            # It changed since it was listed.
            raise NotFoundError(tr("No experience matches {reference!r}.", reference=id))
        return self._project(record, revision_of(stored.data), face=id if shared else None)

    def _project(
        self, record: Experience, revision: str = "", *, face: str | None = None
    ) -> ExperienceView:
        """Show a record that the audience may see, or its public face under the id `face`."""
        from eos_core._model.identities import authors_beyond
        from eos_core._views.period import Window
        from eos_core._views.projection import Projection
        from eos_core._views.withholding import public_face, withhold

        stored_id, shared = record.id, face is not None
        verdicts = self._archive._verdicts.read(stored_id)
        if face:
            record = public_face(record, face)
        elif self.public:
            if not self._private:
                self._private_work.hide_links(record)
            for location in withhold(record, private=self._private) & verdicts.keys():
                verdicts[location] = dataclasses.replace(verdicts[location], detail="")
        replaced = 0

        def clean(text: str) -> str:
            nonlocal replaced
            if (cleaned := redact(text, self._email)) != text:
                replaced += max(0, count_marks(cleaned) - count_marks(text))
            return cleaned

        reflections = not self.public or "reflections" in self.include
        window = Window(self.filters.since, self.filters.until)
        cleaner = clean if self.public else str
        shown = Projection(cleaner, not self.public, self._private, reflections, window).show(
            record, revision, verdicts, parent=self._parents.get(record.id), shared=shared
        )
        if others := authors_beyond(record, self._me):
            names = (self._clean(name) or tr("another address") for name in others)
            shown = dataclasses.replace(shown, checked_as=tuple(names))
        links = 0 if shared else sum(shown.hidden.values())
        self._opened[stored_id] = Opened(
            links, bool(record.reflection) and not reflections, replaced
        )
        return shown

    def search(self, query: str, limit: int = 20) -> SearchResult:
        """The best hits among what the view shows."""
        if len(query) > MAX_QUERY_LENGTH:
            raise UsageError(
                tr(
                    "The query has {n:,} characters, past the limit of {limit:,}.",
                    n=len(query),
                    limit=MAX_QUERY_LENGTH,
                )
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
        view._private_work = self._private_work
        return view

    def left_out(self) -> list[str]:
        """For the owner: what a public view withholds, a line for each kind, with its remedy."""
        return [str(omission) for omission in self._omissions()]

    def left_out_notices(self) -> list[Notice]:
        """The same as notices, whose steps name the records, and a warning for each stray key.

        Links, reflections and replaced text are known only of the records that were opened.
        """
        found = self._omissions()
        stray = [s for s in self._listing[0] if s.stray_keys and not self._private]
        ids = {*(s.id for s in stray), *(id for omission in found for id in omission.ids)}
        short = self._archive.short_ids(ids) if ids else {}
        return [*stray_key_notices(stray, short), *(each.notice(short) for each in found)]

    def _omissions(self) -> list[Omission]:
        if not self.public:
            return []
        matching = dataclasses.replace(self.filters, status=()).select(self._listing[0])
        faces = dict(self._faces.values())
        unshared = {s.id: s.claims - faces[s.id].claims for s in matching if s.id in faces}
        return list(
            omissions(
                matching, self._statuses, self._opened, private=self._private, unshared=unshared
            )
        )
