"""What the history shows of the user's part."""

import pytest

from tests.eos_git.repository import ME, OTHER, code


def facts(record, kind):
    return [fact for fact in record["facts"] if fact["kind"] == kind]


def test_commits_are_counted_by_month_beside_everyones(repo, imported):
    repo.commit("Add refunds").commit("Cache rates", by=OTHER)
    record = imported(repo.commit(f"Sign webhooks\n\nCo-authored-by: {ME}", by=OTHER, days=40))
    counted = [(fact["date"], fact["count"], fact["total"]) for fact in facts(record, "commits")]
    assert counted == [("2023-01", 1, 2), ("2023-02", 0, 1)]
    assert [fact["date"] for fact in facts(record, "began")] == ["2023-01-03"]


@pytest.mark.parametrize(
    "first",
    [
        {"message": "Start", "by": OTHER},
        {"message": "Import the ledger from the old server"},
        {"message": "Initial commit", "files": {"a.py": 11_000}},
        {"message": "Initial commit", "files": {"a.py": "# Copyright 2009 Cy Else\n" + code(200)}},
    ],
)
def test_taking_over_is_not_beginning(repo, imported, first):
    assert not facts(imported(repo.commit(**first).commit("Add refunds")), "began")


def test_a_shallow_clone_shows_neither_a_beginning_nor_a_share(repo, imported, tmp_path):
    shallow = repo.commit("Start").commit("Add refunds").clone(tmp_path / "cut", "--depth=1")
    assert [(f["kind"], f.get("total")) for f in imported(shallow)["facts"]] == [("commits", None)]


def test_only_releases_that_i_made_count_and_a_new_tag_alone_is_news(repo, imported):
    repo.commit("Start", by=OTHER).commit("Add refunds").git("tag", "v0.1")
    repo.commit("Release 0.2").git("tag", "v0.2")
    repo.commit("Release 0.3").git("tag", "-a", "-m", "By someone else", "v0.3")
    repo.commit("Cache rates", by=OTHER)
    assert [fact["name"] for fact in facts(imported(repo), "release")] == ["v0.2"]
    repo.git("-c", "user.email=ada@example.test", "tag", "-a", "-m", "Mine", "v0.4")
    assert [fact["name"] for fact in facts(imported(repo), "release")] == ["v0.2", "v0.4"]


def test_only_other_peoples_pull_requests_that_i_merged_count(repo, imported):
    repo.commit("Start")
    robot = "dependabot[bot] <bot@example.test>"
    for n, (author, merger) in enumerate([(OTHER, ME), (ME, ME), (robot, ME), (OTHER, OTHER)], 1):
        repo.commit(f"Add part {n}", by=author, on=f"b{n}")
        repo.commit(f"Merge pull request #{n} from x/b{n}", merge=f"b{n}", by=merger)
    assert [fact["count"] for fact in facts(imported(repo), "merged")] == [1]
