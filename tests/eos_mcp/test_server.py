import asyncio
import json
import sys

import pytest
from mcp import Client, StdioServerParameters, stdio_client
from mcp.types import Implementation

from eos_core import Context, build_experience
from eos_mcp._server import build_server

PROPOSAL = {
    "title": "Retry queue",
    "technology": ["Go"],
    "start": "Mar 2024",
    "claims": [{"text": "Added backoff", "evidence": ["a" * 40]}],
    "status": "active",
}


@pytest.fixture(autouse=True)
def archive(eos):
    eos(
        "add",
        "--title",
        "Ledger",
        "--tech",
        "Go",
        "--result",
        "Cut latency by 12%",
        "--reflection",
        "zebra",
    )
    eos("add", "--title", "Draft zebra", "--status", "draft")
    eos("add", "--title", "Private zebra", "--visibility", "private")


def session(server, *calls):
    async def run():
        async with Client(
            server, client_info=Implementation(name="Some Agent", version="1")
        ) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return tools, *[await client.call_tool(*call) for call in calls]

    return asyncio.run(run())


@pytest.fixture
def call(ctx):
    return lambda tool, **arguments: session(build_server(ctx), (tool, arguments))[1]


def test_over_stdio_an_agent_reads_and_proposes_and_can_do_nothing_else(eos, home):
    program = StdioServerParameters(
        command=sys.executable, args=["-m", "eos_core", "--home", str(home), "mcp"]
    )
    tools, found, proposed, again = session(
        stdio_client(program),
        ("search_experiences", {"query": "latency"}),
        ("propose_draft", PROPOSAL),
        ("propose_draft", PROPOSAL),
    )
    assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == [
        "propose_draft"
    ]
    assert [hit["title"] for hit in found.structured_content["hits"]] == ["Ledger"]
    assert (proposed.structured_content["new"], again.structured_content["new"]) == (True, False)
    saved = eos("show", proposed.structured_content["id"], "--json").json()
    assert (saved["status"], saved["period"]["start"]) == ("draft", "2024-03")
    assert (
        saved["source"]["created_by"] == saved["contribution"][0]["created_by"] == "ai:Some-Agent"
    )
    assert saved["evidence"][0]["location"] == "git:" + "a" * 40


def test_only_the_public_view_is_served(call, ctx):
    assert call("search_experiences", query="zebra").structured_content["hits"] == []
    for title in ("Draft zebra", "Private zebra"):
        assert call("get_experience", id=ctx.archive.resolve(title)).is_error
    assert "zebra" not in call("get_experience", id="zebr").content[0].text
    assert "zebra" not in json.dumps(call("get_experience", id="Ledger").structured_content)
    stats = call("get_evidence_stats").structured_content
    assert (stats["experiences"], stats["technologies"], stats["claims"]["self-reported"]) == (
        1,
        {"Go": 1},
        1,
    )


def test_a_long_record_comes_in_pages(call, eos):
    eos("add-item", "Ledger", "contribution", *(f"Step {number}" for number in range(60)))
    first = call("get_experience", id="Ledger").structured_content
    rest = call("get_experience", id="Ledger", offset=first["next_offset"]).structured_content
    assert first["claims"][0]["text"] == "Cut latency by 12%"
    assert (len(first["claims"]), len(rest["claims"]), rest["next_offset"]) == (50, 11, None)


def test_a_record_opens_on_its_highlights_and_by_theme(call, ctx):
    claims = [
        {"text": "Tidy", "theme": "Plugins", "weight": 0.1},
        {"text": "Facets", "theme": "Search", "weight": 0.5},
        {"text": "Hooks", "theme": "Plugins", "weight": 0.9},
    ]
    record = {"title": "Tool", "status": "active", "contribution": claims, "schema_version": 3}
    ctx.archive.add(build_experience(record))
    page = call("get_experience", id="Tool").structured_content
    assert [(t["name"], t["pieces"]) for t in page["themes"]] == [("Plugins", 2), ("Search", 1)]
    assert [claim["text"] for claim in page["claims"]] == ["Hooks", "Facets", "Tidy"]
    page = call("get_experience", id="Tool", theme="search").structured_content
    assert [claim["text"] for claim in page["claims"]] == ["Facets"]


def test_questions_and_postings_are_answered_from_the_public_view(call):
    found = call("search_experiences", query="我做过哪些性能优化？").structured_content
    assert [hit["text"] for hit in found["hits"]] == ["Cut latency by 12%"]
    matched = call("match_posting", posting="Requirements:\n- Go\n- Zebra").structured_content
    assert [each["status"] for each in matched["requirements"]] == ["shown", "missing"]


def test_a_proposal_never_touches_a_confirmed_record_or_revives_a_deleted_one(call, eos):
    before = eos("show", "Ledger", "--json").json()
    id = call("propose_draft", **{**PROPOSAL, "title": "Ledger"}).structured_content["id"]
    assert eos("show", before["id"], "--json").json() == before
    eos("delete", id, "-y")
    assert "deleted" in call("propose_draft", **{**PROPOSAL, "title": "Ledger"}).content[0].text
    assert "not a date" in call("propose_draft", **{**PROPOSAL, "end": "soon"}).content[0].text


def test_statements_are_checked_where_the_audit_is_installed(call, eos, home):
    assert "overstated" in call("check_statement", text="I cut latency by 50%.").content[0].text
    eos("config", "set", "plugins.disabled", "eos-llm")
    assert "check_statement" not in session(build_server(Context(home)))[0]


def test_a_broken_file_is_not_quoted_to_the_agent(ctx, home):
    server = build_server(ctx)
    (home / "config.toml").write_text("zebra")
    text = session(server, ("get_evidence_stats", {}))[1].content[0].text
    assert "eos validate" in text
    assert str(home) not in text
