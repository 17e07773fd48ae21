import pytest
from pydantic import BaseModel

from eos_core import ProviderError
from eos_llm.providers.model import Model
from eos_llm.providers.structured import InvalidOutputError, ask_structured
from tests.eos_llm.model_server import fails, says


class Colour(BaseModel):
    name: str


def ask(ctx, text="Name a colour."):
    return ask_structured(Model.configured(ctx), [{"role": "user", "content": text}], Colour)


@pytest.mark.parametrize(
    "wrapping", ["%s", "```json\n%s\n```", "<think>{no}</think>\n%s", "Here it is: %s Enjoy {it}."]
)
def test_wrapped_json_needs_no_repair(ctx, server, wrapping):
    server.replies = [says(wrapping % '{"name": "red"}')]
    assert ask(ctx).name == "red"


def test_text_is_not_a_template_and_the_schema_is_told(ctx, server):
    server.replies = [says({"name": "red"})]
    ask(ctx, "{{ 7*7 }} ${{ secrets.TOKEN }} $schema")
    system, user = server.requests[0].body["messages"]
    assert user["content"] == "{{ 7*7 }} ${{ secrets.TOKEN }} $schema"
    assert '"required"' in system["content"]


def test_a_repair_tells_the_fault_and_keeps_the_reasoning(ctx, server):
    server.replies = [says({"hue": "red"}, reasoning_content="Hmm"), says({"name": "red"})]
    assert ask(ctx).name == "red"
    *_, earlier, repair = server.requests[1].body["messages"]
    assert earlier["reasoning_content"] == "Hmm"
    assert "name\n  Field required" in repair["content"]


def test_a_cut_off_reply_is_told_so(ctx, server):
    server.replies = [says('{"name": "re', "length"), says({"name": "red"})]
    ask(ctx)
    assert "cut off" in server.requests[1].body["messages"][-1]["content"]


@pytest.mark.parametrize("bad", ["a secret", "", "[1]", "null", '{"a":' * 2000])
def test_there_is_one_repair_and_its_failure_quotes_nothing(ctx, server, bad, capfd, caplog):
    server.replies = [says(bad)] * 3
    with pytest.raises(InvalidOutputError):
        ask(ctx)
    assert len(server.requests) == 2
    assert "secret" not in capfd.readouterr().err + caplog.text


def test_a_providers_error_during_repair_stays_what_it_is(ctx, server):
    server.replies = [says("nonsense"), fails(401)]
    with pytest.raises(ProviderError, match="401"):
        ask(ctx)
