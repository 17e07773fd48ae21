"""`history --restore` and `undo` never publish by surprise."""

import pytest

from eos_core import Experience, in_language
from tests.eos_core.sources import draft


def last(eos, reference):
    return eos("history", reference, "--json").json()[0]["number"]


def test_a_deleted_import_comes_back_alone_and_is_imported_again(eos, offer, record):
    offer(draft({"Batch writes": [1]}))
    eos("delete", "Ledger", "-y")
    eos("add", "--title", "Later")
    assert "Restored Ledger" in eos("history", "Ledger", "--restore", last(eos, "Ledger")).out
    offer(draft({"Batch writes": [1], "Add retries": [2]}))
    assert (len(record("Ledger")["contribution"]), record("Later")["title"]) == (2, "Later")


def test_a_deleted_job_gets_back_the_projects_that_found_no_other(eos, record):
    for title in ("Northwind", "Contoso", "Billing", "Reports"):
        eos("add", "--title", title)
    for title in ("Billing", "Reports"):
        eos("set", title, "parent", "Northwind")
    eos("delete", "Northwind", "-y")
    eos("set", "Reports", "parent", "Contoso")
    eos("history", "Northwind", "--restore", last(eos, "Northwind"))
    parents = [record(title).get("parent") for title in ("Billing", "Reports")]
    assert parents == [record("Northwind")["id"], record("Contoso")["id"]]


def test_an_earlier_version_keeps_what_was_hidden_since(eos, ctx):
    eos("add", "--title", "T", "--role", "Cook", "--result", "Won Acme", "--result", "Lost")
    eos("claim", "edit", "T", "Won Acme", "Won a bank")
    eos("claim", "drop", "T", "Lost")
    eos("set", "T", "visibility", "private")
    reply = eos("history", "T", "--restore", 1, "--json").json()
    assert [each["text"] for each in reply["changes"]] == ['Result: added "Lost"']
    assert [each["label"] for each in reply["withheld"]] == ["Visibility", "Wording"]
    restored = ctx.archive.get("T")
    assert [claim.text for claim in restored.result] == ["Won a bank", "Lost"]
    assert restored.visibility == "private"


def test_a_version_that_is_not_there_is_named(eos):
    eos("add", "--title", "T")
    assert "no earlier version" in eos("history", "T", "--restore", 7, code=1).err
    assert "needs a record" in eos("history", "--restore", 1, code=2).err


@pytest.mark.parametrize("value", ["Another", "Sample"])
def test_an_undo_meant_for_a_setting_takes_back_only_that(eos, record, value):
    eos("config", "set", "profile.name", "Sample")
    eos("add", "--title", "T")
    eos("set", "T", "visibility", "private")
    eos("config", "set", "profile.name", value)
    assert "config set profile.name" in eos("undo").out
    assert eos("config", "get", "profile.name").out == "Sample\n"
    assert "shows more of T" in eos("undo", answers=["n"]).err
    assert record("T")["visibility"] == "private"
    eos("undo", answers=["y"])
    assert record("T")["visibility"] == "public"


def test_choices_on_a_claim_are_told_by_name_in_either_language(eos, ctx):
    ctx.archive.add(Experience(title="T", result=["Won"]))

    def choose(record):
        record.result[0].private = record.result[0].pinned = True
        record.shared_as = "A platform"

    with ctx.archive.recording() as made:
        ctx.archive.update("T", choose)
        ctx.archive.update("T", choose)
    operation = next(ctx.archive.history())
    assert made == [operation.id]
    assert operation.changes[0].lines() == [
        'Privacy of "Won": not private → private',
        'Shared wording: nothing → "A platform"',
        'Pin of "Won": no → yes',
    ]
    with in_language("zh"):
        assert operation.changes[0].differences[1].label == "脱敏展示措辞"


def test_a_dropped_claim_comes_back_as_it_last_stood(eos, ctx):
    eos("add", "--title", "T", "--result", "Won Acme")
    ctx.archive.update("T", lambda record: setattr(record.result[0], "private", True))
    eos("claim", "edit", "T", "Won Acme", "Won a bank")
    eos("claim", "drop", "T", "Won a bank")
    eos("history", "T", "--restore", 1)
    (claim,) = ctx.archive.get("T").result
    assert (claim.text, claim.private) == ("Won a bank", True)
