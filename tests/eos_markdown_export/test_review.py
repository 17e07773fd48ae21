"""`export review`."""

import shlex

import pytest

from tests.eos_html_export.sample import FORGE, add, fill, piece

YEAR = ("export", "review", "--since", "2024-01", "--until", "2024-12")


def test_a_long_project_gives_only_that_years_work_with_results_first(eos, ctx):
    fill(eos, ctx)
    output, apart = eos(*YEAR).out.split("## Not dated to this period")
    assert output.startswith("# Review: 2024-01 – 2024-12\n")
    assert "2 projects · 1 result · 7 pieces of work" in output
    order = ["## Ledger", "4 minutes", "Batch the", "Add report 1", "**Routine work**", "## Tide"]
    places = [output.index(words) for words in order]
    assert places == sorted(places)
    assert "**Routine work**: Maintenance in 2024 — *verified* · 14 commits\n" in output
    for other_year in ("refunds", "Partition", "Stream large", "Search relevance", "Chess"):
        assert other_year not in output + apart
    assert "Two other teams" in apart
    assert "Two other teams" not in output


@pytest.mark.parametrize(
    ("date", "place"),
    [
        ("2024-03-31", None),
        ("2024-04-01", "in"),
        ("2024-06", "in"),
        ("2024-06-30", "in"),
        ("2024-07", None),
        ("2024", "apart"),
        ("2023", None),
    ],
)
def test_a_claim_belongs_to_the_period_only_if_its_date_says_so(eos, ctx, date, place):
    add(ctx, "A", period={"start": "2020", "end": "2030"}, solution=[{"text": "Zed", "date": date}])
    output = eos("export", "review", "--since", "2024-04", "--until", "2024-06").out
    inside, _, apart = output.partition("## Not dated")
    assert ("in" if "Zed" in inside else "apart" if "Zed" in apart else None) == place


def test_routine_work_counts_only_the_commits_of_the_period(eos, ctx):
    routine = piece("a", "Maintenance in 2024", "2024-11-05", 5, routine=True)
    for commit in routine["evidence"][:2]:
        commit["date"] = "2024-02-01"
    add(ctx, "A", period={"start": "2024"}, contribution=[routine])
    assert "· 2 commits\n" in eos("export", "review", "--until", "2024-06").out
    assert "· 3 commits\n" in eos("export", "review", "--since", "2024-07").out


def test_work_that_was_written_by_hand_is_ordered_by_its_evidence(eos, ctx):
    sizes = {"Small": 1, "Large": 6}
    add(
        ctx, "A", contribution=[piece("a", t, "2024", n, created_by=None) for t, n in sizes.items()]
    )
    output = eos(*YEAR).out
    assert output.index("Large") < output.index("Small")


def test_private_work_comes_with_its_links_and_without_reflections(eos, ctx):
    work = [piece("payroll", "Paid on time", "2024-05")]
    add(ctx, "Payroll", visibility="private", contribution=work, reflection="Never again")
    assert "Payroll" not in eos(*YEAR).out
    output = eos(*YEAR, "--include", "private").out
    assert f"{FORGE}/payroll/commit/" in output
    assert "Never again" not in output
    assert "Never again" in eos(*YEAR, "--include", "private,reflections").out


def test_the_command_for_a_missing_result_works_and_ends_the_reminder(eos, ctx):
    sizes = {"Rewrite": 9, "Migration": 6, "Typo": 1}
    dated = enumerate(sizes.items(), 1)
    add(ctx, "A", contribution=[piece("a", text, f"2024-0{m}-09", n) for m, (text, n) in dated])
    first = eos(*YEAR)
    assert "Typo" not in first.err
    assert "add-item" not in first.out
    command = first.err.split("A: Migration\n")[1].splitlines()[0]
    eos(*shlex.split(command.replace("WHAT CAME OF IT", "Halved the bill"))[1:])
    second = eos(*YEAR)
    assert "**Results**\n\n- Halved the bill" in second.out
    assert "Migration" not in second.err
    assert "A: Rewrite" in second.err
    eos("add-item", "A", "result", "Fewer pages at night")
    assert "no result" not in eos(*YEAR).err


def test_one_squashed_commit_is_large_if_the_import_put_it_first(eos, ctx):
    add(ctx, "A", contribution=[piece("a", text, "2024-05") for text in ("Engine", "Tweak", "Nit")])
    reminder = eos(*YEAR).err
    assert "Engine" in reminder
    assert "Tweak" not in reminder


def test_the_author_hears_of_records_that_no_period_can_hold(eos, ctx):
    add(ctx, "Chess bot", contribution=["Wrote the search"])
    assert "Left out as undated: Chess bot." in eos(*YEAR).err
    assert "covers all time" in eos("export", "review").err


def test_a_long_list_is_cut_unless_all_is_asked_for(eos, ctx):
    add(ctx, "A", contribution=[piece("a", f"Piece {n}", "2024") for n in range(15)])
    assert "……另有 3 条" in eos(*YEAR, "--lang", "zh").out
    assert "Piece 14" in eos(*YEAR, "--all").out
