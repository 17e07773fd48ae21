"""The `brief` action, and the demo that it replays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from eos_core import Context, Filters, NextStep, NotFoundError, UsageError
from eos_llm._messages import tr
from eos_llm.brief import workflow
from eos_llm.brief.action_models import BriefInput, BriefOutput, Demo, Scenario
from eos_llm.brief.model_check import try_model
from eos_llm.brief.rendering import markdown_lines
from eos_llm.brief.results import Brief
from eos_llm.brief.runs import Runs
from eos_llm.providers.model import Model, is_configured
from eos_llm.providers.replay import RecordedTurn, ReplayProvider


class _Recorded(Scenario):
    turns: list[RecordedTurn]


class _Recordings(BaseModel):
    records: list[dict[str, Any]]
    scenarios: list[_Recorded]


def brief(input: BriefInput, ctx: Context) -> BriefOutput:
    if input.operation == "demo":
        return BriefOutput(demo=Demo.model_validate(_recordings().model_dump()))
    if input.operation == "check":
        return BriefOutput(check=try_model(ctx))
    if input.operation == "runs":
        return BriefOutput(runs=Runs(ctx).summaries())
    if input.operation == "resume":
        _require_public_view(ctx, input.run_id)
        result = resume(ctx, input.run_id, input.pace_seconds)
    elif input.scenario:
        scenario = _scenario(input.scenario)
        result = workflow.start(
            ctx,
            scenario.question,
            _replaying(ctx, scenario),
            draft=scenario.shows_refusal,
            scenario=scenario.id,
            pace=input.pace_seconds,
        )
    elif input.use_model:
        result = ask(ctx, input.question, draft=input.draft)
    else:
        result = workflow.start(ctx, input.question, None)
    markdown = "" if result.pause else "\n".join([*markdown_lines(result), ""])
    return BriefOutput(brief=result, markdown=markdown)


def ask(
    ctx: Context,
    question: str,
    *,
    draft: bool,
    status: Sequence[str] = (),
    include: Sequence[str] = (),
) -> Brief:
    """Start a brief on the configured model. Only a draft cannot do without one."""
    model = Model.configured(ctx) if draft or is_configured(ctx) else None
    result = workflow.start(ctx, question, model, draft=draft, status=status, include=include)
    if not model and result.statements:
        result.notes.append(tr("No model is set, so these are the best matches of a search."))
    return result


def resume(ctx: Context, reference: str, pace: float = 0) -> Brief:
    """Resume a run on the configured model, or a demo's on its recording."""
    runs = Runs(ctx)
    id = runs.resolve(reference)
    scenario = runs.load(id).scenario

    def model() -> Model:
        return _replaying(ctx, _scenario(scenario)) if scenario else Model.configured(ctx)

    return workflow.resume(ctx, id, model, pace=pace if scenario else 0)


def _require_public_view(ctx: Context, reference: str) -> None:
    """Only the command line widens the view, so only it goes on with a run that did."""
    runs = Runs(ctx)
    began = runs.load(runs.resolve(reference))
    if began.include or set(Filters.parse(status=began.status).status) - {"active"}:
        raise UsageError(
            tr("That run reads more than the public view."),
            steps=[
                NextStep(
                    tr("To go on"),
                    (
                        "ai",
                        "brief",
                        "--resume",
                        began.report.id,
                    ),
                )
            ],
        )


def _replaying(ctx: Context, scenario: _Recorded) -> Model:
    return Model(ctx, ReplayProvider(scenario.turns), "replay", "replay")


def _scenario(id: str) -> _Recorded:
    scenarios = {scenario.id: scenario for scenario in _recordings().scenarios}
    if id not in scenarios:
        raise NotFoundError(
            tr("There is no scenario {id!r}.", id=id),
            tr("Choose from {names}.", names=", ".join(scenarios)),
        )
    return scenarios[id]


@cache
def _recordings() -> _Recordings:
    return _Recordings.model_validate_json((files("eos_llm.brief") / "demo.json").read_bytes())
