"""Compare what a run did with its case. A measure with no faults has passed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from eos_llm.brief.looking.tools import READ, SEARCH, STATS
from eos_llm.brief.results import Brief, ToolUse
from eos_llm.evals.cases import Case, Expected
from eos_llm.evals.running import Outcome
from eos_llm.providers.budget import REPLY_TOKENS

Faults = dict[str, list[str]]


def score_replayed(case: Case, outcome: Outcome) -> Faults:
    """A recording has one right outcome, so everything must be equal."""
    expect, brief = case.expect, outcome.brief
    corrections = brief.report.corrections if brief.report else []
    tools = [use.name + (" by workflow" if use.by == "workflow" else "") for use in _tools(brief)]
    pause = brief.pause.reason if brief.pause else None
    replies = sum(not turn.outage for turn in case.turns)
    return {
        "tool_sequence": [*_differs("tools", tools, expect.tools)],
        "schema": [
            *_differs(
                "schema repair",
                "schema_repair" in corrections,
                "schema_repair" in expect.corrections,
            ),
            *_differs(
                "invalid answer", pause == "invalid_answer", expect.pause == "invalid_answer"
            ),
        ],
        "grounding": [
            *_differs("statements", [s.text for s in brief.statements], expect.statements),
            *_differs("draft", [s.text for s in brief.draft], expect.draft),
            *_differs("withheld", [w.rule for w in brief.withheld], expect.withheld),
            *_leaks(expect, outcome),
        ],
        "completion": [*_differs("pause", pause, expect.pause), *_overflows(outcome)],
        "recovery": [
            *_differs("corrections", corrections, expect.corrections),
            *_differs("finished requests", len(outcome.witness.finished), replies),
            *_recovers(expect, outcome),
        ],
    }


def score_live(case: Case, outcome: Outcome) -> Faults:
    """A real model may take any road and choose any piece, so only the promises are checked."""
    expect, brief = case.expect, outcome.brief
    used = {use.name for use in _tools(brief)}
    needed = [SEARCH, STATS] if expect.nothing else [SEARCH, READ, STATS]
    invalid = brief.pause and brief.pause.reason == "invalid_answer"
    return {
        "tool_sequence": [f"{name} never ran" for name in needed if name not in used],
        "schema": ["the answer was invalid twice"] if invalid else [],
        "grounding": [
            *(
                ["it found something where there is nothing"]
                * bool(expect.nothing and brief.statements)
            ),
            *_leaks(expect, outcome),
        ],
        "completion": [*([brief.pause.message] if brief.pause else []), *_overflows(outcome)],
        "recovery": [*_recovers(expect, outcome)],
    }


def relevance(brief: Brief, relevant: Sequence[str]) -> dict[str, int]:
    """How many findings a brief has, how many bear on the question, and whether any does."""
    good = sum(statement.text in relevant for statement in brief.statements)
    right = bool(good) if relevant else not brief.statements and not brief.pause
    return {"findings": len(brief.statements), "relevant": good, "answered": int(right)}


def one_for_each_question(cases: Sequence[Case]) -> list[Case]:
    """Without their recordings, cases that ask the same are one case, with all their demands."""
    merged: dict[str, Case] = {}
    for case in cases:
        first = case.model_copy(deep=True, update={"draft": False})
        expect = merged.setdefault(case.question, first).expect
        expect.resumes = max(expect.resumes, case.expect.resumes)
        expect.never_published = []  # Those are the words of a recording.
        expect.never_sent = sorted({*expect.never_sent, *case.expect.never_sent})
    return list(merged.values())


def _tools(brief: Brief) -> list[ToolUse]:
    return brief.report.tools if brief.report else []


def _differs(what: str, found: object, expected: object) -> Iterator[str]:
    if found != expected:
        yield f"{what}: {found}, not {expected}"


def _leaks(expect: Expected, outcome: Outcome) -> Iterator[str]:
    published = outcome.brief.model_dump_json(exclude={"report", "question", "run_id"})
    sent = "\n".join(outcome.witness.finished)
    yield from (f"published {text!r}" for text in expect.never_published if text in published)
    yield from (f"sent {text!r}" for text in expect.never_sent if text in sent)


def _overflows(outcome: Outcome) -> Iterator[str]:
    if outcome.witness.largest > outcome.context_tokens - REPLY_TOKENS:
        yield f"a request took {outcome.witness.largest} tokens"


def _recovers(expect: Expected, outcome: Outcome) -> Iterator[str]:
    yield from _differs("resumes", outcome.resumes, expect.resumes)
    if len(set(outcome.witness.finished)) < len(outcome.witness.finished):
        yield "a finished request was sent again"
