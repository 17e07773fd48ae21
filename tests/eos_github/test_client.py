"""The HTTP rules: limits, ETags, paging, and where the token may go."""

import json
import os
import shutil
import socket
import sys
import time
from contextlib import closing
from email.utils import formatdate

import pytest

from eos_core import Context
from eos_github.api import connection
from eos_github.api.client import Client
from eos_github.api.connection import Server
from eos_github.api.failures import GitHubError, RateLimited, Refused, ServerFault
from eos_github.api.replies import ReplyCache
from tests.eos_github.hub import TOKEN, Fault, Hub

SECONDARY = {"message": "You have exceeded a secondary rate limit."}


@pytest.fixture
def client(hub, sleeps, tmp_path):
    cache = ReplyCache(tmp_path / "cache")
    with closing(Client(hub.url, TOKEN, cache, patience=120, on_wait=lambda _: None)) as opened:
        yield opened


def spent(seconds, now=None):
    return {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(now or time.time()) + seconds}


@pytest.mark.parametrize("status", [403, 429])
def test_retry_after_comes_first_then_the_reset_then_a_minute(hub, client, sleeps, status):
    hub.faults.append(Fault("/user", status, headers={"Retry-After": 7} | spent(3600)))
    client.get("/user")
    wrong_clock = {"Date": formatdate(1000, usegmt=True)} | spent(30, now=1000)
    hub.faults.append(Fault("/user", status, headers=wrong_clock))
    client.get("/user")
    hub.faults.append(Fault("/user", status, SECONDARY, times=2))
    assert client.get("/user").data["login"] == "ada"
    assert sleeps == [7, 31, 60, 120]


def test_a_long_limit_is_not_waited_for_or_asked_again(hub, client, sleeps):
    hub.faults.append(Fault("/user", 403, headers=spent(3600)))
    for _ in range(2):
        with pytest.raises(RateLimited):
            client.get("/user")
    assert (len(hub.requests), sleeps) == (1, [])
    assert client.get("/search/issues", q="is:pr").data["total_count"] == 0


def test_a_spent_search_quota_is_waited_out_before_asking(hub, client, sleeps):
    for _ in range(31):
        client.get("/search/issues", q="is:pr")
    assert [request.status for request in hub.requests] == [200] * 31
    assert sleeps == [pytest.approx(61, abs=5)]


def test_a_403_with_no_sign_of_a_limit_is_a_refusal(hub, client, sleeps):
    hub.faults.append(Fault("/user", 403, b"<h1>No</h1>", {"X-RateLimit-Remaining": 42}))
    with pytest.raises(Refused, match="403: Forbidden"):
        client.get("/user")
    assert sleeps == []


def test_graphqls_limit_is_a_200(hub, client, sleeps):
    hub.faults.append(Fault("/graphql", 200, {"errors": [{"type": "RATE_LIMITED"}]}, spent(20)))
    assert client.query("{ __typename }", {}).data == {"__typename": "Query"}
    assert sleeps == [pytest.approx(21, abs=2)]


@pytest.mark.parametrize("status", [202, 502])
def test_not_ready_and_server_faults_are_tried_three_times(hub, client, status):
    hub.faults.append(Fault("/user", status, {}, times=5))
    with pytest.raises(ServerFault):
        client.get("/user")
    assert client.get("/user").data["login"] == "ada"


def test_an_unchanged_reply_costs_no_quota(hub, client):
    hub.repo("ada/notes")
    assert client.get("/repos/ada/notes").data == client.get("/repos/ada/notes").data
    assert ([request.status for request in hub.requests], hub.used["core"]) == ([200, 304], 1)


def test_an_unchanged_full_page_does_not_hide_a_new_one(hub, client):
    for total in (100, 101, 101):
        while len(hub.repos) < total:
            hub.repo(f"ada/project-{len(hub.repos)}")
        assert sum(map(len, client.pages("/users/ada/repos"))) == total


def test_no_redirect_or_page_link_takes_the_token_elsewhere(hub, client):
    with Hub() as elsewhere:
        hub.faults.append(Fault("/user", 301, headers={"Location": f"{elsewhere.url}/user"}))
        link = {"Link": f'<{elsewhere.url}/user/repos?page=2>; rel="next"'}
        hub.faults.append(Fault("/user/repos", 200, [], link))
        with pytest.raises(GitHubError, match="Not following"):
            client.get("/user")
        with pytest.raises(GitHubError, match="Not following"):
            list(client.pages("/user/repos"))
    assert elsewhere.requests == []


def test_a_redirect_loop_ends(hub, client):
    hub.faults.append(Fault("/user", 301, headers={"Location": "/user"}, times=99))
    with pytest.raises(GitHubError, match="never end"):
        client.get("/user")


def test_the_token_is_never_stored_or_printed(hub, user, home, eos, monkeypatch):
    monkeypatch.setenv("WORK_TOKEN", f" {TOKEN}\n")
    monkeypatch.setenv("GITHUB_TOKEN", "another")
    eos("config", "set", "github.token_env", "WORK_TOKEN")
    hub.repo("acme/ledger").pull("Add exports")
    hub.faults.append(Fault("/user/repos", 400, {"message": f"Bad header: Bearer {TOKEN}"}))
    result = user.imports(code=1)
    assert "Bad header" in result.err
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"Add exports" in stored
    assert TOKEN not in result.out + result.err + stored.decode("latin-1")


@pytest.mark.parametrize(
    ("token", "cause"), [("expired", "does not accept the token"), ("令牌 x", "no token has")]
)
def test_a_bad_token_is_named_as_the_cause(user, monkeypatch, token, cause):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    error = user.imports(code=1).err
    assert cause in error
    assert token not in error


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for gh is a shell script")
@pytest.mark.parametrize(("host", "expected"), [("github.com", TOKEN), ("other.test", None)])
def test_gh_gives_the_token_for_the_configured_host(hub, monkeypatch, tmp_path, host, expected):
    script = f'#!/bin/sh\n[ "$*" = "auth token --hostname github.com" ] && echo {TOKEN}\n'
    (tmp_path / "gh").write_text(script)
    os.chmod(tmp_path / "gh", 0o755)
    monkeypatch.setattr(connection, "which", lambda name: shutil.which(name, path=tmp_path))
    monkeypatch.delenv("GITHUB_TOKEN")
    assert Server(host, hub.url, "GITHUB_TOKEN").find_token() == expected


@pytest.mark.parametrize(
    ("settings", "host", "api_url"),
    [
        ({}, "github.com", "https://api.github.com"),
        ({"host": "Git.Example.test"}, "git.example.test", "https://git.example.test/api/v3"),
        ({"api_url": "https://git.test/api/v3/"}, "git.test", "https://git.test/api/v3"),
        ({"host": "acme.ghe.com"}, "acme.ghe.com", "https://api.acme.ghe.com"),
    ],
)
def test_host_and_api_follow_from_each_other(tmp_path, settings, host, api_url):
    config = Context(tmp_path / "home").settings
    for key, value in settings.items():
        config.set(f"github.{key}", value)
    assert Server.configured(config) == Server(host, api_url, "GITHUB_TOKEN")


def test_enterprise_server(user, eos):
    with Hub("/api/v3") as enterprise:
        eos("config", "set", "github.api_url", enterprise.url)
        eos("config", "set", "github.host", "git.example.test")
        enterprise.repo("acme/ledger").pull("Add exports")
        user.imports("https://git.example.test/acme/ledger")
        rows = eos("verify", "--json").json()
    assert enterprise.asked("/api/graphql")
    (record,) = user.records().values()
    assert (record.visibility, record.type) == ("private", "other")
    assert rows[1]["location"] == "https://git.example.test/acme/ledger/pull/1"
    assert [(row["verdict"], row["own"]) for row in rows] == [("ok", None), *[("ok", True)] * 2]
    assert "host name alone" in eos("config", "set", "github.host", "https://x.test", code=2).err


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", json.dumps([1]).encode(), b"{}"])
def test_a_server_that_is_not_github(hub, user, body):
    hub.faults.append(Fault("/", 200, body, times=99))
    assert "github.api_url" in user.imports(code=1).err


def test_a_companys_authority_is_trusted_once_the_system_knows_it(user, eos, authority):
    with Hub(tls=authority.server("127.0.0.1")) as secured:
        secured.repo("acme/ledger").pull("Add exports")
        eos("config", "set", "github.api_url", secured.url)
        assert "system's certificates" in user.imports(code=1).err
        assert secured.requests == []
        authority.install()
        user.imports()
    assert user.claims() == {"acme/ledger": ["Add exports"]}


def test_no_network(user, eos):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        eos("config", "set", "github.api_url", f"http://127.0.0.1:{unheard.getsockname()[1]}")
        assert "Could not reach 127.0.0.1" in user.imports(code=1).err
        (row,) = user.verdicts("https://github.com/acme/ledger")
    assert (row["verdict"], row["detail"][:15]) == ("unknown", "Could not reach")
