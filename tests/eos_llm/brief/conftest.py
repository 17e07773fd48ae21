import pytest

from tests.eos_llm.brief.script import HELPED, WROTE, add
from tests.eos_llm.model_server import serving


@pytest.fixture
def server(ctx):
    with serving(ctx) as server:
        ctx.settings.set("ai.max_retries", 0)
        yield server


@pytest.fixture
def ledger(ctx):
    return add(
        ctx,
        "Ledger",
        id="exp_ledger",
        technology=["Go"],
        contribution=[{"text": HELPED, "evidence": ["ev_1", "ev_2"]}, WROTE],
        reflection="I nearly resigned.",
        evidence=[
            {"id": "ev_1", "location": "https://example.com/pull/1", "description": "Switch over"},
            {"id": "ev_2", "location": "https://example.com/hidden", "private": True},
        ],
    )
