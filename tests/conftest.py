import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["eos_core.testing"]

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
