import threading

import pytest

from eos_core import CompletionRequest, EosError, ProviderError
from eos_llm.providers.connection import _api_key
from eos_llm.providers.model import Model
from tests.eos_llm.model_server import ModelServer, Reply, calls, fails, says

HELLO = CompletionRequest([{"role": "user", "content": "Hello"}], max_tokens=50)


def complete(ctx, request=HELLO):
    return Model.configured(ctx).complete(request)


def test_a_request_has_the_portable_shape(ctx, server):
    server.replies = [says("Hi")]
    ctx.settings.set("ai.extra_body_json", '{"thinking": {"type": "disabled"}, "temperature": 1}')
    reply = complete(
        ctx, CompletionRequest(HELLO.messages, schema={"type": "object"}, max_tokens=9)
    )
    assert (reply.message["content"], reply.input_tokens, reply.output_tokens) == ("Hi", 100, 20)
    assert server.requests[0].path == "/v1/chat/completions"
    assert server.requests[0].body == {
        "model": "test-model",
        "messages": HELLO.messages,
        "response_format": {"type": "json_object"},
        "max_tokens": 9,
        "temperature": 1,
        "thinking": {"type": "disabled"},
    }


def test_the_sdks_own_variables_never_reach_the_server(ctx, server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nAuthorization: Bearer ambient")
    server.replies = [says("Hi")]
    complete(ctx)
    assert "ambient" not in str(server.requests[0].headers)
    assert "authorization" not in server.requests[0].headers


def test_the_named_key_is_sent_and_never_shown(ctx, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "test-key-123\n")
    ctx.settings.set("ai.api_key_env", "MY_KEY")
    server.replies = [fails(401, "Incorrect key test-key-123")]
    with pytest.raises(ProviderError) as caught:
        complete(ctx)
    assert server.requests[0].headers["authorization"] == "Bearer test-key-123"
    assert "Incorrect key [key]" in caught.value.message


def test_only_a_remote_server_needs_its_key(monkeypatch):
    monkeypatch.delenv("MY_KEY", raising=False)
    assert _api_key("MY_KEY", needed=False) == ""
    with pytest.raises(EosError, match="MY_KEY"):
        _api_key("MY_KEY", needed=True)
    monkeypatch.setenv("MY_KEY", "“quoted”")
    with pytest.raises(EosError, match="odd character"):
        _api_key("MY_KEY", needed=True)


@pytest.mark.parametrize(
    ("reply", "setting"),
    [
        (fails(400), "ai.extra_body_json"),
        (fails(400, "maximum context length is 2048"), "ai.context_tokens"),
        (fails(401), "ai.api_key_env"),
        (fails(402), "no credit"),
        (fails(403), "ai.api_key_env"),
        (fails(404, "model 'x' not found"), "ai.model"),
        (Reply("404 page not found", 404), "ai.base_url"),
        (fails(429, code="insufficient_quota"), "no credit"),
        (fails(429, code="1113"), "no credit"),
        (Reply("<html>Sign in</html>"), "ai.base_url"),
        (fails(200, "No such route"), "ai.base_url"),
        (fails(200, code=401), "ai.api_key_env"),
        (says(None, refusal="No."), "ai.model"),
        (says("", "sensitive"), "ai.model"),
    ],
)
def test_a_final_error_is_not_retried_and_names_the_setting(ctx, server, reply, setting):
    server.replies = [reply, says("Hi")]
    with pytest.raises(ProviderError) as caught:
        complete(ctx)
    assert setting in caught.value.hint
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        fails(429),
        Reply("<html>Bad gateway</html>", 502),
        Reply(status=0),
        Reply('{"choices": [{"mess'),
        Reply({"choices": []}),
        says("Hal", "network_error"),
    ],
)
def test_a_passing_fault_is_retried(ctx, server, reply):
    server.replies = [reply, says("Hi")]
    model = Model.configured(ctx)
    assert model.complete(HELLO).message["content"] == "Hi"
    assert (model.retries, len(server.requests)) == (1, 2)


def test_the_sdk_adds_no_retries_of_its_own_and_waits_grow(ctx, server, waits):
    server.replies = [fails(503)] * 12
    with pytest.raises(ProviderError, match="503"):
        complete(ctx)
    assert len(server.requests) == 4
    assert all(base < wait <= base + 0.5 for base, wait in zip((0.5, 1, 2), waits, strict=True))


@pytest.mark.parametrize(("header", "wait"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0)])
def test_retry_after_is_honoured(ctx, server, waits, header, wait):
    server.replies = [fails(429, headers={"Retry-After": header}), says("Hi")]
    complete(ctx)
    assert waits == [wait]


def test_a_wait_past_the_time_budget_is_not_begun(ctx, server, waits):
    server.replies = [fails(429, headers={"Retry-After": "3600"}), says("Hi")]
    with pytest.raises(ProviderError) as caught:
        complete(ctx)
    assert (waits, len(server.requests)) == ([], 1)
    assert "3,600 s" in caught.value.hint
    assert "ai.retry_time_budget_seconds" in caught.value.hint


def test_a_silent_server_times_out(ctx, server):
    over = threading.Event()
    server.replies = [lambda body: over.wait(30) and Reply(status=0)]
    ctx.settings.set("ai.timeout_seconds", 0.05)
    ctx.settings.set("ai.max_retries", 0)
    with pytest.raises(ProviderError) as caught:
        complete(ctx)
    over.set()
    assert "ai.timeout_seconds" in caught.value.hint


def test_neither_a_redirect_nor_a_proxy_diverts_a_local_request(ctx, server, monkeypatch):
    with ModelServer([says("Hi")]) as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.replies = [Reply("", 307, {"Location": f"{other.url}/chat/completions"})]
        with pytest.raises(ProviderError, match="307"):
            complete(ctx)
        assert other.requests == []


def test_parameters_that_a_model_refuses_by_name_are_given_up(ctx, server):
    server.replies = [
        fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        fails(400, "Unsupported value: 'temperature' does not support 0 with this model."),
        says("Hi"),
        says("Again"),
    ]
    model = Model.configured(ctx)
    model.complete(HELLO)
    model.complete(HELLO)
    assert set(server.requests[3].body) == {"model", "messages", "max_completion_tokens"}


def test_a_model_that_spends_its_tokens_on_thinking_gets_more(ctx, server):
    server.replies = [says("", "length", reasoning_content="Hmm"), says("Hi"), says("Again")]
    model = Model.configured(ctx)
    assert model.complete(HELLO).message["content"] == "Hi"
    model.complete(HELLO)
    assert [request.body["max_tokens"] for request in server.requests] == [50, 6050, 6050]


def test_a_tool_turn_keeps_its_reasoning_even_when_empty(ctx, server):
    server.replies = [calls("look", {"reasoning_content": ""}), says("Hi")]
    turn = complete(ctx).message
    complete(ctx, CompletionRequest([turn]))
    assert server.requests[1].body["messages"] == [turn]
    assert turn["reasoning_content"] == ""


def test_there_is_no_default_host_or_model(ctx):
    with pytest.raises(EosError, match="No model is set"):
        Model.configured(ctx)
    ctx.settings.set("ai.model", "some-model")
    with pytest.raises(EosError, match=r"ai\.base_url is not set"):
        Model.configured(ctx)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("extra_body_json", '{"model": "other"}'),
        ("timeout_seconds", "0"),
        ("context_tokens", "99"),
        ("extra_body_json", '{"top_p": NaN}'),
        ("base_url", "http://127.0.0.1:PORT/v1"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(eos, key, value):
    assert f"ai.{key}" in eos("config", "set", f"ai.{key}", value, code=2).err


@pytest.mark.parametrize(
    ("tail", "query"),
    [("/", ""), ("/chat/completions", ""), ("?api-version=1", "?api-version=1")],
)
def test_an_address_is_taken_as_services_print_it(ctx, server, tail, query):
    server.replies = [says("Hi")]
    ctx.settings.set("ai.base_url", server.url + tail)
    complete(ctx)
    assert server.requests[0].path == f"/v1/chat/completions{query}"


def test_a_timeout_may_be_endless(ctx, server):
    server.replies = [says("Hi")]
    ctx.settings.set("ai.timeout_seconds", 1e30)
    assert complete(ctx).message["content"] == "Hi"


def test_a_server_without_json_mode_is_asked_without_it(ctx, server):
    server.replies = [fails(400, "'response_format.type' must be 'json_schema'"), says("{}")]
    complete(ctx, CompletionRequest(HELLO.messages, schema={"type": "object"}))
    assert "response_format" not in server.requests[1].body
