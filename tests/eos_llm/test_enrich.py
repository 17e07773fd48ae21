import json

import pytest

from eos_core import build_experience, edits
from tests.eos_llm.model_server import fails, says, serving

CLAIMS = ["fix race in session cleanup", "helped w/ billing migration", "add retry to webhooks"]
FIXED, LED, ADDED = (
    "Fixed a race in the session cleanup",
    "Led the billing migration",
    "Added retries to the webhooks",
)


def rewordings(*texts):
    return says({"rewordings": [{"number": n, "text": text} for n, text in enumerate(texts, 1)]})


@pytest.fixture
def record(ctx):
    first = {"text": CLAIMS[0], "evidence": ["ev_1"]}
    evidence = [{"id": "ev_1", "location": "https://example.com/pull/1"}]
    fields = {"title": "Auth", "contribution": [first, *CLAIMS[1:]], "evidence": evidence}
    return ctx.archive.add(build_experience({**fields, "reflection": "I nearly resigned"}))


@pytest.fixture
def server(ctx):
    with serving(ctx) as server:
        server.replies.append(rewordings(FIXED, LED, ADDED))
        yield server


def claims(ctx):
    return ctx.archive.get("Auth").contribution


def test_only_what_is_accepted_is_saved_and_it_is_marked(eos, ctx, record, server):
    result = eos("enrich", "Auth", answers=["what?", "y", ""])
    assert f"- {CLAIMS[0]}\n+ {FIXED}\n" in result.out
    assert [claim.text for claim in claims(ctx)] == [FIXED, *CLAIMS[1:]]
    first = claims(ctx)[0]
    assert (first.created_by, first.evidence) == ("ai:test-model", ["ev_1"])
    assert first.id == record.contribution[0].id


def test_the_words_that_come_and_go_are_shown_before_the_question(eos, record, server):
    out = eos("enrich", "Auth").out
    assert f"+ {FIXED}\n\n" in out
    server.replies.append(rewordings("Eliminated a race in sessions"))
    assert "Added: “Eliminated”\n  Dropped: “fix”, “cleanup”" in eos("enrich", "Auth").out


def test_a_hidden_claim_and_its_story_are_not_sent(eos, ctx, record, server):
    ctx.archive.update("Auth", lambda r: edits.add_claim(r, "result", "Kept Acme", about=CLAIMS[1]))
    ctx.archive.update("Auth", lambda r: edits.hide_claim(r, CLAIMS[1]))
    eos("enrich", "Auth")
    sent = json.dumps(server.requests[0].body)
    assert [word for word in ("webhooks", "billing", "Acme") if word in sent] == ["webhooks"]


def test_an_inflated_proposal_is_counted_but_never_shown(eos, record, server):
    result = eos("enrich", "Auth", answers=["n", "n"])
    assert "Led" not in result.out + result.err
    assert "1 proposal withheld: it claimed a stronger role" in result.err


def test_a_misnumbered_proposal_goes_to_the_claim_that_it_rewords(eos, ctx, record, server):
    server.replies[:] = [rewordings(ADDED)]
    eos("enrich", "Auth", answers=["y"])
    assert [claim.text for claim in claims(ctx)] == [*CLAIMS[:2], ADDED]


def test_quitting_keeps_what_was_accepted(eos, ctx, record, server):
    assert "Saved 1 of 2" in eos("enrich", "Auth", answers=["y", "q"]).err
    assert claims(ctx)[0].text == FIXED


def test_with_no_terminal_or_with_json_nothing_is_saved(eos, ctx, record, server):
    assert "Nothing was saved" in eos("enrich", "Auth").err
    server.replies.append(rewordings(FIXED, LED, CLAIMS[2] + "."))
    listed = eos("enrich", "Auth", "--json").json()
    assert [proposal["after"] for proposal in listed["proposals"]] == [FIXED]
    assert [claim.text for claim in claims(ctx)] == CLAIMS


def test_secrets_reflections_other_records_and_a_models_words_are_not_sent(
    eos, ctx, record, server
):
    ctx.archive.add(build_experience({"title": "Elsewhere", "contribution": ["Ran payroll"]}))
    ctx.archive.update("Auth", lambda r: edits.add_claim(r, "result", "Hid ghp_abcdefgh12345678"))
    ctx.archive.update("Auth", lambda r: edits.reword_claim(r, CLAIMS[2], ADDED, by="ai:old"))
    assert "Sending test-model the heading and 2 claims" in eos("enrich", "Auth").err
    sent = json.dumps(server.requests[0].body)
    assert not [word for word in ("ghp_", "resigned", "payroll", "webhooks") if word in sent]


def test_an_edit_made_meanwhile_is_not_overwritten(eos, ctx, record, server):
    def edit_then_answer(_):
        ctx.archive.update("Auth", lambda r: edits.reword_claim(r, CLAIMS[0], "My own words"))
        return rewordings(FIXED)

    server.replies[:] = [edit_then_answer]
    assert "changed meanwhile" in eos("enrich", "Auth", answers=["y"]).err
    assert claims(ctx)[0].text == "My own words"


def test_an_outage_in_a_later_batch_loses_no_accepted_proposal(eos, ctx, record, server):
    ctx.archive.update("Auth", lambda r: [edits.add_claim(r, "result", f"r{n}") for n in range(9)])
    server.replies.append(fails(401))
    eos("enrich", "Auth", answers=["y", "y"], code=1)
    assert [claim.text for claim in claims(ctx)] == [FIXED, CLAIMS[1], ADDED]


def test_it_needs_a_model(eos, record):
    assert "eos config set ai.model" in eos("enrich", "Auth", code=1).err
