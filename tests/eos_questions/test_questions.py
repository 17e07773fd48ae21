import pytest

from eos_core import Experience, highlights
from eos_questions import is_an_answer, missing_from


@pytest.mark.parametrize("text", ["", "I don’t know.", "Not sure yet", "n/a", "不知道。", "我忘了"])
def test_not_knowing_is_no_answer(text):
    assert not is_an_answer(text)


@pytest.mark.parametrize(
    "text", ["No outage since", "I don't know why, but p99 fell", "没有再宕机"]
)
def test_an_answer_may_start_like_a_refusal(text):
    assert is_an_answer(text)


def test_only_what_is_missing_is_asked(ctx):
    fields = {
        "title": "Ledger",
        "contribution": [{"id": "a", "text": "Batch writes", "detail": "One commit a batch."}],
        "result": [{"text": "Twice as fast", "about": "a"}],
    }
    ctx.archive.add(Experience.model_validate(fields))
    (piece,) = highlights(ctx.owner_view().get("Ledger")).chosen
    assert [question.field for question in missing_from(piece)] == ["challenge"]
