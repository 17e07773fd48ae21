import dataclasses

import pytest

from eos_core import Context, Draft, EosError, Experience, Notice, plan_import, save_import
from tests.eos_core.sources import draft, sha

FIRST = {"Batch writes": [1, 2], "Add retries": [3]}


def texts(record):
    return [claim["text"] if isinstance(claim, dict) else claim for claim in record["contribution"]]


def exported(eos):
    return eos("export", "dump").json()


def test_the_core_makes_a_draft_whatever_the_connector_says(offer, record):
    result = offer(
        draft(FIRST, status="active"), flags=["--type", "work", "--organization", "Example"]
    )
    saved = record("Ledger")
    assert (saved["status"], saved["type"], saved["organization"]) == ("draft", "work", "Example")
    assert {saved["source"]["created_by"], saved["contribution"][0]["created_by"]} == {
        "import:fake"
    }
    assert "Batch writes" in result.out


def test_nothing_is_saved_without_a_yes(eos, fake):
    fake.offers = [draft(FIRST)]
    assert "add `-y`" in eos("import", "fake:x", code=1).err
    eos("import", "fake:x", "-y", "--dry-run")
    eos("import", "fake:x", answers=["n"])
    assert eos("list", "--json").json() == []
    (row,) = eos("import", "fake:x", "--json", answers=["what", "y"]).json()
    assert (row["outcome"], row["saved"]) == ("new", True)


def test_flags_come_from_the_options_model(eos, fake):
    eos("import", "fake:a:b", "--flavour", "x", "--flavour", "y", "--deep")
    source, options = fake.calls[0]
    assert (source, options.flavour, options.deep) == ("a:b", ["x", "y"], True)


def test_with_nothing_new_no_file_changes(offer, home):
    offer(draft(FIRST))
    before = {path: path.read_bytes() for path in home.rglob("*.json")}
    assert "nothing new" in offer(draft(FIRST, keys=["moved", "repo:a"], context="drifted")).out
    assert {path: path.read_bytes() for path in home.rglob("*.json")} == before


def test_edits_and_deletions_survive(eos, offer, record):
    offer(draft(FIRST, technology=["Go", "Make"], description="one"), flags=["--type", "work"])
    eos("claim", "edit", "Ledger", "Batch writes", "Halved the writes")
    eos("claim", "drop", "Ledger", "Add retries")
    for key, value in (
        ("technology", "Go"),
        ("description", ""),
        ("start", "2019"),
        ("title", "Mine"),
    ):
        eos("set", "Ledger", key, value)
    more = {"Batch writes again": [1, 2, 4], "Regrouped retries": [3], "Cache reads": [5]}
    offer(draft(more, technology=["Go", "Make", "SQL"], description="two", period=("2018", "2021")))
    saved = record("Mine")
    assert texts(saved) == ["Halved the writes", "Cache reads"]
    assert [item["description"] for item in saved["evidence"]] == ["c1", "c2", "c4", "c5"]
    assert len(saved["contribution"][0]["evidence"]) == 3
    assert (saved["technology"], saved["description"], saved["type"]) == (["Go", "SQL"], "", "work")
    assert (saved["period"]["start"], saved["period"]["end"]) == ("2019", "2021")


def test_a_confirmed_record_publishes_nothing_until_it_is_confirmed_again(eos, offer):
    offer(draft(FIRST))
    eos("confirm", "--all")
    before = exported(eos)
    for number, end in ((5, "2021-01"), (6, "2022-01")):
        more = {"Batch more writes": [1, 2, 4], "Add retries": [3], "Cache reads": [5, number]}
        offer(draft(more, technology=["SQL"], period=("2020-01", end), description=end))
    assert [{**each, "revision": ""} for each in exported(eos)] == [
        {**each, "revision": ""} for each in before
    ]
    assert "pending" in eos("export", "dump").err
    assert "period.end: 2020-06 → 2022-01" in eos("show", "Ledger").out
    eos("confirm", "Ledger")
    (after,) = exported(eos)
    assert texts(after) == ["Batch more writes", "Add retries", "Cache reads"]
    assert (after["period"]["end"], after["technology"], after["description"]) == (
        "2022-01",
        ["SQL"],
        "2022-01",
    )
    assert len(after["evidence"]) == 6


def test_discarded_additions_are_not_offered_again(eos, offer, record):
    offer(draft(FIRST))
    eos("confirm", "--all")
    more = draft({"Batch writes": [1, 2, 4], "Cache reads": [5]})
    offer(more)
    eos("confirm", "--all", "--discard")
    assert "nothing new" in offer(more).out
    assert texts(record("Ledger")) == list(FIRST)
    assert len(record("Ledger")["contribution"][0]["evidence"]) == 2


def test_two_connectors_share_a_record_and_claim_work_once(offer, record):
    offer(draft(FIRST, host=""))
    offer(
        draft(
            {"PR about batching": [1, 2], "Mostly new": [3, 7, 8]},
            keys=["x", "repo:a"],
            period=("2020-03", "2020-04"),
        ),
        source="other:x",
    )
    saved = record("Ledger")
    assert texts(saved) == [*FIRST, "Mostly new"]
    assert len(saved["contribution"][2]["evidence"]) == 2
    assert saved["evidence"][0]["location"] == f"https://forge.example/a/b/commit/{sha(1)}"
    assert (saved["period"]["start"], saved["period"]["end"]) == ("2020-01", "2020-06")


def test_a_newer_document_corrects_fields_and_removes_no_claim(eos, offer, record):
    old = draft({"One": [], "Two": [], "Three": []}, whole=True)
    offer(old)
    eos("claim", "edit", "Ledger", "Three", "Mine")
    offer(draft({"One": [], "Second": []}, whole=True, period=("2020-02", "2020-03")))
    assert texts(record("Ledger")) == ["One", "Two", "Mine", "Second"]
    assert record("Ledger")["period"]["start"] == "2020-02"
    eos("confirm", "--all")
    offer(draft({"One": []}, whole=True))
    eos("confirm", "--all")
    assert texts(record("Ledger")) == ["One", "Two", "Mine", "Second"]


def test_a_deleted_record_stays_away_until_restored(eos, offer, home):
    offer(draft(FIRST))
    eos("delete", "Ledger", "-y")
    assert "--restore" in offer(draft(FIRST)).err
    assert eos("list", "--json").json() == []
    offer(draft(FIRST), flags=["--restore"])
    assert len(eos("list", "--json").json()) == 1
    assert list((home / "dismissed").iterdir()) == []


def test_imports_survive_a_merge(eos, offer):
    both = draft(FIRST), draft({"Other": [9]}, keys=["repo:b"], title="Tools")
    offer(*both)
    eos("merge", "Ledger", "Tools")
    assert offer(*both).out.count("nothing new") == 2


def test_a_private_source_hides_its_record_once(eos, offer, record):
    offer(draft(FIRST))
    offer(draft(FIRST, visibility="private"), source="other:x")
    assert record("Ledger")["visibility"] == "private"
    eos("set", "Ledger", "visibility", "public")
    offer(draft(FIRST, visibility="private"), source="other:x")
    assert record("Ledger")["visibility"] == "public"


@pytest.mark.parametrize(
    ("fault", "code"),
    [(EosError("cut short"), 1), (OSError(5, "cut short"), 1), (KeyboardInterrupt(), 130)],
)
def test_a_source_that_stops_keeps_what_it_gave(eos, offer, fault, code):
    assert "error:" in offer(draft(FIRST), fault, code=code).err
    assert len(eos("list", "--json").json()) == 1


def test_an_unreadable_record_is_not_imported_over(eos, offer, home):
    offer(draft(FIRST))
    (path,) = (home / "experiences").iterdir()
    path.write_text("{")
    assert "cannot be read" in offer(draft(FIRST), code=1).err
    assert [each.read_text() for each in (home / "experiences").iterdir()] == ["{"]


def test_a_profile_is_offered_and_not_assumed(eos, fake, offer):
    notice = Notice(
        "It names Sample Person.", "info", {"profile.name": "Sample Person", "storage.backend": "x"}
    )
    assert "eos config set profile.name 'Sample Person'" in offer(notice).err
    fake.offers = [Draft(["k"], Experience(title="a")), notice]
    eos("import", "fake:x", answers=["y", "", "y"])
    assert eos("config", "get", "profile.name").out == "Sample Person\n"


def test_a_missing_source_is_named(eos, fake, tmp_path):
    assert "no such file or folder" in eos("import", tmp_path / "nope", code=1).err
    assert 'pip install ".[git]"' in eos("import", tmp_path, code=1).err


def test_a_new_claim_takes_the_place_that_its_source_gives_it(offer, record):
    offer(draft(FIRST))
    offer(draft({"Batch writes": [1, 2], "Cache reads": [5], "Add retries": [3]}))
    assert texts(record("Ledger")) == ["Batch writes", "Cache reads", "Add retries"]


def test_a_connector_hears_only_of_a_draft_that_was_saved(eos, fake):
    saved = []
    fake.offers = [dataclasses.replace(draft(FIRST), on_saved=lambda: saved.append(True))]
    eos("import", "fake:x", "--dry-run")
    assert saved == []
    eos("import", "fake:x", "-y")
    assert saved == [True]


def test_evidence_follows_a_commit_that_was_rewritten(offer, record):
    first, rebased = draft({"Add retries": [3]}), draft({"Add retries": [4]})
    old, new = (each.experience.evidence[0].location for each in (first, rebased))
    offer(first)
    offer(dataclasses.replace(rebased, rewritten=[(old, new)]))
    (item,) = record("Ledger")["evidence"]
    assert item["location"] == new
    assert [claim["evidence"] for claim in record("Ledger")["contribution"]] == [[item["id"]]]


def test_an_edit_made_during_the_preview_survives(eos, home, fake, offer, record):
    offer(draft(FIRST))
    fake.offers = [draft({**FIRST, "Cache reads": [4]})]
    ctx = Context(home, plugins=eos.plugins)
    plan = plan_import(ctx, ["fake:x"])
    eos("set", "Ledger", "role", "Maintainer")
    save_import(ctx, plan)
    saved = record("Ledger")
    assert saved["role"] == "Maintainer"
    assert "Cache reads" in texts(saved)


def test_a_record_that_two_drafts_make_has_its_time_of_creation(offer, record):
    offer(draft(FIRST), draft({**FIRST, "Cache reads": [4]}))
    saved = record("Ledger")
    assert len(texts(saved)) == 3
    assert saved["created_at"]
    assert saved["source"]["created_at"] == saved["created_at"]
