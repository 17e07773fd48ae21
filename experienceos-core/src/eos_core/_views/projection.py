"""Turn a record into what one audience may see of it. Only the fields named here get through."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from eos_core._base.locations import commit_sha, web_url
from eos_core._model.experience import Claim, Evidence, Experience
from eos_core._model.proof import Checked, author_of, proof_of, usable_evidence
from eos_core._views.shown import ClaimView, EvidenceView, ExperienceView, PeriodView


@dataclass(frozen=True)
class Projection:
    clean: Callable[[str], str]
    pending: bool
    private: bool
    reflections: bool

    def show(
        self, record: Experience, revision: str, verdicts: Mapping[str, Checked]
    ) -> ExperienceView:
        clean = functools.cache(self.clean)  # A history repeats its authors, details and subjects.
        items = [item for item in record.evidence if self.pending or not item.pending]
        views = [self._evidence(item, verdicts.get(item.location), clean) for item in items]
        shown = {item.id: view for item, view in zip(items, views, strict=True) if view}
        hidden = {item.id: item.kind for item, view in zip(items, views, strict=True) if not view}
        usable = usable_evidence(record)

        def claims(field: str, stored: list[Claim]) -> tuple[ClaimView, ...]:
            return tuple(
                ClaimView(
                    id=clean(claim.id),
                    field=field,
                    text=clean(claim.text),
                    date=claim.date,
                    created_by=clean(author_of(claim)),
                    routine=claim.routine,
                    pending=claim.pending,
                    proof=proof_of(claim, usable, verdicts),
                    evidence=tuple(
                        shown[id] for id in dict.fromkeys(claim.evidence) if id in shown
                    ),
                    hidden=_count(
                        hidden[id] for id in dict.fromkeys(claim.evidence) if id in hidden
                    )
                    if hidden
                    else {},
                )
                for claim in stored
                if self.pending or not claim.pending
            )

        return ExperienceView(
            id=record.id,
            title=clean(record.title),
            type=record.type,
            organization=clean(record.organization),
            period=PeriodView(record.period.start, record.period.end, record.period.ongoing),
            context=clean(record.context),
            role=clean(record.role),
            description=clean(record.description),
            technology=tuple(map(clean, record.technology)),
            contribution=claims("contribution", record.contribution),
            challenge=claims("challenge", record.challenge),
            solution=claims("solution", record.solution),
            result=claims("result", record.result),
            reflection=clean(record.reflection) if self.reflections else "",
            evidence=tuple(view for view in views if view),
            hidden=_count(hidden.values()),
            tags=tuple(map(clean, record.tags)),
            status=record.status,
            visibility=record.visibility,
            revision=revision,
        )

    def _evidence(
        self, item: Evidence, checked: Checked | None, clean: Callable[[str], str]
    ) -> EvidenceView | None:
        url = web_url(item.location)
        if item.kind == "file" and "://" not in item.location:
            url = None
        if not self.private and (item.private or not (url or commit_sha(item.location))):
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
            detail=clean(checked.detail) if checked else "",
            own=checked.own if checked else None,
            checked_at=checked.checked_at if checked else None,
        )


def _count(kinds: Iterable[str]) -> dict[str, int]:
    return dict(Counter(kinds))
