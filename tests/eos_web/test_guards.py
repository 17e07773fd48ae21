import re

import pytest
from fastapi.testclient import TestClient

from eos_web._guards import MAX_BODY_BYTES, Keys
from tests.eos_web.samples import ledger


def test_every_route_of_the_archive_needs_the_token(client):
    stranger = TestClient(client.app, "http://127.0.0.1")
    paths = client.app.openapi()["paths"]
    assert {path for path in paths if not path.startswith("/api/")} == {
        "/enter",
        "/files/{key}",
        "/language",
        "/messages/{language}",
    }
    for path in (path for path in paths if path.startswith("/api/")):
        for method in paths[path]:
            reply = stranger.request(method, re.sub(r"\{.*?\}", "x", path))
            assert reply.status_code == 401, (method, path)
    assert "eos web" in reply.json()["hint"]


@pytest.mark.parametrize("value", ["", "Bearer", f"Bearer {'x' * 43}", "Bearer é".encode()])
def test_a_wrong_token_is_refused(client, value):
    assert client.get("/api/archive/records", headers={"Authorization": value}).status_code == 401


def test_each_start_has_its_own_token(keys):
    assert keys.admit(f"Bearer {keys.token}")
    assert not Keys().admit(f"Bearer {keys.token}")


def test_a_foreign_host_or_origin_is_refused_even_with_the_token(client, ctx):
    for host in ("example.com", "127.0.0.1.example.com", "localhost.example.com:8765", ""):
        for path in ("/", "/api/archive/records"):
            assert client.get(path, headers={"Host": host}).status_code == 403
    for origin in ("http://example.com", "null", "http://127.0.0.1:9", "https://127.0.0.1"):
        reply = client.post("/api/archive/records", json={"title": "X"}, headers={"Origin": origin})
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    assert ctx.archive.summaries() == []

    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert client.post("/api/archive/records", json={"title": "X"}, headers=tunnel).is_success


def test_the_page_has_a_strict_policy_and_holds_no_secret(client, ctx, keys):
    ctx.archive.add(ledger())
    reply = client.get("/")
    policy = reply.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert reply.headers["cache-control"] == "no-store"
    assert "set-cookie" not in reply.headers
    assert keys.token not in reply.text
    assert client.get("/js/%2e%2e/%2e%2e/_guards.py").status_code == 404


def test_a_ticket_gives_the_token_once(client, keys):
    def enter(ticket):
        return client.get(f"/enter?ticket={ticket}", follow_redirects=False).headers["location"]

    assert enter("") == "/"
    ticket = keys.issue_ticket()
    assert enter("guess") == "/"
    assert enter(ticket) == f"/?token={keys.token}"
    assert enter(ticket) == "/"


def test_a_body_past_the_limit_is_refused_whether_or_not_it_declares_its_length(client):
    declared = {"Content-Length": str(MAX_BODY_BYTES + 1)}
    reply = client.post("/api/archive/import/upload?name=a", content=b"", headers=declared)
    assert (reply.status_code, "40 MB" in reply.json()["detail"]) == (413, True)

    for path in ("import/upload?name=a", "records"):
        chunks = (bytes(1 << 20) for _ in range(41))
        assert client.post(f"/api/archive/{path}", content=chunks).status_code == 413


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b'{"title": 5}', b'{"title": "\\ud800"}', b"\xff", b"[" * 100_000],
    ids=["cut short", "a list", "a number", "a surrogate", "not UTF-8", "too deep"],
)
def test_a_bad_body_gets_a_reason(client, ctx, body):
    headers = {"Content-Type": "application/json"}
    reply = client.post("/api/archive/records", content=body, headers=headers)
    assert reply.status_code in (400, 422)
    assert isinstance(reply.json()["detail"], str)
    assert ctx.archive.summaries() == []
