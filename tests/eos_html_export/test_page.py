"""What the file holds, without a browser."""

import re
import subprocess
import sys

import pytest

import eos_documents
from eos_html_export import _cards
from eos_html_export._cards import arrange
from eos_html_export._charts import Career
from tests.eos_html_export.sample import add, fill, piece, themed


def career(ctx, last_saved=""):
    return Career(arrange(eos_documents.career(ctx.public_view()), {}), last_saved)


def test_the_same_archive_gives_the_same_bytes_in_another_process(eos, ctx, monkeypatch):
    fill(eos, ctx)
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    command = [sys.executable, "-m", "eos_core", "export", "html"]
    other = subprocess.run(command, capture_output=True, check=True).stdout
    assert other == eos("export", "html").out.encode()


def test_the_first_screen_says_what_the_person_is_known_for(eos, ctx):
    job = add(ctx, "Engineer", type="work", organization="Example Ltd", period={"start": "2022"})
    themed(ctx, parent=job.id)
    page = eos("export", "html").out
    opening = page[page.index("<header") : page.index("<main>")]
    assert "Start the <code>hook</code> system" in opening
    assert "backed" not in opening
    assert re.search(r'class="within".*?Example Ltd.*?Toolkit', page, re.DOTALL)
    assert "This is a selection: Redis" in eos("export", "html", "--tech", "Redis").out


def test_the_author_is_told_what_the_page_lacks(eos, ctx):
    empty = eos("export", "html")
    assert "nothing to show" in empty.out
    assert "run `eos import FOLDER`" in empty.err
    add(ctx, "A", contribution=[piece("a", "Built it", "2024")])
    advice = eos("export", "html").err
    assert "profile.name" in advice
    assert "eos verify" in advice


def test_a_page_that_would_be_too_large_counts_what_it_does_not_list(eos, ctx, monkeypatch):
    monkeypatch.setattr(_cards, "_BUDGET", 50_000)
    claims = [piece("a", f"Piece {n}", "2024", 30 if n < 8 else 2) for n in range(108)]
    add(ctx, "A", contribution=claims)
    cut = eos("export", "html")
    listed = cut.out.count('<span class="text">')
    assert 8 < listed < 108
    assert f"{108 - listed} more pieces of work are not on this page" in cut.out
    assert re.search(r"Not listed: \d+ commits<", cut.out)
    assert len(cut.out.encode()) < 50_000 + 25_000  # The style and the script are on top.
    assert "--all" in cut.err
    whole = eos("export", "html", "--all").out
    assert len(set(re.findall(r"/commit/(\w+)", whole))) == 8 * 30 + 100 * 2


def test_a_year_without_commits_is_not_a_year_of_the_skill(ctx):
    work = [piece("a", "First", "2020-03"), piece("a", "Last", "2022-05")]
    period = {"start": "2020-03", "end": "2022-05"}
    months = {"Go": ["2020-03", "2022-05"]}
    add(
        ctx,
        "Imported",
        period=period,
        technology=["Go"],
        technology_months=months,
        contribution=work,
    )
    add(ctx, "Job", period=period, technology=["SQL"], contribution=["Ran the database"])
    add(ctx, "Undated", technology=["Lua"])
    skills = career(ctx).skills_by_year()
    assert skills.years == [2020, 2021, 2022]
    assert dict(skills.rows) == {"Go": [1, 0, 1], "SQL": [None, None, None]}
    assert skills.others == ["Lua"]


def test_a_long_career_gathers_its_early_years_and_spellings_are_one_skill(ctx):
    add(ctx, "Old", period={"start": "1995", "end": "1996"}, technology=["postgres"])
    add(ctx, "New", period={"start": "2024", "end": "2024"}, technology=["PostgreSQL"])
    skills = career(ctx).skills_by_year()
    assert (skills.years[0], skills.gathers_earlier) == (2013, True)
    assert skills.rows == [("PostgreSQL", [None, *[0] * 10, None])]


@pytest.mark.parametrize(("last_saved", "last_year"), [("2025-02-03T00:00:00Z", 2025), ("", 2023)])
def test_ongoing_work_does_not_run_on_to_a_planned_end(ctx, last_saved, last_year):
    add(ctx, "Job", period={"start": "2022", "ongoing": True})
    add(ctx, "Degree", period={"start": "2023", "end": "2030"})
    assert list(range(2022, last_year + 1)) in career(ctx, last_saved).years.values()


def test_a_bar_stands_where_its_months_are(ctx):
    work = [piece("a", "Upkeep", "2021", routine=True)]
    add(ctx, "A", period={"start": "2020-07", "end": "2021-06"}, contribution=work)
    (bar,) = career(ctx).timeline().bars
    assert (bar.left, bar.width, bar.marks) == (25, 50, [])


def test_every_month_with_a_commit_has_its_mark(ctx):
    claim = piece("a", "Long work", "2021-06-01", 3)
    claim["evidence"][0]["date"], claim["evidence"][1]["date"] = "2021-01-05", "2021-03-09"
    add(ctx, "A", period={"start": "2021-01", "end": "2021-06"}, contribution=[claim])
    assert len(career(ctx).timeline().bars[0].marks) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_template_of_ones_own_is_escaped_whatever_its_name(eos, ctx, tmp_path, encoding):
    add(ctx, "<b>A</b>", contribution=["Built it"])
    source = (
        "我的经历\r\n{% for e in experiences %}{{ e.title }} {{ e.claims[0].proof }}{% endfor %}"
    )
    (tmp_path / "mine.txt").write_bytes(source.encode(encoding))
    output = eos("export", "html", "--template", tmp_path / "mine.txt").out
    assert output == "我的经历\n&lt;b&gt;A&lt;/b&gt; self-reported"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "Cannot read the template"),
        (b" \n", "is empty"),
        (b"\xff\xfe\x00\xd8", "the text is damaged"),
        (b"\n{% if %}", "line 2: Expected an expression"),
        (b"\n\n{{ profil.name }}", "line 3: 'profil' is undefined"),
        (b"{{ 1 / 0 }}", "line 1: division by zero"),
        (b"{{ profile.__class__.__init__.__globals__ }}", "unsafe"),
        (b"{% include '../_page.py' %}", "there is no template '../_page.py'"),
    ],
)
def test_a_faulty_template_is_explained_and_the_old_page_stays(eos, tmp_path, source, cause):
    template, page = tmp_path / "mine.html", tmp_path / "page.html"
    page.write_text("old")
    if source:
        template.write_bytes(source)
    error = eos("export", "html", "--template", template, "--out", page, code=1).err
    assert cause in error
    assert "mine.html" in error
    assert page.read_text() == "old"
