"""What a career looks like once imported."""

import pytest

from tests.eos_github.hub import day


def evidence_of(record, text):
    claim = next(claim for claim in record.contribution if claim.text == text)
    return [item for item in record.evidence if item.id in claim.evidence]


def test_merged_pull_requests_are_claims_and_others_are_not(hub, user, way):
    languages = {"Go": 900, "Shell": 90, "Makefile": 10}
    repo = hub.repo("acme/ledger", description="A ledger", topics=["money"], languages=languages)
    repo.merge(repo.pull("feat: batch the settlement writes", how="open"), date=day(40))
    repo.pull("Rewrite everything", how="closed")
    repo.pull("Add sharding", how="open")
    repo.pull("Add a dashboard", author="bob")
    result = user.imports()

    record = user.records()["acme/ledger"]
    (claim,) = record.contribution
    assert (claim.text, claim.date) == ("Batch the settlement writes", "2023-02-10")
    assert [item.location for item in evidence_of(record, claim.text)] == [
        "https://github.com/acme/ledger/pull/1",
        f"https://github.com/acme/ledger/commit/{repo.history[0].sha}",
    ]
    assert (record.status, record.type, record.role) == ("draft", "open_source", "")
    assert (record.description, record.tags) == ("A ledger", ["money"])
    assert record.technology == (["Go"] if way == "no token" else ["Go", "Shell"])
    assert record.result == []
    assert "open or closed without a merge: 2" in result.err
    assert ("With no token" in result.err) == (way == "no token")


@pytest.mark.parametrize("direct", [1, 5])
def test_commits_are_claimed_once_however_their_pull_request_was_merged(hub, user, way, direct):
    repo = hub.repo("acme/ledger")
    for number in range(direct):
        repo.commit("Draft the schema", date=day(0, number))
    repo.pull("Add exports", date=day(1), how="merge", commits=["Write CSV", "Write XML"])
    repo.pull("支持多币种", date=day(2), how="rebase", commits=["添加汇率", "添加币种"])
    repo.pull("Add audit log", date=day(3))
    repo.history[-1].message = "A message that the maintainer rewrote"
    user.imports()

    record = user.records()["acme/ledger"]
    sizes = {claim.text: len(claim.evidence) for claim in record.contribution}
    assert sizes == {
        "Add exports": 3,
        "支持多币种": 3,
        "Add audit log": 2,
        "Draft the schema": direct,
    }


def test_a_pull_request_with_more_commits_than_github_lists(hub, user):
    hub.serves_graphql = False
    repo = hub.repo("acme/ledger")
    repo.pull("Port to Rust", how="merge", commits=[f"Port module {n}" for n in range(255)])
    user.imports()
    assert [len(claim.evidence) for claim in user.records()["acme/ledger"].contribution] == [256]


def test_each_commit_is_a_piece_and_reviews_issues_and_upkeep_are_counted(hub, user, way, eos):
    repo = hub.repo("ada/notes")
    repo.pull("Fix typo in README")
    repo.pull("Add offline mode")
    for number, subject in enumerate(["Index notes", "支持离线模式", "update", "Bump version"]):
        repo.commit(subject, date=day(1 + number))
        repo.pull(f"Change {number}", author="bob", reviews={"ada": day(70)})
        repo.issue(f"Bug {number}", date=day(-300))
    user.imports()

    record = user.records()["notes"]
    assert [(claim.text, claim.routine) for claim in record.contribution] == [
        ("Add offline mode", False),
        ("支持离线模式", False),
        ("Index notes", False),
        ("Reviewed 4 pull requests opened in 2023", False),
        ("Opened 4 issues in 2022", False),
        ("Fix typo in README", True),
        ("Routine maintenance in 2023", True),
    ]
    assert len(record.evidence) == 1 + 4 + 3 * 4
    assert (record.type, record.period.start) == ("personal", "2023-01-01")
    assert record.contribution[3].date == ("2023-03-12" if way == "graphql" else None)
    eos("confirm", "--all")
    assert "评审了 2023 年发起的 4 个合并请求" in eos("export", "markdown", "--lang", "zh").out


def test_bigger_pull_requests_come_first(hub, user):
    repo = hub.repo("acme/ledger")
    repo.pull("Add a query planner", lines=900)
    repo.pull("Add a flag", lines=4)
    user.imports()
    assert user.claims() == {"acme/ledger": ["Add a query planner", "Add a flag"]}


def test_only_repositories_with_work_of_the_users_own_become_records(hub, user, way):
    upstream = hub.repo("acme/ledger")
    upstream.pull("Add exports")
    hub.repo("ada/untouched", parent=upstream)
    hub.repo("ada/synced", parent=upstream).commit("Upstream's work", author="bob")
    rejected = upstream.pull("Rewrite everything", how="closed")
    hub.repo("ada/means", parent=upstream).commit("Rewrite everything", pulls=[rejected])
    hub.repo("ada/variant", parent=upstream).commit("Port to the Amiga")
    hub.repo("bob/copy").history = list(upstream.history)
    hub.repo("bob/pushed-to").commit("Add a parser")
    hub.repo("bob/reported").issue("It crashes")
    hub.repo("ada/empty")
    result = user.imports()

    assert user.claims() == {
        "acme/ledger": ["Add exports"],
        "variant": ["Port to the Amiga"],
        "bob/pushed-to": ["Add a parser"],
    }
    assert "only opened issues there: bob/reported" in result.err
    user.imports("github:bob/reported", "--author", "ada")
    assert user.claims()["bob/reported"] == ["Opened 1 issue in 2023"]


def test_a_named_fork_brings_only_its_own_commits(hub, user, way):
    upstream = hub.repo("acme/ledger")
    upstream.commit("Add exports")
    hub.repo("ada/ledger", parent=upstream).commit("Port to the Amiga")
    user.imports("github:ada/ledger", "--author", "ada")
    assert user.claims() == {"ledger": ["Port to the Amiga"]}


def test_a_private_repository_gives_a_private_record(hub, user, way):
    hub.repo("acme/secret", private=True).pull("Add the secret sauce")
    hub.repo("ada/notes").commit("Add tags")
    user.imports()

    hidden = {
        name: (record.visibility, {item.private for item in record.evidence})
        for name, record in user.records().items()
    }
    assert hidden.pop("notes") == ("public", {False})
    assert hidden == ({} if way == "no token" else {"acme/secret": ("private", {True})})


@pytest.mark.parametrize("date", [None, "292277026596-12-04T15:30:07Z"])
def test_a_commit_with_no_date_or_an_impossible_one_stays_undated(hub, user, date):
    hub.serves_graphql = False
    hub.repo("ada/notes").commit("Add tags").date = date
    user.imports()
    (claim,) = user.records()["notes"].contribution
    assert (claim.text, claim.date) == ("Add tags", None)


def test_importing_again_adds_what_is_new_and_keeps_edits(hub, user, way, eos, home):
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports")
    repo.pull("Add imports")
    late = repo.pull("Add sharding", how="open")
    user.imports()
    record = user.records()["acme/ledger"]
    exports, imports = sorted(record.contribution, key=lambda claim: claim.text)
    eos("claim", "edit", record.id, exports.id, "Built the exports")
    eos("claim", "drop", record.id, imports.id)
    eos("confirm", "--all")
    (file,) = (home / "experiences").iterdir()
    before = file.read_bytes()
    user.imports()
    assert file.read_bytes() == before

    repo.merge(late, date=day(9))
    repo.commit("Tune the cache", date=day(10))
    user.imports()
    assert sorted((c.text, c.pending) for c in user.records()["acme/ledger"].contribution) == [
        ("Add sharding", True),
        ("Built the exports", False),
        ("Tune the cache", True),
    ]


def test_a_renamed_repository_stays_one_record(hub, user, way):
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports")
    repo.pull("Add a dashboard", author="bob", reviews={"ada": day(1)})
    user.imports()
    repo.rename("acme/books")
    repo.pull("Add imports")
    user.imports()
    user.imports("github:acme/ledger", "--author", "ada")

    (record,) = user.records().values()
    assert len(record.contribution) == 3
    assert sum(item.kind == "pull_request" for item in record.evidence) == 3


def test_a_deleted_repository_keeps_its_record(hub, user):
    hub.repo("ada/notes").commit("Add tags")
    hub.repo("acme/ledger").pull("Add exports")
    user.imports()
    hub.repos.pop()
    assert "deleted, or private to this token: acme/ledger" in user.imports().err
    assert "deleted" not in user.imports().err
    assert len(user.records()) == 2


def test_a_dry_run_or_a_damaged_checkpoint_loses_nothing(hub, user, home):
    hub.repo("acme/ledger").pull("Add exports")
    user.imports("github:ada", "--dry-run")
    assert user.claims() == {}
    user.imports()
    next((home / "state" / "github").iterdir()).write_text("{")
    user.imports()
    assert user.claims() == {"acme/ledger": ["Add exports"]}


def test_a_name_that_passes_to_a_new_repository_takes_no_work_with_it(hub, user):
    old = hub.repo("acme/ledger")
    old.pull("Add exports")
    user.imports("github:ada", "--dry-run")
    old.name = "acme/archive"
    hub.repo("acme/ledger").pull("Start afresh", date=day(9))
    user.imports()
    assert user.claims() == {"acme/archive": ["Add exports"], "acme/ledger": ["Start afresh"]}
