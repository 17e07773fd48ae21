import json

import pytest


@pytest.fixture
def write(home):
    """Writes a record by hand, as `exp_<name>`, with nothing for lint to find unless given."""

    def write(name, start=None, end=None, ongoing=False, **fields):
        period = {"start": start, "end": end, "ongoing": ongoing}
        record = {"id": f"exp_{name}", "title": name, "status": "active", "result": ["It shipped"]}
        (home / "experiences").mkdir(parents=True, exist_ok=True)
        text = json.dumps({**record, "period": period, **fields})
        (home / "experiences" / f"{name}.json").write_text(text)

    return write
