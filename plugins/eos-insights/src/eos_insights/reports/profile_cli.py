"""`eos profile`."""

import math
from collections import Counter
from typing import Annotated

import typer

from eos_core import Context, Filters, NextStep, phrases, terminal
from eos_insights._messages import tr
from eos_insights.reports.bars import SHADES, WIDTH, bar, heading, percent, stacked
from eos_insights.reports.profile import Month, Skill, Year, build_profile, month_number


def profile(
    ctx: Context,
    filters: Filters,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="Draw at most this many skills.")
    ] = 25,
    as_json: terminal.JsonOption = False,
) -> None:
    """Show skills over time, technologies used together, and evidence coverage by year."""
    report = build_profile(ctx.owner_view(filters))
    if as_json:
        terminal.print_json(report.model_dump(mode="json"))
        return
    if report.skills:
        _timeline(report.skills[:limit])
    else:
        terminal.note(tr("There is no dated work with a technology yet."))
        terminal.note(
            "  ",
            str(
                NextStep(
                    tr("To add one"),
                    (
                        "add-item",
                        "ID",
                        "technology",
                        "NAME",
                    ),
                )
            ),
        )
    if pairs := [pair for pair in report.pairs if pair.records > 1]:
        heading(tr("Used together"))
        most = pairs[0].records
        rows = [
            [" + ".join(pair.technologies), f"{pair.records:,}", bar(pair.records, most)]
            for pair in pairs
        ]
        terminal.table((), rows)
    _activity(report.activity)
    if report.coverage_by_year:
        _coverage(report.coverage_by_year)
    if (total := len(report.skills)) > limit:
        terminal.note()
        terminal.note(
            tr("{n:,} of {total:,} skills drawn. Raise --limit for more.", n=limit, total=total)
        )
    if report.undated:
        terminal.note()
        terminal.note(
            tr.plural(
                "The skills leave out {n} experience with no date in the past.",
                "The skills leave out {n} experiences with no date in the past.",
                report.undated,
            )
        )


def _timeline(skills: list[Skill]) -> None:
    months = [month for skill in skills for span in skill.spans + skill.within for month in span]
    since, until = min(months), max(months)
    origin = month_number(since)
    length = month_number(until) - origin + 1

    def track(skill: Skill) -> str:
        cells = ["·"] * WIDTH
        for shade, spans in (("░", skill.within), ("█", skill.spans)):
            for first, last in spans:
                start = (month_number(first) - origin) * WIDTH // length
                end = math.ceil((month_number(last) + 1 - origin) * WIDTH / length)
                cells[start:end] = shade * (end - start)
        return terminal.style("".join(cells), "blue")

    terminal.say(terminal.style(tr("Skills"), "bold"))
    rows = [[skill.name, skill.years, str(skill.months or ""), track(skill)] for skill in skills]
    terminal.table(
        [tr("NAME"), tr("YEARS"), tr("MONTHS"), since + "─" * (WIDTH - 14) + until], rows
    )
    if any(skill.within for skill in skills):
        legend = tr("█ your own changes touched it  ░ used at some time within this period")
        terminal.say(terminal.style(legend, "dim"))


def _activity(months: list[Month]) -> None:
    commits: Counter[str] = Counter()
    for each in months:
        commits[each.month[:4]] += each.commits
    if most := max(commits.values(), default=0):
        heading(tr("Commits by year"))
        terminal.table((), [[year, f"{n:,}", bar(n, most)] for year, n in commits.items() if n])


def _coverage(years: list[Year]) -> None:
    heading(tr("Evidence coverage by year"))
    rows = [
        [
            str(year.year),
            terminal.style(stacked(year.claims), "cyan"),
            percent(year.claims.verified + year.claims.linked, year.claims.total),
            tr.plural("of {n} claim", "of {n} claims", year.claims.total),
        ]
        for year in years
    ]
    terminal.table((), rows)
    legend = "  ".join(f"{shade} {phrases.proof_name(level)}" for level, shade in SHADES.items())
    terminal.say(terminal.style(legend, "dim"))


app = terminal.app(profile)
