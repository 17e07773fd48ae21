import pytest

from eos_core import EosError, Filters, NotFoundError, export


@pytest.fixture(autouse=True)
def archive(write, fake):
    write(
        {
            "title": "Open",
            "type": "work",
            "status": "active",
            "period": {"start": "2020-03", "end": "2021"},
            "technology": ["JavaScript"],
            "tags": ["Web"],
            "reflection": "regret",
            "result": [
                {"text": "Shipped", "date": "2023-05", "evidence": ["a", "b"]},
                {"text": "waiting", "pending": True},
            ],
            "evidence": [
                {
                    "id": "a",
                    "location": "https://forge.example/secret/commit/abcdef1",
                    "private": True,
                },
                {"id": "b", "location": "notes/plan.md"},
            ],
        }
    )
    write({"title": "Draft"}, "draft.json")
    write(
        {
            "title": "Hidden",
            "status": "active",
            "visibility": "private",
            "period": {"start": "2019", "ongoing": True},
        },
        "private.json",
    )


def test_the_public_view_hides_but_counts(eos):
    result = eos("export", "dump")
    (record,) = result.json()
    (claim,) = record["result"]
    assert (claim["proof"], claim["evidence"], claim["hidden"]) == (
        "linked",
        [],
        {"commit": 1, "file": 1},
    )
    for word in ("regret", "secret", "plan.md", "waiting"):
        assert word not in result.out
    for reason in (
        "1 draft",
        "1 private record",
        "1 pending addition",
        "1 reflection",
        "2 private or local links",
    ):
        assert reason in result.err


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        (["--include", "private"], {"Hidden", "secret"}),
        (["--include", "reflections"], {"regret"}),
        (["--status", "draft,active"], {"Draft"}),
    ],
)
def test_each_way_of_widening_stands_alone(eos, flags, shown):
    out = eos("export", "dump", *flags).out
    assert {
        word for word in ("Hidden", "secret", "regret", "Draft", "waiting") if word in out
    } == shown


def test_what_is_hidden_cannot_be_fetched_or_found(ctx):
    view = ctx.public_view()
    with pytest.raises(NotFoundError):
        view.get(ctx.archive.resolve("Draft"))
    for word in ("regret", "waiting", "Hidden"):
        assert view.search(word).hits == ()
        assert len(ctx.owner_view().search(word).hits) == 1
    with pytest.raises(EosError, match="public view"):
        export(ctx, "dump", ctx.owner_view())


def test_a_record_made_private_after_the_listing_is_not_shown(ctx, eos):
    view = ctx.public_view()
    assert len(view.summaries()) == 1
    eos("set", "Open", "visibility", "private")
    assert list(view) == []


@pytest.mark.parametrize(
    ("filters", "titles"),
    [
        ({}, ["Hidden", "Open", "Draft"]),
        ({"type": ["Work"]}, ["Open"]),
        ({"tech": ["js"], "tag": ["web"]}, ["Open"]),
        ({"tech": ["Java"]}, []),
        ({"since": "2023"}, ["Hidden", "Open"]),
        ({"since": "Jun 2023"}, ["Hidden"]),
        ({"until": "2020/2"}, ["Hidden"]),
    ],
)
def test_filters(ctx, filters, titles):
    assert [
        summary.title for summary in ctx.owner_view(Filters.parse(**filters)).summaries()
    ] == titles


@pytest.mark.parametrize(
    "flags",
    [
        ["--type", "wrok"],
        ["--since", "soon"],
        ["--since", "2024", "--until", "2023"],
        ["--include", "all"],
    ],
)
def test_a_wrong_filter_is_wrong_usage(eos, flags):
    assert "error:" in eos("export", "dump", *flags, code=2).err


def test_out_never_writes_into_the_archive(eos, home, tmp_path):
    for name in ("config.toml", "experiences/note.json", "history/../experiences/new.json"):
        assert "belongs to the archive" in eos("export", "dump", "--out", home / name, code=2).err
    eos("export", "dump", "--out", tmp_path, code=2)
    eos("export", "dump", "--out", tmp_path / "new" / "out.json")
    assert "Shipped" in (tmp_path / "new" / "out.json").read_text()


def test_an_export_without_an_unreadable_record_says_so(eos, write):
    write("{", "broken.json")
    result = eos("export", "dump", code=1)
    assert "Shipped" in result.out
    assert "broken.json" in result.err


def test_the_plain_scan_needs_every_word(eos):
    eos("config", "set", "plugins.disabled", "eos-search")
    (hit,) = eos("search", "SHIP", "open", "--json").json()
    assert (hit["title"], hit["snippet"], hit["proof"], hit["highlights"]) == (
        "Open",
        "Shipped",
        "linked",
        [[0, 4]],
    )
    assert "Shipped  [linked]" in eos("search", "shipped").out
    assert "Nothing matches" in eos("search", "shipped", "zebra").err
    assert "past the limit" in eos("search", "a" * 1001, code=2).err
    eos("search", "x", "--jsn", code=2)
