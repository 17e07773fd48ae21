"""What a brief and its report look like, in `--json` and from the `brief` action."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

Proof = Literal["verified", "linked", "self-reported"]
Rule = Literal["quantity", "name", "role"]
# Only stored runs have the last one.
PauseReason = Literal["interrupted", "provider_error", "invalid_answer", "all_withheld"]


class Link(BaseModel):
    location: str
    url: str | None = Field(None, description="An address that is safe to link to.")
    kind: str
    description: str = ""
    verdict: str | None = Field(None, description="From `verify`; null if never checked.")


class Quote(BaseModel):
    """A whole piece of the archive, in its own words."""

    handle: str
    text: str
    experience_id: str
    title: str
    organization: str
    date: str = Field(description="Its own date, or else its record's period; may be empty.")
    field: str = Field(description="The record's field, such as `result` or `evidence`.")
    id: str = Field(description="The claim's or the evidence's id; otherwise empty.")
    proof: Proof
    backing: str = Field(description="What stands behind it, such as `2 commits, checked`.")
    detail: str = Field(description="The author's own explanation, if the claim has one.")
    about: str = Field(description="The piece of work whose story the claim tells, if any.")
    evidence: list[Link]
    private_evidence: int = Field(description="How many more items the view hides.")


class Statement(BaseModel):
    """A finding. It has one source, and its text is that source's."""

    text: str
    experience_id: str
    claim_id: str | None
    cites: list[str]
    proof: Proof
    quoted: bool = True
    partial: bool = Field(False, description="With no model: it lacks some of the words.")
    sources: list[Quote]


class Sentence(BaseModel):
    """A sentence of the model's draft, which is a proposal and no finding."""

    text: str
    findings: list[int] = Field(description="Those that it rests on, counted from 1.")
    added: list[tuple[int, int]] = Field(description="Where it has words that they lack.")


class Withheld(BaseModel):
    """A sentence that was left out of the draft."""

    rule: Rule
    reason: str
    findings: list[int] = Field(description="Those that it cited, counted from 1.")
    statement: str | None = Field(None, description="Its words, which only the demo shows.")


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
    draft: list[Sentence] = []
    withheld: list[Withheld] = []
    looked_for: list[str] = []
    missing: list[str] = Field(
        [], description="With no model: the words that the best match lacks."
    )
    closest: list[Quote] = Field([], description="The best matches, if no statement is one.")
    gaps: list[str] = Field([], description="The model's suggestions, not findings.")
    next_actions: list[str] = Field([], description="The model's suggestions, not findings.")
    notes: list[str] = []
    pause: Pause | None = None
    report: Report | None = None


class RunSummary(BaseModel):
    question: str
    report: Report
