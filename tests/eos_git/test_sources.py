import sys

import pytest

from eos_core import Progress, plan_import
from tests.eos_git.reading import commits, subjects, texts
from tests.eos_git.repository import ME, OTHER, Repository, git

AS_ADA = ("-y", "--author", "ada@example.test")


def test_every_repository_below_a_folder_is_found_and_a_bad_one_stops_none(tmp_path, eos, records):
    code = tmp_path / "code"
    ledger = Repository(code / "work" / "我的 账本").commit("Add refunds")
    ledger.git("worktree", "add", "-q", "--detach", code / "a-worktree")
    blog = Repository(tmp_path / "blog").commit("Add a feed")
    git(blog.path, "clone", "-q", "--bare", ".", code / "blog.git")
    assert Repository(code / "theirs").commit("Add tags", by=OTHER).path
    assert Repository(code / "app" / "node_modules" / "x").commit("Add x").path
    Repository(code / "empty")
    (code / "broken" / ".git").mkdir(parents=True)
    said = eos("import", code, *AS_ADA).err
    assert {r["title"]: subjects(r) for r in records()} == {
        "blog": ["Add a feed"],
        "我的 账本": ["Add refunds"],
    }
    for phrase in ("empty is empty", "theirs has no commits by", "broken"):
        assert phrase in said


def test_progress_counts_repositories(tmp_path, ctx, events):
    for name in "ab":
        assert Repository(tmp_path / "code" / name).commit(f"Add {name}{name}").path
    plan_import(ctx, [str(tmp_path / "code")], {"author": [ME]})
    assert [(e.done, e.total) for e in events if isinstance(e, Progress)] == [(0, 2), (1, 2)]


def test_a_tracked_subfolder_means_its_repository_and_an_untracked_one_itself(repo, eos, records):
    repo.commit("Add refunds", {"src/a.py": 9})
    assert "read whole" in eos("import", repo.path / "src", *AS_ADA).err
    (repo.path / "notes").mkdir()
    (repo.path / "notes" / "a.go").write_text("package a\n")
    eos("import", repo.path / "notes", "-y")
    assert [r["source"]["created_by"] for r in records()] == ["import:git", "import:folder"]


def test_a_shallow_clone_says_so_and_claims_nothing_of_what_came_before(
    repo, eos, records, tmp_path
):
    repo.commit("Start", {"big.go": 300}, by=OTHER).commit("Add refunds").commit("Cache rates")
    clone = repo.clone(tmp_path / "shallow", "--depth=2")
    assert "shallow" in eos("import", clone.path, *AS_ADA).err
    assert [(r["technology"], r["context"]) for r in records()] == [(["Python"], "")]


def test_a_partial_clone_is_read_without_fetching(repo, eos, records, tmp_path):
    repo.commit("Add refunds", {"a.py": 9}).commit("Cache rates", {"a.py": 30}, days=90)
    repo.commit("Sign webhooks", {"b.py": 99}).git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "partial", "--filter=blob:none")
    missing = clone.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert "lacks files of 2" in eos("import", clone.path, *AS_ADA).err
    assert texts(records()[0]) == ["Sign webhooks", "Add refunds", "Cache rates"]
    assert clone.git("rev-list", "--objects", "--missing=print", "HEAD") == missing


def test_sources_with_nothing_to_read_say_why(repo, eos, tmp_path):
    assert "no folder" in eos("import", f"git-repo:{tmp_path / 'nowhere'}", code=1).err
    (tmp_path / "plain").mkdir()
    assert "project-files:" in eos("import", f"git-repo:{tmp_path / 'plain'}", code=1).err
    assert "no commits yet" in eos("import", repo.path, code=1).err
    repo.commit("Add refunds").git("checkout", "-q", "--orphan", "fresh")
    assert "--all-branches" in eos("import", repo.path, code=1).err


def test_a_missing_git_is_named(repo, eos, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in eos("import", repo.path, code=1).err


def test_messages_in_other_encodings_are_read(repo, imported):
    repo.commit("新增订单导出".encode("gbk")).commit("Gérer les dépôts".encode("latin-1"))
    repo.commit("支持短信登录".encode("gbk").decode("latin-1")).commit("Keep \x1b[31m[red] as text")
    expected = ["新增订单导出", "Gérer les dépôts", "支持短信登录", "Keep [red] as text"]
    assert subjects(imported(repo)) == expected


def test_a_subject_is_the_first_line_unless_its_sentence_was_wrapped(repo, imported):
    long = "Retry a failed settlement with a growing pause and a"
    repo.commit("Add refunds\nThey are asked for daily.").commit(f"{long}\ncap on attempts")
    assert subjects(imported(repo)) == ["Add refunds", f"{long} cap on attempts"]


@pytest.mark.skipif(sys.platform == "win32", reason="The marker is a shell script.")
def test_git_settings_change_nothing_and_run_nothing(repo, eos, imported, tmp_path, monkeypatch):
    repo.commit("Add refunds", {".gitattributes": "* diff=x filter=x\n", "退款.py": 50})
    repo.commit("Cache rates", {"rates.go": 90}, days=60)
    expected = imported(repo)
    eos("delete", "ledger", "-y")
    marker = tmp_path / "marker"
    marker.write_text(f"#!/bin/sh\ntouch '{marker}.ran'\n")
    marker.chmod(0o755)
    commands = "core.pager core.fsmonitor diff.external diff.x.textconv diff.x.command gpg.program"
    settings = dict.fromkeys([*commands.split(), "filter.x.clean", "filter.x.smudge"], marker)
    settings |= {"color.ui": "always", "log.showSignature": "true", "log.date": "relative"}
    settings |= {
        "format.pretty": "oneline",
        "i18n.logOutputEncoding": "UTF-16",
        "log.showRoot": "no",
    }
    for name, value in settings.items():
        repo.git("config", name, value)
    monkeypatch.setenv("GIT_DIR", str(tmp_path))
    record = imported(repo, "--restore")
    eos("verify", "--offline")
    for field in ("contribution", "technology"):
        assert record[field] == expected[field]
    assert commits(record) == commits(expected)
    assert not marker.with_suffix(".ran").exists()


def test_a_commit_with_no_date_is_named(repo, eos):
    tree = repo.commit("Add refunds").sha("HEAD^{tree}")
    text = f"tree {tree}\nauthor {ME}\ncommitter {ME}\n\nx\n"
    store = ("hash-object", "-t", "commit", "-w", "--literally", "--stdin")
    sha = git(repo.path, *store, input=text.encode()).strip()
    repo.git("update-ref", "HEAD", sha)
    assert f"{sha} has no valid author date" in eos("import", repo.path, *AS_ADA, code=1).err
