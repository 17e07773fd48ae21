"""Verdicts on links into GitHub."""

import pytest

from eos_core import Citation, Evidence, Experience
from eos_github.verify.verifier import verify_on_github
from tests.eos_github.hub import Fault, day

LEDGER = "https://github.com/acme/ledger"


def brief(rows):
    return [(row["verdict"], row["own"], row["detail"]) for row in rows]


def test_commits(hub, user, eos):
    eos("config", "set", "profile.email", "ada@home.example")
    repo = hub.repo("acme/ledger")
    shared = "Pair on it\n\nCo-authored-by: Ada <1+ada@users.noreply.github.com>"
    commits = [
        repo.commit("Mine", date=day(1)),
        repo.commit("Theirs", author="bob"),
        repo.commit(shared, author="bob"),
        repo.commit("Under an address that GitHub does not know", None, email="Ada@home.example"),
        repo.pull("Squashed").commits[0],
        hub.repo("bob/ledger", parent=repo).commit("Only in a fork"),
        repo.commit("Unsigned", None),
    ]
    commits[-1].date = None
    shas = [commit.sha for commit in commits] + [commits[0].sha[:8], "f" * 40]
    assert brief(user.verdicts(*(f"{LEDGER}/commit/{sha}" for sha in shas), code=1)) == [
        ("ok", True, "commit by ada on 2023-01-02; on the default branch"),
        ("ok", False, "commit by someone else (bob) on 2023-01-01; on the default branch"),
        ("ok", True, "commit co-authored with bob on 2023-01-01; on the default branch"),
        ("ok", True, "commit by Someone on 2023-01-01; on the default branch"),
        ("ok", True, "commit by ada on 2023-01-01; merged through pull request #1"),
        ("ok", True, "commit by ada on 2023-01-01; exists, not on the default branch"),
        ("ok", None, "commit by an unknown author; on the default branch"),
        ("ok", True, "commit by ada on 2023-01-02; on the default branch"),
        ("broken", None, "the repository has no such commit"),
    ]


def test_an_empty_author_and_an_unrelated_history(hub, user):
    commit = hub.repo("acme/ledger").commit("Pages")
    body = {"sha": commit.sha, "author": {}, "commit": {"author": None, "message": ""}}
    hub.faults += [Fault("/commits/", 200, body), Fault("/compare/", 404), Fault("/pulls", 404)]
    assert brief(user.verdicts(f"{LEDGER}/commit/{commit.sha}")) == [
        ("ok", None, "commit by an unknown author; exists, not on the default branch")
    ]


@pytest.mark.parametrize("from_a_list", [True, False])
def test_pull_requests_and_issues(hub, user, from_a_list):
    repo = hub.repo("acme/ledger")
    repo.merge(repo.pull("Merged", how="open"), date=day(3))
    repo.pull("Open", how="open")
    repo.pull("Rejected", how="closed")
    repo.pull("Theirs", author="bob")
    repo.pull("By a deleted account", author=None)
    repo.issue("Bug")
    repo.issue("Spam", deleted=True)
    if not from_a_list:
        hub.faults.append(Fault("creator=", 403))
    pages = [
        "pull/1/",
        "pull/2/files",
        "pull/3#top",
        "pull/4",
        "pull/5",
        "pull/6",
        "issues/7",
        "pull/9",
    ]
    assert brief(user.verdicts(*(f"{LEDGER}/{page}" for page in pages), code=1)) == [
        ("ok", True, "pull request by ada; merged on 2023-01-04"),
        ("ok", True, "pull request by ada; open, not merged"),
        ("ok", True, "pull request by ada; closed, not merged"),
        ("ok", False, "pull request by someone else (bob); merged on 2023-01-01"),
        ("ok", None, "pull request by ghost; merged on 2023-01-01"),
        ("ok", True, "issue by ada on 2023-01-01; open"),
        ("broken", None, "#7 is gone: This issue was deleted"),
        ("broken", None, "the repository has no pull request or issue #9"),
    ]
    assert bool(hub.asked("/pulls/1")) != from_a_list


def test_files(hub, user):
    hub.repo("acme/ledger", files=["docs/设计 notes.md"])
    expected = {
        "blob/main/docs/%E8%AE%BE%E8%AE%A1%20notes.md#L3": "ok",
        "blob/feature/x/docs/设计 notes.md": "ok",
        "tree/main/docs": "ok",
        "tree/feature/x": "ok",
        "blob/main/gone.md": "broken",
        "blob/main/%2E%2E/gone.md": "unknown",
    }
    rows = user.verdicts(*(f"{LEDGER}/{page}" for page in expected), code=1)
    assert [row["verdict"] for row in rows] == list(expected.values())
    assert not any(row["own"] for row in rows)


def test_repositories(hub, user, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    hub.repo("acme/ledger").rename("acme/books")
    hub.repo("acme/secret", private=True)
    secret, missing = "https://github.com/acme/secret/pull/1", "https://github.com/acme/missing"
    moved, empty, *hidden = user.verdicts(
        f"{LEDGER}/", f"{LEDGER}/commit/{'a' * 40}", secret, missing, code=1
    )
    assert (moved["verdict"], moved["own"]) == ("ok", None)
    assert moved["detail"].endswith("the repository is now acme/books")
    assert (empty["verdict"], empty["detail"][:23]) == ("broken", "the repository is empty")
    assert [(row["verdict"], "private" in row["detail"]) for row in hidden] == [
        ("unknown", True)
    ] * 2


@pytest.mark.parametrize(
    "fault",
    [
        Fault("/commits/", 422, {"message": "The diff is too large"}),
        Fault("/commits/", 429),
        Fault("/commits/", 503, times=3),
        Fault("/commits/", 401),
        Fault("/compare/", 403),
        Fault("/repos/", 451),
        Fault("/repos/", 200, []),
        Fault("/commits/", 200, {}),
        Fault("/user", 200, {"name": "No login"}),
    ],
)
def test_no_clear_answer_is_unknown(hub, user, sleeps, fault):
    commit = hub.repo("acme/ledger").commit("Mine")
    hub.faults.append(fault)
    assert [row["verdict"] for row in user.verdicts(f"{LEDGER}/commit/{commit.sha}")] == ["unknown"]
    assert sum(sleeps) < 10


def test_a_workflows_token_has_no_owner_so_the_profile_decides(hub, user, eos):
    hub.repo("acme/ledger").pull("Add exports")
    hub.faults.append(Fault("/user", 403, times=99))
    assert user.verdicts(f"{LEDGER}/pull/1")[0]["own"] is None
    eos("config", "set", "profile.identities", "@ada")
    assert eos("verify", "--json", "--refresh").json()[0]["own"] is True


def test_other_links_are_left_to_other_verifiers(hub, ctx):
    others = [f"{LEDGER}/releases/tag/v1", "https://github.com/orgs/acme", "https://a.test/b/c"]
    others.append("https://github.com.a.test/acme/ledger")
    citations = [Citation(Experience(title="x"), Evidence(location=url)) for url in others]
    assert (list(verify_on_github(citations, ctx)), hub.requests) == ([], [])


def test_an_imported_career_is_verified_in_a_few_requests(hub, user, eos):
    repo = hub.repo("acme/ledger")
    for number in range(150):
        repo.pull(f"Add feature {number}")
    repo.pull("Add a dashboard", author="bob", reviews={"ada": day(1)})
    user.imports()
    eos("confirm", "--all")
    hub.requests.clear()
    eos("verify", "--offline")
    assert hub.requests == []
    assert "Verified: 150 of 151 claims" in eos("verify").out
    assert len(hub.requests) == 7
    eos("verify")
    assert len(hub.requests) == 7
