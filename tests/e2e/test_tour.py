"""The README's tour, and the rest of a first day."""

import re
import shlex
from pathlib import Path

import pytest

from examples.sample_repository import make
from tests.eos_sync.machines import Machine, git

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def ledger(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make(tmp_path / "tour" / "ledger")


@pytest.mark.parametrize("readme", ["README.md", "README.zh-CN.md"])
def test_the_tour_prints_what_the_readme_shows(eos, readme):
    text = (ROOT / readme).read_text(encoding="utf-8")
    steps = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)).split("$ uv run eos ")[1:]
    assert len(steps) > 5
    for step in steps:
        command, *shown = step.strip().splitlines()
        result = eos(*shlex.split(command))
        # In the README, … stands for anything left out.
        pattern = ".*".join(map(re.escape, "\n".join(shown).replace("\n…\n", "…").split("…")))
        assert re.fullmatch(pattern, result.out.strip(), re.DOTALL), f"{command}\n{result.out}"


def test_a_record_from_import_to_backup(eos, tmp_path):
    eos("import", "tour", "-y", "--visibility", "public")
    assert "1 draft" in eos("export", "markdown").err
    eos("claim", "edit", "ledger", "Batch the settlement writes", "批量写入结算记录")
    eos("confirm", "--all")
    eos("verify", "--offline")
    assert eos("search", "结算", "--json").json()[0]["proof"] == "linked"
    assert "nothing new" in eos("import", "tour", "-y").out
    for format in ("markdown", "review", "stories", "html", "json-resume"):
        assert "批量写入结算记录" in eos("export", format).out
    before = eos("show", "ledger", "--json").json()
    eos("backup", "--out", "backup.zip")
    eos("delete", "ledger", "-y")
    eos("restore", "backup.zip", "-y")
    assert eos("show", "ledger", "--json").json() == before
    eos("undo")
    assert eos("list", "--json").json() == []


@pytest.mark.files_only
def test_a_second_machine_gets_the_archive_and_imports_nothing_twice(home, tmp_path):
    git(tmp_path, "init", "--bare", "remote.git")
    first = Machine(home, tmp_path / "remote.git")
    first("import", "tour", "-y")
    first.sync("--init")
    second = first.clone("second")
    assert "nothing new" in second("import", "tour", "-y").out
    assert second.records() == first.records()


def test_a_result_that_is_logged_later_stands_in_the_review_of_its_piece(eos):
    eos("import", "tour", "-y", "--visibility", "public")
    eos("confirm", "--all")
    eos("log", "Halved the run", "--about", "Batch the settlement writes", "--date", "2025-02")
    assert "Halved the run" in eos("export", "review", "--since", "2024", "--until", "2024").out
    assert "Halved" not in eos("export", "review", "--since", "2024-04", "--until", "2024").out
