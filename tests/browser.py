"""The system's Chromium for tests, and an accessibility check.

`tests/conftest.py` need not know of it. In a conftest or a test module:

    from tests.browser import browser, page  # noqa: F401
"""

import functools
import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

AXE = Path(__file__).parent.parent / ".cache" / "assets" / "axe-core" / "axe.min.js"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    # No name resolves, so even a page with a fault cannot reach past this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def _missing(reason):
    """A developer's machine may lack a browser. CI may not, or these tests would never run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def find_chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")
def browser():
    """One for each module, since Playwright's event loop would stop `asyncio.run` elsewhere."""
    from playwright.sync_api import sync_playwright

    if not (path := find_chromium()):
        _missing("There is no Chromium on PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error, an exception, a dialog or an outside request.

    They gather in `page.faults`. A test that expects one asserts on the list and clears it.
    """
    context = browser.new_context(locale="en-US", reduced_motion="reduce")
    page = context.new_page()
    page.faults = faults = []

    def on_console(message):
        if message.type == "error":
            faults.append(f"console: {message.text}")

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"request: {request.url}")

    def on_dialog(dialog):
        faults.append(f"dialog: {dialog.type} {dialog.message}")
        dialog.dismiss()

    page.on("console", on_console)
    page.on("request", on_request)
    page.on("dialog", on_dialog)
    page.on("pageerror", lambda error: faults.append(f"exception: {error}"))
    yield page
    context.close()
    assert faults == []


@functools.cache
def _axe_source():
    if not AXE.exists():
        _missing("axe-core is missing: run scripts/fetch_test_assets.py.")
    return AXE.read_text(encoding="utf-8")


def axe_violations(page):
    """The serious and critical faults that axe-core finds on the page as it is, one line each."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())  # Not a script tag, which a strict policy would refuse.
    violations = page.evaluate(
        "axe.run({iframes: false, preload: false, resultTypes: ['violations']})"
        ".then(results => results.violations)"
    )
    return [
        f"{violation['id']}: {node['target']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
