"""Which pieces of work to ask about, and when."""

import datetime
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eos_checkin._memory import Asked
from eos_checkin._messages import tr
from eos_checkin._shapes import OpenQuestion, QuestionKind
from eos_core import ClaimView, ExperienceView, date_bounds, highlights
from eos_questions import question_for, unrecorded_work

_A_WEEK = 5  # Days. A check-in on Monday after one on Friday belongs to the same week.
_PER_WEEK = {"result": 2, "follow-up": 1, "unrecorded": 1}
_FRESH_DAYS = 21
_SETTLED_DAYS = range(21, 121)  # After a release: time enough for a result, and still remembered.
# Weights compare only within a record, so these are shares of its pieces.
_MATTERED, _LARGE = 1 / 2, 1 / 5


class _Untold(NamedTuple):
    """A piece with no result. `rank` is the share of its record's pieces that outweigh it."""

    rank: float
    claim: ClaimView
    record: ExperienceView


def choose_questions(
    records: Sequence[ExperienceView], asked: Sequence[Asked], today: datetime.date
) -> list[OpenQuestion]:
    def room(kind: QuestionKind) -> int:
        lately = sum(a.kind == kind and abs((today - a.date).days) < _A_WEEK for a in asked)
        return max(0, _PER_WEEK[kind] - lately)

    untold = [each for record in records for each in _untold(record)]
    untold.sort(key=lambda each: (each.rank, -each.claim.weight))
    last_asked = {each.claim: each for each in asked}
    fresh = [
        each
        for each in untold
        if each.rank < _MATTERED
        and each.claim.id not in last_asked
        and _age(each.claim.date, today) < _FRESH_DAYS
    ]
    questions = [_question("result", each, "") for each in fresh[: room("result")]]
    again = [
        _question("follow-up", each, reason)
        for each in untold
        if each.rank < _LARGE
        and each not in fresh
        and (reason := _reason_to_follow_up(each, last_asked.get(each.claim.id), today))
    ]
    questions += again[: room("follow-up")]
    if room("unrecorded"):
        questions.append(OpenQuestion(kind="unrecorded", text=unrecorded_work()))
    return questions


def _untold(record: ExperienceView) -> Iterator[_Untold]:
    pieces = [piece for piece in highlights(record).chosen if piece.claim.field == "contribution"]
    pieces.sort(key=lambda piece: -piece.claim.weight)
    for place, piece in enumerate(pieces):
        claim = piece.claim
        if (claim.weight or claim.pinned) and not piece.results:
            yield _Untold(-1 if claim.pinned else place / len(pieces), claim, record)


def _age(date: str | None, today: datetime.date) -> float:
    """In days. A bare year is too vague to be fresh, and an unknown date never is."""
    if not date:
        return math.inf
    day = datetime.date.fromisoformat((date_bounds(date)[0][:10] + "-01-01")[:10])
    return (today - day).days if day <= today + datetime.timedelta(days=1) else math.inf


def _reason_to_follow_up(piece: _Untold, last: Asked | None, today: datetime.date) -> str | None:
    if last and (last.kind == "follow-up" or (today - last.date).days < _SETTLED_DAYS.start):
        return None
    if release := piece.claim.release:
        if (days := _age(release.date, today)) in _SETTLED_DAYS:
            return tr(
                "Released in {release}, {n} weeks ago", release=release.name, n=int(days // 7)
            )
    # A service that is deployed without tags has no release to wait for.
    elif (
        last
        and (days := _age(piece.claim.date, today)) in _SETTLED_DAYS
        and not any(claim.release for claim in piece.record.claims)
    ):
        return tr("Finished {n} weeks ago", n=int(days // 7))
    return None


def _question(kind: QuestionKind, piece: _Untold, reason: str) -> OpenQuestion:
    return OpenQuestion(
        kind=kind,
        text=question_for("result").text,
        experience=piece.record.id,
        title=piece.record.title,
        claim=piece.claim.id,
        piece=piece.claim.text,
        reason=reason,
        public=piece.record.visibility == "public",
    )
