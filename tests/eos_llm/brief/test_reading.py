import json

import pytest

from eos_llm.providers.budget import as_json, message_tokens, tokens
from tests.eos_llm.brief.script import (
    HELPED,
    QUESTION,
    WROTE,
    add,
    answer,
    pages,
    reading,
    sent,
)
from tests.eos_llm.model_server import calls, says


def tools_of(brief):
    return [(tool["name"].split("_")[1], tool["by"]) for tool in brief["report"]["tools"]]


def assert_within(server, context):
    for request in server.requests:
        body = request.body
        size = message_tokens(body["messages"]) + tokens(as_json(body.get("tools", "")))
        assert size + body["max_tokens"] <= context


def test_a_record_that_fits_comes_whole_and_public(eos, server, ledger):
    server.replies = [*reading(), answer()]
    eos("ai", "brief", QUESTION)
    record, stats = pages(server.requests[-1])
    assert json.loads(server.requests[-1].body["messages"][3]["content"]) == {
        "results": [{"id": "exp_ledger", "title": "Ledger"}]
    }
    assert record == {
        "id": "exp_ledger",
        "title": "Ledger",
        "type": "other",
        "technology": ["Go"],
        "contribution": [
            {"handle": "c1", "text": HELPED, "proof": "linked"},
            {"handle": "c2", "text": WROTE, "proof": "self-reported"},
        ],
        "evidence": [
            {"handle": "e1", "text": "Switch over", "location": "https://example.com/pull/1"}
        ],
    }
    assert stats == {"experiences": 1, "claims": {"verified": 0, "linked": 1, "self-reported": 1}}


def test_a_degree_can_be_cited_as_itself(eos, ctx, server):
    add(ctx, "BSc in Physics", id="exp_bsc", type="education", result=["Graduated with honours"])
    server.replies = [*reading("exp_bsc", "physics"), answer(("", "r1"))]
    assert "1. “BSc in Physics”" in eos("ai", "brief", "Where did I study?").out


def test_the_view_widens_only_as_asked_and_says_what_it_left_out(eos, ctx, server, ledger):
    add(ctx, "Private database", visibility="private")
    add(ctx, "Draft database", status="draft")
    server.replies = [*reading(), answer()]
    err = eos("ai", "brief", QUESTION, "--include", "reflections").err
    assert "1 draft" in err
    assert "1 private record" in err
    assert all(step in err for step in ("--include private", "eos share", "visibility public"))
    assert "resigned" in sent(server)
    assert not any(text in sent(server) for text in ("Private data", "Draft data", "com/hidden"))
    server.replies = [*reading(), answer()]
    eos("ai", "brief", QUESTION, "--include", "private", "--status", "draft,active")
    assert all(text in sent(server, 4) for text in ("Private data", "Draft data", "com/hidden"))
    assert "resigned" not in sent(server, 4)


@pytest.mark.parametrize(
    ("filler", "needle", "question"),
    [
        (
            "Tune database query number {} for the report",
            "Fix the leap second crash",
            "leap second crash",
        ),
        ("优化第 {} 个报表的数据库查询语句", "修复闰秒导致的崩溃", "闰秒"),
    ],
)
def test_big_records_are_cut_to_what_bears_on_the_question_and_every_request_fits(
    eos, ctx, server, filler, needle, question
):
    for name in "abc":
        claims = [filler.format(n) for n in range(200)]
        add(ctx, name, contribution=[*claims, needle], description="Some words. " * 3000)
    server.replies = [says("I know!"), says("{" + filler * 40), answer((needle, "c1"))]
    brief = eos("ai", "brief", question, "--json").json()
    records = pages(server.requests[-1])[:-1]
    assert [record["contribution"][0]["text"] for record in records] == [needle] * 3
    assert all(record["pieces_left_out"] > 150 for record in records)
    assert brief["statements"][0]["text"] == needle
    assert_within(server, 4096)


def test_a_bigger_context_takes_the_record_whole(eos, ctx, server):
    add(ctx, "Big", id="exp_big", contribution=[f"Tune database query {n}" for n in range(200)])
    ctx.settings.set("ai.context_tokens", 16000)
    server.replies = [*reading("exp_big"), answer()]
    eos("ai", "brief", QUESTION)
    assert len(pages(server.requests[-1])[0]["contribution"]) == 200


def test_a_long_piece_is_cut_for_the_model_and_printed_whole(eos, ctx, server):
    prose = "Moved the database." + " Some other words." * 1000
    add(ctx, "Long", id="exp_long", description=prose)
    server.replies = [*reading("exp_long"), answer(("Moved the database.", "c1"))]
    [statement] = eos("ai", "brief", QUESTION, "--json").json()["statements"]
    assert (statement["text"], statement["claim_id"]) == (prose, None)
    assert_within(server, 4096)


def test_a_record_read_again_gives_what_a_later_search_found(eos, ctx, server):
    claims = [*(f"Tidy page {n}" for n in range(200)), "Split the database", "修复闰秒导致的崩溃"]
    add(ctx, "Big", id="exp_big", contribution=claims)
    first, second = reading("exp_big"), reading("exp_big", "闰秒")
    server.replies = [*first[:2], *second, answer()]
    assert eos("ai", "brief", QUESTION, "--json").json()["report"]["corrections"] == []
    assert [each["text"] for each in pages(server.requests[-1])[1]["contribution"]] == claims[-1:]


def test_a_question_that_fills_the_context_is_refused_before_any_request(eos, ctx, server):
    ctx.settings.set("ai.context_tokens", 3072)
    assert "ai.context_tokens" in eos("ai", "brief", "数据库" * 330, code=2).err
    assert server.requests == []
    assert eos("ai", "runs", "--json").json() == []


def test_a_model_that_reads_everything_is_stopped_when_the_context_is_full(eos, ctx, server):
    for n in range(8):
        add(ctx, f"R{n}", id=f"exp_{n}", contribution=[f"Tune database {m}" for m in range(30)])
    greedy = iter(range(8))

    def model(body):
        return calls("get_experience", id=f"exp_{next(greedy)}") if "tools" in body else answer()

    server.replies = [model] * 9
    report = eos("ai", "brief", QUESTION, "--json").json()["report"]
    assert report["corrections"] == ["token_limit"]
    assert {tool["name"] for tool in report["tools"]} >= {
        "search_experiences",
        "get_evidence_stats",
    }
    assert_within(server, 4096)


def test_the_tokens_that_a_service_counts_are_capped(eos, server, ledger):
    costly = calls("search_experiences", query="database")
    costly.body["usage"]["completion_tokens"] = 50_000
    server.replies = [costly, answer()]
    assert eos("ai", "brief", QUESTION, "--json").json()["report"]["corrections"] == ["token_limit"]


def test_a_useless_search_is_made_up_for(eos, server, ledger):
    server.replies = [calls("search_experiences", query="zebra"), answer(), answer((HELPED, "c1"))]
    brief = eos("ai", "brief", QUESTION, "--json").json()
    assert tools_of(brief) == [
        ("experiences", "model"),
        ("experiences", "workflow"),
        ("experience", "workflow"),
        ("evidence", "workflow"),
    ]
    assert "skipped a step" in brief["notes"][0]


@pytest.mark.parametrize(
    "call",
    [
        {},
        {"function": "x"},
        {"id": "", "function": {"name": "get_experience", "arguments": "{not json"}},
        {"id": 5, "function": {"name": "get_experience", "arguments": {"id": ["exp_ledger"]}}},
        {"function": {"name": "search_experiences", "arguments": None}},
        {"function": {"name": "search_experiences", "arguments": '{"query": "\\ud800"}'}},
        {"function": {"name": "a secret", "arguments": "[]"}},
    ],
)
def test_the_conversation_stays_valid_whatever_the_calls(eos, server, ledger, call):
    broken = says(None, tool_calls=[call, call], reasoning_content="Hmm")
    server.replies = [lambda body: broken if "tools" in body else answer((HELPED, "c1"))] * 4
    brief = eos("ai", "brief", QUESTION, "--json").json()
    assert brief["statements"][0]["text"] == HELPED
    assert "secret" not in str(brief)
    for messages in (request.body["messages"] for request in server.requests):
        turns = [message for message in messages if message["role"] == "assistant"]
        asked = [call for turn in turns for call in turn["tool_calls"]]
        answered = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
        assert [call["id"] for call in asked] == answered
        assert len(set(answered)) == len(answered)
        assert all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in asked)


def test_an_empty_last_turn_is_followed_by_the_request_for_an_answer(eos, server, ledger):
    server.replies = [*reading(), says(""), answer((HELPED, "c1"))]
    assert eos("ai", "brief", QUESTION, "--json").json()["report"]["corrections"] == []


def test_the_workflow_may_search_what_the_model_spelled_in_another_case(eos, ctx, server):
    add(ctx, "Tides", technology=["Go"], contribution=["Drew the charts"])
    server.replies = [calls("search_experiences", query="any go?"), answer(), answer()]
    assert ("experience", "workflow") in tools_of(eos("ai", "brief", "Any Go?", "--json").json())
