"""`eos profile`."""

from typing import Annotated

import typer

from eos_core import Context, Filters, terminal
from eos_insights._bars import SHADES, WIDTH, bar, heading, percent, stacked
from eos_insights._profile import Skill, Year, build_profile, month_number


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
        terminal.note("There is no dated work with a technology yet. See `eos set --help`.")
    if report.pairs:
        heading("Used together")
        most = report.pairs[0].records
        rows = [
            [" + ".join(pair.technologies), f"{pair.records:,}", bar(pair.records, most)]
            for pair in report.pairs
        ]
        terminal.table((), rows)
    if report.coverage_by_year:
        _coverage(report.coverage_by_year)
    if len(report.skills) > limit:
        terminal.note(
            f"\n{limit:,} of {len(report.skills):,} skills drawn. Raise --limit for more."
        )
    if report.undated:
        left_out = terminal.count(report.undated, "experience")
        terminal.note(f"\nThe skills leave out {left_out} with no date in the past.")


def _timeline(skills: list[Skill]) -> None:
    since = min(skill.spans[0][0] for skill in skills)
    until = max(skill.spans[-1][1] for skill in skills)
    origin = month_number(since)
    length = month_number(until) - origin + 1

    def track(skill: Skill) -> str:
        cells = ["·"] * WIDTH
        for first, last in skill.spans:
            start = (month_number(first) - origin) * WIDTH // length
            end = max(start + 1, (month_number(last) + 1 - origin) * WIDTH // length)
            cells[start:end] = "█" * (end - start)
        return terminal.style("".join(cells), "blue")

    terminal.say(terminal.style("Skills", "bold"))
    rows = [
        [
            skill.name,
            skill.first_used,
            "present" if skill.ongoing else skill.last_used,
            f"{'≤' * skill.approximate}{skill.months}",
            track(skill),
        ]
        for skill in skills
    ]
    terminal.table(["NAME", "FIRST", "LAST", "MONTHS", since + "─" * (WIDTH - 14) + until], rows)
    if any(skill.approximate for skill in skills):
        terminal.say(terminal.style("≤ A date that is only a year counts as all of it.", "dim"))


def _coverage(years: list[Year]) -> None:
    heading("Evidence coverage by year")
    rows = [
        [
            str(year.year),
            terminal.style(stacked(year.claims), "cyan"),
            percent(year.claims.verified + year.claims.linked, year.claims.total),
            f"of {terminal.count(year.claims.total, 'claim')}",
        ]
        for year in years
    ]
    terminal.table((), rows)
    legend = "  ".join(f"{shade} {level}" for level, shade in SHADES.items())
    terminal.say(terminal.style(legend, "dim"))


app = terminal.app(profile)
