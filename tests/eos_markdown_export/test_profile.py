"""`export markdown`."""

import pytest

from tests.eos_html_export.sample import FORGE, SampleVerifier, add, fill, piece


def line_with(output, words):
    (line,) = [line for line in output.splitlines() if words in line]
    return line


def test_a_profile_gives_the_person_and_then_each_experience(eos, ctx):
    fill(eos, ctx)
    output = eos("export", "markdown").out
    assert output.startswith("# Sample Person\n\nBackend engineer.")
    assert "sample@example.com · [example.com/sample](https://example.com/sample)" in output
    assert "Backend engineer · Example Ltd · 2023-04 – present · Work" in output
    story = output[output.index("## 图书馆") :]
    places = [story.index(f"**{part}**") for part in ("Situation", "Work", "Challenge", "Solution")]
    assert places == sorted(places)
    assert "own copy of ExperienceOS did the checking" in output


def test_each_claim_has_its_proof_and_a_few_links(eos, ctx):
    fill(eos, ctx)
    output = eos("export", "markdown").out
    refunds = line_with(output, "Make refunds")
    assert f"*verified* · 2025-03 · [#88]({FORGE}/ledger/pull/88), [" in refunds
    assert refunds.count("](") == 3
    assert refunds.endswith("7 more commits")
    assert "*linked* · 2024-10 · [Load test](" in line_with(output, "4 minutes")
    assert line_with(output, "disclosed flaw").endswith("*linked* · 2021-04 · 1 private commit")
    assert line_with(output, "the guide").endswith("/gone) (broken)")


def test_the_rest_is_counted_unless_all_is_asked_for(eos, ctx):
    fill(eos, ctx)
    short, whole = eos("export", "markdown").out, eos("export", "markdown", "--all").out
    assert "- …and 3 more claims (1 routine)" in short
    assert "zeppelin" not in short
    assert "zeppelin" in whole
    assert " more " not in whole
    assert line_with(whole, "Make refunds").count("](") == 10


def test_a_flaw_in_the_links_that_are_only_counted_is_still_told(eos, ctx):
    claim = piece("a", "Big change", "2024", 4)
    claim["evidence"] += [{"location": f"{FORGE}/{name}/pull/1"} for name in ("gone", "theirs")]
    add(ctx, "A", contribution=[claim])
    eos.plugins["sample"] = SampleVerifier()
    eos("verify", code=1)
    assert "1 more commit (1 someone else's, 1 broken)" in eos("export", "markdown").out


def test_what_the_user_adds_is_not_buried_under_an_import(eos, ctx):
    add(ctx, "A", contribution=[piece("a", f"Piece {n}", "2024") for n in range(20)])
    eos("log", "Mentored an intern", "--to", "A")
    output = eos("export", "markdown").out
    assert "Mentored an intern" in output
    assert "…and 12 more claims" in output


def test_a_title_that_holds_the_role_is_not_repeated(eos, ctx):
    add(ctx, "BSc at Sample College", type="education", role="BSc", contribution=["Thesis"])
    assert "College\n\nEducation\n\n**Highlights**" in eos("export", "markdown").out


def test_the_timeline_gives_the_leading_work_of_each_year(eos, ctx):
    fill(eos, ctx)
    lines = eos("export", "markdown", "--timeline").out.splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines if line.startswith("|")][2:]
    years = [row[0] for row in rows]
    assert years == [*sorted(years[:-1], reverse=True), "Undated"]
    ledger = {row[0]: row[3].split(" — ")[0] for row in rows if row[1].startswith("Ledger")}
    assert ledger == {
        "2025": "Make refunds idempotent",
        "2024": "Settlement takes 4 minutes, not 9",
        "2023": "Partition the journal by month",
    }


def test_chinese_changes_the_headings_and_not_the_claims(eos, ctx):
    fill(eos, ctx)
    output = eos("export", "markdown", "--lang", "zh").out
    assert "2023-04 – 至今" in output
    assert "Make refunds idempotent — *已验证*" in output
    assert "另 7 次提交" in output
    assert "'en' or 'zh'" in eos("export", "markdown", "--lang", "fr", code=2).err


@pytest.mark.parametrize("format", ["markdown", "review", "stories"])
def test_an_empty_document_says_why(eos, ctx, home, format):
    assert "run `eos import FOLDER`" in eos("export", format).err
    assert not home.exists()
    for title in "ABC":
        add(ctx, title, status="draft")
    result = eos("export", format)
    assert "nothing to show" in result.out
    assert "3 drafts: run `eos confirm`" in result.err
    eos("confirm", "--all")
    assert "matches the filters" in eos("export", format, "--tag", "none").err
