import datetime
import os
import shlex
import subprocess
import sys

import pytest

from eos_core import claim_id
from tests.eos_core.sources import draft


def test_reading_creates_nothing_and_writing_creates_a_private_home(eos, home):
    for command in (
        ["list"],
        ["search", "x"],
        ["validate"],
        ["history"],
        ["config", "list"],
        ["migrate"],
        ["confirm", "--all"],
    ):
        eos(*command)
    assert eos("path").out == f"{home}\n"
    assert not home.exists()
    eos("init")
    assert os.name == "nt" or home.stat().st_mode & 0o777 == 0o700


def test_add_with_flags(eos):
    flags = "--title T --type Work --start 2024/3 --ongoing --tech Go,C --tag a --result Won"
    saved = eos("add", *flags.split(), "--evidence", "https://x.example/a.pdf", "--json").json()
    assert saved["period"] == {"start": "2024-03", "end": None, "ongoing": True}
    assert (saved["status"], saved["technology"], saved["result"]) == (
        "active",
        ["Go", "C"],
        ["Won"],
    )
    assert saved["evidence"][0]["kind"] == "doc"
    assert eos("path", "T").out.strip().endswith(f"{saved['id']}.json")


def test_add_asks_again_after_a_bad_answer(eos, record):
    eos(
        "add",
        answers=["", "T", "job", "work", "", "", "2020", "2019", "2021", "", "", "Did it", "", ""],
    )
    saved = record("T")
    assert (saved["type"], saved["period"]["end"], saved["contribution"]) == (
        "work",
        "2021",
        ["Did it"],
    )
    assert "--title" in eos("add", code=2).err


def test_log_keeps_one_record_a_year(eos, record, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "talk.pdf").touch()
    eos("log", "One", "--evidence", "talk.pdf")
    eos("log", "One")
    eos("log", "Old", "--date", "2001-05", "--field", "result")
    today = datetime.date.today()
    saved = record(f"Log {today.year}")
    assert [claim["date"] for claim in saved["contribution"]] == [str(today)] * 2
    assert list(saved["proof"].values()) == ["linked", "self-reported"]
    assert saved["evidence"][0]["location"] == str(tmp_path / "talk.pdf")
    assert record("Log 2001")["result"][0]["text"] == "Old"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["set", "T", "titel", "x"], "Did you mean 'title'"),
        (["set", "T", "title", " "], "cannot be empty"),
        (["set", "T", "result", "x"], "add-item"),
        (["set", "T", "end", "2019"], "before the start"),
        (["add-item", "T", "results", "x"], "Did you mean 'result'"),
        (["log", "bad \udcff byte", "--to", "T"], "not valid Unicode"),
        (["claim", "move", "T", "a"], "where to"),
        (["claim", "move", "T", "a", "0"], "from 1"),
        (["claim", "edit", "T", "a"], "new wording"),
        (["merge", "T", "T"], "itself"),
        (["delete", "T"], "-y"),
        (["confirm"], "--all"),
        (["lst"], "Did you mean 'list'"),
    ],
)
def test_wrong_usage_changes_nothing(eos, record, arguments, message):
    eos("add", "--title", "T", "--start", "2020", "--result", "a")
    before = record("T")
    assert message in eos(*arguments, code=2).err
    assert record("T") == before


def test_ids_by_prefix_suffix_and_title(eos, write, record):
    for id, title in (
        ("exp_01AAAAAAAAAAAAAAAAA1ZZZZZZ", "Same"),
        ("exp_01BAAAAAAAAAAAAAAAA2ZZZZZZ", "Same"),
    ):
        write({"id": id, "title": title}, f"{id}.json")
    assert sorted(line.split()[0] for line in eos("list").out.splitlines()[1:]) == [
        "1ZZZZZZ",
        "2ZZZZZZ",
    ]
    assert record("01b")["id"] == record("2zzzzzz")["id"] == record("exp_01B")["id"]
    assert "matches 2" in eos("show", "same", code=1).err
    assert "No experience" in eos("show", "../config", code=1).err


def test_claims_by_their_short_names(eos, record):
    eos(
        "add",
        "--title",
        "T",
        "--contribution",
        "One",
        "--contribution",
        "Two",
        "--contribution",
        "Three",
    )
    names = {
        line.split()[1]: line.split()[0]
        for line in eos("show", "T").out.splitlines()
        if len(line.split()) == 2
    }
    eos("claim", "move", "T", names["Three"], "1")
    eos("claim", "move", "T", names["Two"], "--to", "result")
    eos("link", "T", "https://x.example/1", "--claim", names["Two"])
    eos("link", "T", "https://x.example/1/", "--private")
    eos("claim", "edit", "T", names["One"], answers=["Uno"])
    eos("claim", "edit", "T", names["Two"], "--date", "2020", "--routine")
    saved = record("T")
    assert saved["contribution"] == [
        "Three",
        {"id": claim_id("One"), "text": "Uno", "reworded": True},
    ]
    assert (saved["result"][0]["date"], saved["result"][0]["evidence"]) == (
        "2020",
        [saved["evidence"][0]["id"]],
    )
    assert [item["private"] for item in saved["evidence"]] == [True]
    assert "No claim" in eos("claim", "drop", "T", "zzz", code=1).err


def test_show_stays_short_for_2000_commits(eos, offer):
    offer(draft({f"Work{n} done": range(n * 10, n * 10 + 10) for n in range(200)}))
    assert len(eos("show", "Ledger").out.splitlines()) < 70
    assert len(eos("show", "Ledger", "--all").out.splitlines()) > 2000


def test_text_stays_text(eos):
    eos(
        "add",
        "--title",
        "[bold]x[/] \x1b[2J\x9b",
        "--result",
        "a\x1b]0;t\x07",
        "--reflection",
        "\u202eb",
    )
    id = eos("list", "--json").json()[0]["id"]
    for command in (
        ["list"],
        ["show", id],
        ["search", "bold"],
        ["history"],
        ["show", id, "--json"],
    ):
        out = eos(*command).out
        assert "[bold]x[/]" in out
        assert not set(out) & set("\x1b\x9b\x07\u202e")


def test_merge_keeps_both_and_publishes_nothing_new(eos, offer, record):
    offer(
        draft({"Batch writes": [1]}, description="From a README", technology=["Go"]),
        flags=["--organization", "B"],
    )
    eos(
        "add",
        "--title",
        "Job",
        "--start",
        "2020-03",
        "--description",
        "Mine",
        "--organization",
        "A",
        "--result",
        "Won",
    )
    assert "Kept the organization 'A', not 'B'" in eos("merge", "Job", "Ledger").err
    for word in ("Batch", "README", "Go", "2020-01"):
        assert word not in eos("export", "dump").out
    eos("confirm", "Job")
    (merged,) = eos("export", "dump").json()
    assert (merged["description"], merged["technology"]) == ("Mine\n\nFrom a README", ["Go"])
    assert (merged["period"]["start"], len(merged["contribution"][0]["evidence"])) == ("2020-01", 1)


def test_merge_joins_twins_and_keeps_privacy(eos, write, record):
    for title, extra in (("a", {"x": 1}), ("b", {"x": 2, "y": 3, "visibility": "private"})):
        evidence = [
            {"id": "e", "location": f"https://x.example/{title}"},
            {"location": "https://x.example/", "private": title == "b"},
        ]
        write(
            {
                "title": title,
                "result": [{"text": "Same", "evidence": ["e"]}],
                "evidence": evidence,
                **extra,
            },
            f"{title}.json",
        )
    assert "key 'x'" in eos("merge", "a", "b").err
    saved = record("a")
    assert (saved["visibility"], saved["x"], saved["y"]) == ("private", 1, 3)
    assert saved["result"][0]["evidence"] == [
        saved["evidence"][0]["id"],
        saved["evidence"][2]["id"],
    ]
    assert saved["evidence"][1]["private"]


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Each time it is opened, it runs the next statement on the text `s`."""

    def script(*steps):
        (tmp_path / "editor.py").write_text(
            f"import sys, pathlib, subprocess\nturn = pathlib.Path({str(tmp_path / 'turn')!r})\n"
            "turn.open('a').write('x')\nfile = pathlib.Path(sys.argv[1])\ns = file.read_text()\n"
            f"exec(({steps!r} + ('',) * 9)[turn.stat().st_size - 1])\nfile.write_text(s)\n"
        )
        monkeypatch.setenv(
            "VISUAL", shlex.join([sys.executable, str(tmp_path / "editor.py")]).replace("'", '"')
        )

    return script


def test_an_invalid_edit_is_reopened_with_its_text(eos, editor, record, home):
    eos("add", "--title", "T", "--type", "work")
    editor(
        "s = s.replace('\"T\"', '\"Typed\"').replace('work', 'wrok')",
        "s = s.replace('wrok', 'research')",
    )
    assert "type cannot be 'wrok'" in eos("edit", "T", answers=["y"]).err
    assert record("Typed")["type"] == "research"
    assert list((home / "state" / "edits").iterdir()) == []


@pytest.mark.parametrize(
    "step",
    [
        "s += 'Typed'",
        "s = s.replace('\"T\"', '\"Typed\"'); "
        "subprocess.run([sys.executable, '-m', 'eos_core', 'set', 'T', 'role', 'x'])",
    ],
)
def test_an_edit_that_cannot_be_saved_is_kept(eos, editor, record, home, step):
    eos("add", "--title", "T")
    editor(step)
    error = eos("edit", "T", code=1).err
    (kept,) = (home / "state" / "edits").iterdir()
    assert str(kept) in error
    assert "Typed" in kept.read_text()
    assert record("T")["title"] == "T"


def test_edit_mends_an_unreadable_file(eos, editor, write, record):
    write('{"title": "T"', "exp_01HZ00000000000000000BRKEN.json")
    editor("s += '}'")
    eos("edit", "0BRKEN")
    assert record("T")["id"].endswith("BRKEN")


def test_as_a_process_with_a_closed_pipe_an_ascii_locale_and_completion(eos):
    eos("add", "--title", "订单")
    program = [sys.executable, "-m", "eos_core"]
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert "订单" in subprocess.check_output([*program, "list"], env=ascii_only).decode()
    with subprocess.Popen(
        [*program, "list"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    completing = {
        **os.environ,
        "_EOS_COMPLETE": "complete_bash",
        "COMP_WORDS": "eos show ",
        "COMP_CWORD": "2",
    }
    assert (
        subprocess.check_output(program, env=completing, text=True).strip()
        in eos("list").out.split()
    )
    assert eos("--version").out.startswith("eos 0.")


def test_merge_neither_publishes_the_archived_nor_withdraws_the_confirmed(eos, write, record):
    waiting = {"text": "same", "pending": True}
    write({"title": "a", "status": "active", "result": [waiting]}, "a.json")
    write({"title": "b", "status": "active", "result": ["same"]}, "b.json")
    write({"title": "c", "status": "archived", "result": ["old"]}, "c.json")
    eos("merge", "a", "b")
    assert "was archived" in eos("merge", "a", "c").err
    same, old = record("a")["result"]
    assert (same, old["pending"]) == ("same", True)


def test_an_empty_home_is_not_the_default_home(eos):
    assert "--home is empty" in eos("path", "--home", "", code=2).err
