import shutil
import subprocess

import pytest

from eos_core import verify
from tests.eos_git.repository import OTHER

FORGE = "https://github.com/acme/ledger"


@pytest.fixture
def repo(repo):
    return repo.commit("Start", {"docs/plan.md": "Plan"}, by=OTHER).commit("Add refunds")


@pytest.fixture
def verdict(ctx, eos):
    """The verdict on one location, which is linked to the record first if it is new."""

    def run(location):
        eos("link", "ledger", location)
        return next(
            v for v in verify(ctx, offline=True) if v.citation.evidence.location == location
        )

    return run


def test_imported_commits_are_my_own_and_verify_their_claims(repo, eos, imported, verdict):
    imported(repo)
    found = verdict(f"git:{repo.sha()}")
    assert (found.status, found.own) == ("ok", True)
    assert "verified" in eos("show", "ledger").out


def test_someone_elses_commit_is_reported_as_that(repo, eos, imported, verdict):
    imported(repo)
    eos("import", repo.path, "--author", "bo@example.test", "--dry-run")
    found = verdict(f"git:{repo.sha('HEAD^')[:10]}")
    assert (found.status, found.own) == ("ok", False)
    assert "Bo Sample" in found.detail
    said = eos("verify", "--offline").out
    assert "1 not yours" in said
    assert "Bo Sample" in said


def test_forge_urls_are_checked_in_their_own_clone(repo, imported, verdict):
    repo.git("remote", "add", "origin", FORGE)
    imported(repo)
    expected = {
        FORGE: "ok",
        f"{FORGE}/commit/{repo.sha()}": "ok",
        f"{FORGE}/blob/main/docs/plan.md#L1": "ok",
        f"{FORGE}/blob/main/docs/other.md": "skipped",
        f"{FORGE}/commit/{'1' * 40}": "skipped",
        f"{FORGE}-other/commit/{repo.sha('HEAD^')}": "skipped",
    }
    assert {location: verdict(location).status for location in expected} == expected


@pytest.mark.parametrize("collected", [False, True])
def test_a_rewritten_commit_is_broken_and_names_its_successor(repo, imported, verdict, collected):
    imported(repo)
    old = repo.sha()
    repo.git("commit", "-q", "--amend", *(["--no-edit"] if collected else ["-m", "Allow refunds"]))
    if collected:
        repo.git("reflog", "expire", "--expire=now", "--all")
        repo.git("gc", "-q", "--prune=now")
    found = verdict(f"git:{old}")
    assert found.status == "broken"
    assert repo.sha() in found.detail


def test_a_missing_commit_is_broken_only_if_the_clone_would_have_it(
    repo, imported, verdict, tmp_path
):
    imported(repo)
    assert verdict(f"git:{'1' * 40}").status == "broken"
    imported(repo.clone(tmp_path / "shallow", "--depth=1"))
    shutil.move(repo.path, tmp_path / "moved")
    assert verdict(f"git:{'1' * 40}").status == "unknown"


def test_a_moved_clone_is_unknown_until_it_is_imported_from_there(
    repo, eos, imported, verdict, tmp_path
):
    imported(repo)
    location = f"git:{repo.sha()}"
    moved = shutil.move(repo.path, tmp_path / "moved")
    assert verdict(location).status == "unknown"
    eos("import", moved, "-y", "--author", "Ada Sample")
    assert verdict(location).status == "ok"


def test_a_commit_linked_to_any_record_is_looked_for_in_every_clone(repo, eos, ctx, imported):
    imported(repo)
    for sha in (repo.sha(), "1" * 40):
        eos("log", f"Wrote {sha}", "--evidence", f"git:{sha}")
    logged = [v for v in verify(ctx, offline=True) if v.citation.experience.title != "ledger"]
    assert [(v.status, v.own) for v in logged] == [("ok", True), ("skipped", None)]


def test_files_are_looked_for_on_disk_and_in_the_clone(repo, imported, verdict, tmp_path):
    imported(repo)
    expected = {
        str(repo.path / "docs" / "plan.md"): "ok",
        (repo.path / "docs").as_uri(): "ok",
        "docs/plan.md:12": "ok",
        "docs/lost.md": "broken",
        str(tmp_path / "lost.pdf"): "broken",
        "ask my manager": "skipped",
        "isbn:123": "skipped",
    }
    assert {location: verdict(location).status for location in expected} == expected
    assert verdict("docs/plan.md").own is None


def test_two_thousand_commits_take_two_git_processes(repo, ctx, imported, monkeypatch):
    for number in range(1999):
        repo.commit(f"Bump to {number}", {}, days=0.01)
    imported(repo)
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or start(*a, **k))
    assert [v.status for v in verify(ctx, offline=True)] == ["ok"] * 2000
    assert len(started) == 2


def test_a_linked_commit_that_left_the_clone_is_no_longer_ok(repo, eos, imported, verdict):
    repo.git("remote", "add", "origin", FORGE)
    imported(repo)
    location = f"{FORGE}/commit/{repo.sha()}"
    assert verdict(location).status == "ok"
    repo.git("reset", "-q", "--hard", "HEAD^")
    assert verdict(location).status != "ok"
    assert "verified" not in eos("show", "ledger").out
