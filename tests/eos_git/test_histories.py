"""Ordinary histories of other forges, tools and layouts."""

import subprocess

import pytest

from eos_core import verify
from eos_git.history.people import is_robot
from eos_git.repository.commits import Person
from eos_git.updates import fingerprint
from tests.eos_git.reading import subjects, texts
from tests.eos_git.repository import OTHER, Repository


@pytest.mark.parametrize(
    ("work", "revert"),
    [
        ("feat: add vouchers (#13)", "revert: feat: add vouchers (#14)"),
        ("feat(cart): add vouchers", "revert(cart): add vouchers"),
        ("Merged PR 60: Add vouchers", 'Merged PR 61: Revert "Something"\n\nReverts !60'),
        ("SHOP-1 Add vouchers", 'SHOP-2 Revert "SHOP-1 Add vouchers"'),
        ("Add vouchers (#13)", "Revert #13"),
        ("Add vouchers\n\ngit-svn-id: svn://svn.test/trunk@12 0a", "Reverted r12."),
    ],
)
def test_a_revert_takes_work_back_however_it_is_worded(repo, imported, work, revert):
    repo.commit("Add refunds", {"a/a.py": 50}).commit(work, {"c/c.py": 50}, days=90)
    record = imported(repo.commit(revert, {"c/c.py": None}, days=90))
    assert texts(record) == ["Add refunds", "Routine maintenance in 2023"]


def test_a_feature_about_reverting_takes_nothing_back(repo, imported):
    repo.commit("Drafts", {"a/a.py": 50}).commit("Let users revert drafts", {"b/b.py": 50}, days=90)
    assert sorted(texts(imported(repo))) == ["Drafts", "Let users revert drafts"]


def test_tools_are_no_co_authors_and_their_namesakes_are():
    tools = [
        ("Claude Opus 4.1", "noreply@anthropic.com"),
        ("Copilot", "175728472+Copilot@users.noreply.github.com"),
        ("Cursor", "cursoragent@cursor.com"),
        ("aider (gpt-4o)", "aider@aider.chat"),
        ("pre-commit-ci[bot]", "x@example.test"),
        ("Trae AI", "x@example.test"),
        ("Replit Agent", "x@example.test"),
        ("Devin", "devin@cognition.ai"),
    ]
    people = [("Claude", "claude@example.test"), ("Devin Cline", ""), ("Jenkins Abbot", "")]
    people += [("Ai Tanaka", ""), ("Wei Ai", ""), ("Jules", "jules@example.test")]
    assert all(is_robot(Person(*each)) for each in tools)
    assert not any(is_robot(Person(*each)) for each in people)


def test_work_on_other_branches_is_named_unless_it_was_squashed(repo, eos):
    repo.commit("Add refunds").commit("Cache rates", on="side").commit("Page lists", on="done")
    repo.commit("Page lists (#4)")
    said = eos("import", repo.path, "-y", "--author", "ada@example.test").err
    assert "1 commit of yours" in said
    assert "Cache rates" in said
    assert "--all-branches" in said


def test_each_folder_of_a_monorepo_can_be_a_record(repo, eos, ctx, records):
    readme = {"tools/billing/README.md": "Sends the monthly bills.", "tools/billing/a.go": 80}
    repo.commit("Add invoices", readme).commit("Add onboarding", {"tools/billing-ios/a.swift": 80})
    repo.commit("Fix rounding", {"tools/billing/b.go": 5}, by=OTHER)
    flags = ("-y", "--author", "ada@example.test", "--path")
    for path in ("./tools/billing/", "tools/billing-ios", repo.path / "tools" / "billing"):
        eos("import", repo.path, *flags, path)
    billing, ios = records()
    assert (billing["title"], billing["description"]) == ("billing", "Sends the monthly bills.")
    assert (texts(billing), billing["technology"]) == (["Add invoices"], ["Go"])
    assert [(fact["count"], fact["total"]) for fact in billing["facts"]] == [(1, 2)]
    assert subjects(ios) == ["Add onboarding"]
    assert [verdict.own for verdict in verify(ctx, offline=True)] == [True, True]
    assert "never had" in eos("import", repo.path, *flags, "tools/bill", code=1).err
    assert "not inside" in eos("import", repo.path, *flags, "../x", code=1).err


def test_a_bare_repository_is_read_where_git_wants_it_named(repo, imported, tmp_path, monkeypatch):
    bare = repo.commit("Add refunds").clone(tmp_path / "ledger.git", "--bare")
    for name, value in {
        "COUNT": "1",
        "KEY_0": "safe.bareRepository",
        "VALUE_0": "explicit",
    }.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    assert subjects(imported(bare)) == ["Add refunds"]


def test_a_fingerprint_follows_commits_tags_and_new_clones_without_git(repo, ctx, monkeypatch):
    code = repo.commit("Add refunds").path.parent
    repo.git("worktree", "add", "-q", code / "linked")

    def stamps():
        with monkeypatch.context() as patch:
            patch.delattr(subprocess, "Popen")
            return fingerprint(str(code), ctx)

    seen = [stamps()]
    assert stamps() == seen[0]
    for folder, change in [("ledger", "tag v1"), ("linked", "commit -q --allow-empty -m More")]:
        Repository(code / folder).git(*change.split())
        seen.append(stamps())
        assert seen[-1][str(code / folder)] != seen[-2][str(code / folder)]
    assert str(Repository(code / "more" / "new").path) in stamps()
