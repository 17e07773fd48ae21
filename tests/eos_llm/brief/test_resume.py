import os
import subprocess
import sys
import threading

import pytest

from eos_llm._brief import reading as reading_module
from eos_llm._brief import workflow
from eos_llm._prompts import Prompt, load_prompt
from eos_llm._providers.chat import ChatProvider
from tests.eos_llm.brief.script import HELPED, LED, QUESTION, answer, reading, sent
from tests.eos_llm.model_server import Reply, fails, says


def paused(eos, server, *replies, code=1):
    server.replies = list(replies)
    brief = eos("ai", "brief", QUESTION, "--json", code=code).json()
    server.requests.clear()
    return brief["run_id"]


def resume(eos, id, code=0):
    return eos("ai", "brief", "--resume", id, "--json", code=code).json()


@pytest.mark.parametrize("finished", range(6))
def test_a_run_resumes_from_any_request_without_repeating_one(eos, server, ledger, finished):
    turns = [*reading(), says("Not JSON"), answer((LED, "c1")), answer((HELPED, "c1"))]
    id = paused(eos, server, *turns[:finished], fails(503))
    server.replies = turns[finished:]
    brief = resume(eos, id[:5])
    assert [statement["text"] for statement in brief["statements"]] == [HELPED]
    assert len(server.requests) == len(turns) - finished
    assert brief["report"]["corrections"] == ["schema_repair", "gate_repair"]
    assert not any("changed" in note for note in brief["notes"])


def test_a_complete_run_is_shown_again_at_no_cost(eos, server, ledger):
    id = paused(eos, server, *reading(), answer((HELPED, "c1")), code=0)
    assert HELPED in eos("ai", "brief", QUESTION, "--resume", id).out
    assert server.requests == []


@pytest.mark.parametrize(
    ("bad", "why"), [(answer((LED, "c1")), "all withheld"), (says("?"), "invalid")]
)
def test_a_run_with_no_usable_answer_pauses_and_asks_afresh(eos, server, ledger, bad, why):
    server.replies = [*reading(), bad, bad]
    id = eos("ai", "brief", QUESTION, code=1).err.split("--resume ")[1].strip()
    assert f"paused ({why}" in eos("ai", "runs").out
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
    server.replies = [reading()[2], answer((HELPED, "c1")), answer(("Watched a database", "c1"))]
    brief = resume(eos, id)
    assert "“Ledger” has changed" in brief["notes"][0]
    assert [statement["text"] for statement in brief["statements"]] == ["Watched a database"]


def test_a_record_made_private_is_never_sent_again(eos, ctx, server, ledger):
    id = paused(eos, server, *reading(), answer((LED, "c1")), fails(503))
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
