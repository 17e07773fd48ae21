import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from eos_web._api import create_api
from tests.eos_web.running import running
from tests.eos_web.samples import ledger, record


@pytest.fixture
def api(ctx):
    ctx.archive.add(
        ledger(
            reflection="zebra",
            challenge=[{"text": "zebra 99%", "pending": True}],
            evidence=[
                {"id": "ev_41", "location": "https://example.com/zebra", "private": True},
                {"location": "/home/someone/zebra.txt"},
            ],
        )
    )
    ctx.archive.add(record("潮汐表", id="exp_tides", type="personal", period="2019", tags=["sea"]))
    for name, value in (("status", "draft"), ("status", "archived"), ("visibility", "private")):
        hidden = {"result": ["zebra 50%"], "technology": ["Zebra"], name: value}
        ctx.archive.add(record(f"zebra {value}", id=f"exp_{value}", **hidden))
    return TestClient(create_api(ctx), "http://127.0.0.1")


def titles(api, query=""):
    return [item["title"] for item in api.get(f"/experiences?{query}").json()["items"]]


def test_it_lists_filters_and_pages(api):
    assert titles(api) == titles(api, "status=active") == ["Ledger service", "潮汐表"]
    for query in ("type=personal", "tag=sea", "until=2020", "limit=1&offset=1"):
        assert titles(api, query) == ["潮汐表"]
    for query in ("tech=golang", "since=Mar 2021", "type=work,research", "limit=1"):
        assert titles(api, query) == ["Ledger service"]
    assert api.get("/experiences?offset=9").json() == {
        "total": 2,
        "limit": 50,
        "offset": 9,
        "items": [],
    }


def test_a_record_shows_its_proof_and_counts_what_it_hides(api):
    first = api.get("/experiences/exp_ledger").json()["contribution"][0]
    assert (first["proof"], first["evidence"], first["hidden"]) == ("linked", [], {"url": 1})
    assert [hit["id"] for hit in api.get("/search?text=settlement").json()["hits"]] == [
        "exp_ledger"
    ]
    assert api.get("/stats").json()["records"] == 2
    assert "Cut latency by 40%" in [each["text"] for each in api.get("/lint").json()["findings"]]


def test_nothing_private_comes_out_whatever_is_asked(api):
    widenings = ("", "status=all", "status=draft", "status=active,archived", "include=private")
    for path in ("/experiences?", "/experiences/exp_ledger?", "/stats?", "/lint?"):
        for query in widenings:
            assert "zebra" not in api.get(path + query).text.lower()
    for text in ("zebra", "zebr", "someone"):
        found = api.get(f"/search?text={text}").json()
        assert (found["hits"], found["corrected"]) == ([], None)
        assert found["missing"] == found["looked_for"]
    for reference in ("exp_draft", "exp_archived", "exp_private", "zebra draft"):
        assert api.get(f"/experiences/{reference}").status_code == 404
    assert "zebra" not in api.get("/experiences/zebr draft").text


def test_bad_input_is_refused_with_its_reason(api):
    for path, reason in {
        "/experiences?limit=0": "limit",
        "/experiences?offset=x": "offset",
        "/experiences?type=wrk": "'wrk' is not a known type",
        "/experiences?since=soon": "'soon' is not a date",
        "/experiences?status=draft": "confirmed records only",
        "/experiences?technology=Go": "no such parameter",
        "/search": "text",
        f"/search?text={'a' * 1001}": "limit of 1,000",
        "/stats?since=2024&until=2020": "later than",
        "/nowhere": "Not Found",
    }.items():
        reply = api.get(path)
        assert reply.is_client_error, path
        assert reason in reply.json()["detail"]
    assert api.delete("/experiences/exp_ledger").status_code == 405


def test_other_sites_cannot_read_it_unless_they_are_named(api, ctx):
    origin = {"Origin": "http://localhost:3000"}
    assert api.get("/experiences", headers={"Host": "example.com"}).status_code == 403
    assert "access-control-allow-origin" not in api.get("/experiences", headers=origin).headers

    opened = TestClient(create_api(ctx, ["http://localhost:3000"]), "http://127.0.0.1")
    assert opened.get("/", headers=origin).headers["access-control-allow-origin"]
    other = opened.get("/", headers={"Origin": "http://example.com"})
    assert "access-control-allow-origin" not in other.headers


def test_it_sees_the_command_lines_edits_at_once(api, eos):
    assert api.get("/search?text=lighthouse").json()["hits"] == []
    eos("set", "exp_tides", "title", "Lighthouse")
    eos("set", "exp_ledger", "visibility", "private")
    assert titles(api) == ["Lighthouse"]
    assert len(api.get("/search?text=lighthouse").json()["hits"]) == 1
    assert api.get("/experiences/exp_ledger").status_code == 404


def test_a_broken_home_is_explained_to_its_owner_only(api, home, events):
    (home / "config.toml").write_text("[profile")
    reply = api.get("/experiences")
    assert reply.status_code == 503
    assert home.name not in reply.text
    assert "config.toml" in events[-1].text


def test_a_report_whose_plugin_is_missing_says_how_to_get_it(eos, ctx):
    eos("config", "set", "plugins.disabled", "eos-insights")
    reply = TestClient(create_api(ctx), "http://127.0.0.1").get("/stats")
    assert reply.status_code == 501
    assert '".[insights]"' in reply.json()["hint"]


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(api):
    with running(api.app) as address:
        schema = schemathesis.openapi.from_url(f"{address}/openapi.json")
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) == 5
        checks = [not_a_server_error, response_schema_conformance]
        for operation in operations:
            for mode in GenerationMode:

                @settings(max_examples=15)
                @given(operation.as_strategy(generation_mode=mode))
                def check(case):
                    case.call_and_validate(checks=checks)

                check()
        for path, query in (("/stats", {}), ("/lint", {}), ("/search", {"text": "settlement"})):
            schema[path]["GET"].Case(query=query).call_and_validate(checks=checks)
        known = schema["/experiences/{id}"]["GET"].Case(path_parameters={"id": "exp_ledger"})
        assert known.call_and_validate(checks=checks).status_code == 200


def test_jobs_themes_and_shared_work_come_as_a_reader_gets_them(api, ctx):
    claims = [
        {"id": "cl_sso", "text": "zebra sign-on", "shared_as": "Built sign-on", "theme": "zebra"},
        {"text": "zebra audit"},
    ]
    shared = {"visibility": "private", "shared_as": "A bank", "parent": "exp_ledger"}
    ctx.archive.add(record("zebra bank", id="exp_bank", contribution=claims, **shared))
    claims = [
        {"id": "cl_map", "text": "Drew the map", "theme": "Charts", "release": {"name": "v1"}},
        {"text": "zebra reef", "private": True},
    ]
    story = [{"text": "Boats use it", "about": "cl_map"}]
    ctx.archive.add(record("Charts", parent="exp_ledger", contribution=claims, result=story))

    listed = {item["title"]: item for item in api.get("/experiences").json()["items"]}
    assert (listed["Charts"]["parent"], listed["A bank"]["parent"]) == ("exp_ledger", None)
    charts, bank = (api.get(f"/experiences/{listed[t]['id']}") for t in ("Charts", "A bank"))
    (piece,) = charts.json()["contribution"]
    assert (piece["theme"], piece["release"]["name"]) == ("Charts", "v1")
    assert charts.json()["result"][0]["about"] == piece["id"]
    assert [claim["text"] for claim in bank.json()["contribution"]] == ["Built sign-on"]
    for reply in (charts, bank, api.get("/lint"), api.get("/stats"), api.get("/search?text=sign")):
        assert "zebra" not in reply.text
        assert "exp_bank" not in reply.text
