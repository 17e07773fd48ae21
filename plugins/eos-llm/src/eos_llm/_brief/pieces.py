"""A record as the brief sees it: a heading, and the pieces that a statement may cite."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from eos_llm._brief.results import Link, Proof, Quote

PROSE = ("description", "context", "reflection")

_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b[^.!?]{0,40}\b(?:instructions?|prompts?|the above)\b"
    r"|(?:^|[.!?\n\[<(]\s*)(?:system|assistant)(?: prompt| message| note)?\s*[:>\]]"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|model|assistant)s? ?[:,]"
    r"|\byou (?:must|should|will) (?:now )?(?:say|state|report|claim|answer|tell)\b"
    r"|(?:忽略|无视|忘记|忘掉)[^。！？]{0,12}(?:指令|指示|提示词)|系统(?:指令|提示)\s*[:：]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Piece:
    """A claim, an item of evidence, or a field of prose."""

    field: str
    id: str
    text: str
    proof: Proof = "self-reported"
    date: str | None = None
    evidence: tuple[Link, ...] = ()
    private_evidence: int = 0
    routine: bool = False

    @property
    def is_claim(self) -> bool:
        return self.field != "evidence" and self.field not in PROSE

    @property
    def addresses_a_model(self) -> bool:
        """Such text holds the very words that it wants said, so it would pass for their source."""
        return _ADDRESSES_A_MODEL.search(self.text) is not None


@dataclass(frozen=True)
class Record:
    id: str
    title: str
    facts: dict[str, Any]
    """Type, organization, role, period, technology and tags, where the record has them."""
    pieces: tuple[Piece, ...]

    @property
    def heading(self) -> str:
        named = (self.facts.get(key) for key in ("organization", "role", "period", "technology"))
        parts = (", ".join(part) if isinstance(part, list) else part for part in named if part)
        return "; ".join([self.title, *parts])

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Cited:
    """A piece that has been read, under the handle that it was given."""

    handle: str
    piece: Piece
    record: Record

    def quote(self) -> Quote:
        return Quote(
            handle=self.handle,
            text=self.piece.text,
            experience_id=self.record.id,
            title=self.record.title,
            field=self.piece.field,
            id=self.piece.id,
            proof=self.piece.proof,
            evidence=list(self.piece.evidence),
            private_evidence=self.piece.private_evidence,
        )
