"""What the model workflows rely on in a provider."""

import copy
import json
from collections.abc import Callable
from typing import Any

import pytest

from eos_core._context import Context
from eos_core._plugins.descriptors import LLMProvider
from eos_core._plugins.providers import Completion, CompletionRequest, ProviderError

Script = Callable[[dict[str, Any] | None], object]
_TOOL = {
    "type": "function",
    "function": {"name": "search", "description": "Search.", "parameters": {"type": "object"}},
}


class ProviderSuite:
    """Override `script` with a function that sets up your stand-in for the service.

    It is given the assistant message to answer with, or None for one passing outage, after which
    the service would answer.
    """

    name: str

    @pytest.fixture
    def script(self) -> Script:
        raise NotImplementedError("Override the fixture `script`.")

    def _complete(self, ctx: Context, **request: Any) -> Completion:
        messages = [{"role": "user", "content": "Hello, {{ 7*7 }}"}]
        sent = copy.deepcopy(messages)
        provider = ctx.plugins.load(ctx.plugins.get(LLMProvider, self.name))(ctx)
        completion: Completion = provider.complete(CompletionRequest(messages, **request))
        assert messages == sent
        assert completion.message["role"] == "assistant"
        assert json.loads(json.dumps(completion.message)) == completion.message
        return completion

    def test_text_comes_back(self, ctx: Context, script: Script) -> None:
        script({"role": "assistant", "content": '{"answer": "你好"}'})
        message = self._complete(ctx, schema={"type": "object"}).message
        assert json.loads(message["content"]) == {"answer": "你好"}

    def test_a_tool_call_comes_back(self, ctx: Context, script: Script) -> None:
        function = {"name": "search", "arguments": '{"query": "x"}'}
        call = {"id": "call_1", "type": "function", "function": function}
        script({"role": "assistant", "content": None, "tool_calls": [call]})
        (returned,) = self._complete(ctx, tools=[_TOOL]).message["tool_calls"]
        assert returned["id"]
        assert returned["function"]["name"] == "search"
        assert json.loads(returned["function"]["arguments"]) == {"query": "x"}

    def test_an_outage_is_left_to_the_caller_to_retry(self, ctx: Context, script: Script) -> None:
        script(None)
        with pytest.raises(ProviderError) as failure:
            self._complete(ctx)
        assert failure.value.retryable
