import json

import pytest

from eos_core import Verifier, hookimpl
from tests.eos_core.sources import commit, draft


@pytest.fixture
def proof(eos, offer, record):
    offer(draft({"Batch writes": [1, 2]}))
    return lambda: record("Ledger")["proof"]["cl_Batch"]


@pytest.mark.parametrize(
    ("first", "second", "level", "code"),
    [
        (("ok", True), ("unknown", None), "verified", 0),
        (("ok", True), ("broken", None), "linked", 1),
        (("ok", False), ("ok", None), "linked", 0),
        (("skipped", None), ("unknown", None), "linked", 0),
        (("broken", None), ("broken", None), "self-reported", 1),
    ],
)
def test_the_level_follows_the_verdicts(eos, fake, ctx, proof, first, second, level, code):
    assert proof() == "linked"
    fake.verdicts = {commit(1).location: first, commit(2).location: second}
    rows = eos("verify", "--json", code=code).json()
    assert [row["verdict"] for row in rows] == [first[0], second[0]]
    assert proof() == level
    assert getattr(ctx.archive.summaries()[0], level.replace("-", "_")) == 1


def test_rewording_by_any_route_ends_verified(eos, home, proof, ctx):
    assert "Verified: 1 of 1 claim" in eos("verify").out
    eos("claim", "edit", "Ledger", "Batch", "Led the batching")
    assert proof() == "linked"
    eos("undo")
    (path,) = (home / "experiences").iterdir()
    path.write_text(path.read_text().replace("Batch writes", "Led it all"))
    assert proof() == "linked"
    assert ctx.owner_view().get("Ledger").claims[0].created_by == "user"


def test_the_users_words_and_a_documents_are_never_verified(eos, offer, record):
    offer(draft({"Led fifty people": [1]}, whole=True))
    eos("log", "c2", "--to", "Ledger", "--evidence", commit(2).location)
    eos("add-item", "Ledger", "result", "Unlinked")
    eos("link", "Ledger", commit(3).location)
    eos("verify")
    assert list(record("Ledger")["proof"].values()) == ["linked", "linked", "self-reported"]


def test_a_resume_is_not_proof_of_itself(write, record):
    evidence = [{"id": "e", "location": "cv.pdf"}]
    write(
        {
            "title": "a",
            "source": {"origin": "resume", "ref": "cv.pdf"},
            "evidence": evidence,
            "result": [{"text": "t", "evidence": ["e", "dangling"]}],
        }
    )
    assert list(record("a")["proof"].values()) == ["self-reported"]


def test_fresh_verdicts_are_reused_and_unknown_erases_nothing(eos, fake, proof):
    eos("verify")
    fake.calls.clear()
    assert {row["verdict"] for row in eos("verify", "--json").json()} == {"ok"}
    assert fake.calls == []
    fake.verdicts = {commit(n).location: ("unknown", None) for n in (1, 2)}
    assert "was ok on" in eos("verify", "--refresh", "--strict", code=1).out
    assert proof() == "verified"


def test_a_stale_verdict_is_checked_again(eos, fake, home, proof):
    eos("verify")
    (path,) = (home / "state" / "verdicts").iterdir()
    kept = json.loads(path.read_text())
    kept["verdicts"][commit(1).location][3] = "2001-01-01T00:00:00Z"
    path.write_text(json.dumps(kept))
    fake.calls.clear()
    eos("verify")
    assert fake.calls == [commit(1).location]


def test_offline_asks_no_network_verifier(eos, fake, proof):
    fake.calls.clear()
    assert {row["detail"] for row in eos("verify", "--offline", "--json").json()} == {
        "needs the network"
    }
    assert fake.calls == []


def test_changing_a_location_drops_its_verdict(eos, home, proof):
    eos("verify")
    (path,) = (home / "experiences").iterdir()
    path.write_text(path.read_text().replace("/a/b/", "/a/c/"))
    assert proof() == "linked"


@pytest.mark.parametrize(("fault", "code"), [(KeyboardInterrupt(), 130), (RuntimeError("bug"), 0)])
def test_a_stopped_verifier_keeps_what_it_learnt(eos, fake, proof, fault, code):
    fake.verdicts = {commit(2).location: fault}
    eos("verify", code=code)
    assert proof() == "verified"


def test_verdicts_follow_a_merge(eos, proof, record):
    eos("verify")
    eos("add", "--title", "Job")
    eos("merge", "Job", "Ledger")
    assert record("Job")["proof"]["cl_Batch"] == "verified"


def test_a_verdict_is_not_fresh_once_the_user_is_someone_else(eos, fake, proof):
    eos("verify")
    fake.verdicts = {commit(n).location: ("ok", False) for n in (1, 2)}
    eos("config", "set", "profile.headline", "Cook")
    eos("verify")
    assert proof() == "verified"
    eos("config", "set", "profile.identities", "@other")
    eos("verify")
    assert proof() == "linked"


def test_a_verifier_that_cannot_tell_what_it_claims_stops_no_other(eos, proof):
    class Faulty:
        @hookimpl
        def eos_verifiers(self):
            yield Verifier(
                name="faulty", summary="", target="a:b", claims=lambda e: 1 / 0, priority=2000
            )

    eos.plugins["faulty"] = Faulty()
    assert "'faulty' failed" in eos("verify").err
    assert proof() == "verified"


def test_the_total_counts_the_claims_of_records_with_no_evidence(eos, proof):
    eos("log", "Gave a talk")
    assert "Verified: 1 of 2 claims" in eos("verify").out
    assert "Verified: 1 of 1 claim" in eos("verify", "Ledger").out
