import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from eos_core import Context
from eos_web._guards import Keys
from eos_web._workbench.app import create_workbench
from tests.browser import browser, page  # noqa: F401
from tests.eos_github.fixtures import hub  # noqa: F401
from tests.eos_web.running import running
from tests.eos_web.samples import Diary
from tests.no_lookups import no_lookups  # noqa: F401

PATIENCE_MS = 90_000  # For a busy machine. A test that passes never waits for it.
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def ctx(home, events):
    return Context(home, plugins={"diary": Diary()}, on_event=events.append)


@pytest.fixture
def keys():
    return Keys()


@pytest.fixture
def client(ctx, keys):
    """Calls the workbench as its page does."""
    headers = {"Authorization": f"Bearer {keys.token}"}
    with TestClient(create_workbench(ctx, keys), "http://127.0.0.1", headers=headers) as client:
        yield client


@pytest.fixture
def address(ctx, keys):
    with running(create_workbench(ctx, keys)) as address:
        yield address


@pytest.fixture
def visit(address, keys, page):  # noqa: F811
    """Opens a screen in the browser. The first visit is by the link that `eos web` prints."""

    page.set_default_timeout(PATIENCE_MS)

    def visit(screen=""):
        first = page.url == "about:blank"
        page.goto(f"{address}/{f'?token={keys.token}' if first else ''}#{screen}")

    return visit
