import json
import os

import pytest

from eos_core import Claim, ConflictError, Context, EosError, Experience, edits, revision_of
from tests.eos_core.sources import draft


def files(home):
    return {
        p.name: p.read_bytes()
        for name in ("experiences", "dismissed")
        for p in (home / name).glob("*")
    }


def test_undo_walks_back_through_whole_operations(eos, offer, home):
    states = [files(home)]
    offer(*(draft({f"Work{n}": [n]}, keys=[f"k{n}"], title=f"T{n}") for n in range(40)))
    for command in (
        ["confirm", "--all"],
        ["merge", "T1", "T2"],
        ["delete", "T3", "-y"],
        ["set", "T4", "role", "x"],
    ):
        states.append(files(home))
        eos(*command)
    for state in reversed(states):
        eos("undo")
        assert files(home) == state
    assert "config set plugins.disabled" in eos("undo").out
    assert "nothing to undo" in eos("undo", code=1).err


def test_undo_refuses_to_overwrite_a_hand_edit(eos, offer, home):
    offer(draft({}, keys=["a"], title="A"), draft({}, keys=["b"], title="B"))
    path = eos("path", "B").out.strip()
    with open(path, "a") as file:
        file.write("// mine")
    before = files(home)
    assert "edited by hand" in eos("undo", code=1).err
    assert files(home) == before


def test_history_tells_what_changed_even_of_a_deleted_record(eos):
    eos("add", "--title", "T", "--result", "a", "--result", "b", "--tag", "old")
    eos("set", "T", "start", "2020")
    eos("set", "T", "start", "2020")
    eos("set", "T", "tags", "new")
    eos("claim", "move", "T", "b", "1")
    eos("link", "T", "https://x.example/", "--claim", "Result", code=1)
    eos("delete", "T", answers=["y"])
    assert [op["changes"][0]["details"] for op in eos("history", "T", "--json").json()] == [
        ["deleted"],
        ["result: reordered"],
        ['tags: added "new"', 'tags: removed "old"'],
        ['period.start: nothing → "2020"'],
        ["created"],
    ]
    assert json.loads(eos("history", "T", "--before", "3").out)["tags"] == ["old"]
    assert "2 of 5 shown" in eos("history", "--limit", "2").err


def test_versions_of_a_large_record_share_their_pieces(ctx, home):
    record = ctx.archive.add(
        Experience(title="Big", result=[Claim(text=os.urandom(100).hex()) for _ in range(2500)])
    )
    first = ctx.archive.stored(record.id).data
    for number in range(10):
        ctx.archive.update(
            "Big", lambda e, n=number: edits.add_claim(e, "contribution", f"edit {n}")
        )
    assert sum(path.stat().st_size for path in (home / "history").rglob("*.*")) < 2 * len(first)
    for _ in range(10):
        ctx.archive.undo()
    assert ctx.archive.stored(record.id).data == first


def test_a_damaged_version_is_never_restored(eos, home):
    eos("add", "--title", "T")
    eos("set", "T", "role", "x")
    (version,) = (home / "history" / "versions").iterdir()
    version.write_text('{"title": "Forged"}')
    assert "damaged" in eos("undo", code=1).err


@pytest.mark.parametrize("store", ["json", "memory"])
def test_every_store_checks_revisions_and_has_undo(home, store):
    archive = Context(home, store=store).archive
    id = archive.add(Experience(title="T")).id
    read = revision_of(archive.stored(id).data)
    archive.update(id, lambda e: edits.set_field(e, "role", "first"), expected=read)
    with pytest.raises(ConflictError):
        archive.update(id, lambda e: edits.set_field(e, "role", "second"), expected=read)
    with pytest.raises(ConflictError):
        archive.add(Experience(id=id, title="Again"))
    archive.undo()
    assert archive.get(id).role == ""
    archive.undo()
    assert archive.summaries() == []


def test_a_hand_edit_during_an_operation_rolls_all_of_it_back(ctx, home):
    first, second = (ctx.archive.add(Experience(title=title)).id for title in "ab")

    def change_both():
        with ctx.archive.change("both") as transaction:
            for id in (first, second):
                record = transaction.get(id)
                record.role = "x"
                transaction.put(record)
            (home / "experiences" / f"{second}.json").write_text('{"title": "By hand"}')

    with pytest.raises(ConflictError):
        change_both()
    assert (ctx.archive.get(first).role, ctx.archive.get(second).title) == ("", "By hand")
    assert [operation.summary for operation in ctx.archive.history()] == ["add", "add"]


@pytest.mark.parametrize("name", ["../x", "/etc/x", "C:\\x", "a\\..\\..\\x"])
def test_an_operation_stays_inside_the_home(ctx, name):
    with pytest.raises(EosError, match="outside the home"), ctx.archive.change("x") as transaction:
        transaction.put_file(name, b"")
