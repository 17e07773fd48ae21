import shutil

import pytest

from tests.eos_git.reading import commits, grouped, subjects, texts
from tests.eos_git.repository import ME, OTHER, Repository

AS_ADA = ("-y", "--author", "ada@example.test")


@pytest.fixture
def repo(repo):
    repo.commit("PAY-1 Add partial refunds", {"refund.py": 100})
    return repo.commit("Cache rates", {"rates.py": 40}, days=40).commit("Fix typo")


def snapshot(home):
    kept = (p for p in home.rglob("*.json") if "cache" not in p.relative_to(home).parts)
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in kept}


def test_with_nothing_new_of_mine_no_file_changes(repo, eos, home, imported):
    imported(repo)
    eos("log", "Gave a talk on it", "--to", "ledger", "--evidence", f"git:{repo.sha()}")
    before = snapshot(home)
    repo.commit("Describe it", {"README.md": "Keeps the shop's books."}, by=OTHER)
    assert "nothing new" in eos("import", repo.path, *AS_ADA).out
    assert snapshot(home) == before


def test_a_dry_run_leaves_no_trace(repo, eos, home):
    eos("import", repo.path, *AS_ADA, "--dry-run")
    assert not home.exists()


def test_new_work_gets_its_own_claim_in_its_place_and_waits_for_confirm(repo, eos, imported):
    imported(repo)
    eos("confirm", "--all")
    repo.commit("Cache rates per currency", {"rates.py": 110}).commit("Format code")
    repo.commit("PAY-1 Round to cents", {"money.py": 5})
    record = imported(repo)
    assert list(grouped(record).items()) == [
        ("Add partial refunds", ["PAY-1 Add partial refunds", "PAY-1 Round to cents"]),
        ("Cache rates per currency", ["Cache rates per currency"]),
        ("Cache rates", ["Cache rates"]),
        ("Routine maintenance in 2023", ["Fix typo", "Format code"]),
    ]
    assert [c["text"] for c in record["contribution"] if c.get("pending")] == [
        "Cache rates per currency"
    ]


def test_edits_moves_and_deletions_are_kept(repo, eos, imported):
    imported(repo)
    eos("claim", "edit", "ledger", "Cache rates", "Halved the rate lookups")
    eos("claim", "drop", "ledger", "Add partial refunds")
    record = imported(repo.commit("Sign webhooks", {"hooks.py": 9}))
    assert texts(record) == [
        "Halved the rate lookups",
        "Sign webhooks",
        "Routine maintenance in 2023",
    ]


def test_a_rebase_moves_the_evidence_and_adds_no_claim(repo, imported):
    before = imported(repo)
    repo.git("rebase", "--root", "--force-rebase", "-q")
    after = imported(repo)
    assert grouped(after) == grouped(before)
    shas = [item["location"][4:] for item in commits(after)]
    assert shas == repo.git("rev-list", "--reverse", "HEAD").split()
    assert shas != [item["location"][4:] for item in commits(before)]
    assert len(texts(imported(repo.commit("PAY-1 Round to cents")))) == 3


def test_a_branch_that_was_squashed_is_not_claimed_twice(repo, imported):
    repo.commit("Sign webhooks", on="sign")
    before = texts(imported(repo, "--all-branches"))
    repo.commit("Webhook signatures (#9)\n\n* Sign webhooks").git("branch", "-D", "sign")
    assert texts(imported(repo)) == before


def squash(repo, message, count):
    repo.git("reset", "--soft", f"HEAD~{count}")
    repo.git("commit", "-q", "--author", ME, "-m", message)


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize("listed", [False, True])
def test_after_a_squash_every_claim_is_verified_by_the_new_commit(
    repo, eos, imported, records, listed, confirmed
):
    before = texts(imported(repo.commit("wip", {"rates.py": 44})))
    if confirmed:
        eos("confirm", "--all")
    squash(repo, "Speed up quotes" + "\n\n* Cache rates\n\n* Fix typo\n\n* wip" * listed, 3)
    if listed:  # Then the message alone must tell.
        repo.git("reflog", "expire", "--expire=now", "--all")
        repo.git("gc", "-q", "--prune=now")
    broken = [row for row in eos("verify", "--json", code=1).json() if row["verdict"] == "broken"]
    assert [repo.sha() in row["detail"] for row in broken] == [True] * 3
    assert len(commits(imported(repo))) == (4 if confirmed else 2)
    assert "nothing new" in eos("import", repo.path, *AS_ADA).out
    eos("confirm", "--all")
    (record,) = records()
    assert texts(record) == before
    assert [item["location"][4:] for item in commits(record)] == [repo.sha("HEAD^"), repo.sha()]
    assert "Verified: 3 of 3 claims" in eos("verify").out
    assert "nothing new" in eos("import", repo.path, *AS_ADA).out


def test_a_squashed_branch_is_followed_when_it_is_deleted_later(repo, eos, imported):
    imported(repo.commit("Sign webhooks", on="sign"), "--all-branches")
    repo.commit("Webhook signatures (#9)\n\n* Sign webhooks")
    assert len(commits(imported(repo))) == 5
    repo.git("branch", "-D", "sign")
    assert len(commits(imported(repo))) == 4
    eos("verify")


def test_a_dropped_commit_is_pointed_out_and_given_to_no_other(repo, eos, imported, records):
    imported(repo)
    repo.git("reset", "--hard", "HEAD~2")
    repo.commit("Page lists", {"rates.py": 41})
    assert 'under "Cache rates" left the history' in eos("import", repo.path, *AS_ADA).err
    assert grouped(records()[0])["Page lists"] == ["Page lists"]


def test_work_reverted_after_its_import_is_pointed_out(repo, eos, imported):
    imported(repo)
    repo.commit('Revert "Cache rates"', {"rates.py": None}, by=OTHER)
    assert '"Cache rates" has since been reverted' in eos("import", repo.path, *AS_ADA).err


def moved(repo, folder):
    return Repository(shutil.move(repo.path, folder))


def cloned(repo, folder):
    return repo.clone(folder)


def shallow(repo, folder):
    clone = repo.clone(folder, "--depth=1")
    clone.git("remote", "remove", "origin")
    return clone


def forked(repo, folder):
    clone = repo.clone(folder)
    clone.git("remote", "set-url", "origin", "git@gitee.com:ada/ledger.git")
    return clone


def renamed_remote(repo, folder):
    repo.git("config", "remote.origin.url", "git@gitlab.com:other/books.git")
    return repo


@pytest.mark.parametrize("remote", [None, "https://github.com/acme/ledger"])
@pytest.mark.parametrize("change", [moved, cloned, shallow, forked, renamed_remote])
def test_it_stays_the_same_repository(repo, imported, tmp_path, change, remote):
    if remote:
        repo.git("remote", "add", "origin", remote)
    before = imported(repo)
    elsewhere = change(repo, tmp_path / "elsewhere")
    after = imported(elsewhere.commit("Sign webhooks", {"hooks.py": 9}).commit("Format code"))
    assert subjects(after) == [*subjects(before), "Sign webhooks", "Format code"]
    assert texts(after) == [*texts(before)[:2], "Sign webhooks", "Routine maintenance in 2023"]


@pytest.mark.parametrize("together", [True, False])
def test_two_projects_from_my_own_starter_stay_apart(repo, eos, records, tmp_path, together):
    shop, blog = (Repository(shutil.copytree(repo.path, tmp_path / n)) for n in ("shop", "blog"))
    sources = [shop.commit("Add a cart").path, blog.commit("Add a feed").path]
    for each in [sources] if together else [sources[:1], sources[1:]]:
        eos("import", *each, *AS_ADA)
    assert [(r["title"], subjects(r)[-1]) for r in records()] == [
        ("blog", "Add a feed"),
        ("shop", "Add a cart"),
    ]


def test_a_deleted_record_stays_away_until_it_is_restored(repo, eos, imported, records):
    imported(repo)
    eos("delete", "ledger", "-y")
    assert "--restore" in eos("import", repo.commit("Sign webhooks").path, *AS_ADA).err
    assert records() == []
    assert len(commits(imported(repo, "--restore"))) == 4


def test_a_history_past_the_record_limit_is_split_by_year(repo, eos, records, monkeypatch):
    eos("import", repo.path, *AS_ADA)
    monkeypatch.setattr("eos_git.drafting.drafts._ROOM", 500)
    assert "nothing new" in eos("import", repo.path, *AS_ADA).err
    repo.commit("Sign webhooks", days=365).commit("Page lists", days=365)
    eos("import", repo.path, *AS_ADA)
    eos("import", repo.commit("Shard queues").path, *AS_ADA)
    assert {record["title"]: subjects(record)[-2:] for record in records()} == {
        "ledger": ["Cache rates", "Fix typo"],
        "ledger (2024)": ["Sign webhooks"],
        "ledger (2025)": ["Page lists", "Shard queues"],
    }
