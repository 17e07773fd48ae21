"""What schema 3's fields let into the public view, and what they keep out."""

import json

import pytest

from eos_core import Experience, Filters, decode_record, edits, highlights, phrases


def commit(digit, subject, date):
    location = f"https://github.com/example/acmepay/commit/{digit * 40}"
    return {"id": f"ev_{digit}", "location": location, "description": subject, "date": date}


def imported(id, text, *evidence, **more):
    return {"id": id, "text": text, "evidence": evidence, "created_by": "import:git", **more}


@pytest.fixture
def add(ctx):
    def add(**changes):
        fields = {
            "title": "acmepay",
            "status": "active",
            "period": {"start": "2022-03-14", "end": "2024-06-02"},
            "technology": ["Go", "SQL"],
            "technology_months": {"Go": ["2022-03", "2024-06"], "SQL": ["2022-03"]},
            "facts": [
                {"kind": "began", "date": "2022-03-14"},
                {"kind": "commits", "date": "2022-03", "count": 1, "total": 1},
                {"kind": "commits", "date": "2024-06", "count": 2, "total": 3},
            ],
            "contribution": [
                imported("cl_sso", "Sign-on for Globex", "ev_1", "ev_2", theme="Globex")
                | {"date": "2024-06-01", "detail": "Globex asked", "weight": 0.9},
                imported("cl_csv", "Export CSV", "ev_3", theme="Globex", weight=0.2),
            ],
            "result": [{"id": "cl_won", "text": "Kept the account", "about": "cl_sso"}],
            "evidence": [
                commit("1", "Sign-on for Globex", "2022-03-14"),
                commit("2", "More Globex", "2024-06-01"),
                commit("3", "Export CSV", "2024-06-02"),
            ],
        }
        return ctx.archive.add(Experience.model_validate(fields | changes))

    return add


def everything_in(view):
    return json.dumps([[record.to_json() for record in view], view.summaries()])


def test_a_rewording_takes_the_name_out_of_detail_evidence_and_theme(ctx, add):
    add()
    assert ctx.public_view().get("acmepay").contribution[1].theme == "Globex"
    ctx.archive.update("acmepay", lambda record: edits.reword_claim(record, "cl_sso", "Sign-on"))
    assert "Globex" not in everything_in(ctx.public_view())
    assert len(ctx.public_view().get("acmepay").contribution[0].evidence) == 2
    assert ctx.owner_view().get("acmepay").contribution[0].detail == "Globex asked"


def test_a_private_piece_hides_its_story_and_its_evidence(ctx, add):
    add()
    ctx.archive.update("acmepay", lambda record: setattr(record.contribution[0], "private", True))
    shown = ctx.public_view().get("acmepay")
    assert [claim.text for claim in shown.claims] == ["Export CSV"]
    assert [item.id for item in shown.evidence] == ["ev_3"]
    assert len(ctx.public_view(include=["private"]).get("acmepay").claims) == 3


def test_a_shared_record_shows_only_what_was_written_for_it(ctx, add):
    job = ctx.archive.add(Experience(title="Engineer", type="work", status="active"))
    record = add(visibility="private", shared_as="A payments platform", parent=job.id)
    ctx.archive.update(record.id, lambda r: setattr(r.contribution[0], "shared_as", "Built SSO"))
    shown = ctx.public_view().get("A payments platform")
    (claim,) = shown.claims
    assert (claim.text, claim.date, shown.parent) == ("Built SSO", "2024-06", None)
    assert phrases.backing([claim]) == "2 private commits"
    text = everything_in(ctx.public_view())
    for secret in ("acmepay", "Globex", record.id, "cl_sso", "1111", "ev_1", "2022-03-14"):
        assert secret not in text
    ctx.archive.update(record.id, lambda r: setattr(r, "shared_under_parent", True))
    assert ctx.public_view().get("A payments platform").parent == job.id


def test_a_private_job_is_not_named_as_a_parent(ctx, add):
    job = ctx.archive.add(Experience(title="Engineer", status="active", visibility="private"))
    add(parent=job.id)
    assert job.id not in everything_in(ctx.public_view())
    assert ctx.owner_view().get("acmepay").parent == job.id


def test_a_period_selects_by_the_dates_of_the_evidence(ctx, add):
    add()
    shown = ctx.public_view(Filters.parse(until="2022")).get("acmepay")
    piece, result = shown.claims
    assert (piece.date, [item.id for item in piece.evidence]) == ("2022-03-14", ["ev_1"])
    assert (result.about, result.unplaced) == ("cl_sso", False)
    assert phrases.role(shown.facts) == "Began the repository; all of its commits"
    later = ctx.public_view(Filters.parse(since="2024")).get("acmepay")
    assert (later.technology, phrases.role(later.facts)) == (("Go",), "66% of its commits")


@pytest.mark.parametrize(("start", "unplaced"), [("2024-02", 0), ("2018", 1)])
def test_an_undated_claim_is_in_a_period_that_holds_its_whole_record(ctx, add, start, unplaced):
    add(period={"start": start, "end": "2024-11"}, contribution=["Wrote it"], result=[])
    shown = ctx.public_view(Filters.parse(since="2024", until="2024")).get("acmepay")
    chosen = highlights(shown, dated_only=True)
    assert (len(chosen.chosen), len(chosen.unplaced)) == (1 - unplaced, unplaced)


def test_pinned_claims_lead_and_each_theme_speaks_before_any_speaks_twice(ctx, add):
    add(
        own_themes=["A", "B"],
        result=[],
        contribution=[
            imported("a1", "a1", theme="A", weight=0.9),
            imported("a2", "a2", theme="A", weight=0.8),
            imported("b1", "b1", theme="B", weight=0.3),
            imported("up", "up", routine=True),
            imported("pin", "pin", weight=0.1, pinned=True),
        ],
    )
    shown = ctx.public_view().get("acmepay")
    chosen = highlights(shown, pieces=3)
    assert [piece.claim.text for piece in chosen.chosen] == ["pin", "a1", "b1"]
    assert ([theme.name for theme in chosen.themes], chosen.left_out) == (["A", "B"], 1)
    assert highlights(shown, pieces=2, prefer={"b1": 1}).chosen[1].claim.text == "b1"


def test_a_users_own_key_in_an_older_file_is_not_taken_for_a_new_field():
    claim = {"text": "a", "detail": "for my eyes", "weight": "heavy"}
    stored = {"schema_version": 2, "title": "t", "facts": "some", "contribution": [claim]}
    record = decode_record(json.dumps(stored).encode(), "x")
    assert record.model_extra == {"old_facts": "some"}
    assert record.contribution[0].model_extra == {
        "old_detail": "for my eyes",
        "old_weight": "heavy",
    }
