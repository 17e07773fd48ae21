"""Records and model turns that the tests of the brief share."""

import json

from eos_core import Experience
from tests.eos_llm.model_server import calls, says

QUESTION = "Can I migrate a database?"
HELPED = "Helped migrate the orders database to PostgreSQL"
WROTE = "Wrote the backfill job that copied 40 million rows"
LED = "Led the migration of the orders database to PostgreSQL"


def add(ctx, title, **fields):
    return ctx.archive.add(Experience(title=title, **{"status": "active", **fields}))


def reading(id="exp_ledger", query="database"):
    search = calls("search_experiences", query=query)
    return [search, calls("get_experience", id=id), calls("get_evidence_stats")]


def answer(*statements, **more):
    return says({"statements": [{"text": t, "cites": cites} for t, *cites in statements], **more})


def pages(request):
    """What reading and counting returned, from the tools' results or the request for an answer."""
    contents = [m["content"] for m in request.body["messages"] if m["role"] in ("tool", "user")]
    lines = "\n".join(contents).splitlines()
    return [json.loads(line) for line in lines if line.startswith(('{"id"', '{"experiences"'))]


def sent(server, start=0):
    return json.dumps([request.body for request in server.requests[start:]], ensure_ascii=False)
