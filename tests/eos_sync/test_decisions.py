"""What the user hid or removed stays so through a sync, and nothing else goes."""

import shutil
import subprocess

import pytest

from eos_core import Claim, Context, Experience, Fact, claim_id
from eos_sync._merge.record import merge_records
from tests.eos_sync.machines import first_machine, git


@pytest.fixture
def a(tmp_path):
    return first_machine(tmp_path)


@pytest.fixture
def b(a):
    return a.clone("b")


def archive(machine):
    return Context(machine.home).archive


def version(claim=None, **fields):
    claim = {"text": "Fix Acme", "evidence": ["ev_1"], "theme": "Sync", **(claim or {})}
    if not claim.get("reworded"):
        claim["digest"] = claim_id(claim["text"]).removeprefix("cl_")
    return Experience(
        **{
            "id": "exp_1",
            "title": "T",
            "contribution": [Claim(id="cl_1", **claim)],
            "evidence": [{"id": id, "location": f"git:{id}"} for id in claim["evidence"]],
            "imports": [{"connector": "git", "key": "k", "seen": ["cl_1", *claim["evidence"]]}],
            **fields,
        }
    )


def both_ways(base, ours, theirs):
    return [merge_records(base, *pair)[0] for pair in ((ours, theirs), (theirs, ours))]


def test_what_imports_work_out_never_conflicts_and_the_users_choices_win():
    def imported(count, claim, **fields):
        claim |= {"evidence": [f"ev_{n}" for n in range(1, count + 1)], "weight": count / 10}
        facts = [Fact(kind="commits", date="2020-01", count=count)]
        months = {"Go": ["2020-01", f"2020-0{count + 1}"]}
        return version(claim, facts=facts, technology_months=months, **fields)

    mine = {"text": "Fix a bank", "reworded": True, "theme": "Mine", "pinned": True}
    later = imported(3, {"text": "Fix Acme twice", "theme": "Storage", "detail": "Why"})
    for base in (imported(1, {}), None):
        for merged in both_ways(base, imported(2, dict(mine), own_themes=["Mine"]), later):
            (claim,) = merged.contribution
            assert merged.conflicts == []
            assert claim.model_dump(include={*mine, "weight"}) == {**mine, "weight": 0.3}
            assert [fact.count for fact in merged.facts] == [3]
            assert merged.technology_months["Go"][-2:] == ["2020-03", "2020-04"]


def test_a_drop_outlives_an_import_and_orphans_nothing():
    grown = version({"evidence": ["ev_1", "ev_2"], "weight": 0.5})
    grown.result = [Claim(text="Faster", about="cl_1")]
    quote = version({"text": "Acme is 2x faster", "about": "cl_1"}).contribution[0]
    grown.result.append(quote.model_copy(update={"id": "cl_2"}))
    for merged in both_ways(version(), version(contribution=[], evidence=[]), grown):
        assert (merged.contribution, merged.evidence, merged.conflicts) == ([], [], [])
        assert [(claim.text, claim.about) for claim in merged.result] == [("Faster", None)]


def test_a_withdrawal_beats_a_new_wording_which_is_kept_for_the_user():
    shared = [version({"shared_as": w}, shared_as=w, visibility="private") for w in ("x", "", "y")]
    for merged in both_ways(*shared):
        assert (merged.shared_as, merged.contribution[0].shared_as) == ("", "")
        assert [(each.kept, each.other) for each in merged.conflicts] == [("", "y")] * 2


def test_publishing_waits_only_if_the_other_machine_wrote_on_in_private():
    private = version(visibility="private")
    assert {each.visibility for each in both_ways(private, version(), private)} == {"public"}
    for merged in both_ways(private, version(), version(visibility="private", context="Secret")):
        assert (merged.visibility, merged.conflicts[0].other) == ("private", "public")


def test_a_migration_is_no_edit(a, b):
    (path,) = a.home.glob("experiences/*.json")
    path.write_text(path.read_text().replace('"schema_version": 3', '"schema_version": 2'))
    a.sync()
    b.sync()
    b("migrate")
    path.write_text(path.read_text().replace("Cook", "Chef"))
    a.sync()
    assert "Upgrade ExperienceOS on every machine" in b.sync().err
    assert (b.record()["role"], b.record().get("conflicts")) == ("Chef", None)


@pytest.mark.parametrize("hider_first", [True, False])
def test_hiding_a_record_hides_the_one_that_it_was_merged_into(a, hider_first):
    a("add", "--title", "Open")
    a.sync()
    b = a.clone("b")
    a("set", "T", "visibility", "private")
    a("claim", "edit", "T", "one", "uno")
    b("merge", "Open", "T")
    first, second = (a, b) if hider_first else (b, a)
    first.sync()
    assert "stricter choice stays" in second.sync(code=1).err
    first.sync(code=1)
    for machine in (a, b):
        assert machine.record("Open")["visibility"] == "private"
        assert machine.claims(reference="Open") == ["uno", "two"]


def test_a_job_deleted_elsewhere_leaves_its_new_project(a, b):
    archive(b).add(Experience(title="Project", parent=b.record()["id"]))
    a("delete", "T", "-y")
    assert "Deleted on the remote:\n  T" in a.sync().out
    result = b.sync()
    assert ("Deleted here:\n  T" in result.out, "stands alone" in result.err) == (True, True)
    a.sync()
    assert archive(a).get("Project").parent is None


def test_a_mass_deletion_needs_a_yes_on_each_side_and_can_be_refused(a):
    a("add", "--title", "Other")
    a.sync()
    b, everything = a.clone("b"), a.records()
    shutil.rmtree(a.home / "experiences")
    assert "deleted on every other:\n  Other\n  T" in a.sync(code=1).err
    a.sync("--undelete")
    assert a.records() == everything
    shutil.rmtree(a.home / "experiences")
    a("sync", "--push", a.remote, answers=["y"])
    assert "would be deleted here" in b("sync", "--push", b.remote, answers=["n"], code=1).err
    b.sync("--undelete")
    a.sync()
    assert a.records() == b.records() == everything
    shutil.rmtree(a.home / "experiences")
    a.sync("--yes")
    assert sorted(b.sync("--yes", "--json").json()["deleted_here"].values()) == ["Other", "T"]


def test_undo_says_what_a_sync_brought_and_publishes_only_with_a_yes(a, b):
    a("set", "T", "visibility", "private")
    a.sync()
    b.sync()
    assert 'Visibility: "public" → "private"' in b("undo", code=1).out
    assert b.record()["visibility"] == "private"
    b("undo", "-y")
    assert b.record()["visibility"] == "public"


def test_a_secret_in_the_settings_is_never_pushed(a, b):
    config = a.home / "config.toml"
    config.write_text('[ai]\nbase_url = "http://127.0.0.1:9/?key=hunter2"\n[profile]\nname = "A"\n')
    assert "stays on this machine" in a.sync().err
    b.sync()
    b("config", "set", "profile.name", "B")
    b.sync()
    a.sync()
    assert a.sync("--json").json()["committed"] == []
    assert ("hunter2" in config.read_text(), '"B"' in config.read_text()) == (True, True)
    git(a.home, "commit", "-am", "by hand")
    assert "a secret in ai.base_url" in a.sync(code=1).err
    assert "hunter2" not in git(a.remote, "log", "-p")


@pytest.mark.parametrize(
    ("reply", "free", "cause"),
    [
        ((0, b"git version 2.25.1"), 2**30, "needs git 2.28 or later, and this is git 2.25"),
        ((128, b""), 0, "is full"),
        ((128, b""), 2**30, "exit code 128"),
    ],
)
def test_a_git_that_cannot_work_gives_its_cause(eos, monkeypatch, reply, free, cause):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    done = subprocess.CompletedProcess([], *reply, b"")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: done)
    assert cause in eos("sync", "--init", code=1).err
