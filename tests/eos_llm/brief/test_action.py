import runpy
from pathlib import Path

import pytest

from eos_core import Context, Experience, NotFoundError, Progress, UsageError
from tests.eos_llm.brief.script import HELPED, QUESTION, add, answer, reading, sent


@pytest.fixture
def demo(tmp_path, events):
    ctx = Context(tmp_path / "demo", store="memory", on_event=events.append)
    for record in ctx.run("brief", {"operation": "demo"})["demo"]["records"]:
        ctx.archive.add(Experience.model_validate(record))
    return ctx


def play(ctx, **input):
    return ctx.run("brief", {"pace_seconds": 0, **input})["brief"]


def steps(events):
    return [e for e in events if isinstance(e, Progress) and e.step not in (None, "model")]


def test_every_scenario_plays_as_recorded(demo, events):
    offered = demo.run("brief", {"operation": "demo"})["demo"]
    assert len(offered["records"]) == 6
    assert {(s["language"], s["shows_refusal"]) for s in offered["scenarios"]} == {
        (language, refusal) for language in ("en", "zh") for refusal in (True, False)
    }
    for scenario in offered["scenarios"]:
        events.clear()
        brief = play(demo, scenario=scenario["id"])
        refused = [event.data for event in steps(events) if event.step == "refused"]
        assert brief["status"] == "complete"
        assert bool(brief["statements"]) != scenario["id"].startswith("nothing")
        assert brief["gaps"]
        assert brief["report"]["corrections"] == []
        assert [data["rule"] for data in refused] == ["role"] * scenario["shows_refusal"]
        for data, withheld in zip(refused, brief["withheld"], strict=True):
            assert data["statement"] == withheld["statement"] != brief["statements"][0]["text"]
            assert data["sources"] == [brief["statements"][0]["text"]]


@pytest.mark.parametrize("at", ["start", "search", "read", "stats", "refused", "gate"])
def test_a_demo_is_interrupted_at_any_step_and_resumed(demo, events, at):
    whole = play(demo, scenario="inflated")
    order = [event.step for event in steps(events)]
    assert order == ["start", "search", "read", "stats", "refused", "gate"]
    events.clear()
    job = demo.child(cancelled=lambda: any(event.step == at for event in steps(events)))
    paused = play(job, scenario="inflated")
    assert (paused["pause"]["reason"], paused["statements"]) == ("interrupted", [])
    assert demo.run("brief", {"operation": "runs"})["runs"][0]["report"]["id"] == paused["run_id"]
    events.clear()
    resumed = play(demo, operation="resume", run_id=paused["run_id"])
    assert [event.step for event in steps(events)] == order
    assert (resumed["statements"], resumed["withheld"]) == (whole["statements"], whole["withheld"])
    assert len(resumed["report"]["requests"]) == len(whole["report"]["requests"])


def test_a_cancellation_cuts_a_pause_short(demo):
    asked = iter([False, True])
    job = demo.child(cancelled=lambda: next(asked))
    brief = play(job, scenario="migration", pace_seconds=10)
    assert (brief["status"], brief["report"]["requests"]) == ("paused", [])


def test_an_unknown_scenario_lists_the_known(demo):
    with pytest.raises(NotFoundError) as caught:
        play(demo, scenario="nope")
    assert "inflated-zh" in caught.value.hint


def test_a_callers_wider_view_never_reaches_the_model(ctx, server, ledger):
    add(ctx, "Private database", visibility="private")
    server.replies = [*reading(), answer((HELPED, "c1"))]
    output = ctx.run("brief", {"question": QUESTION}, view=ctx.owner_view())
    assert output["brief"]["statements"][0]["text"] == HELPED
    assert HELPED in output["markdown"]
    assert "Private" not in sent(server)


def test_the_example_runs(capsys):
    runpy.run_path(Path(__file__).parents[3] / "examples/offline_brief.py", run_name="__main__")
    out = capsys.readouterr().out
    assert out.index("is paused") < out.index("(from the checkpoint)") < out.index("Withheld:")


@pytest.mark.parametrize("wider", [("--include", "private"), ("--status", "active,draft")])
def test_a_run_on_a_wider_view_is_not_resumed_by_the_action(eos, ctx, server, ledger, wider):
    id = eos("ai", "brief", QUESTION, *wider, "--json", code=1).json()["run_id"]
    with pytest.raises(UsageError, match="more than the public view") as caught:
        ctx.run("brief", {"operation": "resume", "run_id": id})
    assert caught.value.steps[0].command == ("ai", "brief", "--resume", id)
    assert len(server.requests) == 1
