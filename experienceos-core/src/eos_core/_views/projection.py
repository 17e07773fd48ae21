"""Turn a record into what one audience may see of it. Only the fields named here get through."""

import functools
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from eos_core._base.locations import commit_sha, is_checkable, web_url
from eos_core._base.vocabulary import CLAIM_FIELDS
from eos_core._model.experience import Claim, Evidence, Experience, Fact
from eos_core._model.proof import Checked, author_of, is_reworded, proof_of, usable_evidence
from eos_core._views.period import Window, dates_of
from eos_core._views.shown import (
    ClaimView,
    EvidenceView,
    ExperienceView,
    PeriodView,
    ReleaseView,
    RoleView,
)

# A pull request or a document tells a reader more than any one commit does.
_KIND_ORDER = {"repo": 0, "pull_request": 0, "issue": 2, "commit": 3}


@dataclass(frozen=True)
class Projection:
    """Shows a record. For the public, `withhold` has first removed what the user hid."""

    clean: Callable[[str], str]
    owner: bool
    private: bool
    reflections: bool
    window: Window

    def show(
        self,
        record: Experience,
        revision: str,
        verdicts: Mapping[str, Checked],
        *,
        parent: str | None,
        shared: bool,
    ) -> ExperienceView:
        clean = functools.cache(self.clean)  # A history repeats its authors, details and subjects.
        claims = _Claims(self, record, verdicts, clean)
        fields = {field: claims.of(field) for field in CLAIM_FIELDS}
        months = {
            clean(name): tuple(month for month in dates if self.window.holds(month) is not False)
            for name, dates in record.technology_months.items()
            if name in record.technology
        }
        technology = map(clean, record.technology)
        return ExperienceView(
            id=record.id,
            title=clean(record.title),
            type=record.type,
            organization=clean(record.organization),
            period=PeriodView(record.period.start, record.period.end, record.period.ongoing),
            context=clean(record.context),
            role=clean(record.role),
            description=clean(record.description),
            technology=tuple(name for name in technology if months.get(name, True)),
            contribution=fields["contribution"],
            challenge=fields["challenge"],
            solution=fields["solution"],
            result=fields["result"],
            reflection=clean(record.reflection) if self.reflections else "",
            evidence=tuple(claims.shown.values()),
            hidden=dict(Counter(claims.hidden.values())),
            tags=tuple(map(clean, record.tags)),
            status=record.status,
            visibility=record.visibility,
            revision=revision,
            parent=parent,
            shared=shared,
            shared_as=record.shared_as,
            facts=role_of([f for f in record.facts if self.window.holds(f.date)], clean),
            technology_months={name: dates for name, dates in months.items() if dates},
        )


def role_of(facts: list[Fact], clean: Callable[[str], str]) -> RoleView:
    facts = sorted(facts, key=lambda fact: fact.date)
    counts: Counter[str] = Counter()
    for fact in facts:
        counts[fact.kind] += fact.count
    return RoleView(
        began=next((fact.date for fact in facts if fact.kind == "began"), None),
        commits=counts["commits"],
        all_commits=sum(fact.total or 0 for fact in facts if fact.kind == "commits"),
        releases=tuple(ReleaseView(clean(f.name), f.date) for f in facts if f.kind == "release"),
        merged=counts["merged"],
        reviewed=counts["reviewed"],
    )


class _Claims:
    """One record's claims and evidence, as far as they fall in the period."""

    def __init__(
        self,
        projection: Projection,
        record: Experience,
        verdicts: Mapping[str, Checked],
        clean: Callable[[str], str],
    ) -> None:
        self._record, self._verdicts, self._clean = record, verdicts, clean
        self._projection, self._window = projection, projection.window
        self._has_period = bool(self._window)
        self._release = functools.cache(ReleaseView)
        self._usable = usable_evidence(record)
        self._placed = self._window.place(record)
        self._items = {e.id: e for e in record.evidence if projection.owner or not e.pending}
        claims = [claim for _, claim in record.claims()]
        self._cites = {claim.id: self._cited_in_period(claim) for claim in claims}
        outside = {id for claim in claims for id in claim.evidence} if self._window else set()
        outside.difference_update(*self._cites.values())
        self.shown: dict[str, EvidenceView] = {}
        self.hidden: dict[str, str] = {}
        for id, item in self._items.items():
            if id in outside:
                continue
            if view := self._evidence(item):
                self.shown[id] = view
            elif is_checkable(item.location):
                self.hidden[id] = item.kind

    def _cited_in_period(self, claim: Claim) -> list[str]:
        ids = [id for id in dict.fromkeys(claim.evidence) if id in self._items]
        if not self._has_period:
            return ids
        if self._placed[claim.id] is False:
            return []
        inside = [
            id
            for id in ids
            if self._items[id].kind != "commit"
            or self._window.holds(self._items[id].date) is not False
        ]
        return inside or ids

    def of(self, field: str) -> tuple[ClaimView, ...]:
        stored = getattr(self._record, field)
        return tuple(self._claim(field, c) for c in stored if self._placed[c.id] is not False)

    def _claim(self, field: str, claim: Claim) -> ClaimView:
        clean, ids = self._clean, self._cites[claim.id]
        dates = dates_of(claim, self._items)
        date = claim.date
        if self._has_period:
            dates = [each for each in dates if self._window.holds(each) is not False]
            date = max(dates, default=None)
        evidence = []
        hidden: dict[str, int] = {}
        checked = broken = not_own = 0
        for id in ids:
            if item := self.shown.get(id):
                evidence.append(item)
            elif kind := self.hidden.get(id):
                hidden[kind] = hidden.get(kind, 0) + 1
            if check := self._verdicts.get(self._items[id].location):
                checked += check.status == "ok" and check.own is not False
                broken += check.status == "broken"
                not_own += check.own is False
        if len(evidence) > 1:
            words = claim.text.casefold()
            evidence.sort(key=lambda item: _reading_order(item, words))
        about = claim.about if self._placed.get(claim.about or "", False) is not False else None
        quoted, release = self.shown.get(claim.detail_evidence or ""), claim.release
        return ClaimView(
            id=clean(claim.id),
            field=field,
            text=clean(claim.text),
            date=date,
            created_by=clean(author_of(claim)),
            routine=claim.routine and not is_reworded(claim),
            pending=claim.pending,
            proof=proof_of(claim, self._usable, self._verdicts),
            evidence=tuple(evidence),
            hidden=hidden,
            checked=checked,
            broken=broken,
            not_own=not_own,
            months=tuple(sorted({each[:7] for each in dates})),
            theme=clean(claim.theme),
            about=about and clean(about),
            detail=clean(claim.detail),
            detail_evidence=quoted.id if quoted else None,
            release=self._release(clean(release.name), release.date) if release else None,
            weight=claim.weight,
            pinned=claim.pinned,
            private=claim.private,
            shared_as=claim.shared_as,
            unplaced=self._placed[claim.id] is None,
        )

    def _evidence(self, item: Evidence) -> EvidenceView | None:
        clean, checked = self._clean, self._verdicts.get(item.location)
        if item.private and not self._projection.private:
            return None
        url = web_url(item.location)
        if item.kind == "file" and "://" not in item.location:
            url = None
        if not (url or self._projection.private or commit_sha(item.location)):
            return None
        location = clean(item.location)
        return EvidenceView(
            id=clean(item.id),
            kind=item.kind,
            location=location,
            url=url if location == item.location else None,
            description=clean(item.description),
            date=item.date,
            private=item.private,
            pending=item.pending,
            verdict=checked.status if checked else None,
            detail=clean(checked.reason) if checked else "",
            own=checked.own if checked else None,
            checked_at=checked.checked_at if checked else None,
        )


def _reading_order(item: EvidenceView, claim_text: str) -> tuple[bool, bool, int, bool]:
    """Flaws, then links, and among commits the one that the claim quotes."""
    quoted = claim_text in item.description.casefold()
    return not item.flawed, item.url is None, _KIND_ORDER.get(item.kind, 1), not quoted
