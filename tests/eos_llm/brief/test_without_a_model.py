import pytest

from eos_llm._brief import library
from tests.eos_llm.brief.script import HELPED, WROTE, add

CLAIMS = [
    HELPED,
    WROTE,
    "Mentored two interns",
    "Moved sessions to Redis",
    "Ported the parser from C++ to Rust",
    "Let each café go live on its own day",
    "实现分布式锁，避免重复预约",
]


@pytest.fixture(autouse=True)
def archive(ctx):
    add(ctx, "Ledger", contribution=CLAIMS)
    add(
        ctx,
        "Tide tables",
        technology=["Go"],
        contribution=["Drew the charts"],
        result=["Won a prize"],
    )


def quotes(eos, question):
    return [s["text"] for s in eos("ai", "brief", question, "--json").json()["statements"]]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What shows that I can run a database migration?", [HELPED]),
        ("Do I know postgres?", [HELPED]),
        ("What do I know of caching?", ["Moved sessions to Redis"]),
        ("migrations", [HELPED]),
        ("Any MENTORING?", ["Mentored two interns"]),
        ("Have I written C#?", []),
        ("cafes", ["Let each café go live on its own day"]),
        ("golang", ["Won a prize", "Drew the charts"]),
        ("What did I do on the tide tables?", ["Won a prize", "Drew the charts"]),
        ("有什么能证明我做过分布式锁？", ["实现分布式锁，避免重复预约"]),
        ("我用过数据库吗？", [HELPED]),
        ("What shows that I know Kubernetes?", []),
    ],
)
def test_it_quotes_the_claims_that_match_best(eos, question, expected):
    assert quotes(eos, question) == expected


def test_it_says_what_it_did_and_what_is_missing(eos, home):
    out = eos("ai", "brief", "Did", "I", "migrate", "to", "Kubernetes?").out
    assert "No model is set" in out
    assert "None of them mentions “Kubernetes”." in out
    assert "The archive has nothing on this." in eos("ai", "brief", "zebras").out
    assert "No runs yet" in eos("ai", "runs").err
    assert not (home / "state" / "ai").exists()


def test_a_question_with_no_topic_gets_the_leading_claims(eos):
    assert quotes(eos, "What have I done?")[0] == "Won a prize"


def test_a_large_archive_is_narrowed_by_the_search_engine(eos, monkeypatch):
    monkeypatch.setattr(library, "_READ_ALL", 1)
    assert quotes(eos, "What shows that I can run a database migration?") == [HELPED]


def test_a_commit_is_not_quoted_beside_the_claim_that_cites_it(eos):
    eos("add", "--title", "Bakery", "--contribution", "Proof the sourdough overnight")
    for number, subject in enumerate(["feat: proof the sourdough overnight (#3)", "Oil the tins"]):
        cited = ("--claim", "Proof the sourdough overnight", "--description", subject)
        eos("link", "Bakery", f"git:{number:040}", *cited)
    assert quotes(eos, "sourdough") == ["Proof the sourdough overnight"]
    assert "Oil the tins" in quotes(eos, "tins")
