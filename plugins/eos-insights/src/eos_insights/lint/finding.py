"""What lint reports."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from eos_core import ClaimView, NextStep
from eos_insights._messages import tr

Rule = Literal[
    "likely-secret",
    "internal-host",
    "unsupported-number",
    "unsupported-superlative",
    "broken-evidence",
    "dangling-evidence",
    "unlinked-evidence",
    "contradictory-dates",
    "likely-duplicate",
    "no-result",
    "stale-draft",
]
HEADINGS: dict[Rule, str] = {
    "likely-secret": tr.mark("Likely secrets"),
    "internal-host": tr.mark("Internal hosts"),
    "unsupported-number": tr.mark("Numbers with no evidence"),
    "unsupported-superlative": tr.mark("Superlatives with no evidence"),
    "broken-evidence": tr.mark("Broken evidence"),
    "dangling-evidence": tr.mark("Missing evidence"),
    "unlinked-evidence": tr.mark("Evidence that could be linked"),
    "contradictory-dates": tr.mark("Dates that disagree"),
    "likely-duplicate": tr.mark("Likely duplicates"),
    "no-result": tr.mark("Work with no result"),
    "stale-draft": tr.mark("Old drafts"),
}


class Doubt(NamedTuple):
    """A rule's verdict on a claim, on a field, or else on its record as a whole."""

    rule: Rule
    message: str
    step: NextStep
    claim: ClaimView | None = None
    field: str | None = None
    text: str | None = None
    evidence: str | None = None
    other: str | None = None


class Step(BaseModel):
    label: str
    command: list[str] = Field(description="The words after `eos`. Capitals are to be filled in.")


class Finding(BaseModel):
    rule: Rule
    experience: str = Field(description="The record's id.")
    title: str
    place: Literal["record", "claim", "field"]
    field: str | None = Field(description="The field in question, or the one that has the claim.")
    claim: str | None = Field(description="The claim's id, if the finding is about one.")
    evidence: str | None = Field(description="The id of the evidence in question.")
    other: str | None = Field(description="The id of a second record that it concerns.")
    text: str | None = Field(description="The words in question.")
    message: str = Field(description="The reason.")
    step: Step
    fix: str = Field(description="The step as a command line, with short ids.")


class LintReport(BaseModel):
    checked: int = Field(description="How many records were read.")
    findings: list[Finding]
    rules: dict[Rule, str] = Field(description="A heading for each rule that found something.")
