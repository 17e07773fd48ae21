"""Homes as released versions wrote them. The files under homes/ never change."""

import json
from pathlib import Path


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.json")}


def test_schema_1_reads_without_being_rewritten(eos, frozen, record):
    home = frozen("schema-1")
    before = files(home / "experiences")
    assert record("天气站")["period"] == {"start": "2020-02", "end": None, "ongoing": True}
    assert record("Sudoku solver")["period"] == {"start": None, "end": None, "ongoing": False}
    assert record("Sudoku solver")["contribution"][0]["created_by"] == "ai:example-model"
    eos("validate", "--fix")
    assert "2 records in an older schema" in eos("migrate", "--check", code=1).out
    assert files(home / "experiences") == before


def test_migration_loses_nothing_and_keeps_the_originals(eos, frozen):
    home = frozen("schema-1")
    before = files(home / "experiences")
    eos("migrate")
    name = "exp_01HZ0000000000000000SCHEM1.json"
    old, new = json.loads(before[name]), json.loads(files(home / "experiences")[name])
    assert new["schema_version"] == 3
    for key in old.keys() - {"schema_version", "period", "evidence", "source"}:
        assert new[key] == old[key]
    assert old["evidence"][0].items() <= new["evidence"][0].items()
    assert new["created_at"] is None
    assert set(files(home / "history" / "versions").values()) == set(before.values())
    assert eos("migrate", "--check", "--json").json() == []


def test_the_first_edit_converts_one_record(eos, frozen):
    frozen("schema-1")
    eos("add-item", "天气站", "tags", "solar")
    assert [row["title"] for row in eos("migrate", "--json").json()] == ["Sudoku solver"]


def test_schema_2_opens_whole(eos, frozen, record):
    home = frozen("schema-2")
    assert eos("validate", "--json").json() == []
    for data in files(home / "experiences").values():
        stored = json.loads(data)
        assert {**stored, "schema_version": 3}.items() <= record(stored["id"]).items()
    assert "verified" in record("Ledger")["proof"].values()
    assert eos("config", "get", "profile.name").out == "Sample Person\n"
    eos("undo")
    assert len(eos("list", "--json").json()) == 2


def test_a_released_home_keeps_its_decisions_and_undoes_to_the_start(eos, frozen, record):
    home = frozen("schema-2-imported")
    assert eos("validate", "--json").json() == []
    assert sorted(record("ledger")["proof"].values()) == ["linked", "verified"]
    exported = eos("export", "json-resume").out + eos("export", "html", "--out", "-").out
    assert "for a retailer" in exported
    assert not [word for word in ("Globex", "Initech", "Kitchen") if word in exported]
    assert 'Contribution: removed "Fix rounding' in eos("history", "ledger").out
    eos("history", "ledger", "--restore", 3)
    assert [claim["text"].split()[-1] for claim in record("ledger")["contribution"]] == [
        "retailer",
        "uploader",
        "invoices",
    ]
    for _ in range(7):
        eos("undo")
    assert files(home / "experiences") == {}
    assert "nothing to undo" in eos("undo", code=1).err


def test_a_released_backup_restores_whole_with_its_history(eos, home):
    released = Path(__file__).parent / "homes" / "schema-2-imported"
    eos("restore", released.with_suffix(".zip"), "-y")
    assert files(home / "experiences") == files(released / "experiences")
    assert len(eos("history", "--json").json()) == 7
    assert "Globex" in eos("history", "ledger", "--before", 3).out
    eos("undo")
    assert files(home / "experiences") == {}
