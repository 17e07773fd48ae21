"""Replies that GitHub really sent, as recorded in @octokit/fixtures."""

import json
from contextlib import closing

import pytest

from eos_github.api.client import Client
from eos_github.api.replies import ReplyCache
from eos_github.collect.rest import Rest
from eos_github.collect.work import Role, Work
from tests.eos_github.hub import TOKEN, Fault
from tests.eos_github.hub.descriptions import recording, reply

ORG = "octokit-fixture-org"


@pytest.fixture
def replay(hub, tmp_path):
    """Serve a recording's replies in order, and give a client that asks for them."""

    def serve(name):
        text = json.dumps(recording(name)).replace("https://api.github.com", hub.url)
        for call in json.loads(text):
            if call["method"] == "get":
                headers = {k: v for k, v in call["headers"].items() if k in ("link", "location")}
                path = call["path"].partition("?")[0]
                hub.faults.append(Fault(path, call["status"], call["response"], headers))
        return client

    cache = ReplyCache(tmp_path / "cache")
    with closing(Client(hub.url, TOKEN, cache, patience=0, on_wait=print)) as client:
        yield serve


def test_get_repository(replay):
    work = Work()
    repo = Rest(replay("get-repository"), work, "ada").describe(work.repo(f"{ORG}/hello-world"))
    assert (repo.id, repo.private, repo.topics) == (
        1000,
        False,
        ["fixtures", "hello", "hello-world"],
    )


def test_rename_repository(replay):
    work, old = Work(), f"{ORG}/rename-repository"
    repo = Rest(replay("rename-repository"), work, "ada").describe(work.repo(old))
    assert (repo.name, repo.id, repo.former_names) == (f"{old}-newname", 1000, [old])


def test_paginate_issues(replay):
    pages = replay("paginate-issues").pages(f"/repos/{ORG}/paginate-issues/issues")
    assert [issue["number"] for page in pages for issue in page] == list(range(13, 0, -1))


def test_search_issues(replay):
    found = Rest(replay("search-issues"), Work(), "ada").search(Role.OPENED, "sesame", None)
    assert [(hit.repo.name, hit.item.number) for hit in found.hits] == [
        (f"{ORG}/search-issues", 2),
        (f"{ORG}/search-issues", 1),
    ]


@pytest.mark.parametrize("facts", [{"id": "not a number"}, {"invented_field": 1}])
def test_the_loopback_server_cannot_stray_from_the_description(facts):
    with pytest.raises((ValueError, KeyError)):
        reply("/repos/{owner}/{repo}", 200, facts)
