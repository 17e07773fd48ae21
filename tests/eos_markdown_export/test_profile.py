"""`export markdown`."""

import re

import pytest

from tests.eos_html_export.sample import FORGE, SampleVerifier, add, add_shared, fill, piece, themed


def line_with(output, words):
    (line,) = [line for line in output.splitlines() if words in line and " · " in line]
    return line


def in_order(output, *parts):
    places = [output.index(part) for part in parts]
    return places == sorted(places)


def test_a_profile_opens_with_the_person_and_what_they_are_known_for(eos, ctx):
    fill(eos, ctx)
    output = eos("export", "markdown").out
    assert output.startswith("# Sample Person\n\nBackend engineer.")
    assert "sample@example.com · [example.com/sample](https://example.com/sample)" in output
    assert in_order(
        output, "- **Ledger service**: ", "## Ledger", "## Search", "## Tide", "## Skills"
    )
    assert "Backend engineer · Example Ltd · 2023-04 – present · Work" in output
    assert "own copy of ExperienceOS did the checking" in output


def test_a_repository_is_told_by_its_role_and_its_themes(eos, ctx):
    themed(ctx)
    output = eos("export", "markdown").out
    assert "Began the repository; 90% of its commits; 1 release; merged 3 pull requests" in output
    assert in_order(
        output,
        "**Plugins** · 2023–2024 · 12 commits\n",
        "- Start the `hook` system · 2023-02 · released in 0.2 · [",
        "\n  - **Result**: Forty plugins followed",
        "**Caching** · 2024 · 3 commits\n",
    )
    assert "…and 4 more pieces of work." in output
    assert "Hook 1" not in output
    assert "Hook 1" in eos("export", "markdown", "--all").out


def test_a_line_leads_with_what_was_checked_whatever_its_wording(eos, ctx):
    fill(eos, ctx)
    before = line_with(eos("export", "markdown").out, "Make refunds")
    assert before.endswith(f"9 commits, 1 pull request, checked · [#88]({FORGE}/ledger/pull/88)")
    eos("claim", "edit", "Ledger service", "Make refunds idempotent", "Better words")
    output = eos("export", "markdown").out
    assert line_with(output, "Better words") == before.replace(
        "Make refunds idempotent", "Better words"
    )
    assert line_with(output, "disclosed flaw").endswith("2021-04 · 1 private commit")
    assert line_with(output, "the guide").endswith("/gone) (broken)")
    assert line_with(eos("export", "markdown", "--all").out, "Better words").count("](") == 10


def test_a_cut_hides_no_flaw(eos, ctx):
    claim = piece("a", "Big change", "2024", 4)
    claim["evidence"] += [{"location": f"{FORGE}/{name}/pull/1"} for name in ("gone", "theirs")]
    add(ctx, "A", contribution=[claim])
    eos.plugins["sample"] = SampleVerifier()
    eos("verify", code=1)
    assert "4 checked, 1 broken, 1 someone else's" in eos("export", "markdown").out


def test_what_the_user_adds_is_not_buried_under_an_import(eos, ctx):
    add(ctx, "A", contribution=[piece("a", f"Piece {n}", "2024", weight=0.5) for n in range(30)])
    eos("log", "Mentored an intern", "--to", "A")
    assert in_order(eos("export", "markdown").out, "Mentored an intern", "Piece 0")


def test_a_job_holds_its_projects_and_shared_work_stands_beside_them(eos, ctx):
    job = add(
        ctx, "Engineer at Example Ltd", type="work", role="Engineer", period={"start": "2022"}
    )
    themed(ctx, parent=job.id)
    add_shared(ctx)
    add(ctx, "Sample Prize", type="award", organization="Sample Society", period={"start": "2021"})
    output = eos("export", "markdown").out
    assert in_order(
        output, "\n## Engineer", "\n### Toolkit", "\n## A payments platform", "\n## Awards"
    )
    assert "- Built single sign-on for a large bank · 2023-05 · 13 private commits\n" in output
    assert "- Sample Prize · Sample Society · 2021" in output
    assert "Globex" not in output


def test_a_skill_has_the_years_of_its_own_changes_or_else_says_within(eos, ctx):
    themed(ctx)
    add_shared(ctx)
    assert (
        "Go (within 2022–2024); Python (2023–2024); Redis (2024)" in eos("export", "markdown").out
    )


def test_a_period_leads_with_its_own_work(eos, ctx):
    themed(ctx)
    output = eos("export", "markdown", "--since", "2024", "--until", "2024").out
    assert "Start the" not in output
    assert "Began" not in output
    assert "**Plugins** · 2024 · 6 commits" in output


def test_a_posting_chooses_and_orders_but_changes_no_word(eos, ctx, tmp_path):
    themed(ctx)
    posting = tmp_path / "posting.txt"
    posting.write_text(
        "Requirements:\n- Experience with Redis caching\n- Experience with Haskell\n"
    )
    result = eos("export", "markdown", "--for", posting)
    assert in_order(result.out, "**Caching**", "**Plugins**")
    assert "Haskell" in result.err
    assert "Haskell" not in result.out


def test_the_timeline_gives_the_leading_work_of_each_year(eos, ctx):
    fill(eos, ctx)
    lines = eos("export", "markdown", "--timeline").out.splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("|")][2:]
    years = [row[0] for row in rows]
    assert years == [*sorted(years[:-1], reverse=True), "Undated"]
    ledger = {row[0]: row[3].split(" · ")[0] for row in rows if row[1].startswith("Ledger")}
    assert ledger == {
        "2025": "Make refunds idempotent",
        "2024": "Settlement takes 4 minutes, not 9",
        "2023": "Partition the journal by month",
    }


@pytest.mark.parametrize("format", ["markdown", "review", "stories"])
def test_in_chinese_every_added_word_is_chinese(eos, ctx, format):
    work = [
        piece("a", f"第{n}项", "2024-03-01", 2, theme="借阅", names_theme=True) for n in range(7)
    ]
    work += [piece("a", "Routine maintenance in 2024", "2024-05-01", routine=True)]
    work += [piece("a", "检索 (co-authored)", "2024-05-01", pinned=True, release="1.0")]
    facts = [{"kind": "commits", "date": "2024-03", "count": 159, "total": 382}]
    add(ctx, "图书", period={"start": "2024", "ongoing": True}, facts=facts, contribution=work)
    output = eos("export", format, "--lang", "zh", "--all").out
    added = re.sub(r"\[\w+\]\(.*?\)|`.*?`|ExperienceOS|API", "", output)
    assert re.findall("[A-Za-z]+", added) == []
    assert "'en' or 'zh'" in eos("export", format, "--lang", "fr", code=2).err


@pytest.mark.parametrize("format", ["markdown", "review", "stories", "html"])
def test_a_running_log_is_titled_in_the_documents_language(eos, format):
    eos("log", "指导了两名实习生", "--date", "2024-05")
    chinese = eos("export", format, "--lang", "zh", "--include", "private").out
    assert "2024 年工作日志" in chinese
    assert "Log 2024" not in chinese
    assert "Log 2024" in eos("export", format, "--include", "private").out


def test_the_two_logs_of_a_year_have_headings_that_tell_them_apart(eos):
    eos("log", "Mentored two interns", "--date", "2024-05")
    eos("log", "Gave a talk", "--date", "2024-06", "--visibility", "public")
    lines = eos("export", "markdown", "--include", "private").out.splitlines()
    headings = sorted(line for line in lines if line.startswith("## Log"))
    assert headings == ["## Log 2024", "## Log 2024 (private)"]


@pytest.mark.parametrize("format", ["markdown", "review", "stories"])
def test_an_empty_document_says_why(eos, ctx, home, format):
    assert "run `eos import FOLDER`" in eos("export", format).err
    assert not home.exists()
    for title in "ABC":
        add(ctx, title, status="draft")
    result = eos("export", format)
    assert "nothing to show" in result.out
    assert "3 drafts" in result.err
    eos("confirm", "--all")
    assert "matches the filters" in eos("export", format, "--tag", "none").err


@pytest.mark.parametrize("format", ["markdown", "review", "stories"])
def test_pieces_titled_only_by_their_files_yield_to_the_authors_words(eos, ctx, format):
    bare = ["Login.vue", "Book (BookList, BookService)", "cart (view.py) (co-authored)"]
    worded = ["Fix the stock count", "Upgrade to Vue.js", "Pager (Windows)"]
    work = [piece("a", text, "2024-05", weight=0.5) for text in bare]
    add(ctx, "A", contribution=work + [piece("a", t, "2024-05", weight=0.1) for t in worded])
    output = eos("export", format).out
    assert all(text in output for text in worded)
    assert not any(text[:8] in output for text in bare)
    assert "Work on Login.vue" in eos("export", format, "--all").out


def test_files_name_the_work_where_nothing_else_does(eos, ctx):
    add(ctx, "A", contribution=[piece("a", "Login.vue", "2024-05", weight=0.5)])
    assert "- Work on Login.vue · 2024-05" in eos("export", "markdown").out


def test_work_that_the_user_has_retold_is_not_shown_twice(eos, ctx):
    record = add(ctx, "A", contribution=[piece("a", "JWT login", "2024-05"), "Built signing in"])
    bullet, commit = record.contribution[1].id, record.evidence[0].location
    assert "JWT login" in eos("export", "markdown").out
    eos("link", record.id, commit, "--claim", bullet)
    output = eos("export", "markdown").out
    assert "Built signing in" in output
    assert "JWT login" not in output
