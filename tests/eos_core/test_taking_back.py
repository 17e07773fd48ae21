import pytest

from eos_core import ConflictError, Experience, NotFoundError, edits


def test_undo_of_a_named_operation_spares_a_later_one(ctx):
    ctx.archive.add(Experience(title="First"))
    first = next(ctx.archive.history()).id
    ctx.archive.add(Experience(title="Second"))

    with pytest.raises(ConflictError):
        ctx.archive.undo(expected=first)
    assert len(ctx.archive.summaries()) == 2

    ctx.archive.undo()
    ctx.archive.undo(expected=first)
    assert ctx.archive.summaries() == []


def test_unlink_detaches_from_one_claim_or_from_the_record():
    record = Experience(title="T", contribution=["One", "Two"])
    for claim in ("One", "Two"):
        item = edits.link(record, "https://example.com/1", claim=claim)

    edits.unlink(record, item.id, claim="One")
    assert [claim.evidence for claim in record.contribution] == [[], [item.id]]
    assert record.evidence == [item]

    edits.unlink(record, item.location)
    assert [claim.evidence for claim in record.contribution] == [[], []]
    assert record.evidence == []
    with pytest.raises(NotFoundError):
        edits.unlink(record, item.id)
