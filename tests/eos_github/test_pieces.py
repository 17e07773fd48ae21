"""Themes, reasons, results and the facts of a role, and how they fare in later imports."""

from collections import Counter

from eos_core import Claim, claim_id
from eos_core._base.ids import digest
from tests.eos_github.hub import TOKEN, day

TITLES = {
    "Plugins": ["Load plugins at start-up", "List installed plugins", "Let plugins add routes"],
    "Webhooks": ["Send webhooks on payment", "Sign webhooks", "Retry failed webhooks"],
    "": ["Add a dark palette", "Parse ISO weeks"],
}


def with_themes(hub):
    repo = hub.repo("acme/ledger", files=("docs/plugins.md",), readme="# Ledger\n## Webhooks\n")
    for number, title in enumerate(title for titles in TITLES.values() for title in titles):
        repo.pull(title, date=day(number))
    return repo


def themes(user):
    return {claim.text: claim.theme for claim in user.records()["acme/ledger"].contribution}


def test_themes_are_named_by_the_projects_pages_and_readme(hub, user, way):
    with_themes(hub)
    user.imports()
    assert themes(user) == {title: name for name, titles in TITLES.items() for title in titles}
    assert all(claim.weight > 0 for claim in user.records()["acme/ledger"].contribution)


def test_new_work_joins_a_theme_that_the_user_renamed(hub, user, eos):
    repo = with_themes(hub)
    user.imports()
    eos("theme", "rename", "acme/ledger", "Plugins", "Extensions")
    repo.pull("Sandbox plugins", date=day(40))
    user.imports()
    assert Counter(themes(user).values()) == {"Extensions": 4, "Webhooks": 3, "": 2}


def test_the_authors_reason_and_result_are_quoted_and_no_one_elses(hub, user, way):
    repo = hub.repo("acme/ledger")
    template = "Please read the guide for contributors first.\r\n\r\n"
    reason = "Each row cost a round trip to the database."
    repo.pull("Batch the writes", body=f"{template}{reason}\r\n\r\nSettling is now 3x faster.")
    robot = "<!-- This is an auto-generated comment -->\nMakes every page load 9x faster."
    repo.pull("Add exports", body=f"{template}- [x] Build time is cut by 50%\n\n{robot}")
    repo.commit("Cache the rates\n\nThe bank allows only a few requests an hour.")
    user.imports()

    record = user.records()["acme/ledger"]
    claims = {claim.text: claim for claim in record.contribution}
    assert {text: claim.detail for text, claim in claims.items()} == {
        "Batch the writes": reason,
        "Add exports": "",
        "Cache the rates": "The bank allows only a few requests an hour.",
    }
    batch = claims["Batch the writes"]
    assert batch.detail_evidence == batch.evidence[0]
    assert [(c.text, c.about) for c in record.result] == [("Settling is now 3x faster.", batch.id)]


def test_reviews_and_merges_of_others_work_are_dated_facts(hub, user):
    repo = hub.repo("ada/notes", languages={"Go": 1})
    repo.pull("Add tags", author="bob", reviews={"ada": day(1)}, merged_by="ada")
    repo.pull("Add sync", author="bob", reviews={"ada": day(40)}, merged_by="bob")
    for title, author, branch in [
        ("Add search", "bob", "bob/search"),
        ("Add labels", "ada", "ada/labels"),
        ("Bump httpx", "dependabot", "acme/dependabot/pip"),
    ]:
        pull = repo.pull(title, author, day(70), how="merge")
        merge = repo.history[-1]
        merge.author, merge.message = "ada", f"Merge pull request #{pull.number} from {branch}"
    user.imports()

    record = user.records()["notes"]
    assert [(fact.kind, fact.date, fact.count) for fact in record.facts] == [
        ("merged", "2023-01", 1),
        ("reviewed", "2023-01", 1),
        ("reviewed", "2023-02", 1),
        ("merged", "2023-03", 1),
    ]
    assert (record.technology, record.technology_months) == (["Go"], {})


def test_a_dropped_commit_stays_away_after_a_rebase(hub, user, eos):
    repo = hub.repo("ada/notes")
    repo.commit("Add tags")
    repo.commit("Add the client's secret format")
    user.imports()
    secret = next(c for c in user.records()["notes"].contribution if "secret" in c.text)
    eos("claim", "drop", "notes", secret.id)
    repo.history.reverse()
    for number, commit in enumerate(repo.history):
        commit.sha = str(number) * 40
    user.imports()
    assert user.claims() == {"notes": ["Add tags"]}
    assert "secret" not in user.records()["notes"].model_dump_json()


def test_a_token_completes_what_was_read_without_one(hub, user, monkeypatch):
    hub.repo("acme/ledger", languages={"Go": 6, "C": 4}).pull("Add exports")
    reviewed = hub.repo("acme/books")
    for number in range(120):
        reviewed.pull(f"Change {number}", "bob", day(0, number), reviews={"ada": day(40)})
    hub.repo("acme/secret", private=True).pull("Add the sauce")
    monkeypatch.delenv("GITHUB_TOKEN")
    user.imports()
    assert user.records()["acme/books"].contribution[0].date is None
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    user.imports()

    records = user.records()
    assert records["acme/ledger"].technology == ["Go", "C"]
    assert records["acme/secret"].visibility == "private"
    books = records["acme/books"]
    assert [claim.date for claim in books.contribution] == ["2023-02-10"]
    assert {item.date for item in books.evidence[1:]} == {"2023-02-10"}
    assert [(fact.kind, fact.count) for fact in books.facts] == [("reviewed", 120)]


def test_monthly_bundles_stand_until_they_are_regrouped(hub, user, ctx, eos):
    repo = hub.repo("ada/notes")
    repo.commit("Add tags")
    repo.commit("Index notes")
    user.imports()
    evidence = [item.id for item in user.records()["notes"].evidence[1:]]

    def as_schema_2_had_it(record):
        text, id = "Add tags; Index notes", claim_id("commits:notes:2023-1")
        record.contribution = [
            Claim(id=id, text=text, evidence=evidence, created_by="import:github")
        ]
        record.contribution[0].digest = digest(text)
        record.imports[0].seen = [id, *(item.id for item in record.evidence)]

    ctx.archive.update("notes", as_schema_2_had_it, "edit")
    repo.commit("Cache the pages")
    assert "--regroup" in user.imports().err
    assert sorted(user.claims()["notes"]) == ["Add tags; Index notes", "Cache the pages"]
    user.imports("github:ada", "--regroup")
    assert sorted(user.claims()["notes"]) == ["Add tags", "Cache the pages", "Index notes"]


def test_update_brings_what_is_new_and_leaves_github_alone_offline(
    hub, user, eos, tmp_path, monkeypatch
):
    (tmp_path / "ada").mkdir()
    monkeypatch.chdir(tmp_path)
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports")
    user.imports()
    repo.pull("Add imports", date=day(9))
    hub.requests.clear()
    assert "github:ada needs the network" in eos("update", "--offline").err
    assert hub.requests == []
    eos("update")
    assert sorted(user.claims()["acme/ledger"]) == ["Add exports", "Add imports"]
    assert hub.asked("/pulls/2"), "the new evidence is checked"
