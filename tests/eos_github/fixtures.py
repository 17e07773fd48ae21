"""Fixtures that point `eos` at a loopback GitHub before anything else can run."""

import time

import pytest

from eos_core import Evidence
from eos_github.api import connection
from tests.eos_github.hub import TOKEN, Hub


class User:
    """The command line and the archive, as a test of GitHub imports needs them."""

    def __init__(self, eos, ctx):
        self._eos, self._ctx = eos, ctx

    def imports(self, *arguments, code=0):
        return self._eos("import", *(arguments or ["github:ada"]), "-y", code=code)

    def records(self):
        archive = self._ctx.archive
        return {each.title: archive.get(each.id) for each in archive.summaries()}

    def claims(self):
        return {name: [c.text for c in each.contribution] for name, each in self.records().items()}

    def verdicts(self, *locations, code=0):
        """The rows of `eos verify` for a new record with this evidence."""
        self._eos("add", "--title", "Links")
        self._ctx.archive.update("Links", lambda record: _attach(record, locations), "link")
        return self._eos("verify", "--json", code=code).json()


def _attach(record, locations):
    record.evidence = [Evidence(location=location) for location in locations]


@pytest.fixture
def hub(ctx, monkeypatch):
    with Hub() as running:
        ctx.settings.set("github.api_url", running.url)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setattr(connection, "which", lambda name: None)
        yield running


@pytest.fixture
def sleeps(hub, monkeypatch):
    """The waits, which take no time here. A minute's wait renews the search quota."""
    waited = []

    def sleep(seconds):
        waited.append(seconds)
        if seconds >= 59:
            hub.used["search"] = 0

    monkeypatch.setattr(time, "sleep", sleep)
    return waited


@pytest.fixture
def user(eos, ctx, hub, sleeps):
    return User(eos, ctx)


@pytest.fixture(params=["graphql", "rest", "no token"])
def way(request, hub, monkeypatch):
    """Each way of reading GitHub, which must all give the same claims."""
    hub.serves_graphql = request.param == "graphql"
    if request.param == "no token":
        monkeypatch.delenv("GITHUB_TOKEN")
    return request.param
