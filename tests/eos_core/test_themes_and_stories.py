"""Pins, themes, stories and jobs, from the command line."""

import pytest

from eos_core import Experience, edits, replace_experience, revision_of
from tests.eos_core.careers import commit, imported, project, public_claims, public_text


@pytest.fixture
def stored(ctx):
    ctx.archive.add(project())
    return lambda: ctx.archive.get("acmepay")


def test_show_opens_on_the_role_the_pins_and_the_themes(eos, stored):
    eos("claim", "pin", "acmepay", "csv0")
    out = eos("show", "acmepay").out
    order = ["Began the repository", "Pinned", "Export CSV", "Login · 2021–2022 · 2 claims"]
    order += ["Sign-on for Globex", "Result: Kept the account", "One-time codes"]
    assert sorted(order, key=out.index) == order
    eos("claim", "unpin", "acmepay", "csv0")
    assert "Pinned" not in eos("show", "acmepay").out


def test_show_opens_one_theme_or_one_piece(eos, stored):
    theme = eos("show", "acmepay", "--theme", "login").out
    assert ("One-time codes" in theme, "Export CSV" in theme) == (True, False)
    assert "> Auditors asked" in eos("show", "acmepay", "csv0").out
    piece = eos("show", "acmepay", "won0", "--json").json()
    assert (list(piece["proof"]), len(piece["evidence"])) == (["cl_sso0", "cl_fast", "cl_won0"], 1)
    assert "Did you mean 'login'?" in eos("show", "acmepay", "--theme", "logn", code=1).err


def test_show_stays_short_and_keeps_what_waits_in_sight(eos, ctx):
    pieces = [
        imported(f"cl_{n}", f"Piece {n}", 1, theme=f"T{n % 60}", weight=0.5) for n in range(3000)
    ]
    late = imported("cl_late", "Waits for a yes", 2, pending=True)
    ctx.archive.add(project(contribution=[*pieces, late], result=[]))
    out = eos("show", "acmepay").out
    assert len(out.splitlines()) < 100
    assert "Waits for a yes" in out
    assert "More themes" in out


def test_themes_are_renamed_merged_and_dropped(eos, stored):
    eos("claim", "theme", "acmepay", "won0", "--to", "Enterprise")
    assert [c.theme for c in stored().contribution] == ["Enterprise", "Login", "Export"]
    eos("theme", "rename", "acmepay", "enterprise", "LOGIN")
    assert [c.theme for c in stored().contribution] == ["Login", "Login", "Export"]
    assert stored().own_themes == ["Login"]
    assert "1 claim that you wrote" in eos("theme", "drop", "acmepay", "Login").err
    assert [c.text for _, c in stored().claims()] == ["Export CSV", "Kept the account"]
    assert (stored().own_themes, len(stored().evidence), stored().result[0].about) == ([], 1, None)


def test_a_story_has_one_level(eos, stored):
    eos("log", "Renewed for two years", "--about", "won0")
    eos("add-item", "acmepay", "challenge", "No test tenant", "--about", "sso0")
    assert (stored().result[-1].about, stored().challenge[0].about) == ("cl_sso0", "cl_sso0")
    eos("claim", "about", "acmepay", "sso0", "otp0")
    assert {claim.about for claim in stored().result} == {"cl_otp0"}
    assert "about itself" in eos("claim", "about", "acmepay", "otp0", "won0", code=2).err
    assert "--to ID" in eos("log", "x", "--about", "nothing", code=1).err


@pytest.mark.parametrize(
    "edit",
    [
        lambda e: edits.drop_claim(e, "sso0"),
        lambda e: edits.merge_claims(e, "otp0", "sso0"),
        lambda e: edits.merge_claims(e, "sso0", "otp0"),
        lambda e: edits.merge_claims(e, "won0", "sso0"),
        lambda e: edits.merge_claims(e, "csv0", "won0"),
        lambda e: edits.move_claim(e, "won0", field="contribution"),
        lambda e: edits.set_about(e, "won0", "csv0"),
        lambda e: [edits.unlink(e, commit(1), claim=id) for id in ("sso0", "fast")],
    ],
)
def test_no_rearrangement_orphans_or_publishes_a_hidden_story(eos, ctx, stored, edit):
    eos("claim", "hide", "acmepay", "sso0")
    ctx.archive.update("acmepay", edit)
    for secret in ("Globex", "Kept the account", "1" * 40):
        assert secret not in public_text(ctx)
    pieces = {claim.id for _, claim in stored().claims() if not claim.about}
    assert {claim.about for _, claim in stored().claims()} <= {None, *pieces}


def test_unhiding_a_piece_brings_its_story_back(eos, ctx, stored):
    eos("claim", "hide", "acmepay", "sso0")
    eos("claim", "unhide", "acmepay", "sso0")
    assert "Kept the account" in public_claims(ctx)


@pytest.mark.parametrize(
    ("first", "reason", "step"),
    [
        (("hide", "acmepay", "sso0"), "is about is hidden", ("unhide", "acmepay", "sso0")),
        (("edit", "acmepay", "sso0", "SSO"), "you reworded", ("edit", "acmepay", "fast", "Faster")),
    ],
)
def test_unhiding_says_what_else_hides_a_claim(eos, stored, first, reason, step):
    eos("claim", *first)
    refused = eos("claim", "unhide", "acmepay", "fast")
    assert (refused.out, reason in refused.err) == ("", True)
    assert f"eos claim {step[0]} " in refused.err
    eos("claim", *step)
    assert "Unhid 1 claim" in eos("claim", "unhide", "acmepay", "fast").out


def test_merging_into_another_claim_keeps_a_rewording_in_force(eos, ctx, stored):
    eos("claim", "edit", "acmepay", "sso0", "Single sign-on")
    ctx.archive.update("acmepay", lambda e: edits.merge_claims(e, "otp0", "sso0"))
    assert "Globex" not in public_text(ctx)
    assert stored().contribution[0].weight == 0.9


def test_a_claim_left_out_in_an_editor_takes_its_link_along(eos, ctx, stored):
    eos("link", "acmepay", "https://wiki.example/globex", "--claim", "sso0")
    edited = stored()
    del edited.contribution[0]
    replace_experience(ctx, edited, revision_of(ctx.archive.stored(edited.id).data))
    assert [item.location for item in stored().evidence] == [commit(2), commit(3)]
    assert [(claim.text, claim.about) for claim in stored().result] == [("Kept the account", None)]


def test_merging_records_keeps_stories_dates_and_the_stricter_privacy(eos, ctx):
    ctx.archive.add(project(technology_months={"Go": ["2021-03"]}))
    other = project(title="copy", technology=["go"], technology_months={"go": ["2023-03"]})
    other.contribution[0].private = True
    other.contribution[1].text = "Other words"
    edits.add_claim(other, "result", "Fewer resets", about="cl_otp0")
    ctx.archive.add(other)
    eos("merge", "acmepay", "copy")
    merged = ctx.archive.get("acmepay")
    assert (len(merged.facts), merged.technology_months) == (1, {"Go": ["2021-03", "2023-03"]})
    assert edits.find_claim(merged, merged.result[-1].about)[1].text == "Other words"
    assert "Globex" not in public_text(ctx)


@pytest.fixture
def job(eos, ctx, stored):
    job = ctx.archive.add(Experience(title="Engineer", type="work", status="active", tags=["day"]))
    eos("set", "acmepay", "parent", "Engineer")
    return job


def test_a_job_holds_its_projects(eos, job):
    eos("add", "--title", "Garden", "--start", "2020")
    assert "└ acmepay" in eos("list").out.splitlines()[-1]
    for flags in (["--type", "work"], ["--tag", "day"]):
        assert {row["title"] for row in eos("list", *flags, "--json").json()} == {
            "Engineer",
            "acmepay",
        }
    assert [row["parent"] for row in eos("list", "--parent", "Engineer", "--json").json()] == [
        job.id
    ]
    assert "acmepay" in eos("show", "Engineer").out.partition("Projects")[2]
    assert "Engineer" in eos("show", "acmepay").out.partition("Part of")[2]


@pytest.mark.parametrize(
    ("child", "parent", "cause"),
    [
        ("Engineer", "acmepay", "belongs to 'Engineer' itself"),
        ("Engineer", "Garden", "holds projects itself"),
        ("Garden", "Garden", "cannot belong to itself"),
    ],
)
def test_there_is_one_level_and_no_circle(eos, job, child, parent, cause):
    eos("add", "--title", "Garden")
    assert cause in eos("set", child, "parent", parent, code=2).err


def test_projects_outlive_their_job_and_follow_it_into_a_merge(eos, ctx, job, stored):
    assert "1 project was kept" in eos("delete", "Engineer", "-y").err
    assert stored().parent is None
    eos("undo")
    twin = ctx.archive.add(Experience(title="Developer", status="active"))
    eos("merge", "Developer", "Engineer")
    assert stored().parent == twin.id
    eos("merge", "acmepay", "Developer")
    assert stored().parent is None
