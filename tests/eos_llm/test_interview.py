import json
import os
import sys

import pytest

from eos_core import build_experience, edits
from eos_llm import _answers
from tests.eos_llm.model_server import fails, says, serving

FACTS = [
    "Book fair",
    "volunteer",
    "Town library",
    "Organiser",
    "Mar 2023",
    "present",
    "Funds ran low",
]
STORY = ["I [bold]booked[/] the hall", "Rain", "Moved indoors", "Raised about $4,200"]
REST = ["Excel, Canva", "https://example.com/fair", "Start earlier"]
ANSWER = "well I helped move the billing database and latency fell 40%"
TIDY = [
    {"field": "contribution", "text": "Helped move the billing database"},
    {"field": "result", "text": "Latency fell 40%"},
]


def texts(claims):
    return [claim.text for claim in claims]


@pytest.fixture
def billing(ctx):
    """A record whose first open question is what the user did."""
    fields = {"title": "Billing", "type": "work", "organization": "Example Ltd", "role": "Engineer"}
    period = {"start": "2021", "end": "2022"}
    ctx.archive.add(build_experience({**fields, "period": period, "context": "It was slow"}))
    return lambda: ctx.archive.get("Billing")


@pytest.fixture
def server(ctx):
    with serving(ctx) as server:
        yield server


def test_with_no_model_the_answers_are_stored_as_typed(eos, ctx):
    assert "Book fair" in eos("interview", answers=FACTS + STORY + REST).out
    record = ctx.archive.get("Book fair")
    assert (record.type, record.organization, record.status) == (
        "volunteer",
        "Town library",
        "draft",
    )
    assert (record.period.start, record.period.ongoing) == ("2023-03", True)
    assert [(claim.text, claim.created_by) for _, claim in record.claims()] == [
        (answer, None) for answer in STORY
    ]
    assert (record.technology, record.reflection) == (["Excel", "Canva"], "Start earlier")
    assert record.evidence[0].location == "https://example.com/fair"


@pytest.mark.parametrize("stop", [["/quit"], []], ids=["quit", "end of input"])
def test_it_saves_as_it_goes_and_goes_on_where_it_stopped(eos, ctx, stop):
    assert "eos interview" in eos("interview", answers=[*FACTS[:2], "", *stop]).err
    assert ctx.archive.get("Book fair").type == "volunteer"
    resumed = eos("interview", answers=["y", *FACTS[3:], *STORY, *REST])
    assert "Which organization" not in resumed.err
    assert texts(ctx.archive.get("Book fair").result) == [STORY[3]]
    assert len(ctx.archive.summaries()) == 1


def test_an_answer_that_is_no_date_is_asked_for_again(eos, ctx):
    result = eos("interview", answers=[*FACTS[:4], "a while ago", "2023", "/quit"])
    assert "is not a date" in result.err
    assert ctx.archive.get("Book fair").period.start == "2023"


@pytest.fixture
def ledger(ctx):
    claims = [
        {"text": "Bump dependencies", "routine": True, "weight": 1},
        *({"text": f"Tidy module {n}", "weight": 0.1} for n in range(3)),
        {"id": "batch", "text": "Batch the writes", "weight": 0.9, "detail": "One per second."},
    ]
    claims = [{**claim, "created_by": "import:git"} for claim in claims]
    ctx.archive.add(build_experience({"title": "Ledger", "contribution": claims}))
    return lambda: ctx.archive.get("Ledger")


def test_it_starts_with_what_matters_most_and_writes_to_that_piece(eos, ledger):
    first = eos("interview", "Ledger", answers=["Faster closes", "Lock contention", *[""] * 20])
    assert "“Batch the writes”\nWhat came of it, and how do you know?" in first.err
    assert "Bump" not in first.err
    assert first.err.count("How did you go about it") == 2  # The quoted detail tells the third.
    story = [*ledger().result, *ledger().challenge]
    assert [(claim.text, claim.about, claim.evidence) for claim in story] == [
        ("Faster closes", "batch", []),
        ("Lock contention", "batch", []),
    ]
    assert "“Tidy module 2”" in eos("interview", "Ledger", answers=["/quit"]).err


def test_not_knowing_is_no_answer(eos, ledger):
    before = ledger().to_json()
    eos("interview", "Ledger", answers=["I don't know.", "不知道", "no idea"] * 7)
    assert ledger().to_json() == before


@pytest.mark.parametrize(
    "edit",
    [
        lambda record: edits.add_claim(record, "result", "Faster closes", about="batch"),
        lambda record: edits.drop_claim(record, "batch"),
    ],
    ids=["answered", "dropped"],
)
def test_a_question_that_was_settled_meanwhile_is_not_asked(eos, ctx, ledger, edit):
    eos("interview", "Ledger", answers=["/quit"])
    ctx.archive.update("Ledger", edit)
    assert "writes”\nWhat came" not in eos("interview", "Ledger", answers=["/quit"]).err


def test_the_story_of_new_work_is_about_it_in_either_wording(eos, billing, server):
    server.replies += [says({"claims": TIDY}), says({})]
    result = eos("interview", "Billing", answers=[ANSWER, "y", "Locks", "/quit"])
    assert "Dropped: “well”" in result.err
    (piece,) = billing().contribution
    assert [claim.about for claim in billing().challenge + billing().result] == [piece.id] * 2


def test_nothing_about_a_hidden_piece_is_sent_and_no_detail(eos, ctx, ledger, server):
    ctx.archive.update("Ledger", lambda record: edits.hide_claim(record, "Tidy module 0"))
    server.replies += [says({})] * 2
    eos("interview", "Ledger", answers=["Faster", "", "Kept Acme", "", "", "Neater", "/quit"])
    sent = json.dumps([request.body for request in server.requests])
    assert len(ledger().result) == 3
    words = ("Faster", "Neater", "Acme", "module 0", "per second")
    assert [word for word in words if word in sent] == ["Faster", "Neater"]


def test_a_chinese_record_is_asked_about_in_chinese(eos):
    assert "是在哪个单位" in eos("interview", answers=["校园书展", "", "/quit"]).err


def test_with_no_terminal_it_neither_hangs_nor_saves(eos, home):
    assert "needs a terminal" in eos("interview", code=2).err
    assert not home.exists()


def test_a_damaged_place_file_costs_only_the_place(eos, home, billing):
    eos("interview", "Billing", answers=["Wrote tests", "/quit"])
    (home / "state" / "interviews" / f"{billing().id}.json").write_text("{")
    assert "What came of it" in eos("interview", "Billing", answers=["/quit"]).err


def test_accepted_wording_replaces_the_answer_and_is_marked(eos, billing, server):
    server.replies += [says({"claims": TIDY, "follow_up": "Which part was yours?"}), says({})]
    result = eos("interview", "Billing", answers=[ANSWER, "y", "The scripts", "/quit"])
    assert "Which part was yours?" in result.err
    assert [(claim.text, claim.created_by) for _, claim in billing().claims()] == [
        (TIDY[0]["text"], "ai:test-model"),
        ("The scripts", None),
        (TIDY[1]["text"], "ai:test-model"),
    ]


def test_declined_wording_leaves_the_answer(eos, billing, server):
    server.replies.append(says({"claims": TIDY}))
    eos("interview", "Billing", answers=[ANSWER, "", "/quit"])
    assert [claim.text for _, claim in billing().claims()] == [ANSWER]


def test_inflated_wording_and_a_leading_question_are_never_shown(eos, billing, server):
    claims = [{"text": "Led the billing database move"}, TIDY[1]]
    server.replies.append(says({"claims": claims, "follow_up": "Did Kafka save $2M?"}))
    result = eos("interview", "Billing", answers=[ANSWER, "/quit"])
    assert "withheld: it claimed a stronger role" in result.err
    assert "Led" not in result.err
    assert "Kafka" not in result.err
    assert texts(billing().contribution) == [ANSWER]


def test_an_outage_leaves_the_answer_and_the_fixed_questions(eos, billing, server):
    server.replies.append(fails(401))
    result = eos("interview", "Billing", answers=[ANSWER, "Locks", "/quit"])
    assert "Going on without the model" in result.err
    assert (texts(billing().contribution), texts(billing().challenge)) == ([ANSWER], ["Locks"])
    assert len(server.requests) == 1


def test_a_secret_and_a_reflection_are_not_sent(eos, billing, server):
    server.replies.append(says({}))
    answers = ["Rotated ghp_abcdefgh12345678", "", "", "It held", "", "", "I nearly resigned"]
    eos("interview", "Billing", answers=answers)
    sent = json.dumps([request.body for request in server.requests])
    assert "It held" in sent
    assert "ghp_" not in sent
    assert "resigned" not in sent
    assert billing().reflection == "I nearly resigned"


@pytest.fixture
def pipe(monkeypatch):
    """Gives the command a real pipe for stdin, and the test its other end."""
    read, write = os.pipe()
    with open(read, encoding="utf-8") as stdin, open(write, "wb", buffering=0) as end:
        start = _answers.Answers.__init__

        def start_on_the_pipe(self):
            sys.stdin = stdin  # the `eos` fixture puts the real one back
            start(self)

        monkeypatch.setattr(_answers.Answers, "__init__", start_on_the_pipe)
        yield end
        end.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_piped_answers_work_like_typed_ones(eos, ctx, pipe, encoding):
    lines = [
        "校园书展",
        "一段实习",
        "市图书馆",
        "",
        "不久前",
        "2023年3月",
        "经费紧张",
        "预订了场地",
    ]
    pipe.write("\r\n".join(lines).encode(encoding))
    pipe.close()
    assert "It was not saved" in eos("interview").err
    record = ctx.archive.get("校园书展")
    assert (record.type, record.organization) == ("internship", "市图书馆")
    assert (record.period.start, record.period.end) == (None, "2023-03")
    assert texts(record.contribution) == ["预订了场地"]


def test_a_pipe_that_stays_silent_does_not_hang_it(eos, home, pipe, monkeypatch):
    monkeypatch.setattr(_answers, "_FIRST_ANSWER_SECONDS", 0.01)
    assert "answers on stdin" in eos("interview", code=2).err
    assert not home.exists()


def test_a_piped_answer_is_not_taken_for_a_yes(eos, billing, server, pipe):
    server.replies += [says({"claims": TIDY}), says({})]
    pipe.write(f"{ANSWER}\nLocks\n/quit\nleft over\n".encode())
    assert "1 line of the input went unused" in eos("interview", "Billing").err
    assert (texts(billing().contribution), texts(billing().challenge)) == ([ANSWER], ["Locks"])


def test_facts_are_read_from_conversational_answers(eos, ctx):
    facts = ["Book fair", "a side project", "none", "n/a", "I don't remember", "", ""]
    links = ["I have nothing like that", "Yes, see https://example.com/fair."]
    result = eos("interview", answers=[*facts, *STORY, "No.", *links, ""])
    assert "not a link" in result.err
    record = ctx.archive.get("Book fair")
    assert record.type == "personal"
    assert not any([record.organization, record.role, record.technology])
    assert [item.location for item in record.evidence] == ["https://example.com/fair"]


@pytest.mark.parametrize("answer", ["I used Excel, and Canva.", "我用了Excel和Canva。"])
def test_tools_are_read_from_a_sentence(eos, ctx, answer):
    eos("interview", answers=[*FACTS, *STORY, answer, "", ""])
    assert ctx.archive.get("Book fair").technology == ["Excel", "Canva"]


def test_a_language_of_one_letter_is_an_answer(eos, ctx):
    eos("interview", answers=[*FACTS, *STORY, "R", "", ""])
    assert ctx.archive.get("Book fair").technology == ["R"]


@pytest.mark.parametrize("word", ["/quit", "/q", "/exit"])
def test_a_way_to_stop_is_not_a_title(eos, ctx, word):
    eos("interview", answers=[word], code=1)
    assert ctx.archive.summaries() == []
