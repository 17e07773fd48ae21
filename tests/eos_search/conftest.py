import json

import pytest


@pytest.fixture
def write(home):
    """Writes a record by hand, as `exp_<name>`, and returns its file."""

    def write(name, *claims, **fields):
        record = {"id": f"exp_{name}", "title": "Untitled", "status": "active", **fields}
        file = home / "experiences" / f"{name}.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"contribution": list(claims), **record}))
        return file

    return write


@pytest.fixture
def find(ctx):
    """The names of the records that a query finds, the best first."""

    def find(query, view=None):
        hits = (view or ctx.owner_view()).search(query).hits
        return [hit.id.removeprefix("exp_") for hit in hits]

    return find
