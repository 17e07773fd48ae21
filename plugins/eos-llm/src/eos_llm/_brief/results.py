"""What a brief and its report look like, in `--json` and from the `brief` action."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

Proof = Literal["verified", "linked", "self-reported"]
PauseReason = Literal["interrupted", "provider_error", "invalid_answer", "all_withheld"]


class Link(BaseModel):
    location: str
    url: str | None = Field(None, description="An address that is safe to link to.")
    kind: str
    description: str = ""
    verdict: str | None = Field(None, description="From `verify`; null if never checked.")


class Quote(BaseModel):
    """A piece of the archive, in its own words."""

    handle: str
    text: str
    experience_id: str
    title: str
    field: str = Field(description="The record's field, such as `result` or `evidence`.")
    id: str = Field(description="The claim's or the evidence's id; empty for prose.")
    proof: Proof
    evidence: list[Link]
    private_evidence: int = Field(description="How many more items the view hides.")


class Statement(BaseModel):
    text: str
    cites: list[str]
    proof: Proof = Field(description="The weakest proof among the sources.")
    quoted: bool = Field(description="The text is its source's, word for word.")
    sources: list[Quote]


class Withheld(BaseModel):
    """A statement that failed the gate twice. Nothing here repeats its words."""

    rule: str
    reason: str


class Pause(BaseModel):
    reason: PauseReason
    message: str
    hint: str | None = None


class RequestReport(BaseModel):
    seconds: float
    input_tokens: int = 0
    output_tokens: int = 0
    retries: int = 0
    finished: bool = True


class ToolUse(BaseModel):
    name: str
    by: Literal["model", "workflow"]


class Report(BaseModel):
    """Safe to share: it holds no prompt, question, answer, record text or key."""

    id: str
    status: Literal["running", "paused", "complete"] = "running"
    pause_reason: PauseReason | None = None
    started_at: str
    provider: str = ""
    model: str = ""
    prompt_version: str = ""
    package_version: str = ""
    requests: list[RequestReport] = []
    tools: list[ToolUse] = []
    corrections: list[str] = Field([], description="What the workflow had to put right.")


class Brief(BaseModel):
    question: str
    status: Literal["complete", "paused"] = "complete"
    run_id: str | None = Field(None, description="Null when no model was used.")
    model: str | None = None
    statements: list[Statement] = []
    withheld: list[Withheld] = []
    closest: list[Quote] = Field([], description="The best matches, if no statement is one.")
    gaps: list[str] = Field([], description="The model's suggestions, not findings.")
    next_actions: list[str] = Field([], description="The model's suggestions, not findings.")
    notes: list[str] = []
    pause: Pause | None = None
    report: Report | None = None


class RunSummary(BaseModel):
    question: str
    report: Report
