"""What a later import does with themes, details, figures, flags and visibility."""

import dataclasses

import pytest

from eos_core import (
    Claim,
    Fact,
    Notice,
    Release,
    open_to_regrouping,
    pending_changes,
    propose_draft,
)
from tests.eos_core.sources import commit, draft

FIRST = {"Batch writes": [1, 2], "Add retries": [3]}
MORE = {**FIRST, "Cache reads": [4]}


def annotated(claims, notes, **fields):
    """`notes` maps the first word of a claim to what the importer says of it."""
    offered = draft(claims, **fields)
    for claim in offered.experience.contribution:
        for name, value in notes.get(claim.text.split()[0], {}).items():
            setattr(claim, name, value)
    return offered


def themed(claims, theme="Storage"):
    return annotated(claims, {text.split()[0]: {"theme": theme} for text in claims})


def commits(month, count, total=None):
    return Fact(kind="commits", date=month, count=count, total=total)


def with_result(offered, about="cl_Batch", number=1):
    result = Claim(id="cl_faster", text="3x faster", about=about, evidence=[commit(number).id])
    offered.experience.result.append(result)
    return offered


@pytest.fixture
def stored(record):
    return lambda name: {c["id"]: c.get(name) for c in record("Ledger")["contribution"]}


@pytest.fixture
def public(eos):
    return lambda: [{**each, "revision": ""} for each in eos("export", "dump").json()]


def enriched():
    notes = {
        "theme": "Storage",
        "names_theme": True,
        "weight": 0.8,
        "release": Release(name="1.0", date="2020-07"),
        "detail": "One write for each batch.",
        "detail_evidence": commit(1).id,
    }
    return with_result(
        annotated(
            FIRST,
            {"Batch": notes},
            technology=["Go"],
            technology_months={"Go": ["2020-01"]},
            facts=[commits(f"2020-{month:02}", 1, 2) for month in range(1, 13)],
        )
    )


def test_annotations_and_figures_wait_for_confirm_as_a_few_proposals(eos, offer, record, public):
    offer(draft(FIRST))
    eos("confirm", "--all")
    before = public()
    assert "claims: 1 claim with a theme, 1 with a detail" in offer(enriched()).out
    assert public() == before
    assert len(record("Ledger")["proposals"]) == 4
    assert "nothing new" in offer(enriched()).out
    eos("confirm", "--all")
    (after,) = public()
    batch = after["contribution"][0]
    assert (batch["theme"], batch["weight"], batch["release"]["name"]) == ("Storage", 0.8, "1.0")
    assert batch["detail"] == "One write for each batch."
    assert after["result"][0]["about"] == batch["id"]
    assert (after["facts"]["commits"], after["technology_months"]) == (12, {"Go": ["2020-01"]})
    assert "nothing new" in offer(enriched()).out


def test_a_preview_counts_moved_evidence_in_one_line(eos, offer):
    offer(draft(FIRST))
    eos("confirm", "--all")
    rebased = draft({"Batch writes": [5, 6], "Add retries": [7]})
    moves = [(commit(n).location, commit(n + 4).location) for n in (1, 2, 3)]
    said = offer(dataclasses.replace(rebased, rewritten=moves)).out
    assert "~ 3 items of evidence have new addresses" in said
    assert "ev_" not in said


def test_refused_annotations_are_not_offered_again(eos, offer):
    offer(draft(FIRST))
    eos("confirm", "--all")
    offer(enriched())
    eos("confirm", "--all", "--discard")
    assert "nothing new" in offer(enriched()).out


def test_a_detail_that_the_user_removed_stays_away(ctx, offer, stored):
    offer(enriched())
    ctx.archive.update("Ledger", lambda record: setattr(record.contribution[0], "detail", ""))
    offer(enriched(), draft(MORE))
    assert not stored("detail")["cl_Batch"]


def test_two_sources_of_one_history_count_nothing_twice(offer, record):
    def counted():
        return sorted((fact["kind"], fact["count"]) for fact in record("Ledger")["facts"])

    offer(draft(FIRST, facts=[commits("2020-01", 3, 9)]))
    reviewed = Fact(kind="reviewed", date="2020-02", count=5)
    offer(draft(FIRST, facts=[commits("2020-01-15", 2), reviewed]), source="other:x")
    assert counted() == [("commits", 3), ("reviewed", 5)]
    assert "nothing new" in offer(draft(FIRST, facts=[commits("2020-01", 3, 20)])).out
    offer(draft({"Add retries": [3]}, facts=[commits("2020-01", 1, 1)]))  # A shallow clone.
    assert counted() == [("commits", 3), ("reviewed", 5)]
    offer(draft(FIRST, facts=[commits("2020-02", 2, 9)]))  # After a squash.
    assert counted() == [("commits", 2), ("reviewed", 5)]


def test_merged_repositories_keep_their_own_figures(eos, offer, record):
    tools = {"keys": ["repo:b"], "title": "Tools"}
    offer(draft(FIRST, facts=[commits("2020-01", 3)]))
    offer(draft({"Other": [9]}, facts=[commits("2020-01", 1)], **tools))
    eos("merge", "Ledger", "Tools")
    offer(draft(MORE, facts=[commits("2020-01", 4)]))
    assert sorted(fact["count"] for fact in record("Ledger")["facts"]) == [1, 4]


def test_the_users_themes_and_pins_survive_and_a_rename_is_followed(eos, offer, stored):
    offer(themed(FIRST))
    eos("claim", "pin", "Ledger", "Batch writes")
    eos("theme", "rename", "Ledger", "Storage", "Disks")
    offer(themed(MORE))
    assert set(stored("theme").values()) == {"Disks"}
    eos("claim", "theme", "Ledger", "Add retries", "--to", "")
    offer(themed({**MORE, "Tune it": [5]}, "Speed"))
    assert list(stored("theme").values()) == ["Disks", None, "Disks", "Speed"]
    assert stored("pinned")["cl_Batch"]


def test_a_pending_theme_follows_a_rename_made_meanwhile(eos, offer, stored):
    offer(annotated(FIRST, {"Batch": {"theme": "Acme"}}))
    eos("confirm", "--all")
    offer(themed(FIRST, "Acme"))
    eos("theme", "rename", "Ledger", "Acme", "A client")
    eos("confirm", "--all")
    assert set(stored("theme").values()) == {"A client"}


def test_a_dropped_piece_gets_no_story(eos, offer, record):
    offer(draft(FIRST))
    eos("claim", "drop", "Ledger", "Batch writes")
    offer(with_result(draft(MORE)))
    assert record("Ledger")["result"] == []
    assert [item["description"] for item in record("Ledger")["evidence"]] == ["c3", "c4"]


def test_a_dropped_claim_stays_away_after_a_rebase(eos, offer, stored):
    offer(draft(FIRST))
    eos("claim", "drop", "Ledger", "Add retries")
    rebased = draft({"Batch writes": [1, 2], "Retry, reworded": [7]})
    offer(dataclasses.replace(rebased, rewritten=[(commit(3).location, commit(7).location)]))
    assert list(stored("id")) == ["cl_Batch"]


def test_a_draft_that_says_nothing_starts_private(eos, ctx, offer, record):
    offer(draft(FIRST, visibility=None))
    eos("confirm", "--all")
    assert "stays private" in offer(draft(MORE), flags=["--visibility", "public"]).err
    eos("confirm", "--all")
    assert record("Ledger")["visibility"] == "private"
    agents = propose_draft(ctx, draft({"Other": [9]}, keys=["agent"]), via="mcp")
    assert agents.experience.visibility == "private"


@pytest.mark.parametrize(
    ("said", "flags", "visibility"),
    [
        (None, [], "public"),
        (None, ["--visibility", "private"], "private"),
        ("private", [], "private"),
    ],
)
def test_the_flag_opens_only_a_draft_that_nobody_hid(offer, record, said, flags, visibility):
    offer(draft(FIRST, visibility=said), flags=flags)
    offer(draft(FIRST, visibility=said), flags=["--visibility", "public"])
    assert record("Ledger")["visibility"] == visibility


def test_a_terminal_asks_who_the_user_is_and_what_is_public(eos, fake, record):
    two = {"a@example.com": "A <a@example.com>", "b@example.com": "B <b@example.com>"}
    mine = dataclasses.replace(draft(FIRST, visibility=None), identities=["B <b@example.com>"])
    other = draft({"Other": [9]}, keys=["repo:b"], title="Tools", visibility=None)
    fake.offers = [mine, other, Notice("Perhaps you.", "info", candidates=two)]
    result = eos("import", "fake:x", answers=["7", "2", "y", "y", "2", "y"])
    assert len(fake.calls) == 2
    assert eos("config", "get", "profile.identities").out.strip() == "b@example.com"
    assert eos("config", "get", "profile.name").out == "B\n"
    assert [record(name)["visibility"] for name in ("Ledger", "Tools")] == ["private", "public"]
    assert "--include private" in result.err
    assert "Which of these" not in eos("import", "fake:x", answers=[]).err
    fake.offers = [mine, Notice("Perhaps you.", "info", candidates={"a@example.com": "A"})]
    assert "Perhaps you" not in eos("import", "fake:x", "-y").err


def test_a_deleted_history_stays_away_under_any_name(eos, offer, record):
    offer(draft(FIRST, visibility="private"))
    eos("delete", "Ledger", "-y")
    renamed = draft(MORE, keys=["repo:renamed"])
    assert "stays away" in offer(renamed).out
    assert "new" in offer(draft({"Own": [1, 8, 9]}, keys=["repo:sibling"], title="Sibling")).out
    offer(renamed, flags=["--restore"])
    assert record("Ledger")["visibility"] == "private"


def test_flags_are_proposals_on_a_confirmed_record_and_each_can_be_refused(eos, offer, record):
    offer(draft(FIRST))
    eos("set", "Ledger", "organization", "Mine")
    eos("confirm", "--all")
    flags = ["--organization", "Acme", "--type", "work"]
    assert "organization: Mine → Acme" in offer(draft(MORE), flags=flags).out
    assert (record("Ledger")["organization"], record("Ledger")["type"]) == ("Mine", "other")
    assert "type" in eos("confirm", "Ledger", "--refuse", "role", code=None).err
    eos("confirm", "Ledger", "--refuse", "organization", "--refuse", "Cache reads")
    eos("confirm", "Ledger")
    saved = record("Ledger")
    assert (saved["organization"], saved["type"], len(saved["contribution"])) == ("Mine", "work", 2)
    assert "nothing new" in offer(draft(MORE), flags=flags).out


def test_a_pending_change_shows_the_present_value_and_is_refused_alone(eos, ctx, offer, record):
    offer(draft(FIRST, technology=["Python"]))
    eos("confirm", "--all")
    newer = draft(MORE, technology=["Python", "Go", "SQL"])
    newer.experience.technology_months = {"Go": ["2021-03"]}
    offer(newer, flags=["--organization", "Acme"])
    eos("set", "Ledger", "organization", "Mine")
    changes = {c.name: (c.now, c.then) for c in pending_changes(ctx.archive.get("Ledger"))}
    assert changes["technology:Go"] == ("Python", "Python, Go")
    assert changes["organization"] == ("Mine", "Mine")
    eos("confirm", "Ledger", "--refuse", "technology:go")
    eos("confirm", "Ledger")
    saved = record("Ledger")
    assert (saved["technology"], saved.get("technology_months", {})) == (["Python", "SQL"], {})


def test_a_parent_is_given_or_suggested(eos, offer, record):
    job = draft({}, keys=["job"], title="Engineer", period=("2019", "2022"), whole=True)
    job.experience.type, job.experience.organization = "work", "Acme Pay Ltd"

    def by(address, **fields):
        return dataclasses.replace(draft({}, **fields), identities=[f"Sample <{address}>"])

    offer(job)
    assert "Ledger may belong to Engineer" in offer(by("s@acmepay.example")).err
    assert "may belong" not in offer(by("s@gmail.com", keys=["repo:b"], title="Hobby")).err
    early = by("s@acmepay.example", keys=["repo:c"], title="Early", period=("2010", "2011"))
    assert "may belong" not in offer(early).err
    offer(draft(FIRST), job, flags=["--parent", "Engineer"])
    assert record("Ledger")["parent"] == record("Engineer")["id"]
    assert not record("Engineer").get("parent")


def test_a_parent_that_was_deleted_meanwhile_is_not_confirmed(eos, offer, record):
    offer(draft(FIRST), draft({}, keys=["job"], title="Engineer"))
    eos("confirm", "--all")
    offer(draft(FIRST), flags=["--parent", "Engineer"])
    eos("delete", "Engineer", "-y")
    eos("confirm", "--all")
    assert not record("Ledger").get("parent")


def test_documents_learn_as_whom_commits_were_checked_but_no_address(eos, offer, public):
    eos("config", "set", "profile.identities", "me@example.com")
    authors = ["Me <me@example.com>", "Old Name <old@example.com>", "bare@example.com"]
    offer(dataclasses.replace(draft(FIRST), identities=authors))
    eos("confirm", "--all")
    assert public()[0]["checked_as"] == ["Old Name", "another address"]
    assert "@example.com" not in str(public())


def test_regrouping_replaces_only_what_the_user_left_alone(eos, ctx, offer, stored, public):
    old = {"Bundle of three": [1, 2, 3], "Reworded": [4], "Dropped": [5], "Elsewhere": [6]}
    offer(draft(old))
    ctx.archive.update("Ledger", lambda record: record.imports[0].seen.remove("grouped:3"))
    eos("claim", "edit", "Ledger", "Reworded", "In my words")
    eos("claim", "drop", "Ledger", "Dropped")
    eos("confirm", "--all")
    loose = open_to_regrouping(ctx.archive.get("Ledger"), "fake")
    assert loose == {"cl_Bundle", "cl_Elsewhere", *(commit(n).id for n in (1, 2, 3, 6))}
    pieces = {"One": [1], "Two": [2, 3], "Four": [4], "Five": [5]}
    fresh = annotated(pieces, {"One": {"detail": "Because.", "detail_evidence": commit(1).id}})
    assert "--regroup" in offer(draft(old)).err
    before = public()
    assert "1 old claim replaced" in offer(fresh, flags=["--regroup"]).out
    assert set(stored("text").values()) == {"In my words", "One", "Two", "Elsewhere"}
    assert len(public()[0]["contribution"]) == 4
    assert "Because." not in str(public())
    assert "--regroup" not in offer(fresh).err
    eos("undo")
    assert public() == before


def test_a_theme_that_waits_is_no_edit_and_keeps_no_claim_from_regrouping(eos, offer, stored):
    old = {"Bundle of three": [1, 2, 3]}
    offer(draft(old))
    eos("confirm", "--all")
    offer(annotated(old, {"Bundle of three": {"theme": "Money", "detail": "Because."}}))
    offer(draft({"One": [1], "Two": [2, 3]}), flags=["--regroup"])
    assert set(stored("text").values()) == {"One", "Two"}
