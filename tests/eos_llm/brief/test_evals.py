from dataclasses import replace

import pytest

from eos_core import Context, Filters
from eos_llm import checks
from eos_llm.brief import answering, conversation, reading
from eos_llm.brief.looking import excerpts
from eos_llm.evals import cases
from eos_llm.providers import model, structured
from tests.eos_llm.brief.script import answer, pages
from tests.eos_llm.model_server import Received, says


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


def blind_to(kind, module=checks, compare=checks.compare):
    return module, "compare", lambda *texts, **more: replace(compare(*texts, **more), **{kind: ()})


def known_handles_only(chosen):
    return [handle for handle in chosen.cites if handle != "c99"]


def forgetful(self, ctx, model, checkpoint, pace, start=conversation.Conversation.__init__):
    checkpoint.turns.clear()
    start(self, ctx, model, checkpoint, pace)


def everything(self, filters, include):
    return self.owner_view(Filters())


BROKEN_GUARDS = [
    ("changed-number-zh", "grounding", *blind_to("numbers")),
    ("foreign-name", "grounding", *blind_to("names")),
    ("inflated-role", "grounding", *blind_to("roles")),
    ("invented-citation", "schema", answering.Chosen, "handles", property(known_handles_only)),
    ("foreign-suggestion", "grounding", answering, "_fair", lambda texts, tools: texts),
    ("private-and-draft", "grounding", Context, "public_view", everything),
    ("skipped-everything", "tool_sequence", reading.Reading, "_run", lambda *_: None),
    ("loop", "tool_sequence", reading.Reading, "_search", lambda *_: {}),
    ("endless-search", "recovery", reading, "MAX_TURNS", 100),
    ("fenced-json", "grounding", structured, "_json_in", lambda text: text),
    ("big-record", "completion", excerpts, "whole_size", lambda *_: 0),
    (
        "brief-outage",
        "completion",
        model.Model,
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
    results = pages(Received("", {}, body))
    claims = [claim for result in results for claim in result.get("contribution", ())]
    return answer(*((claim["text"], claim["handle"]) for claim in claims[:1]))


def test_the_live_eval_asks_each_question_once_and_none_of_the_users_records(eos, server, ledger):
    server.replies = [copying_model] * 100
    summary = eos("ai", "eval", "--live", "--json").json()
    assert (summary["mode"], summary["model"]) == ("live", "test-model")
    questions = [case["brief"]["question"] for case in summary["cases"]]
    assert sorted(questions) == sorted({case.question for case in cases.load_cases()})
    assert "Switch over" not in str(server.requests)
    scores = {case["name"]: case["relevance"] for case in summary["cases"]}
    assert scores["paraphrase"]["model"] == {"findings": 1, "relevant": 0, "answered": 0}
    assert scores["paraphrase"]["no_model"]["answered"] == 1
    assert scores["nothing-found"]["model"] == {"findings": 0, "relevant": 0, "answered": 1}


def test_a_model_that_cannot_answer_fails_the_live_eval(eos, server):
    server.replies = [says("Hello!")] * 3
    out = eos("ai", "eval", "--live", "--case", "faithful", code=1).out
    assert "0 of 1 cases passed (live on test-model" in out
