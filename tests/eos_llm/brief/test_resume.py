import json
import os
import subprocess
import sys
import threading

import pytest

from eos_llm._prompts import Prompt, load_prompt
from eos_llm.brief import reading as reading_module
from eos_llm.brief import workflow
from eos_llm.providers.chat import ChatProvider
from tests.eos_llm.brief.script import HELPED, LED, QUESTION, WROTE, add, answer, reading, sent
from tests.eos_llm.model_server import Reply, fails, says


def paused(eos, server, *replies, code=1):
    server.replies = list(replies)
    brief = eos("ai", "brief", QUESTION, "--json", code=code).json()
    server.requests.clear()
    return brief["run_id"]


def resume(eos, id, code=0):
    return eos("ai", "brief", "--resume", id, "--json", code=code).json()


@pytest.mark.parametrize("finished", range(5))
def test_a_run_resumes_from_any_request_without_repeating_one(eos, server, ledger, finished):
    turns = [*reading(), answer((LED, "c9")), answer((HELPED, "c1"))]
    id = paused(eos, server, *turns[:finished], fails(503))
    server.replies = turns[finished:]
    brief = resume(eos, id[:5])
    assert [statement["text"] for statement in brief["statements"]] == [HELPED]
    assert len(server.requests) == len(turns) - finished
    assert brief["report"]["corrections"] == ["schema_repair"]
    assert not any("changed" in note for note in brief["notes"])


@pytest.fixture
def finished(eos, server, ledger):
    """A finished run with a draft, and no model any more."""
    reply = answer((f"I {HELPED}.", "c1"), (WROTE, "c2"), gaps=["The orders have no result."])
    server.replies = [*reading(), reply]
    brief = eos("ai", "brief", QUESTION, "--draft", "--json").json()
    eos("config", "set", "ai.model", "")
    return brief


def test_a_finished_run_is_shown_again_with_no_model_whatever_was_added(eos, ctx, finished):
    add(ctx, "Another database")
    eos("add-item", "Ledger", "result", "Halved the database's cost")
    assert resume(eos, finished["run_id"]) == finished
    assert len(finished["draft"]) == 2


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (("set", "Ledger", "visibility", "private"), []),
        (("claim", "hide", "Ledger", HELPED), [WROTE]),
        (("claim", "edit", "Ledger", HELPED, "Helped with a move"), ["Helped with a move", WROTE]),
    ],
)
def test_a_finished_run_hides_what_has_since_been_hidden(eos, finished, change, left):
    eos(*change)
    again = resume(eos, finished["run_id"])
    assert [statement["text"] for statement in again["statements"]] == left
    assert "orders" not in str(again)
    assert len(again["notes"]) == 2
    eos("undo", "--yes")
    assert resume(eos, finished["run_id"]) == finished


def test_a_run_that_was_stored_as_replies_is_shown_as_its_pieces(eos, home, ledger):
    statements = [{"text": "Wrote a backfill job that copied 40M rows"}, {"text": "Won a prize"}]
    contents = ["Hi", json.dumps({"statements": statements})]
    turn = {"request": "0", "prompt_version": "v1", "finish_reason": "stop", "tokens": 0}
    report = {"id": "24f2c528", "status": "complete", "started_at": "2026-01-01T00:00:00+00:00"}
    stored = {
        "question": QUESTION,
        "turns": [{**turn, "message": {"content": content}} for content in contents],
        "records": {ledger.id: "0"},
        "report": {**report, "corrections": ["gate_repair"]},
    }
    folder = home / "state" / "ai" / "runs" / report["id"]
    folder.mkdir(parents=True)
    (folder / "checkpoint.json").write_text(json.dumps(stored))
    assert [each["text"] for each in resume(eos, report["id"])["statements"]] == [WROTE]


def test_a_run_shown_again_gives_a_whole_command_for_the_private_work(eos, ctx, finished):
    add(ctx, "Secret", visibility="private")
    err = eos("ai", "brief", "--resume", finished["run_id"]).err
    assert f"eos ai brief '{QUESTION}' --include private" in err


@pytest.mark.parametrize("bad", [answer((HELPED, "c1"), (LED, "c9")), answer((LED,)), says("?")])
def test_a_run_with_no_usable_answer_pauses_and_asks_afresh(eos, server, ledger, bad):
    server.replies = [*reading(), bad, bad]
    id = eos("ai", "brief", QUESTION, code=1).err.split("--resume ")[1].strip("`\n")
    assert "paused (invalid answer)" in eos("ai", "runs").out
    server.replies = [answer((HELPED, "c1"))]
    assert resume(eos, id)["statements"][0]["text"] == HELPED


def test_ctrl_c_pauses_and_says_how_to_go_on(eos, server, ledger, monkeypatch):
    def interrupt(self, request):
        raise KeyboardInterrupt

    monkeypatch.setattr(ChatProvider, "complete", interrupt)
    result = eos("ai", "brief", QUESTION, code=130)
    [report] = eos("ai", "runs", "--json").json()
    assert f"--resume {report['id']}" in result.err
    assert (result.out, report["pause_reason"]) == ("", "interrupted")


def test_a_killed_process_is_resumed(eos, server, ledger):
    asked, killed = threading.Event(), threading.Event()

    def hang(body):
        asked.set()
        killed.wait(120)
        return Reply(status=0)

    server.replies = [*reading(), hang, answer((HELPED, "c1"))]
    with subprocess.Popen([sys.executable, "-m", "eos_core", "ai", "brief", QUESTION]) as process:
        try:
            assert asked.wait(120)
            [report] = eos("ai", "runs", "--json").json()
            assert report["status"] == "running"
            assert "still going" in eos("ai", "brief", "--resume", report["id"], code=1).err
        finally:
            process.kill()
            killed.set()
    assert "paused (interrupted)" in eos("ai", "runs").out
    assert resume(eos, report["id"])["status"] == "complete"
    assert len(server.requests) == 5


@pytest.mark.parametrize("finished", [2, 3])
def test_a_changed_record_is_noticed_and_read_again(eos, ctx, server, ledger, finished):
    id = paused(eos, server, *reading()[:finished], fails(503))
    ctx.archive.update(
        ledger.id, lambda r: setattr(r.contribution[0], "text", "Watched a database")
    )
    server.replies = [reading()[2], answer((HELPED, "c1"))]
    brief = resume(eos, id)
    assert "“Ledger” has changed" in brief["notes"][0]
    assert [statement["text"] for statement in brief["statements"]] == ["Watched a database"]


def test_a_record_made_private_is_never_sent_again(eos, ctx, server, ledger):
    id = paused(eos, server, *reading(), answer((LED, "c9")), fails(503))
    ctx.archive.update(ledger.id, lambda record: setattr(record, "visibility", "private"))
    server.replies = [answer(), answer()]
    assert "now hidden" in resume(eos, id)["notes"][0]
    assert "orders" not in sent(server)
    assert "Ledger" not in sent(server)


def test_a_changed_prompt_is_noticed(eos, server, ledger, monkeypatch):
    id = paused(eos, server, *reading(), fails(503))

    def newer(name):
        return Prompt("New words.", "v2-0") if name == "brief-system" else load_prompt(name)

    monkeypatch.setattr(workflow, "load_prompt", newer)
    monkeypatch.setattr(reading_module, "load_prompt", newer)
    server.replies = [*reading(), answer((HELPED, "c1"))]
    assert "prompt has changed" in resume(eos, id)["notes"][0]
    assert len(server.requests) == 4


def test_what_cannot_be_resumed_says_why(eos, home, server, ledger):
    id = paused(eos, server, fails(503))
    folder = home / "state" / "ai" / "runs" / id
    assert os.name == "nt" or folder.stat().st_mode & 0o077 == 0
    assert "no run" in eos("ai", "brief", "--resume", "../x", code=1).err
    assert "keeps its question" in eos("ai", "brief", "Other?", "--resume", id, code=2).err
    (folder / "checkpoint.json").write_text("{")
    assert "damaged" in eos("ai", "brief", "--resume", id, code=1).err
    assert "damaged" in eos("ai", "runs").err


def test_an_answer_is_credited_to_the_model_that_gave_it(eos, server, ledger):
    id = paused(eos, server, *reading())
    eos("config", "set", "ai.model", "second")
    server.replies = [answer((HELPED, "c1"))]
    assert resume(eos, id)["model"] == "second"
    eos("config", "set", "ai.model", "third")
    again = resume(eos, id)
    assert (again["model"], again["report"]["model"]) == ("second", "second")


def test_a_reply_with_half_a_character_is_kept(eos, server, ledger):
    id = paused(eos, server, says("Hi \ud83d"), answer((HELPED, "c1")), code=0)
    assert resume(eos, id)["statements"][0]["text"] == HELPED
