"""The three reports as actions. Each reads the view that its caller gave, and takes no input."""

from pydantic import BaseModel

from eos_core import Context
from eos_insights.lint.checking import lint_view
from eos_insights.lint.finding import LintReport
from eos_insights.reports.profile import ProfileReport, build_profile
from eos_insights.reports.stats import Coverage, TechnologyCount, count_records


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
    return StatsReport(**vars(count_records(ctx.view)))


def profile(_: None, ctx: Context) -> ProfileReport:
    return build_profile(ctx.view)


def lint(_: None, ctx: Context) -> LintReport:
    return lint_view(ctx.view, ctx)
