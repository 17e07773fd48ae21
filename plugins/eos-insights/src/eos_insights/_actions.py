"""The three reports as actions. Each reads the view that its caller gave, and takes no input."""

from pydantic import BaseModel

from eos_core import Context
from eos_insights._lint import LintReport, lint_view
from eos_insights._profile import ProfileReport, build_profile
from eos_insights._stats import Coverage, TechnologyCount, count_records


class StatsReport(BaseModel):
    """The fields of `Stats`, which is no model itself because `eos stats` can't afford pydantic."""

    records: int
    by_status: dict[str, int]
    by_type: dict[str, int]
    technologies: list[TechnologyCount]
    claims: Coverage
    evidence: int
    pending: int


def stats(_: None, ctx: Context) -> StatsReport:
    return StatsReport(**vars(count_records(ctx.view.summaries())))


def profile(_: None, ctx: Context) -> ProfileReport:
    return build_profile(ctx.view)


def lint(_: None, ctx: Context) -> LintReport:
    return lint_view(ctx.view, ctx)
