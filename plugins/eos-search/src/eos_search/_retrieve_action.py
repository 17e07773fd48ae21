"""The `retrieve` action."""

from itertools import islice

from pydantic import BaseModel, Field

from eos_core import Context
from eos_search.finding.ranking import distinct
from eos_search.finding.retrieving import retrieve
from eos_search.finding.snippets import snippet
from eos_search.index.store import Index
from eos_text import topics, topics_file


class Question(BaseModel):
    question: str = Field(max_length=4000, description="A question, or keywords.")
    limit: int = Field(20, ge=0, description="The most findings to give.")


class Finding(BaseModel):
    experience: str
    claim: str | None = Field(description="None where the record itself is the answer.")
    score: float
    partial: bool
    field: str = Field(description="Where it matched, such as `result`, `detail` or `title`.")
    evidence: str | None = Field(description="The id of the item of evidence that matched.")


class Answer(BaseModel):
    findings: list[Finding]
    looked_for: list[str]
    missing: list[str] = Field(description="What the first finding lacks, or else the view.")


def run(given: Question, ctx: Context) -> Answer:
    with Index(ctx.view, ctx) as index:
        result = retrieve(given.question, index, topics(topics_file(ctx)), given.limit)
        findings = []
        for each in islice(distinct(index, result.findings), given.limit):
            entry = index.entry(each.entry)
            shown = snippet(entry, result.question.concepts)
            findings.append(
                Finding(
                    experience=index.summaries[index.record(each.entry)].id,
                    claim=entry.claim,
                    score=round(each.score, 4),
                    partial=bool(each.missing),
                    field=shown.field,
                    evidence=shown.evidence,
                )
            )
    return Answer(findings=findings, looked_for=result.looked_for, missing=result.missing)
