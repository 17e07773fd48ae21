"""The index is only a cache."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from eos_core import CancelledError, Context, Progress, Verdict, Verifier, hookimpl
from eos_search.index import store


def parts(home):
    return sorted(home.glob("cache/search/*/*"))


@pytest.fixture
def indexed(monkeypatch):
    """The names of the records that have been indexed."""
    names, analyze = [], store.entries_of

    def watch(record):
        names.append(record.id.removeprefix("exp_"))
        return analyze(record)

    monkeypatch.setattr(store, "entries_of", watch)
    return names


@pytest.fixture
def archive(write):
    return [write(name, f"Shared {name}") for name in ("alpha", "bravo", "delta", "hotel")]


def test_only_what_changed_is_indexed_again(archive, write, find, indexed):
    assert len(find("shared")) == 4
    indexed.clear()
    times = archive[0].stat()
    archive[0].write_text(archive[0].read_text().replace("Shared alpha", "Shared gamma"))
    os.utime(archive[0], ns=(times.st_atime_ns, times.st_mtime_ns))
    archive[1].unlink()
    archive[2].rename(archive[2].with_name("renamed.json"))
    write("india", "Shared india")
    assert (find("gamma"), find("alpha"), find("bravo")) == (["alpha"], [], [])
    assert sorted(find("shared")) == ["alpha", "delta", "hotel", "india"]
    assert sorted(indexed) == ["alpha", "india"]


def test_many_edits_leave_few_parts_and_the_same_answers(ctx, home, write):
    for number in range(20):
        write(f"r{number % 13}", f"Shared edit {'word ' * number}")
        grown = ctx.owner_view().search("shared word")
    assert len(parts(home)) <= 9
    shutil.rmtree(home / "cache")
    assert ctx.owner_view().search("shared word") == grown


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"alpha", b"omega") + b"\0"),
    ],
)
def test_damage_to_any_file_gives_the_same_answers(ctx, home, archive, damage):
    expected = ctx.owner_view().search("shared alpha")
    for number in range(len(list(parts(home)[0].iterdir()))):
        (part,) = parts(home)
        damage(sorted(part.iterdir(), key=lambda file: file.suffix)[number])
        assert ctx.owner_view().search("shared alpha") == expected
        assert not part.exists()


def test_an_index_that_cannot_be_written_still_answers(eos, archive, find, indexed, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("eos_search.index.parts.write_atomically", refuse)
    assert find("alpha") == find("alpha") == ["alpha"]
    assert len(indexed) == 4
    assert "Read-only file system" in eos("index", "rebuild", code=1).err


def test_a_file_in_the_way_of_the_index_is_harmless(eos, home, archive, find):
    (home / "cache").mkdir()
    (home / "cache" / "search").write_text("in the way")
    assert find("alpha") == ["alpha"]
    assert eos("index", "rebuild", "--json").json() == {"indexed": 4}
    assert len(parts(home)) == 1


def test_searches_at_once_agree_while_the_home_is_locked(ctx, home, archive):
    def search(_):
        return Context(home).owner_view().search("shared")

    with ctx.archive.locked(), ThreadPoolExecutor(4) as pool:
        results = set(pool.map(search, range(8)))
    assert [len(result.hits) for result in results] == [4]


def test_a_part_removed_by_another_process_finishes_the_search(ctx, home, archive, find):
    find("alpha")
    with store.Index(ctx.owner_view(), ctx) as index:
        shutil.rmtree(parts(home)[0])
        (entry,) = index.matches(["alpha"])
        assert index.entry(entry).text == "Shared alpha"


def test_an_abandoned_build_is_cleared_once_it_is_old(home, archive, find):
    find("alpha")
    young, old = (parts(home)[0].with_name(f"unfinished-{name}") for name in "ab")
    young.mkdir()
    old.mkdir()
    os.utime(old, (0, 0))
    find("alpha")
    assert (young.exists(), old.exists()) == (True, False)


def test_a_first_build_shows_progress_and_a_later_search_none(archive, find, events):
    find("alpha")
    assert [(e.done, e.total) for e in events if isinstance(e, Progress)][-1] == (4, 4)
    events.clear()
    find("alpha")
    assert events == []


def test_an_interrupted_build_keeps_its_finished_parts(ctx, archive, find, indexed, monkeypatch):
    monkeypatch.setattr(store, "_PART_SIZE", 1)
    with pytest.raises(CancelledError):
        ctx.child(cancelled=lambda: len(indexed) == 3).owner_view().search("shared")
    indexed.clear()
    assert (len(find("shared")), len(indexed)) == (4, 2)


def test_rebuild_purges_deleted_text(eos, home, archive, find):
    find("alpha")
    archive[0].unlink()
    assert eos("index", "rebuild").out == "Indexed 3 experiences.\n"
    assert not any(b"alpha" in file.read_bytes() for file in parts(home)[0].iterdir())


def test_no_home_is_created(eos, home):
    assert eos("search", "anything", "--json").json() == []
    assert eos("index", "rebuild").out == "Indexed 0 experiences.\n"
    assert not home.exists()


def test_a_record_without_words_is_harmless(write, find):
    write("a", title="???")
    assert find("anything") == []


def check(citations, _):
    broken = os.environ["BROKEN_LINK"]
    for citation in citations:
        gone = citation.evidence.location.endswith(broken)
        yield Verdict(citation, "broken" if gone else "ok", "", None)


class Checker:
    @hookimpl
    def eos_verifiers(self):
        target = f"{__name__}:check"
        yield Verifier(name="t", summary="", target=target, claims=lambda _: True, priority=999)


def test_the_proof_follows_verdicts_that_leave_the_counts_alone(eos, write, monkeypatch):
    names = ("alpha", "bravo")
    evidence = [{"id": name, "location": f"https://example.org/{name}"} for name in names]
    write("a", *({"text": name, "evidence": [name]} for name in names), evidence=evidence)
    eos.plugins["checker"] = Checker()
    assert eos("search", "alpha", "--json").json()[0]["proof"] == "linked"
    for broken, proof in (("alpha", "self-reported"), ("bravo", "linked")):
        monkeypatch.setenv("BROKEN_LINK", broken)
        eos("verify", "--offline", code=1)
        assert eos("search", "alpha", "--json").json()[0]["proof"] == proof
