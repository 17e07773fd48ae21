import json

import pytest

from eos_core import (
    Completion,
    CompletionRequest,
    Context,
    EosError,
    LLMProvider,
    Notice,
    ProviderError,
    hookimpl,
)
from eos_llm.providers.hosts import is_this_machine
from eos_llm.providers.model import Model

HELLO = CompletionRequest([{"role": "user", "content": "Hello"}])


class Flaky:
    """A third party's provider, which opens no socket and fails once."""

    def __init__(self, ctx):
        self.asked = 0

    def complete(self, request):
        self.asked += 1
        if self.asked == 1:
            raise ProviderError("Busy.", retryable=True, retry_after=2)
        return Completion({"role": "assistant", "content": "Hi"})


class Plugin:
    @hookimpl
    def eos_llm_providers(self):
        yield LLMProvider(name="flaky", summary="", target=f"{__name__}:Flaky")


@pytest.fixture
def third_party(home, events):
    ctx = Context(home, plugins={"flaky": Plugin()}, on_event=events.append)
    ctx.settings.set("ai.provider", "flaky")
    ctx.settings.set("ai.model", "any")
    return ctx


def test_a_third_partys_provider_is_retried_too(third_party, waits):
    assert Model.configured(third_party).complete(HELLO).message["content"] == "Hi"
    assert waits == [2]


def test_each_other_machine_is_announced_once(third_party, events):
    for host in ("localhost:1", "one.invalid", "one.invalid", "two.invalid"):
        third_party.settings.set("ai.base_url", f"https://{host}/v1")
        Model.configured(third_party)
    notices = [event.text for event in events if isinstance(event, Notice)]
    assert [text.split()[0] for text in notices] == ["one.invalid", "two.invalid"]
    assert "your question and the public view" in notices[0]


@pytest.mark.parametrize(
    ("host", "local"),
    [("127.0.0.1:1", True), ("[::1]", True), ("LOCALHOST", True), ("127.0.0.1.invalid", False)],
)
def test_what_counts_as_this_machine(host, local):
    assert is_this_machine(f"http://{host}/v1") is local


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_the_replay_provider_plays_a_file(ctx, tmp_path, encoding):
    turns = json.dumps([{"outage": True}, {"say": "你好，这是录好的回答"}], ensure_ascii=False)
    (tmp_path / "turns.json").write_text(turns, encoding)
    ctx.settings.set("ai.provider", "replay")
    ctx.settings.set("ai.replay_file", str(tmp_path / "turns.json"))
    model = Model.configured(ctx)
    assert model.complete(HELLO).message["content"] == "你好，这是录好的回答"
    with pytest.raises(ProviderError, match="no more turns"):
        model.complete(HELLO)


def test_a_bad_recording_is_named(ctx, tmp_path):
    ctx.settings.set("ai.provider", "replay")
    with pytest.raises(EosError, match="no recording"):
        Model.configured(ctx)
    ctx.settings.set("ai.replay_file", str(tmp_path / "turns.json"))
    with pytest.raises(EosError, match="Cannot read"):
        Model.configured(ctx)
    (tmp_path / "turns.json").write_text('[{"sya": "Hi"}]')
    with pytest.raises(EosError, match=r"\[0\]\[sya\]"):
        Model.configured(ctx)
