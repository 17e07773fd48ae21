"""A record as the brief sees it: a heading, and the pieces that can be findings."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from eos_core import ClaimView, EvidenceView, ExperienceView, format_period, highlights, phrases
from eos_llm.brief.results import Link, Proof, Quote, Statement

PROSE = ("description", "context", "reflection")
_ACHIEVEMENTS = ("education", "award", "certificate", "publication")


@dataclass(frozen=True)
class Piece:
    """A claim, an item of evidence, a field of prose, or the title that stands for a record."""

    record: Record
    field: str
    text: str
    id: str = ""
    proof: Proof = "self-reported"
    date: str | None = None
    evidence: tuple[EvidenceView, ...] = ()
    claim: ClaimView | None = None

    @property
    def key(self) -> str:
        """Finds the piece again, in a later view too."""
        return f"{self.record.id} {self.id or self.field}"

    @property
    def detail(self) -> str:
        return self.claim.detail if self.claim else ""

    @property
    def digest(self) -> str:
        """Of the words that a model is shown with it."""
        shown = self.record.shown
        named = (shown.organization, shown.role, shown.tags) if self.field == "title" else ()
        return _digest([self.text, self.detail, *named])

    def leading_with(self, evidence: str | None) -> Piece:
        """The same, with the item that matched a search ahead of all but the flawed ones."""
        order = sorted(self.evidence, key=lambda item: (not item.flawed, item.id != evidence))
        return replace(self, evidence=tuple(order))

    def quote(self, handle: str) -> Quote:
        shown, claim = self.record.shown, self.claim
        told = self.record.piece(claim.about) if claim and claim.about else None
        return Quote(
            handle=handle,
            text=self.text,
            experience_id=shown.id,
            title=shown.title,
            organization=shown.organization,
            date=self.date or phrases.period(shown.period),
            field=self.field,
            id=self.id,
            proof=self.proof,
            backing=phrases.backing([claim]) if claim else "",
            detail=self.detail,
            about=told.text if told else "",
            evidence=[Link.model_validate(item, from_attributes=True) for item in self.evidence],
            private_evidence=sum(claim.hidden.values()) if claim else 0,
        )

    def finding(self, handle: str, *, partial: bool = False) -> Statement:
        """The one way in which a finding is made, so that no other words can become one."""
        return Statement(
            text=self.text,
            experience_id=self.record.id,
            claim_id=self.id if self.claim else None,
            cites=[handle],
            proof=self.proof,
            partial=partial,
            sources=[self.quote(handle)],
        )


class Record:
    def __init__(self, shown: ExperienceView) -> None:
        self.shown = shown
        self.id = shown.id
        self.title = shown.title
        self.title_piece = Piece(self, "title", shown.title)

    @cached_property
    def facts(self) -> dict[str, Any]:
        """Type, organization, role, period, technology and tags, where the record has them."""
        shown, period = self.shown, self.shown.period
        facts = {
            "type": shown.type,
            "organization": shown.organization,
            "role": shown.role,
            "period": format_period(period.start, period.end, period.ongoing),
            "technology": list(shown.technology),
            "tags": list(shown.tags),
        }
        return {name: value for name, value in facts.items() if value}

    @property
    def heading(self) -> str:
        named = (self.facts.get(key) for key in ("organization", "role", "period", "technology"))
        parts = (", ".join(part) if isinstance(part, list) else part for part in named if part)
        return "; ".join([self.title, *parts])

    @property
    def stands_alone(self) -> bool:
        """Whether its title tells of an achievement, or is all that there is to quote."""
        return self.shown.type in _ACHIEVEMENTS or len(self._by_name) == 1

    @cached_property
    def pieces(self) -> list[Piece]:
        """Without evidence that only repeats a claim, or a title that only names the project."""
        claimed = {claim.text for claim in self.shown.claims}
        every = (p for p in self._by_name.values() if p.field != "title" or self.stands_alone)
        return [p for p in every if p.field != "evidence" or p.text not in claimed]

    def piece(self, name: str) -> Piece | None:
        """By the id of a claim or of evidence, or by the name of a field."""
        return self._by_name.get(name)

    def leading(self, count: int) -> list[Piece]:
        """The claims that a reader should meet first."""
        chosen = highlights(self.shown, pieces=count).chosen[:count]
        return [self._by_name[each.claim.id] for each in chosen]

    @property
    def digest(self) -> str:
        return _digest([self.facts, *((piece.digest, piece.proof) for piece in self.pieces)])

    @cached_property
    def _by_name(self) -> dict[str, Piece]:
        shown = self.shown
        pieces = [
            *(
                Piece(self, c.field, c.text, c.id, c.proof, c.date, c.evidence, c)
                for c in shown.claims
            ),
            *(Piece(self, name, text) for name in PROSE if (text := getattr(shown, name)).strip()),
            *map(self._evidence, shown.evidence),
            self.title_piece,
        ]
        return {piece.id or piece.field: piece for piece in pieces}

    def _evidence(self, item: EvidenceView) -> Piece:
        """Never `verified`: anyone may have typed the description of a commit that checks out."""
        proof: Proof = "linked" if item.checkable and not item.flawed else "self-reported"
        text = item.description.strip() or item.location
        return Piece(self, "evidence", text, item.id, proof, item.date, (item,))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]
