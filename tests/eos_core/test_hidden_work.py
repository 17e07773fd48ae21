"""`share`, and the roads by which hidden work must not come back."""

import shlex

import pytest

from eos_core import Experience
from eos_core._model.experience import Conflict
from tests.eos_core.careers import REPOSITORY, commit, project, public_claims, public_text


@pytest.fixture
def private(ctx):
    return ctx.archive.add(project(visibility="private", organization="Initech Ltd"))


def test_share_shows_what_a_reader_gets_and_offers_the_best_claims(eos, ctx, private):
    titled = eos("share", "acmepay", "A payments platform")
    assert "A payments platform · Go" in titled.out
    assert titled.err.index("sso0  Sign-on") < titled.err.index("csv0  Export")
    worded = eos("share", "acmepay", "sso0", "Built single sign-on for a large bank")
    assert "- Built single sign-on for a large bank · 2021-03 · 1 private commit" in worded.out
    assert "warning" not in titled.err + worded.err
    assert public_claims(ctx) == ["Built single sign-on for a large bank"]
    eos("share", "acmepay", "sso0", "--withdraw")
    assert eos("share", "acmepay", "--json").json()["contribution"] == []
    eos("share", "acmepay", "--withdraw")
    assert ctx.public_view().summaries() == []


def test_in_a_terminal_share_goes_through_the_claims(eos, ctx, private):
    eos("share", "acmepay", answers=["A platform", "Single sign-on", "", "=", "q"])
    assert public_claims(ctx) == ["Single sign-on", "Kept the account"]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["The AcmePay platform"], "acmepay"),
        (["为initech做的支付平台"], "Initech"),
        (["sso0", "Sign-on at Globex"], "Globex"),
    ],
)
def test_share_warns_of_a_private_name(eos, private, words, name):
    assert f"still holds {name!r}" in eos("share", "acmepay", *words).err


def test_share_refuses_what_cannot_be_meant(eos, private):
    assert "names a claim" in eos("share", "acmepay", "Sign-on for Globex", code=2).err
    assert "in quotes" in eos("share", "acmepay", "A", "payments", "platform", code=2).err
    assert "no job" in eos("share", "acmepay", "--under-parent", code=2).err
    eos("add", "--title", "Open")
    assert "visibility private" in eos("share", "Open", "Something", code=2).err


def test_a_shared_project_stands_under_its_job_only_when_asked(eos, private):
    eos("add", "--title", "Engineer")
    eos("set", "acmepay", "parent", "Engineer")
    assert "Engineer" not in eos("share", "acmepay", "A platform").out
    assert "Engineer › A platform" in eos("share", "acmepay", "--under-parent").out
    eos("set", "Engineer", "visibility", "private")
    assert "job is not public" in eos("share", "acmepay").err


def test_a_merge_with_unshared_private_work_ends_the_sharing(eos, ctx, private):
    eos("share", "acmepay", "A platform")
    eos("add", "--title", "Lab", "--tech", "Skunkworks", "--visibility", "private")
    assert "share" in eos("merge", "acmepay", "Lab").err
    assert ctx.public_view().summaries() == []


def test_a_public_log_entry_publishes_no_other(eos, ctx):
    assert "(private)" in eos("log", "before").out
    eos("log", "a talk", "--visibility", "public")
    eos("log", "after")
    eos("add", "--title", "Open")
    eos("log", "aside", "--to", "Open", "--visibility", "private")
    assert public_claims(ctx) == ["a talk"]


def test_an_export_counts_private_work_and_its_commands_work(eos, ctx, fake, private):
    ctx.archive.add(
        Experience(
            title="Open",
            status="active",
            result=[{"text": "aside", "private": True}, "Rotated STRIPE_KEY=abcdef"],
        )
    )
    said = eos("export", "dump").err
    for count in (
        "1 private record",
        "1 private claim",
        "1 likely credential",
        "--include private",
    ):
        assert count in said
    assert "acmepay" not in said
    (publish,) = [line for line in said.splitlines() if "visibility public" in line]
    eos(*shlex.split(publish.split("`")[1])[1:])
    assert "Export CSV" in public_claims(ctx)


def test_summaries_neither_count_nor_date_a_hidden_claim(eos, ctx):
    ctx.archive.add(project())
    eos("claim", "hide", "acmepay", "sso0")
    (summary,) = ctx.public_view().summaries()
    assert (summary.claims, summary.evidence, summary.first_day) == (2, 2, "2022-03-14")
    assert (summary.private_claims, ctx.public_view().search("Globex").hits) == (0, ())
    assert ctx.owner_view().summaries()[0].claims == 5


@pytest.mark.parametrize(
    "stray",
    [
        {"visibilty": "private"},
        {"private": True},
        {"Visibility": "private", "visibility": "public", "private": False},
        {"Private": "yes", "private": False},
        {"privacy": "private"},
        {"visible": False},
        {"hidden": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("part", ["record", "claim", "evidence"])
def test_a_stray_privacy_key_hides_its_part_and_says_so(eos, ctx, fake, write, part, stray):
    parts = {
        "record": {"title": "SECRET"} | stray,
        "claim": {"result": [{"text": "SECRET"} | stray]},
        "evidence": {"evidence": [{"location": "https://example.com/SECRET"} | stray]},
    }
    write({"title": "a", "status": "active"} | parts[part])
    assert "SECRET" not in public_text(ctx)
    if part == "record" or stray != {"private": True}:
        assert "is kept private" in eos("export", "dump").err
        assert "keeps its part private" in eos("validate").out


def test_saying_it_properly_overrules_a_stray_key(eos, ctx, write):
    write({"title": "a", "status": "active", "privat": True, "priority": 1, "version": 2})
    assert "'privat'" in eos("list").err
    eos("set", "a", "visibility", "public")
    assert ctx.public_view().get("a").title == "a"


@pytest.mark.parametrize("location", [commit(1), "git:1111111", f"{REPOSITORY}/blob/main/plan.md"])
def test_a_link_into_private_work_is_hidden_whichever_came_first(eos, ctx, location):
    def links():
        return [item.location for item in ctx.public_view().get("Resume").evidence]

    ctx.archive.add(project())
    eos("add", "--title", "Resume", "--result", "Led it", "--evidence", "https://example.com/talk")
    eos("link", "Resume", location, "--claim", "Led it", "--description", "Zanzibar")
    assert links() == ["https://example.com/talk", location]
    ctx.public_view().search("Zanzibar")
    eos("set", "acmepay", "visibility", "private")
    assert links() == ["https://example.com/talk"]
    assert not ctx.public_view().search("Zanzibar").hits
    assert ctx.public_view().get("Resume").result[0].proof == "linked"
    eos("delete", "acmepay", "-y")
    assert links() == ["https://example.com/talk"]


def test_a_private_note_on_a_public_commit_does_not_hide_its_import(eos, ctx):
    ctx.archive.add(project())
    eos("log", "Proud of this", "--evidence", commit(1))
    assert len(ctx.public_view().get("acmepay").evidence) == 3


def test_a_claim_that_two_machines_word_differently_is_hidden(ctx):
    disputed = Conflict(path=["*claims", "cl_sso0", "text"], kept="Globex", other="a bank")
    ctx.archive.add(project(conflicts=[disputed]))
    assert "Globex" not in public_text(ctx)


@pytest.mark.parametrize(
    ("location", "proof"),
    [
        *((words, "self-reported") for words in ("trust me", "n/a", "见我同事", "Ask: Ann.", "1")),
        *((place, "linked") for place in ("design notes.pdf", "/srv/plan", "PAY-12", "doi:10.1/x")),
    ],
)
def test_only_what_could_be_checked_raises_a_claim(eos, ctx, location, proof):
    eos("add", "--title", "a", "--result", "Won")
    said = eos("link", "a", location, "--claim", "Won").err
    (claim,) = ctx.public_view().get("a").claims
    assert (claim.proof, ctx.archive.summaries()[0].linked) == (proof, proof == "linked")
    assert bool(claim.counts) == (proof == "linked") == ("no proof" not in said)
