"""`export review`."""

import re
import shlex

import pytest

from tests.eos_html_export.sample import FORGE, add, fill, piece, themed

YEAR = ("export", "review", "--since", "2024-01", "--until", "2024-12")


def test_it_opens_with_what_shipped_and_ends_with_upkeep(eos, ctx):
    themed(ctx)
    output = eos("export", "review", "--since", "2023", "--until", "2024").out
    assert re.findall(r"^#+ (.*)", output, re.MULTILINE) == [
        *("Review: 2023 – 2024", "What shipped", "Results", "Toolkit"),
        *("Work for others", "Upkeep"),
    ]
    assert "- **Toolkit**: Plugins, Caching · released in 0.2 · 15 commits" in output
    assert "\n**Plugins** · 12 commits" in output
    assert "Forty plugins followed · from: Start the `hook` system" in output
    assert "\n  > Forks were the only way to extend it.\n" in output
    assert "**Toolkit**: merged 3 contributions, made 1 release" in output
    assert "Toolkit: 4 commits" in output


def test_a_long_project_gives_only_that_years_work_and_names_what_is_undated(eos, ctx):
    fill(eos, ctx)
    result = eos(*YEAR)
    assert "4 minutes" in result.out.partition("## Results")[2]
    for absent in ("refunds", "Partition", "Stream large", "Search rel", "Chess", "Two other"):
        assert absent not in result.out
    assert "Ledger service: Two other teams" in result.err
    assert "Left out as undated: Chess bot." in result.err
    assert "covers all time" in eos("export", "review").err


def test_an_undated_claim_belongs_to_a_period_that_holds_its_record(eos, ctx):
    add(ctx, "A", period={"start": "2024-02", "end": "2024-11"}, contribution=["Wrote it"])
    assert "- **A**\n  - Wrote it\n" in eos(*YEAR).out


@pytest.mark.parametrize(
    ("date", "place"),
    [
        ("2024-03-31", None),
        ("2024-04-01", "out"),
        ("2024-06", "out"),
        ("2024-06-30", "out"),
        ("2024-07", None),
        ("2024", "err"),
        ("2023", None),
    ],
)
def test_a_claim_belongs_to_the_period_only_if_its_date_says_so(eos, ctx, date, place):
    add(ctx, "A", period={"start": "2020", "end": "2030"}, solution=[{"text": "Zed", "date": date}])
    result = eos("export", "review", "--since", "2024-04", "--until", "2024-06")
    assert ("out" if "Zed" in result.out else "err" if "Zed" in result.err else None) == place


@pytest.mark.parametrize("routine", [True, False])
def test_work_counts_only_the_commits_of_the_period(eos, ctx, routine):
    claim = piece("a", "Long work", "2024-11-05", 5, routine=routine)
    for commit in claim["evidence"][:2]:
        commit["date"] = "2024-02-01"
    add(ctx, "A", period={"start": "2024"}, contribution=[claim])
    assert " 2 commits" in eos("export", "review", "--until", "2024-06").out
    assert " 3 commits" in eos("export", "review", "--since", "2024-07").out


def test_private_work_comes_with_its_links_and_without_reflections(eos, ctx):
    work = [piece("payroll", "Paid on time", "2024-05")]
    add(ctx, "Payroll", visibility="private", contribution=work, reflection="Never again")
    assert "Payroll" not in eos(*YEAR).out
    output = eos(*YEAR, "--include", "private").out
    assert f"{FORGE}/payroll/commit/" in output
    assert "Never again" not in output
    assert "Never again" in eos(*YEAR, "--include", "private,reflections").out


def test_the_command_for_a_missing_result_works_and_ends_the_reminder(eos, ctx):
    add(ctx, "A", period={"start": "2020"}, contribution=[piece("a", "Migration", "2024-02-09")])
    first = eos(*YEAR)
    assert "add-item" not in first.out
    (command,) = re.findall(r"A: Migration: run `eos (.*)`", first.err)
    eos(*shlex.split(command.replace("RESULT", "'Halved the bill'")))
    second = eos(*YEAR)
    assert "## Results\n\n- **A**: Halved the bill" in second.out
    assert "Migration" not in second.err


def test_a_busy_year_stays_short_unless_all_is_asked_for(eos, ctx):
    for name in "ABC":
        work = [
            piece(name, f"Piece {n}", "2024", theme=f"T{n % 9}", names_theme=True)
            for n in range(90)
        ]
        add(ctx, name, contribution=work)
    assert len(list(filter(None, eos(*YEAR).out.splitlines()))) < 70
    assert eos(*YEAR, "--all").out.count("Piece 89") == 3


def test_a_job_is_named_once(eos, ctx):
    job = add(ctx, "Engineer at Example", type="work", period={"start": "2020"})
    themed(ctx, parent=job.id)
    assert eos(*YEAR).out.count("Engineer at Example") == 1
    add(ctx, "Hobby", contribution=[piece("hobby", "Drew a map", "2024-03")])
    output = eos(*YEAR).out
    assert output.count("Engineer at Example") == 1
    assert "- **Toolkit** (Engineer at Example): " in output


def test_a_project_without_themes_is_told_once(eos, ctx):
    add(ctx, "A", contribution=[piece("a", f"Piece {n}", "2024-05") for n in range(7)])
    output = eos(*YEAR).out
    assert output.count("Piece 0") == 1
    assert re.findall(r"\d commits?", output) == ["7 commits"]


@pytest.mark.parametrize("format", [YEAR, ("export", "markdown")])
@pytest.mark.parametrize(("joint", "spelled", "marked"), [(2, 2, 0), (3, 0, 4)])
def test_much_joint_work_gets_a_mark_and_one_note(eos, ctx, format, joint, spelled, marked):
    work = [piece("a", f"Piece {n}" + " (co-authored)" * (n < joint), "2024-05") for n in range(4)]
    add(ctx, "A", contribution=work)
    output = eos(*format).out
    assert (output.count("(co-authored)"), output.count("†")) == (spelled, marked)
    assert ("† Co-authored" in output) == bool(marked)


def test_a_posting_chooses_what_leads(eos, ctx):
    work = [
        piece("a", "Draw charts", "2024", weight=0.9),
        piece("a", "Log to Kafka", "2024", weight=0.5),
    ]
    add(ctx, "A", contribution=work)
    output = eos(*YEAR, "--posting", "Requirements\n- Kafka").out
    assert output.index("Log to Kafka") < output.index("Draw charts")
