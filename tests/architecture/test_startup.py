"""The everyday commands stay fast by what they leave unimported."""

import subprocess
import sys

import pytest

HEAVY = {"openai", "httpx", "fastapi", "starlette", "uvicorn", "flask", "mcp", "jinja2", "rich"}
PROBE = """
import sys
from eos_core.cli import main
try:
    main()
finally:
    print("imported:", *sys.modules, file=sys.stderr)
"""


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-c", PROBE, *arguments], capture_output=True, text=True, check=True
    )
    assert "Ledger" in done.stdout or '"records": 1' in done.stdout
    return {name.partition(".")[0] for name in done.stderr.partition("imported:")[2].split()}


@pytest.fixture
def warm(eos):
    eos("add", "--title", "Ledger", "--type", "work")
    eos("search", "ledger")


@pytest.mark.usefixtures("warm")
@pytest.mark.parametrize("command", ["list --limit 20 --type work", "stats --json"])
def test_listing_loads_every_plugin_but_none_of_their_libraries(command):
    imported = imported_by(*command.split())
    assert {"eos_search", "eos_llm", "eos_web", "eos_mcp"} <= imported
    assert not imported & {*HEAVY, "whoosh", "pydantic", "chardet", "polib"}


@pytest.mark.usefixtures("warm")
def test_a_warm_search_imports_whoosh_and_opens_no_record():
    imported = imported_by("search", "ledger")
    assert "whoosh" in imported
    assert not imported & {*HEAVY, "pydantic"}
