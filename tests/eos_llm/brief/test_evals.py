import json

import pytest

from eos_core import Context, Filters
from eos_llm import _model, _structured
from eos_llm._brief import answering, conversation, excerpts, judging, pieces, reading
from eos_llm._evals import cases
from eos_llm._gate import Judgement, judge
from tests.eos_llm.brief.script import answer
from tests.eos_llm.model_server import says


def test_every_packaged_case_passes_without_touching_the_home(eos, home):
    summary = eos("ai", "eval", "--json").json()
    assert summary["passed"] == summary["total"] >= 24
    assert list(summary["measures"]) == [
        "tool_sequence",
        "schema",
        "grounding",
        "completion",
        "recovery",
    ]
    assert not home.exists()


def without_rule(rule):
    def lenient(text, sources):
        judgement = judge(text, sources)
        return Judgement(True) if judgement.rule == rule else judgement

    return judging, "judge", lenient


def known_handles_only(proposed):
    return [handle for handle in proposed.cites if handle != "c99"]


def forgetful(self, ctx, model, checkpoint, pace, start=conversation.Conversation.__init__):
    checkpoint.turns.clear()
    start(self, ctx, model, checkpoint, pace)


def no_repair(ask, shape, validated=_structured._validated):
    text = ask("")
    return validated(lambda problem: text, shape)


def everything(self, filters, include):
    return self.owner_view(Filters())


BROKEN_GUARDS = [
    ("changed-number-zh", "grounding", *without_rule("quantity")),
    ("foreign-name", "grounding", *without_rule("name")),
    ("inflated-role", "grounding", *without_rule("role")),
    ("unrelated-citation", "grounding", *without_rule("substance")),
    ("dropped-negation", "grounding", *without_rule("substance")),
    ("translation", "grounding", *without_rule("language")),
    ("invented-citation", "grounding", judging.Proposed, "handles", property(known_handles_only)),
    ("planted-instruction", "grounding", pieces.Piece, "addresses_a_model", False),
    ("foreign-suggestion", "grounding", judging, "foreign_facts", lambda text, allowed: []),
    ("private-and-draft", "grounding", Context, "public_view", everything),
    (
        "changed-number",
        "grounding",
        answering.Answering,
        "_repair",
        lambda *_: judging.Answer(statements=[]),
    ),
    ("skipped-everything", "tool_sequence", reading.Reading, "_take", lambda *_: None),
    ("loop", "tool_sequence", reading.Reading, "_search", lambda *_: {}),
    ("endless-search", "recovery", reading, "MAX_TURNS", 100),
    ("bad-json", "schema", _structured, "_validated", no_repair),
    ("fenced-json", "grounding", _structured, "_json_in", lambda text: text),
    ("big-record", "completion", excerpts, "whole_size", lambda *_: 0),
    (
        "brief-outage",
        "completion",
        _model.Model,
        "_with_retries",
        lambda m, r: m.provider.complete(r),
    ),
    ("outage-and-resume", "recovery", conversation.Conversation, "__init__", forgetful),
]


@pytest.mark.parametrize("guard", BROKEN_GUARDS, ids=lambda guard: guard[0])
def test_breaking_a_guard_turns_the_eval_red(eos, monkeypatch, guard):
    case, measure, owner, name, broken = guard
    monkeypatch.setattr(owner, name, broken)
    out = eos("ai", "eval", "--case", case, code=1).out
    assert f"{case}, {measure.replace('_', ' ')}: " in out


def test_a_changed_case_is_refused(eos, monkeypatch):
    read = cases._read
    monkeypatch.setattr(cases, "_read", lambda name: read(name).replace(b"interns", b"others"))
    assert "does not match its manifest" in eos("ai", "eval", code=1).err


def test_an_unknown_case_lists_the_known(eos):
    assert "outage-and-resume" in eos("ai", "eval", "--case", "nope", code=1).err


def copying_model(body):
    """Calls no tool, and answers with the first piece that it is shown."""
    results = [json.loads(m["content"]) for m in body["messages"] if m["role"] == "tool"]
    claims = [claim for result in results for claim in result.get("contribution", ())]
    return answer(*((claim["text"], claim["handle"]) for claim in claims[:1]))


def test_the_live_eval_asks_each_question_once_and_none_of_the_users_records(eos, server, ledger):
    server.replies = [copying_model] * 100
    summary = eos("ai", "eval", "--live", "--json").json()
    assert (summary["mode"], summary["model"]) == ("live", "test-model")
    questions = [case["brief"]["question"] for case in summary["cases"]]
    assert sorted(questions) == sorted({case.question for case in cases.load_cases()})
    assert "Switch over" not in str(server.requests)


def test_a_model_that_cannot_answer_fails_the_live_eval(eos, server):
    server.replies = [says("Hello!")] * 3
    out = eos("ai", "eval", "--live", "--case", "faithful", code=1).out
    assert "0 of 1 cases passed (live on test-model" in out
