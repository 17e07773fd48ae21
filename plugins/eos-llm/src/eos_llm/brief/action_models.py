"""The input and the output of the `brief` action."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, Field

from eos_llm.brief.results import Brief, RunSummary


class BriefInput(BaseModel):
    operation: Literal["start", "resume", "runs", "demo", "check"] = "start"
    question: str = Field("", description="For `start`.")
    use_model: bool = Field(True, description="For `start`: if false, only quote claims.")
    draft: bool = Field(False, description="For `start`: also ask the model for a paragraph.")
    run_id: str = Field("", description="For `resume`.")
    scenario: str = Field("", description="For `start`: replay this scenario of the demo.")
    pace_seconds: float = Field(0.9, ge=0, le=10, description="The pause at each step of a demo.")


class Scenario(BaseModel):
    id: str
    language: Literal["en", "zh"]
    title: str
    question: str
    shows_refusal: bool = False


class Demo(BaseModel):
    records: list[dict[str, Any]] = Field(description="Synthetic experiences.")
    scenarios: list[Scenario]


class BriefOutput(BaseModel):
    brief: Brief | None = Field(None, description="From `start` and `resume`.")
    markdown: str = Field("", description="The same brief, as `--markdown` prints it.")
    runs: list[RunSummary] = Field([], description="From `runs`, the newest first.")
    demo: Demo | None = Field(None, description="From `demo`.")
    check: dict[str, Any] | None = Field(None, description="From `check`, as `ai check --json`.")
