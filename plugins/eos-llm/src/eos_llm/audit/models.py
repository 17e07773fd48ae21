"""The input and the output of the `audit` action, which is also what `--json` prints."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

MAX_CHARACTERS = 200_000


class AuditInput(BaseModel):
    text: str = Field(max_length=MAX_CHARACTERS, description="Plain text or Markdown.")


class Basis(BaseModel):
    """A piece of the archive, in its own words."""

    text: str
    experience_id: str
    title: str
    status: str
    field: str = Field(
        description="A field of the record, a claim's `detail`, or `heading` for title and dates."
    )
    claim_id: str | None = None
    proof: str = "self-reported"
    evidence: list[str] = Field([], description="The locations of the claim's evidence.")


class Finding(BaseModel):
    line: int
    text: str
    verdict: Literal["supported", "reworded", "overstated", "not_found"]
    reason: str = Field("", description="How an overstated sentence goes beyond its sources.")
    added: list[str] = Field([], description="The sentence's words that its sources lack.")
    dropped: list[str] = Field([], description="The sources' words that the sentence lacks.")
    sources: list[Basis] = []


class Audit(BaseModel):
    findings: list[Finding]
    skipped: list[str] = Field(description="Titles and contact details, which claim nothing.")
