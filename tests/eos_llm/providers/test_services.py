"""A stand-in for each behaviour that is reported of a real service. None needs a setting."""

import re
import socket
import threading

import pytest

from eos_core import CancelledError, CompletionRequest, Notice
from eos_llm.providers.model import Model
from tests.eos_llm.brief.script import HELPED, QUESTION, add
from tests.eos_llm.model_server import calls, fails, says

SIGNATURE = {"google": {"thought_signature": "opaque"}}


def diligent(body):
    """Takes each step in turn, and then cites the first piece that it was shown."""
    steps = [
        calls("search_experiences", query="database"),
        calls("get_experience", id="exp_ledger"),
        calls("get_evidence_stats"),
    ]
    taken = sum(message["role"] == "tool" for message in body["messages"])
    if "tools" in body and taken < len(steps):
        return steps[taken]
    handles = re.findall(r'"handle":"(\w+)"', "".join(m["content"] for m in body["messages"]))
    return says({"statements": [{"cites": handles[:1]}] if handles else []})


def lazy(body):
    """Stops after its search, so that the workflow has steps to take."""
    searched = any(message["role"] == "tool" for message in body["messages"])
    return says("Done.") if "tools" in body and searched else diligent(body)


def sent_calls(body):
    return [call for message in body["messages"] for call in message.get("tool_calls", ())]


def newer_openai(body, model):
    if "tools" in body and body.get("reasoning_effort") != "none":
        return fails(
            400,
            "Function tools with reasoning_effort are not supported for this model in "
            "/v1/chat/completions. Use /v1/responses or set reasoning_effort to 'none'.",
        )
    return model(body)


def capped_openai(body, model):
    if body["max_tokens"] < 2000:
        return fails(400, "Could not finish because max_tokens or model output limit was reached.")
    return model(body)


def signing_gemini(body, model):
    if any(call.get("extra_content") != SIGNATURE for call in sent_calls(body)):
        return fails(400, "Function call is missing a thought_signature in functionCall parts.")
    reply = model(body)
    for call in reply.body["choices"][0]["message"].get("tool_calls", ()):
        call["extra_content"] = SIGNATURE
    return reply


def thinking_gemini(body, model):
    reply = model(body) if body["max_tokens"] > 2000 else says('{"statem', "length")
    reply.body["usage"]["completion_tokens_details"] = {"reasoning_tokens": 1900}
    return reply


def reasoning_deepseek(body, model):
    if any("tool_calls" in m and "reasoning_content" not in m for m in body["messages"]):
        return fails(400, "Missing `reasoning_content` field in the assistant message.")
    reply = model(body)
    reply.body["choices"][0]["message"]["reasoning_content"] = ""
    return reply


def ollama_without_tools(body, model):
    if "tools" in body or sent_calls(body):
        return fails(400, "registry.ollama.ai/library/gemma3:latest does not support tools")
    return model(body)


def mistral(body, model):
    if "tool user" in " ".join(message["role"] for message in body["messages"]):
        return fails(400, "Unexpected role 'user' after role 'tool'")
    return model(body)


SERVICES = [
    newer_openai,
    capped_openai,
    signing_gemini,
    thinking_gemini,
    reasoning_deepseek,
    ollama_without_tools,
    mistral,
]


@pytest.fixture(autouse=True)
def ledger(ctx):
    add(ctx, "Ledger", id="exp_ledger", contribution=[HELPED])


@pytest.mark.parametrize("service", SERVICES)
def test_the_check_and_a_brief_both_pass(eos, server, service):
    for model in (diligent, lazy):
        server.replies = [lambda body, model=model: service(body, model)] * 20
        assert eos("ai", "check", "--json").json()["ok"]
        brief = eos("ai", "brief", QUESTION, "--json").json()
        assert [statement["text"] for statement in brief["statements"]] == [HELPED]
        assert "schema_repair" not in brief["report"]["corrections"]


def test_reasoning_is_turned_off_only_where_tools_are_offered(eos, server):
    server.replies = [lambda body: newer_openai(body, lazy)] * 9
    eos("ai", "brief", QUESTION)
    efforts = [request.body.get("reasoning_effort") for request in server.requests]
    assert efforts == [None, "none", "none", None]


def test_a_model_without_tools_is_told_apart_and_not_asked_again_on_a_resume(eos, server):
    server.replies = [lambda body: ollama_without_tools(body, diligent), fails(401)]
    id = eos("ai", "brief", QUESTION, "--json", code=1).json()["run_id"]
    server.replies = [diligent]
    assert "has no tools" in eos("ai", "brief", "--resume", id).out
    assert len(server.requests) == 3


def test_one_models_calls_are_not_sent_to_another(eos, server):
    server.replies = [diligent, fails(401)]
    id = eos("ai", "brief", QUESTION, "--json", code=1).json()["run_id"]
    eos("config", "set", "ai.model", "gemini")
    server.replies = [lambda body: signing_gemini(body, diligent)]
    assert HELPED in eos("ai", "brief", "--resume", id).out


def test_the_check_fails_where_a_tools_result_is_refused(eos, server):
    server.replies = [lambda body: fails(400) if sent_calls(body) else diligent(body)] * 9
    checks = eos("ai", "check", "--json", code=1).json()["checks"]
    assert [check["check"] for check in checks if not check["ok"]] == ["tool call"]


@pytest.mark.parametrize(("name", "told"), [("big:120b-cloud", 1), ("big:cloud", 1), ("big", 0)])
def test_a_cloud_model_behind_a_loopback_address_is_announced_once(ctx, server, events, name, told):
    ctx.settings.set("ai.model", name)
    Model.configured(ctx)
    Model.configured(ctx)
    assert sum(isinstance(e, Notice) and "ollama.com" in e.text for e in events) == told
    assert server.requests == []


def test_cancelling_hangs_up_on_a_request_that_gets_no_answer(ctx):
    asked, hung_up = threading.Event(), threading.Event()

    def listen(listener):
        with listener.accept()[0] as connection:
            while connection.recv(65536):
                asked.set()
        hung_up.set()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=listen, args=(listener,), daemon=True).start()
        ctx.settings.set("ai.base_url", f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
        ctx.settings.set("ai.model", "silent")
        model = Model.configured(ctx.child(cancelled=asked.is_set))
        with pytest.raises(CancelledError):
            model.complete(CompletionRequest([{"role": "user", "content": "Hi"}]))
        assert hung_up.wait(30)
