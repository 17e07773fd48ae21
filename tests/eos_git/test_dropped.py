"""Work that the user dropped stays away, however its commits are rewritten."""

import shutil

import pytest

from tests.eos_git.reading import subjects, texts
from tests.eos_git.repository import ME, OTHER

SECRET = "Add the Globex importer"


@pytest.fixture
def repo(repo, eos, imported):
    repo.commit("Add refunds", {"pay/refunds.py": 60})
    repo.commit(SECRET, {"globex/read.py": 60}, days=200)
    repo.commit("Finish the Globex importer", {"globex/read.py": 70}, days=0.1)
    record = imported(repo)
    (claim,) = (claim for claim in record["contribution"] if "Globex" in claim["text"])
    eos("claim", "drop", record["id"], claim["id"])
    return repo


def rebase(repo):
    repo.git("branch", "base", "HEAD~2")
    repo.commit("Sign webhooks", by=OTHER, on="base")
    repo.git("rebase", "-q", "base")


def amend(repo):
    (repo.path / "globex" / "read.py").write_text("rewritten = True\n")
    repo.git("commit", "-qa", "--amend", "-m", "Read a customer's files")


def squash(repo):
    repo.git("reset", "-q", "--soft", "HEAD~2")
    repo.git("commit", "-q", "--author", ME, "-m", "Read a customer's files")


def squash_on_a_forge(repo):
    repo.git("reset", "-q", "--hard", "HEAD~2")
    repo.commit(f"Read a customer's files (#7)\n\n* {SECRET}", {"globex/read.py": 99})


@pytest.mark.parametrize("rewrite", [rebase, amend, squash, squash_on_a_forge])
def test_it_stays_away_where_the_old_commits_never_were(repo, imported, home, tmp_path, rewrite):
    rewrite(repo)
    elsewhere = repo.commit("Cache rates", {"rates/a.py": 60}).clone(tmp_path / "b" / "ledger")
    shutil.rmtree(home / "state" / "git")
    record = imported(elsewhere)
    assert subjects(record) == ["Add refunds", "Cache rates"]
    assert sorted(texts(record)) == ["Add refunds", "Cache rates"]
    assert imported(elsewhere) == record


def test_it_stays_away_through_one_rewrite_after_another(repo, imported):
    for rewrite in (squash, amend):
        rewrite(repo)
        assert subjects(imported(repo)) == ["Add refunds"]


def test_later_work_in_the_same_words_is_imported(repo, imported):
    repo.git("reset", "-q", "--hard", "HEAD~2")
    assert SECRET in texts(imported(repo.commit(SECRET, {"globex/new.py": 80}, days=200)))


def test_kept_work_follows_an_amendment_that_left_nothing_else_alike(repo, imported, tmp_path):
    imported(repo.commit("Cache rates", {"rates/a.py": 60}))
    amend(repo)
    record = imported(repo.clone(tmp_path / "b" / "ledger"))
    assert sorted(texts(record)) == ["Add refunds", "Cache rates"]
