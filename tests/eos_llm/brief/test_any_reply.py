"""Whatever a model replies, every finding is a whole piece that was read in that run."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from eos_core import Completion
from eos_llm.brief import workflow
from eos_llm.brief.rendering import markdown_lines, text_lines
from eos_llm.providers.model import Model
from tests.eos_llm.brief.script import LED, QUESTION, add

PAGE = re.compile(r'^\{"id":.*', re.MULTILINE)
words = st.sampled_from([LED, "I tidied up [c1].", ""]) | st.text(max_size=12)
anything = st.recursive(
    st.none() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2),
    max_leaves=3,
)
handles = st.sampled_from(["c1", "c1", "c2", "[C1, c2]", "c3", "e1", "r1", "c99", "exp_secret"])
statements = st.fixed_dictionaries(
    {"cites": st.lists(handles, min_size=1, max_size=2), "text": words}
)
answers = st.fixed_dictionaries(
    {"statements": st.lists(statements, min_size=1, max_size=2)},
    optional={"gaps": st.lists(words, max_size=2)},
)
arguments = st.fixed_dictionaries(
    {
        "id": st.sampled_from(["exp_ledger", "exp_garden", "exp_secret"]),
        "query": st.sampled_from(["database", "beans", "数据库"]) | words,
    }
)
names = st.sampled_from(["search_experiences", "get_experience", "get_evidence_stats", "other"])
functions = st.fixed_dictionaries(
    {"name": names, "arguments": arguments.map(json.dumps) | anything}
)
tool_calls = st.lists(st.fixed_dictionaries({"function": functions | anything}), max_size=3)
turns = st.fixed_dictionaries(
    {"content": (answers | anything).map(json.dumps) | words}, optional={"tool_calls": tool_calls}
)


class Arbitrary:
    """Plays the turns and then keeps to the answer, noting each piece that it is shown."""

    def __init__(self, turns, answer):
        self.turns = iter(turns)
        self.last = {"content": json.dumps(answer)}
        self.shown = set()

    def complete(self, request):
        contents = [m["content"] for m in request.messages if m["role"] != "assistant"]
        for page in map(json.loads, PAGE.findall("\n".join(contents))):
            for value in page.values():
                for item in value if isinstance(value, list) else [value]:
                    if isinstance(item, dict):
                        self.shown.add((page["id"], item["handle"], item["text"]))
        return Completion({"role": "assistant", **next(self.turns, self.last)})


def test_every_finding_is_a_piece_that_was_read(ctx, ledger):
    add(ctx, "Garden", id="exp_garden", contribution=["Grew beans"])
    add(ctx, "Secret", id="exp_secret", contribution=["Hid a database"], visibility="private")
    outcomes = set()

    @given(st.lists(turns, max_size=4), answers, st.booleans())
    def check(script, answer, draft):
        provider = Arbitrary(script, answer)
        brief = workflow.start(ctx, QUESTION, Model(ctx, provider, "any", "any"), draft=draft)
        found = {(each.experience_id, *each.cites, each.text) for each in brief.statements}
        assert found <= provider.shown
        assert not any(id == "exp_secret" for id, _, _ in provider.shown)
        assert draft or not brief.draft
        printed = "\n".join([*markdown_lines(brief), *map("".join, text_lines(brief))])
        assert LED in brief.gaps or LED not in printed
        outcomes.add((brief.status, bool(found)))

    check()
    assert outcomes >= {("complete", True), ("paused", False)}
