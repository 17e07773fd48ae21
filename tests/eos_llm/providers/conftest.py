import pytest

from eos_llm.providers import model
from tests.eos_llm.model_server import serving


@pytest.fixture
def server(ctx):
    with serving(ctx) as server:
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between retries, noted instead of slept."""
    noted = []
    monkeypatch.setattr(model, "pause", lambda ctx, seconds: noted.append(seconds))
    return noted
