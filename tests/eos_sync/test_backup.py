import os
import zipfile

import pytest

from tests.eos_sync.machines import Machine


@pytest.fixture
def home_and_backup(tmp_path):
    eos = Machine(tmp_path / "a", None)
    eos("add", "--title", "T", "--role", "Cook")
    eos("set", "T", "role", "Chef")
    eos("config", "set", "profile.name", "Sample")
    (eos.home / ".env").write_text("SECRET")
    (eos.home / "experiences" / "half typed.json").write_text("{")
    return eos, eos("backup", "--out", tmp_path, "--json").json()["file"]


def test_a_new_home_gets_records_settings_and_history(home_and_backup, tmp_path):
    old, backup = home_and_backup
    assert not [
        name
        for name in zipfile.ZipFile(backup).namelist()
        if name.startswith((".env", "state", "cache"))
    ]
    new = Machine(tmp_path / "b", None)
    assert "profile.name = Sample" in new("restore", backup, code=1).out
    new("restore", backup, answers=["n"])
    assert not new.home.exists()
    new("restore", backup, "-y")
    assert new.records() == old.records()
    assert [op["summary"] for op in new("history", "T", "--json").json()] == [
        "restore",
        "set role",
        "add",
    ]
    assert "already holds" in new("restore", backup).out
    new("undo")
    assert new.records() == {}
    assert "nothing to undo" in new("undo", code=1).err


def test_restoring_keeps_newer_records_unless_exact_and_can_be_undone(home_and_backup):
    eos, backup = home_and_backup
    saved = eos.records()
    with open(eos("path", "T").out.strip(), "w") as file:
        file.write("garbage")
    eos("add", "--title", "Newer")
    before = eos.records()
    assert "replace T" in eos("restore", backup, "-y").out
    assert len(eos("list", "--json").json()) == 2
    eos("undo")
    assert eos.records() == before
    assert "remove  Newer" in eos("restore", backup, "--exact", answers=["y"]).out
    assert eos.records() == saved


def rewritten(backup, target, change):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(target, "w") as result:
        files = {name: source.read(name) for name in source.namelist()}
        for name, data in {**files, **change}.items():
            if data is not None:
                result.writestr(name, data)
    return target


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"../escape.json": b"{}"}, "outside what a home has"),
        ({"experiences/../../escape.json": b"{}"}, "outside what a home has"),
        ({"unreadable/..": b""}, "outside what a home has"),
        ({".git/config": b""}, "outside what a home has"),
        ({"config.toml": b"a = 1"}, "config.toml does not match"),
        ({"config.toml": None}, "config.toml does not match"),
        ({"checksums.json": None}, "not a backup"),
        ({"checksums.json": b"[]"}, "damaged"),
        ({"checksums.json": b'{"format": 2}'}, "newer format"),
    ],
)
def test_a_bad_backup_touches_nothing(home_and_backup, tmp_path, change, cause):
    new = Machine(tmp_path / "b", None)
    assert (
        cause
        in new(
            "restore", rewritten(home_and_backup[1], tmp_path / "bad.zip", change), "-y", code=1
        ).err
    )
    assert not new.home.exists()


def test_a_backup_past_the_limit_is_refused(home_and_backup, monkeypatch):
    eos, backup = home_and_backup
    monkeypatch.setattr("eos_sync._backup.MAX_UNPACKED_BYTES", 100)
    assert "past the limit" in eos("restore", backup, code=1).err


def test_what_is_missing_or_no_zip_is_named(eos, tmp_path):
    assert "no archive" in eos("backup", code=1).err
    assert "no file" in eos("restore", tmp_path / "x.zip", code=1).err
    (tmp_path / "x.zip").write_text("text")
    assert "not a backup" in eos("restore", tmp_path / "x.zip", code=1).err


def test_a_folder_that_is_not_there_yet_is_made(home_and_backup, tmp_path):
    home_and_backup[0]("backup", "--out", f"{tmp_path}/new/")
    assert [file.suffix for file in (tmp_path / "new").iterdir()] == [".zip"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_cannot_hold_a_backup(home_and_backup, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not a file" in home_and_backup[0]("backup", "--out", tmp_path / "pipe", code=2).err


@pytest.mark.parametrize("then", ["nothing", "deleted", "merged", "moved away"])
def test_an_older_backup_publishes_nothing_that_was_hidden_since(eos, ctx, tmp_path, then):
    eos("add", "--title", "T", "--result", "Won Acme", "--result", "Lost")
    eos("add", "--title", "Open")
    eos("backup", "--out", tmp_path / "old.zip")
    eos("claim", "edit", "T", "Won Acme", "Won a bank")
    eos("claim", "drop", "T", "Lost")
    if then == "merged":
        eos("merge", "Open", "T")
    eos("set", "Open" if then == "merged" else "T", "visibility", "private")
    if then == "deleted":
        eos("delete", "T", "-y")
    elif then == "moved away":
        os.remove(eos("path", "T").out.strip())
    shown = eos("restore", tmp_path / "old.zip", "-y").out
    assert "your later choices stay" in shown
    assert ('Result: added "Lost"' in shown) == (then == "nothing")
    restored = ctx.archive.get("T")
    assert [claim.text for claim in restored.result] == ["Won a bank", "Lost"]
    assert restored.visibility == "private"


@pytest.mark.parametrize(
    "line", ["oops", "[profile", "[storage]\nbackend = json", "[plugins]\ndisabled = 5"]
)
def test_recovery_works_with_a_bad_line_in_the_settings(home_and_backup, tmp_path, line):
    eos, backup = home_and_backup
    eos("add", "--title", "Newer")
    with (eos.home / "config.toml").open("a") as file:
        file.write(line + "\n")
    eos("list", code=1)
    assert eos("backup", "--out", tmp_path / "bad.zip", "--json").json()["records"] == 2
    eos("undo")
    eos("restore", backup, "-y")
    assert [row["title"] for row in eos("list", "--json").json()] == ["T"]
