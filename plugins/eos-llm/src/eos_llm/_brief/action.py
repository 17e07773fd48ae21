"""The `brief` action, and the demo that it replays."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from eos_core import Context, Filters, NotFoundError, UsageError
from eos_llm._brief import workflow
from eos_llm._brief.action_models import BriefInput, BriefOutput, Demo, Scenario
from eos_llm._brief.quoting import NO_MODEL
from eos_llm._brief.results import Brief
from eos_llm._brief.runs import Runs
from eos_llm._model import Model, is_configured
from eos_llm._providers.replay import RecordedTurn, ReplayProvider


class _Recorded(Scenario):
    turns: list[RecordedTurn]


class _Recordings(BaseModel):
    records: list[dict[str, Any]]
    scenarios: list[_Recorded]


def brief(input: BriefInput, ctx: Context) -> BriefOutput:
    if input.operation == "demo":
        return BriefOutput(demo=Demo.model_validate(_recordings().model_dump()))
    if input.operation == "runs":
        return BriefOutput(runs=Runs(ctx).summaries())
    if input.operation == "resume":
        _require_public_view(ctx, input.run_id)
        return BriefOutput(brief=resume(ctx, input.run_id, input.pace_seconds))
    if input.scenario:
        scenario = _scenario(input.scenario)
        model, pace = _replaying(ctx, scenario), input.pace_seconds
        return BriefOutput(
            brief=workflow.start(ctx, scenario.question, model, scenario=scenario.id, pace=pace)
        )
    configured = Model.configured(ctx) if input.use_model and is_configured(ctx) else None
    result = workflow.start(ctx, input.question, configured)
    if not input.use_model:
        result.notes.remove(NO_MODEL)
    return BriefOutput(brief=result)


def resume(ctx: Context, reference: str, pace: float = 0) -> Brief:
    """Resume a run on the configured model, or a demo's on its recording."""
    runs = Runs(ctx)
    id = runs.resolve(reference)
    if scenario := runs.load(id).scenario:
        return workflow.resume(ctx, id, _replaying(ctx, _scenario(scenario)), pace=pace)
    return workflow.resume(ctx, id, Model.configured(ctx))


def _require_public_view(ctx: Context, reference: str) -> None:
    """Only the command line widens the view, so only it goes on with a run that did."""
    runs = Runs(ctx)
    began = runs.load(runs.resolve(reference))
    if began.include or set(Filters.parse(status=began.status).status) - {"active"}:
        raise UsageError(
            "That run reads more than the public view.",
            f"Go on with: eos ai brief --resume {began.report.id}",
        )


def _replaying(ctx: Context, scenario: _Recorded) -> Model:
    return Model(ctx, ReplayProvider(scenario.turns), "replay", "replay")


def _scenario(id: str) -> _Recorded:
    scenarios = {scenario.id: scenario for scenario in _recordings().scenarios}
    if id not in scenarios:
        raise NotFoundError(f"There is no scenario {id!r}.", f"Choose from {', '.join(scenarios)}.")
    return scenarios[id]


@cache
def _recordings() -> _Recordings:
    return _Recordings.model_validate_json((files("eos_llm._brief") / "demo.json").read_bytes())
