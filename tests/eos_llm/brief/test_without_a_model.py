import pytest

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
        ("有什么能证明我做过分布式锁？", ["实现分布式锁，避免重复预约"]),
        ("What shows that I know Kubernetes?", []),
    ],
)
def test_it_leads_with_what_retrieval_finds(eos, question, expected):
    assert quotes(eos, question)[:1] == expected


def test_a_record_that_matches_by_its_heading_gives_its_leading_claims(eos):
    assert {"Won a prize", "Drew the charts"} <= set(quotes(eos, "What did I do on tide tables?"))


def test_a_record_with_no_claims_is_a_finding_itself(eos, ctx):
    period = {"start": "2015", "end": "2019"}
    add(ctx, "BSc in Physics", type="education", organization="Example College", period=period)
    out = eos("ai", "brief", "Where did I study?").out
    assert "1. “BSc in Physics”  [self-reported]\n   Example College · 2015 – 2019" in out


def test_it_says_what_it_did_and_what_it_looked_for(eos, home):
    assert "No model is set" in eos("ai", "brief", "Any", "backfill?").out
    assert "Nothing was found. Looked for “zebras”." in eos("ai", "brief", "Any zebras?").out
    assert "No runs yet" in eos("ai", "runs").err
    assert not (home / "state" / "ai").exists()


def test_without_the_search_plugin_it_scans_for_the_words(eos):
    eos("config", "set", "plugins.disabled", "eos-search")
    assert quotes(eos, "backfill job") == [WROTE]


def test_a_commit_is_not_quoted_beside_the_claim_that_cites_it(eos):
    eos("add", "--title", "Bakery", "--contribution", "Proof the sourdough overnight")
    for number, subject in enumerate(["feat: proof the sourdough overnight (#3)", "Oil the tins"]):
        cited = ("--claim", "Proof the sourdough overnight", "--description", subject)
        eos("link", "Bakery", f"git:{number:040}", *cited)
    assert quotes(eos, "sourdough") == ["Proof the sourdough overnight"]
    assert "Oil the tins" in eos("ai", "brief", "tins").out
