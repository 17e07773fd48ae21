"""The order of hits, and what each one shows."""

import pytest

from eos_core import Filters


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


@pytest.mark.parametrize(
    ("query", "exact", "other"),
    [
        ("migration", "A migration", "Migrated"),
        ("js", "Some js", "JavaScript"),
        ("支付网关", "统一支付网关", "网关与支付"),
    ],
)
def test_exact_hits_come_first(write, find, query, exact, other):
    write("exact", exact)
    write("other", other)
    assert find(query) == ["exact", "other"]


def test_the_typed_word_leads_its_translation_whatever_the_weight(write, find):
    write("typed", {"text": "批量写入结算记录", "weight": 0.05}, schema_version=3)
    write("other", {"text": "Settlement", "weight": 0.9}, title="Settlement", schema_version=3)
    assert find("结算") == ["typed", "other"]


def test_a_title_weighs_more_than_a_body(write, find):
    write("body", *(f"Cache number {n}" for n in range(5)), description="cache cache")
    write("label", tags=["cache"], description="cache")
    write("head", title="Cache")
    assert find("cache")[0] == "head"


def test_words_in_one_claim_beat_words_in_two(write, find):
    write("apart", "Warm the cache", "Measure latency")
    write("along", "Cache latency", "Measure warmth")
    assert find("cache latency") == ["along", "apart"]


def test_the_language_beats_the_verb(write, find):
    write("verb", "Let the old servers go")
    write("name", "Rewrote the old servers in Go")
    assert find("go") == ["name", "verb"]


def test_a_long_record_does_not_drown_a_short_one(write, find):
    write("long", *(f"Fix {('cache', 'invalidation')[n % 2]} in module {n}" for n in range(2000)))
    write("short", "Invalidated the cache on write")
    assert find("cache") == ["short", "long"]
    assert find("cache invalidation") == ["short"]
    assert find("module 1999") == ["long"]


def test_a_hit_shows_the_claim_with_its_proof(ctx, write):
    claim = {"id": "cl_1", "text": "Batched the Café's writes，减少锁竞争", "evidence": ["e"]}
    evidence = [{"id": "e", "location": "https://example.org/post"}]
    write("a", "Batch jobs", title="Batch cafe", result=[claim], evidence=evidence)
    (hit,) = ctx.owner_view().search("batching cafe 竞争").hits
    assert (hit.field, hit.claim, hit.proof) == ("result", "cl_1", "linked")
    assert marked(hit) == ["Batched", "Café", "竞争"]


def test_a_claim_is_shown_in_preference_to_the_title(ctx, write):
    write("a", "Tuned the ledger", title="Ledger service")
    assert ctx.owner_view().search("ledger service").hits[0].snippet == "Tuned the ledger"


def test_a_long_text_is_cut_around_the_match(ctx, write):
    write("a", description="ﬁller " * 500 + "needle " + "ﬁller " * 500)
    (hit,) = ctx.owner_view().search("needle").hits
    assert marked(hit) == ["needle"]
    assert hit.snippet[0] == hit.snippet[-1] == "…"
    assert len(hit.snippet) < 250


def test_filters_apply_before_the_limit(ctx, write):
    for number in range(3):
        write(f"work{number}", title="Ledger", type="work")
    write("hobby", "A ledger", type="personal")
    assert len(ctx.owner_view().search("ledger", 2).hits) == 2
    (hit,) = ctx.owner_view(Filters(type=("personal",))).search("ledger", 1).hits
    assert hit.id == "exp_hobby"


def test_the_command_says_that_it_corrected(eos, write):
    write("a", "Batch the [bold]settlement[/] writes", "In Hadoop")
    result = eos("search", "setlement")
    assert "'settlement'" in result.err
    assert "Batch the [bold]settlement[/] writes  [self-reported]" in result.out
    assert eos("search", "settlement", "-hadoop", "--json").json() == []


def test_the_command_marks_partial_matches_and_says_what_is_nowhere(eos, write):
    write("a", "Batch the settlement writes", "Report each settlement")
    (hit,) = eos("search", "settlement", "zebra", "--json").json()
    assert (hit["partial"], hit["missing"], len(hit["more"])) == (True, ["zebra"], 1)
    assert eos("search", "settlement", "zebra").out.count("(partial, without zebra)") == 2
    assert eos("search", "settlement", "--json").json()[0]["partial"] is False
    nothing = eos("search", "Have I done settlement in Kafka?")
    assert (nothing.out, "Found nowhere: Kafka" in nothing.err) == ("", True)


def test_the_public_view_never_matches_or_suggests_private_text(ctx, write, find):
    write("draft", "Albatross", status="draft")
    write("private", "Buffalo", visibility="private")
    write(
        "public",
        "Shipped with token=cheetah99 from /home/dolphin/src",
        {"text": "Elephant", "pending": True},
        reflection="Flamingo",
        evidence=[{"location": "https://example.org/x", "description": "Giraffe", "private": True}],
    )
    for word in ("albatross", "buffalo", "cheetah99", "dolphin", "elephant", "flamingo", "giraffe"):
        assert len(find(word)) == 1
        for typed in (word, word[:-1], word + "x"):
            result = ctx.public_view().search(typed)
            assert (result.hits, result.corrected) == ((), None)
        assert find(f"shipped -{word}", ctx.public_view()) == ["public"]
    assert "cheetah" not in ctx.public_view().search("shipped").hits[0].snippet
    assert find("flamingo", ctx.public_view(include=["reflections"])) == ["public"]


def test_a_hidden_or_reworded_piece_matches_by_nothing_that_it_hides(ctx, write, find):
    hidden = {"text": "Albatross", "theme": "Buffalo", "detail": "Cheetah", "private": True}
    shared = {"text": "Dolphin", "theme": "Elephant", "detail": "Flamingo", "shared_as": "Queues"}
    write("a", hidden, "Shipped", schema_version=3)
    write("b", shared, title="Giraffe", visibility="private", shared_as="A bank", schema_version=3)
    assert len(find("queues", ctx.public_view())) == 1
    for word in ("albatross", "buffalo", "cheetah", "dolphin", "elephant", "flamingo", "giraffe"):
        assert len(find(word)) == 1
        assert find(word, ctx.public_view()) == find(word[:-1], ctx.public_view()) == []


def test_a_record_made_private_leaves_the_public_index(ctx, write, find):
    write("a", "Albatross")
    write("b", "Buffalo")
    assert find("albatross", ctx.public_view()) == ["a"]
    write("a", "Albatross", visibility="private")
    assert find("albatross", ctx.public_view()) == find("albatros", ctx.public_view()) == []
