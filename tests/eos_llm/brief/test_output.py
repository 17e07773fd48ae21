import json

import pytest
from markdown_it import MarkdownIt

from tests.eos_llm.brief.script import HELPED, LED, QUESTION, WROTE, add, answer, reading, sent
from tests.eos_llm.model_server import says

PARAPHRASE = "Helped to migrate the orders database to Postgres."


def test_a_statement_is_printed_with_its_quote_evidence_and_proof(eos, server, ledger):
    server.replies = [*reading(), answer((PARAPHRASE, "c1"), (WROTE, "c2"), gaps=["No result."])]
    out = eos("ai", "brief", QUESTION).out
    assert out.splitlines()[:14] == [
        QUESTION,
        "",
        f"1. {PARAPHRASE}  [linked]",
        f"   “{HELPED}”",
        "   from Ledger (contribution, linked)",
        "     https://example.com/pull/1  Switch over",
        "     1 private item of evidence",
        "",
        f"2. “{WROTE}”  [self-reported]",
        "   from Ledger (contribution, self-reported: no evidence backs it)",
        "",
        "Gaps (the model's suggestions, not findings)",
        "  - No result.",
        "",
    ]
    assert len(server.requests) == 4


@pytest.mark.parametrize("flags", [[], ["--markdown"], ["--json"]])
def test_a_withheld_statement_is_counted_and_never_printed(eos, server, ledger, flags):
    server.replies = [*reading(), answer((LED, "c1"), (WROTE, "c2")), answer((LED, "c1"))]
    result = eos("ai", "brief", QUESTION, *flags)
    assert "stronger role" in result.out
    assert WROTE in result.out
    assert "Led the" not in result.out + result.err
    assert LED in server.requests[-1].body["messages"][-1]["content"]


def test_a_repair_that_is_not_json_withholds_only_what_was_refused(eos, server, ledger):
    server.replies = [*reading(), answer((LED, "c1"), (WROTE, "c2")), says("No."), says("No!")]
    brief = eos("ai", "brief", QUESTION, "--json").json()
    assert [statement["text"] for statement in brief["statements"]] == [WROTE]
    assert [withheld["rule"] for withheld in brief["withheld"]] == ["role"]


def test_a_statement_has_the_weakest_proof_of_the_sources_that_it_needs(eos, server, ledger):
    both = f"{HELPED}, and wrote the backfill job"
    server.replies = [*reading(), answer((both, "[C1, c2]"), (PARAPHRASE, "c1", "c2"))]
    statements = eos("ai", "brief", QUESTION, "--json").json()["statements"]
    assert [(s["cites"], s["proof"]) for s in statements] == [
        (["c1", "c2"], "self-reported"),
        (["c1"], "linked"),
    ]


def test_an_empty_answer_does_not_deny_what_the_archive_holds(eos, server, ledger):
    server.replies = [*reading(), answer()] * 2
    for flags in ([], ["--format", "markdown"]):
        out = eos("ai", "brief", QUESTION, *flags).out
        assert "The archive has nothing" not in out
        assert out.index("The closest claims") < out.index(HELPED)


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


def test_of_much_evidence_what_bears_on_the_question_is_shown(eos, ctx):
    evidence = [{"id": f"ev_{n}", "location": f"https://example.com/{n}"} for n in range(9)]
    evidence[-1]["description"] = "Tunnel through a proxy"
    claim = {"text": "Proxies, and more", "evidence": [item["id"] for item in evidence]}
    add(ctx, "Client", contribution=[claim], evidence=evidence)
    out = eos("ai", "brief", "proxies", "--markdown").out
    assert "linked)\n   - <https://example.com/8> Tunnel through a proxy\n" in out
    assert "- 4 more" in out


def test_a_repair_shows_a_passing_answer_and_not_the_refused_one(eos, server, ledger):
    def copy_the_example(body):
        return says(body["messages"][-1]["content"].splitlines()[-1])

    server.replies = [*reading(), answer(("Repainted the fence", "c0")), copy_the_example]
    brief = eos("ai", "brief", QUESTION, "--json").json()
    assert [statement["text"] for statement in brief["statements"]] == [HELPED]
    assert server.requests[-1].body["messages"][-2]["role"] == "tool"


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
    request = server.requests[-1].body["messages"][-1]["content"]
    assert '"cites": ["c2"]' in request
    assert "are: c2, c1" in request
    assert WROTE not in request
