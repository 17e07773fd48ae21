"""One repository, imported from its clone and from GitHub, is one record with no work twice."""

import os
import subprocess
from collections import Counter

import pytest

from tests.eos_github.fixtures import hub, sleeps, user, way  # noqa: F401
from tests.eos_github.hub import day
from tests.no_lookups import no_lookups  # noqa: F401

# ruff: noqa: F811


class Project:
    """A real clone, and the same history on the loopback GitHub."""

    def __init__(self, folder, hosted):
        self.folder, self.hosted, self.days = folder, hosted, 0
        folder.mkdir()
        self.git("init", "-q", "-b", "main")
        self.git("remote", "add", "origin", "git@github.com:Acme/Ledger.git")

    def git(self, *arguments, author="ada"):
        facts = {"NAME": author, "EMAIL": f"{author}@example.com", "DATE": day(self.days)}
        env = {f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in facts.items()}
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.folder,
            env=os.environ | env,
            check=True,
            capture_output=True,
        )
        return done.stdout.decode().strip()

    def commit(self, message, author="ada"):
        self.days += 2
        (self.folder / f"part{self.days}.py").write_text(f"STEP = {self.days}\n" * 20)
        self.git("add", ".")
        self.git("commit", "-qm", message, author=author)
        return self._push(message, author)

    def pull(self, title, how, *messages):
        pull = self.hosted.issue(title, date=day(self.days), is_pull=True, state="closed")
        if how == "merge":
            self.git("switch", "-qc", f"topic-{pull.number}")
        subjects = [f"{title} (#{pull.number})"] if how == "squash" else messages
        pull.commits = landed = [self.commit(subject) for subject in subjects]
        if how == "merge":
            message = f"Merge pull request #{pull.number} from ada/topic\n\n{title}"
            self.git("switch", "-q", "main")
            self.git("merge", "-q", "--no-ff", "-m", message, f"topic-{pull.number}", author="bob")
            landed = [*landed, self._push(message, "bob")]
        pull.merged, pull.merge_sha = day(self.days), landed[-1].sha
        for commit in landed:
            commit.pulls.append(pull)

    def _push(self, message, author):
        sha, *parents = self.git("rev-parse", "HEAD", "HEAD^@").split()
        return self.hosted.commit(message, author, day(self.days), sha=sha, parents=parents)


@pytest.fixture
def project(hub, tmp_path):
    project = Project(tmp_path / "clone", hub.repo("acme/ledger", topics=["money"]))
    project.commit("Start the project", author="bob")
    project.commit("Draft the account schema")
    project.commit("Fix typo")
    project.commit("Validate currency codes")
    project.pull("feat: batch the settlement writes", "squash")
    project.pull("Add statement exports", "merge", "Write CSV files", "Write XML files")
    project.pull("支持多币种", "rebase", "添加汇率表", "添加币种转换")
    return project


@pytest.mark.parametrize("way", ["graphql", "no token"], indirect=True)
@pytest.mark.parametrize("order", [("git", "github"), ("github", "git")])
def test_one_record_and_no_work_claimed_twice(project, user, way, order):
    sources = {"git": project.folder, "github": "github:ada"}

    def after(connector):
        user.imports(sources[connector], "--author", "ada")
        (record,) = user.records().values()
        cited = Counter(id for claim in record.contribution for id in claim.evidence)
        commits = [item for item in record.evidence if item.kind == "commit"]
        mine = [commit.sha for commit in project.hosted.history if commit.author == "ada"]
        assert sorted(item.location[-40:] for item in commits) == sorted(mine)
        assert [cited[item.id] for item in commits] == [1] * len(mine)
        assert max(cited.values()) == 1
        return record

    def texts(connector):
        return sorted(claim.text for claim in after(connector).contribution)

    first, second = order
    claims = texts(first)
    assert texts(second) == claims
    record = after(first)
    assert sum(item.kind == "pull_request" for item in record.evidence) == 3
    assert record.tags == ["money"]

    project.commit("Cache the exchange rates")
    project.pull("Add an audit log", "squash")
    claims = texts(second)
    assert sum("Cache the exchange rates" in text for text in claims) == 1
    assert claims.count("Add an audit log") == 1
    assert texts(first) == claims


@pytest.mark.parametrize("step", [1, -1], ids=["clone first", "GitHub first"])
def test_a_clone_of_the_users_fork_is_the_same_record(project, user, hub, step):
    hub.repo("ada/ledger", parent=project.hosted).commit("A topic", on_default=False)
    project.git("remote", "set-url", "origin", "https://github.com/ada/ledger")
    claims = []
    for source in [project.folder, "github:ada"][::step]:
        user.imports(source, "--author", "ada")
        claims += user.claims().values()
    first, second = claims
    assert first == second


def test_github_joins_the_records_of_a_clone_that_was_split_by_year(project, user, monkeypatch):
    monkeypatch.setattr("eos_git.drafting.drafts._ROOM", 500)
    project.days = 400
    project.commit("Cache the exchange rates")
    user.imports(project.folder, "--author", "ada")
    claims = user.claims()
    project.days = 800
    project.pull("Add an audit log", "squash")
    project.hosted.private = True
    for source in ("github:ada", project.folder):
        user.imports(source, "--author", "ada")
        assert user.claims() == claims | {"acme/ledger (2025)": ["Add an audit log"]}
    assert [
        (record.visibility, sum(item.kind == "pull_request" for item in record.evidence))
        for record in sorted(user.records().values(), key=lambda record: record.period.start)
    ] == [("private", 3), ("private", 0), ("private", 1)]
