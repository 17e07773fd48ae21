import json

import pytest
from markdown_it import MarkdownIt

from tests.eos_llm.brief.script import HELPED, LED, QUESTION, WROTE, add, answer, reading, sent
from tests.eos_llm.model_server import says

PROPOSED = "I wrote the backfill job that safely copied 40 million rows"


def test_a_finding_is_the_cited_piece_with_its_project_date_and_proof(eos, server, ledger):
    eos("set", "Ledger", "period.start", "2023-04")
    eos("set", "Ledger", "period.end", "2024")
    server.replies = [*reading(), answer((LED, "[C2, c1]"), (LED, "c2"), gaps=["No result."])]
    out = eos("ai", "brief", QUESTION).out
    assert out.splitlines()[:12] == [
        QUESTION,
        "",
        f"1. “{WROTE}”  [self-reported]",
        "   Ledger · 2023-04 – 2024",
        "",
        f"2. “{HELPED}”  [linked]",
        "   Ledger · 2023-04 – 2024 · 1 pull request, 1 private link",
        "     https://example.com/pull/1  Switch over",
        "",
        "Gaps (the model's suggestions, not findings)",
        "  - No result.",
        "",
    ]
    assert "Led the" not in out
    assert len(server.requests) == 4


def test_a_finding_names_its_record_and_claim(eos, server, ledger):
    server.replies = [*reading(), says({"statements": [{"handle": "c2"}]})]
    [finding] = eos("ai", "brief", QUESTION, "--json").json()["statements"]
    assert (finding["experience_id"], finding["claim_id"]) == (ledger.id, ledger.contribution[1].id)


@pytest.mark.parametrize(
    ("flags", "marked"),
    [([], "that [safely] copied"), (["--markdown"], r"[**safely**\]"), (["--json"], '"added"')],
)
def test_a_draft_marks_new_words_and_leaves_out_what_overstates(eos, server, ledger, flags, marked):
    reply = answer((LED, "c1"), (f"{PROPOSED} [c2]", "c2"), ("I copied 50 million rows.", "c2"))
    server.replies = [*reading(), reply]
    result = eos("ai", "brief", QUESTION, "--draft", *flags)
    assert all(text in result.out for text in (HELPED, PROPOSED, marked, "role", "a number"))
    assert not any(text in result.out + result.err for text in ("Led the", "50 m", "[c2]"))


def test_a_draft_needs_a_model(eos, ledger):
    assert "No model is set" in eos("ai", "brief", QUESTION, "--draft", code=1).err


def test_a_citation_of_what_was_not_read_is_named_in_the_one_repair(eos, server, ledger):
    server.replies = [*reading(), answer((WROTE, "c9")), answer((WROTE, "c2"))]
    assert WROTE in eos("ai", "brief", QUESTION).out
    _, asked, refused, repair = server.requests[-1].body["messages"]
    assert (WROTE in asked["content"], "c9" in refused["content"]) == (True, True)
    assert "no piece that you read has the handle c9" in repair["content"]


def test_an_empty_answer_does_not_deny_what_the_archive_holds(eos, server, ledger):
    server.replies = [*reading(), answer()] * 2
    for flags in ([], ["--format", "markdown"]):
        out = eos("ai", "brief", QUESTION, *flags).out
        assert "Nothing was found" not in out
        assert out.index("The best matches") < out.index(HELPED)


def test_a_users_text_stays_text(eos, ctx, server):
    odd = "Fixed <img src=x> [a](b) *c* `d` {{ 7*7 }} ${{ secrets.X }} $question \x1b[31m database"
    add(ctx, "# <b>Odd</b>", id="exp_odd", contribution=[odd])
    server.replies = [*reading("exp_odd"), answer((odd, "c1"))]
    out = eos("ai", "brief", "database <i>work</i>?", "--markdown").out
    html = MarkdownIt().render(out)
    assert "Fixed &lt;img src=x&gt; [a](b) *c* `d` {{ 7*7 }} ${{ secrets.X }} $question" in html
    assert not any(markup in html for markup in ("<img", "<b>", "<i>", "<a ", "\x1b"))
    assert "{{ 7*7 }} ${{ secrets.X }} $question" in sent(server)


def test_a_report_holds_nothing_of_the_conversation(eos, home, server, ledger):
    server.replies = [*reading(), answer((HELPED, "c1"))]
    report = eos("ai", "brief", QUESTION, "--json").json()["report"]
    [file] = home.glob("state/ai/runs/*/report.json")
    assert eos("ai", "runs", "--json").json() == [report] == [json.loads(file.read_text())]
    assert not any(word in str(report).lower() for word in ("database", "ledger", "archive"))
    assert [request["input_tokens"] for request in report["requests"]] == [100] * 4
    assert QUESTION in eos("ai", "runs").out


@pytest.mark.parametrize("question", [" ", "x" * 1001])
def test_a_question_that_cannot_be_asked(eos, question):
    assert "The question" in eos("ai", "brief", question, code=2).err


def test_of_much_evidence_what_matched_is_shown(eos, ctx):
    evidence = [{"id": f"ev_{n}", "location": f"https://example.com/{n}"} for n in range(9)]
    evidence[-1]["description"] = "Tunnel through a proxy"
    claim = {"text": "Networking, and more", "evidence": [item["id"] for item in evidence]}
    add(ctx, "Client", contribution=[claim], evidence=evidence)
    out = eos("ai", "brief", "proxy", "--markdown").out
    assert "9 links\n   - <https://example.com/8> Tunnel through a proxy\n" in out
    assert "- and 6 more" in out


def test_an_answer_beside_the_point_is_followed_by_the_closest_claims(eos, server, ledger):
    server.replies = [*reading(), answer((HELPED, "c1"))] * 2
    assert eos("ai", "brief", QUESTION, "--json").json()["closest"] == []
    closest = eos("ai", "brief", "Any backfill?", "--json").json()["closest"]
    assert [quote["text"] for quote in closest] == [WROTE]


def test_the_request_for_an_answer_names_the_likeliest_piece_and_has_no_text_to_copy(
    eos, server, ledger
):
    server.replies = [*reading(), says(""), answer((WROTE, "c2"))]
    eos("ai", "brief", "Any backfill?")
    request = server.requests[-1].body["messages"][-1]["content"].partition("\n\n")[2]
    assert '"cites": ["c2"]' in request
    assert "are: c2, c1" in request
    assert WROTE not in request
