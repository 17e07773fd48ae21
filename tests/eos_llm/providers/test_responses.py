import pytest

from eos_core import CompletionRequest, ProviderError
from eos_llm.brief.looking.tools import DEFINITIONS
from eos_llm.providers.model import Model
from tests.eos_llm.model_server import Reply

HELLO = [{"role": "user", "content": "Hello"}]
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "opaque"}
CALL = {
    "type": "function_call",
    "call_id": "call_1",
    "name": "get_evidence_stats",
    "arguments": "{}",
}


def response(*output, **fields):
    usage = {"input_tokens": 7, "output_tokens": 3}
    return Reply({"status": "completed", "output": output, "usage": usage, **fields})


def message(text, kind="output_text"):
    return {"type": "message", "role": "assistant", "content": [{"type": kind, "text": text}]}


@pytest.fixture
def model(ctx, server):
    ctx.settings.set("ai.provider", "responses")
    return Model.configured(ctx)


def test_a_tool_call_goes_back_with_its_reasoning_and_result(model, server):
    server.replies = [response(THOUGHT, CALL), response(message("{}"))]
    turn = model.complete(CompletionRequest(HELLO, DEFINITIONS, max_tokens=50))
    result = {"role": "tool", "tool_call_id": "call_1", "content": "{}"}
    last = model.complete(CompletionRequest([*HELLO, turn.message, result], schema={"a": 1}))
    first, second = (request.body for request in server.requests)
    assert server.requests[0].path == "/v1/responses"
    assert (first["store"], first["max_output_tokens"]) == (False, 50)
    assert first["tools"][0]["name"] == "search_experiences"
    output = {"type": "function_call_output", "call_id": "call_1", "output": "{}"}
    assert second["input"] == [*HELLO, THOUGHT, CALL, output]
    assert second["text"]["format"]["schema"] == {"a": 1}
    assert (turn.finish_reason, last.message["content"], last.input_tokens) == (
        "tool_calls",
        "{}",
        7,
    )


def test_an_incomplete_response_reads_as_cut_off(model, server):
    server.replies = [response(message("Hal"), status="incomplete")]
    assert model.complete(CompletionRequest(HELLO)).finish_reason == "length"


def test_a_failure_is_retried_and_a_refusal_is_not(model, server):
    failed = response(status="failed", error={"code": "server_error"})
    server.replies = [failed, response(message("No", "refusal")), response(message("Hi"))]
    with pytest.raises(ProviderError, match="refused"):
        model.complete(CompletionRequest(HELLO))
    assert len(server.requests) == 2
