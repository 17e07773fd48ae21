import re

from eos_core import HAN
from tests.eos_llm.brief.script import HELPED, LED, QUESTION, answer, reading, sent


def test_the_model_and_the_checkpoint_get_the_same_in_any_language(
    eos, ctx, server, ledger, monkeypatch
):
    requests = []
    for language in ("en", "zh"):
        monkeypatch.setenv("LANGUAGE", language)
        server.requests.clear()
        server.replies = [*reading(), answer((LED, "c9")), answer((LED, "c1"))]
        shown = eos("ai", "brief", QUESTION, "--draft").out
        requests.append(sent(server))
    assert HELPED in shown
    assert "有链接" in shown
    assert requests[0] == requests[1]
    stored = [path.read_text("utf-8") for path in ctx.folders.home.rglob("*.json*")]
    assert sum(QUESTION in text for text in stored) >= 2
    assert not re.search(rf"[{HAN}]|\\u[4-9]", "".join(stored))
