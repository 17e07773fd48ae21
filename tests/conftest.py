import functools
import os
import sys
from importlib.metadata import entry_points

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["eos_core.testing"]
os.environ["LANGUAGE"] = "en"  # Set here, it holds for session fixtures and child processes too.

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _apart_from_the_developers_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("EXPERIENCEOS_HOME", str(tmp_path / "eos-home"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@functools.cache
def _entry_points(group, search_path):
    return entry_points(group=group)


@pytest.fixture(autouse=True)
def _installed_packages_are_listed_once(monkeypatch):
    """Else each of the many thousand commands in these tests would list them again."""
    monkeypatch.setattr(
        "eos_core._plugins.loader.entry_points", lambda group: _entry_points(group, tuple(sys.path))
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Counting lines slows a test by half, and these only repeat lines that others cover."""
    for item in items:
        if item.get_closest_marker("hypothesis") or item.path.parent.name in ("reliability", "e2e"):
            item.add_marker(pytest.mark.no_cover)
