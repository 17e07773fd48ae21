import pytest

from eos_core import EosError
from tests.eos_core.sources import commit, draft

FIRST = {"Batch writes": [1, 2]}
MORE = {**FIRST, "Cache reads": [3]}


def tools(**fields):
    return draft({"Other": [9]}, keys=["repo:b"], title="Tools", **fields)


def sources(eos):
    return [each["source"] for each in eos("update", "--list", "--json").json()]


def test_a_source_is_read_as_it_was_imported_and_nothing_is_published(eos, fake, offer, record):
    eos("add", "--title", "Engineer")
    flags = ["--flavour", "x", "--parent", "Engineer", "--visibility", "public"]
    offer(draft(FIRST, visibility=None), flags=flags)
    eos("confirm", "--all")
    before = [each["contribution"] for each in eos("export", "dump").json()]
    fake.offers = [draft(MORE, visibility=None), tools(visibility=None)]
    report = eos("update", "--json").json()
    assert fake.calls[1][1].flavour == ["x"]
    assert [each["outcome"] for each in report["changed"]] == ["updated", "new"]
    assert (report["verdicts"], len(report["waiting"])) == ({"ok": 4}, 2)
    new = record("Tools")
    assert (new["visibility"], new["parent"]) == ("private", record("Engineer")["id"])
    after = eos("export", "dump").json()
    assert [len(each["contribution"]) for each in after] == list(map(len, before))
    assert "--flavour x --parent" in eos("update", "--list").out
    assert "2 records wait" in eos("update").out


def test_a_private_import_keeps_its_later_records_private(eos, fake, offer, record):
    offer(draft(FIRST), flags=["--visibility", "private"])
    offer(draft(FIRST))
    fake.offers = [tools()]
    eos("update", "--offline")
    assert record("Tools")["visibility"] == "private"


def test_only_what_has_changed_is_read(eos, fake, offer):
    fake.stamps = {"a": "1", "b": "1"}
    offer(draft(FIRST))
    eos("confirm", "--all")
    assert "Nothing new" in eos("update", "--offline").out
    assert len(fake.calls) == 1
    fake.stamps, fake.offers = {"a": "2", "b": "1"}, [draft(MORE)]
    assert "Cache reads" in eos("update", "--offline").out
    assert fake.request.unchanged == {"b"}
    eos("undo")
    assert "Cache reads" in eos("update", "--offline").out
    fake.stamps = {"a": "2"}
    assert "b is gone" in eos("update", "--offline").err
    assert len(fake.calls) == 3


@pytest.mark.parametrize("fault", [EosError("cut short"), KeyError("cut short")])
def test_a_failing_source_is_named_and_costs_nothing_else(eos, fake, offer, tmp_path, fault):
    (gone := tmp_path / "gone").mkdir()
    fake.stamps = {"a": "1"}
    for source in ("fake:bad", "fake:good", f"fake:{gone}", "other:far"):
        offer(draft(FIRST), source=source)
    gone.rmdir()
    fake.stamps, fake.offers = {"a": "2"}, {"bad": [fault], "good": [draft(MORE)]}
    result = eos("update", "--offline", code=1)
    assert "Cache reads" in result.out
    for said in ("fake:bad: ", "cut short", f"{gone} is gone", "other:far needs the network"):
        assert said in result.err
    assert "cut short" in eos("update", "--offline", code=1).err


def test_a_source_is_forgotten_when_asked_or_when_its_import_is_undone(eos, fake, offer):
    offer(draft(FIRST), flags=["--dry-run"])
    assert "Nothing has been imported" in eos("update").err
    offer(draft(FIRST))
    offer(tools(), source="fake:y")
    eos("undo")
    fake.known = [("old", {"deep": True}, [])]
    assert sources(eos) == ["fake:old", "fake:x"]
    eos("update", "--forget", "fake:x", "--forget", "fake:old")
    assert sources(eos) == []
    assert "No remembered source" in eos("update", "--forget", "fake:x", code=1).err
    assert "nothing new" in offer(draft(FIRST)).out
    assert sources(eos) == ["fake:x"]


def test_a_verifier_can_withdraw_its_verdict(eos, fake, offer):
    offer(draft({"Batch writes": [1]}))
    eos("verify")
    fake.verdicts = {commit(1).location: ("skipped", None, True)}
    assert "Verified: 0 of 1" in eos("verify", "--refresh").out
