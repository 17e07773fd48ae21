"""`stats` and `profile`."""

import datetime

import pytest

from eos_core import Archive
from eos_insights.reports.bars import WIDTH, percent, stacked
from eos_insights.reports.profile import build_profile
from eos_insights.reports.stats import coverage

LINKED = {
    "contribution": [{"text": "x", "evidence": ["e"], "date": "2021-02"}],
    "evidence": [{"id": "e", "location": "https://example.org/x"}],
}


@pytest.fixture
def career(write):
    write("a", "2020-01", "2021-06", type="work", technology=["js", "JavaScript", "Go"], **LINKED)
    write("b", "2021-01", "2021-12", type="work", technology=["JS", "Go", "[b]\x1b[2J"])
    write("c", status="draft", technology=["Go", "Rust"], solution=[{"text": "y", "pending": True}])


@pytest.fixture
def skill(ctx):
    def skill():
        skills = build_profile(ctx.owner_view(), datetime.date(2025, 6, 15)).skills
        return [(s.first_used, s.last_used, s.months) for s in skills]

    return skill


def test_stats_count_without_opening_a_record(eos, ctx, career, monkeypatch):
    monkeypatch.delattr(Archive, "stored")
    stats = eos("stats", "--json").json()
    assert stats["by_status"] == {"draft": 1, "active": 2, "archived": 0}
    assert stats["by_type"] == {"work": 2, "other": 1}
    top = [(each["name"], each["records"]) for each in stats["technologies"][:2]]
    assert top == [("Go", 3), ("JavaScript", 2)]
    claims = stats["claims"]
    assert (claims["total"], claims["linked_share"], claims["self_reported"]) == (4, 0.25, 3)
    assert ctx.run("stats", view=ctx.owner_view()) == stats
    assert ctx.run("stats")["records"] == eos("stats", "--type", "work", "--json").json()["records"]


def test_profile(eos, ctx, career):
    profile = eos("profile", "--json").json()
    assert {(s["name"], s["years"], s["months"]) for s in profile["skills"][:2]} == {
        ("Go", "within 2020–2021", 0),
        ("JavaScript", "within 2020–2021", 0),
    }
    assert profile["pairs"][0] == {"technologies": ["Go", "JavaScript"], "records": 2}
    years = [
        (y["year"], y["claims"]["total"], y["claims"]["linked"])
        for y in profile["coverage_by_year"]
    ]
    assert years == [(2020, 1, 0), (2021, 2, 1)]
    assert profile["undated"] == 1
    assert ctx.run("profile", view=ctx.owner_view()) == profile
    assert "Rust" not in str(ctx.run("profile"))


@pytest.mark.parametrize(
    ("periods", "expected"),
    [
        ([("2020-01", "2020-03"), ("2021-01", "2021-01")], [("2020-01", "2021-01", 0)]),
        ([("2025-01", None, True)], [("2025-01", "2025-06", 0)]),
        ([("2025-01", "2027-01")], [("2025-01", "2025-06", 0)]),
        ([("2019", "2020")], [("2019", "2020", 0)]),
        ([(None, "2020-05")], [("2020-05", "2020-05", 0)]),
        ([(), (None, None, True), ("2030-01",), ("2021-01", "2020-01")], []),
    ],
)
def test_a_period_alone_counts_no_months(write, skill, periods, expected):
    for number, period in enumerate(periods):
        write(f"r{number}", *period, technology=["Go"])
    assert skill() == expected


@pytest.fixture
def job_and_project(write):
    commits = [
        {"id": f"c{n}", "location": "git:" + str(n) * 40, "date": date}
        for n, date in enumerate(("2021-03-02", "2021-03-09", "2024-01-05"))
    ]
    claims = [{"text": c["id"], "evidence": [c["id"]], "created_by": "import:git"} for c in commits]
    months = {"Go": ["2021-03", "2024-01"], "SQL": ["2024-01"]}
    both = {"technology": ["Go", "SQL"], "result": []}
    write("job", "2020", "2024", contribution=claims[:1], evidence=commits[:1], **both)
    own = {"contribution": claims, "evidence": commits, "technology_months": months}
    write("code", "2021", "2024", parent="exp_job", **own, **both)


def test_a_technology_counts_in_the_months_that_touched_it(write, skill):
    months = {"Go": ["2017-10", "2026-01", "2024-02"], "Pydantic": ["2024-02"]}
    write("a", "2017-10", "2025-01", technology=list(months), technology_months=months)
    assert skill() == [("2017-10", "2024-02", 2), ("2024-02", "2024-02", 1)]


def test_a_job_and_its_project_count_once(eos, job_and_project):
    profile = eos("profile", "--json").json()
    assert [(s["months"], s["records"]) for s in profile["skills"]] == [(2, 1), (1, 1)]
    assert profile["pairs"][0]["records"] == 1
    assert [(m["month"], m["commits"]) for m in profile["activity"]] == [
        ("2021-03", 2),
        ("2024-01", 1),
    ]
    assert [(y["year"], y["records"]) for y in profile["coverage_by_year"]] == [
        (2021, 1),
        (2024, 1),
    ]
    assert [each["records"] for each in eos("stats", "--json").json()["technologies"]] == [1, 1]


def test_a_period_counts_by_the_dates_of_the_evidence(eos, job_and_project):
    stats = eos("stats", "--since", "2024", "--json").json()
    assert (stats["claims"]["total"], stats["evidence"]) == (1, 1)


def test_both_draw_bars_and_keep_text_harmless(eos, write, career):
    write("d", "2018", "2018", technology=["Go"])
    stats, profile = eos("stats"), eos("profile", "--limit", "2")
    assert "linked         1  20%  ██████\n" in stats.out
    assert "1 pending addition" in stats.err
    assert "Go          within 2018–2021          ░░░░░░░·······░░░░░░░░░░░░░░\n" in profile.out
    assert "2 of 3 skills" in profile.err
    assert "[b]" in stats.out
    assert "\x1b" not in stats.out + profile.out


def test_an_empty_archive(eos, home):
    assert "no experiences" in eos("stats").err
    assert "no dated work" in eos("profile").err
    assert eos("stats", "--json").json()["claims"]["verified_share"] == 0
    assert not home.exists()


def test_rounding_hides_nothing():
    assert [percent(part, 1000) for part in (0, 1, 999, 1000)] == ["0%", "1%", "99%", "100%"]
    assert stacked(coverage(1, 1, 998)) == "█▒" + "░" * (WIDTH - 2)
