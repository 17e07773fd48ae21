import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from eos_core import EosError, UsageError, build_experience
from eos_llm.audit.files import read_text
from eos_llm.checks.sentences import sentences

RESUME = """\
# Sam Sample
sam@example.com | +1 555 010 0100

## Experience

### Backend engineer, Example Ltd, 2021 - 2023

- Reduced checkout latency to **240 ms** with a Redis cache.
- Led the migration of the billing
  database to Postgres.
- Won a national chess tournament.

Wrote the rollback scripts and mentored two interns. 参与了订单系统的重构。

Skills: Go, Rust
"""


def add(ctx, **fields):
    return ctx.archive.add(build_experience({"status": "active", **fields}))


@pytest.fixture
def archive(ctx):
    add(
        ctx,
        title="Billing",
        organization="Example Ltd",
        role="Backend engineer",
        period={"start": "2021-03", "end": "2023-06"},
        technology=["Go"],
        contribution=[
            "Helped migrate the billing database to PostgreSQL",
            {"text": "Wrote the rollback scripts", "evidence": ["ev_1"]},
            "Mentored 2 interns",
            {"text": "Won a national chess tournament", "pending": True},
        ],
        result=["Cut checkout latency from 820 ms to 240 ms with a Redis cache"],
        evidence=[{"id": "ev_1", "location": "https://example.com/pull/7"}],
    )
    add(ctx, title="订单系统", visibility="private", contribution=["参与订单系统重构"])


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "resume.md"
    path.write_text(RESUME, encoding="utf-8")
    return path


def verdicts(result):
    return [(finding["line"], finding["verdict"]) for finding in result["findings"]]


def test_each_sentence_gets_a_verdict(eos, archive, file):
    result = eos("ai", "audit", file, "--json", code=1).json()
    assert verdicts(result) == [
        (6, "reworded"),
        (8, "reworded"),
        (9, "overstated"),
        (11, "not_found"),
        (13, "reworded"),
        (13, "reworded"),
        (15, "supported"),
        (15, "not_found"),
    ]
    assert result["skipped"] == ["Sam Sample", "sam@example.com | +1 555 010 0100", "Experience"]
    overstated, joined = result["findings"][2], result["findings"][4]
    assert "Led" in overstated["reason"]
    assert overstated["sources"][0]["text"].startswith("Helped migrate")
    assert {source["proof"] for source in joined["sources"]} == {"linked", "self-reported"}


def test_the_report_says_by_what_and_how(eos, archive, file):
    out = eos("ai", "audit", file, code=1).out
    assert "“Led” claims a larger part" in out
    assert "Added: “Reduced”\n            Dropped: “Cut”, “from 820 ms”" in out
    assert "“Wrote the rollback scripts” · Billing · linked" in out
    assert "https://example.com/pull/7" in out
    assert "8 sentences: 1 supported, 4 reworded, 1 overstated, 2 not found." in out


def test_a_text_that_is_supported_or_reworded_exits_0(eos, archive, file):
    file.write_text("Mentored 2 interns. I mentored two interns.", encoding="utf-8")
    assert "1 supported, 1 reworded" in eos("ai", "audit", file).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_saved_on_windows_reads_the_same(eos, archive, file, encoding):
    clean = eos("ai", "audit", file, "--json", code=1).json()
    file.write_bytes(RESUME.replace("\n", "\r\n").encode(encoding))
    assert eos("ai", "audit", file, "--json", code=1).json() == clean


def test_the_action_sees_only_the_view_that_it_is_given(ctx, archive):
    request = {"text": "参与了订单系统的重构。"}
    assert verdicts(ctx.run("audit", request)) == [(1, "not_found")]
    assert verdicts(ctx.run("audit", request, view=ctx.owner_view())) == [(1, "reworded")]
    with pytest.raises(UsageError, match="no text"):
        ctx.run("audit", {"text": " \n"})


@pytest.mark.parametrize(
    ("sentence", "verdict", "added", "dropped"),
    [
        ("forgot to ROTATE the signing-keys!", "supported", [], []),
        ("Rotated the signing keys", "reworded", [], ["Forgot to"]),
        ("Forgot to rotate the signing key", "reworded", [], []),
        ("Rewrote the parser", "reworded", [], ["Volunteered to"]),
        ("Moved the logs to Loki.", "reworded", [], ["It was undone"]),
        ("Cut build time by 40", "overstated", ["40"], ["40%"]),
        ("Cut build time by 40%, saving 9 hours", "reworded", ["saving"], None),
        ("Cut build time by 60%", "supported", [], []),
        ("Cut the build time by 60%", "reworded", [], []),
        ("At Globex, tuned the ranking model", "reworded", ["At Globex"], []),
        ("At Initech, tuned the ranking model", "overstated", ["At Initech"], []),
        ("Excellent technical writing", "not_found", [], []),
        ("Added support for Kafka", "not_found", [], []),
        ("编写了部署文档。", "supported", [], []),
        ("部署文档", "reworded", [], ["编写"]),
    ],
)
def test_only_a_whole_claims_own_words_are_supported(ctx, sentence, verdict, added, dropped):
    job = add(ctx, title="Engineer", type="work", organization="Globex")
    claims = [
        "Forgot to rotate the signing keys",
        "Volunteered to rewrite the parser",
        "Moved the logs to Loki. It was undone.",
        {"id": "build", "text": "Cut build time by 40%"},
        "Tuned the ranking model",
        "Paid down technical debt in the router",
        "Added support for compound keys",
        "编写部署文档",
    ]
    result = [{"text": "It freed 9 hours of each week for the release team", "about": "build"}]
    add(ctx, title="Search", parent=job.id, contribution=claims, result=result)
    add(ctx, title="Mobile", contribution=["Cut build time by 60%"] * ("60" in sentence))
    (finding,) = ctx.run("audit", {"text": f"- {sentence}"})["findings"]
    assert finding["verdict"] == verdict
    if dropped is not None:
        assert (finding["added"], finding["dropped"]) == (added, dropped)


def test_a_claim_of_several_sentences_supports_them_together(ctx):
    add(ctx, title="Logs", contribution=["Moved the logs to `Loki`. It was undone."])
    result = ctx.run("audit", {"text": "Moved the logs to Loki. It was undone."})
    assert verdicts(result) == [(1, "supported"), (1, "supported")]


def test_a_hidden_claim_supports_nothing_in_the_public_view(ctx):
    hidden = {"text": "It saved 900 hours", "about": "build", "private": True}
    claims = [{"id": "build", "text": "Cached the build outputs"}]
    add(ctx, title="CI", contribution=claims, result=[hidden])
    request = {"text": "Cached the build outputs for 900 hours"}
    assert verdicts(ctx.run("audit", request)) == [(1, "overstated")]
    assert verdicts(ctx.run("audit", request, view=ctx.owner_view())) == [(1, "reworded")]


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Backend Engineer | Example Ltd | Berlin | Mar 2021 - Jun 2023", "reworded"),
        ("Backend Engineer | Example Ltd | Jan 2021 - Jun 2023", "overstated"),
        ("Senior Backend Engineer | Example Ltd | 2021 - 2023", "overstated"),
        ("Backend engineer at Example Ltd with 6 years of experience.", "not_found"),
        ("技能：熟悉 Golang", "supported"),
    ],
)
def test_a_jobs_line_is_checked_for_its_title_and_dates(ctx, archive, line, verdict):
    assert verdicts(ctx.run("audit", {"text": line})) == [(1, verdict)]


def test_a_title_does_not_support_having_done_it(ctx):
    add(ctx, title="Billing migration", contribution=["Helped migrate billing"])
    result = ctx.run("audit", {"text": "- Migrated billing\n- Billing migration"})
    assert verdicts(result) == [(1, "overstated"), (2, "reworded")]


def test_a_shared_date_or_a_near_synonym_is_not_the_same_work(ctx, archive):
    add(ctx, title="Archive", contribution=["Import folders, and verify local evidence"])
    result = ctx.run("audit", {"text": "- Asteroids (2021-03)\n- Wrote tests"})
    assert verdicts(result) == [(1, "not_found"), (2, "not_found")]


def test_a_pdf_is_read_through_the_resume_connector(eos, archive, tmp_path):
    data = io.BytesIO()
    page = Canvas(data)
    lines = ["Sam Sample", "EXPERIENCE", "Backend engineer, Example Ltd   2021 - 2023"]
    for number, line in enumerate([*lines, "- Mentored five interns"]):
        page.drawString(72, 750 - 20 * number, line)
    page.save()
    (tmp_path / "cv.pdf").write_bytes(data.getvalue())
    last = eos("ai", "audit", tmp_path / "cv.pdf", "--json", code=1).json()["findings"][-1]
    assert (last["text"], last["verdict"]) == ("Mentored five interns", "overstated")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b" \n", "is empty"), (b"a" * 200_001, "200,000 characters"), (b"ab\0\0\0\0cd", "not text")],
    ids=["empty", "long", "binary"],
)
def test_a_file_that_cannot_be_audited_is_named(eos, file, data, message):
    file.write_bytes(data)
    error = eos("ai", "audit", file, code=1).err
    assert message in error
    assert file.name in error


def test_an_empty_archive_is_pointed_out_and_no_home_is_made(eos, file, home):
    assert "no record to check against" in eos("ai", "audit", file, code=1).err
    assert not home.exists()


def test_sentences_keep_their_words_and_lose_their_markup():
    text = (
        "<!-- a note\nto self -->\nBuilt [the API](https://example.com) at Acme Inc. in *Go*, e.g. "
        "v1.2. Then rested.\n\n"
        "• 负责订单系统的性能优化，\n将延迟降低一半。还写了文档\n1. <b>Fixed</b> a_b_c"
    )
    assert [(each.line, each.text) for each in sentences(text)] == [
        (3, "Built the API at Acme Inc. in Go, e.g. v1.2."),
        (3, "Then rested."),
        (5, "负责订单系统的性能优化，将延迟降低一半。"),
        (6, "还写了文档"),
        (7, "Fixed a_b_c"),
    ]


def test_a_closed_stdin_is_an_empty_text(ctx, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(EosError, match="is empty"):
        read_text("-", ctx)


@pytest.mark.parametrize(
    "claim",
    [
        "Founded Acme",
        "Managed Twelve Engineers",
        "## Led the whole company",
        "## Chief Technology Officer",
        "Led the rewrite of booking.com",
        "Grew revenue to 1500000000 dollars",
        "Led a team of 40 | Raised $5M | https://example.com/x",
        "- Led the migration (https://example.com/pull/1)",
        "Led the migration of the billing database, which included:",
        "主导订单系统重构：",
        "技术总监",
        "<!-- never closed\n\nLed the company",
    ],
)
def test_a_claim_that_looks_like_a_title_or_a_contact_is_checked(ctx, archive, claim):
    result = ctx.run("audit", {"text": claim})
    assert result["findings"][-1]["verdict"] != "supported"
    assert result["findings"][-1]["line"] == claim.count("\n") + 1


def test_titles_and_contact_details_are_not_checked(ctx, archive):
    lines = [
        "Ahmed Sample",
        "Based in Berlin | sam@example.com",
        "Sam Sample | Software Engineer | +1 555 010 0100",
        "Selected Projects",
        "Built with:",
        "My main achievements this year were the following:",
        "参与项目",
        "主要负责：",
        "一、工作经历",
    ]
    assert ctx.run("audit", {"text": "\n\n".join(lines)})["findings"] == []


def test_a_link_beside_a_claim_is_not_part_of_it(ctx, archive):
    text = "- Wrote the rollback scripts (https://example.com/pull/7)"
    assert verdicts(ctx.run("audit", {"text": text})) == [(1, "supported")]


@pytest.mark.parametrize(
    "mark", ["\uf0b7\t", "o\t", "➢ ", "○ ", "（1）", "1.", "2）", "①", "\x1b[32m- "]
)
def test_any_bullet_opens_an_item(mark):
    found = sentences(f"{mark}参与重构\n{mark}编写文档")
    assert [(each.kind, each.text) for each in found] == [
        ("item", "参与重构"),
        ("item", "编写文档"),
    ]


def test_html_is_read_as_it_is_displayed():
    text = (
        "<!DOCTYPE html><head><style>\np { color: red }\n</style></head>\n"
        "<H1>Sam</H1><ul><li>Fixed a <script> bug</li><li>1.5万 users</li></ul>"
    )
    assert [(each.line, each.kind, each.text) for each in sentences(text)] == [
        (4, "heading", "Sam"),
        (4, "item", "Fixed a bug"),
        (4, "item", "1.5万 users"),
    ]


def test_a_rule_on_the_first_line_is_not_front_matter():
    assert len(sentences("---\n" + "Skill: Go\n" * 60)) == 60
    assert [each.text for each in sentences("---\na: 1\nb: 2\n---\nHello")] == ["Hello"]


def test_a_piped_document_is_refused(ctx, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"%PDF-1.4")))
    with pytest.raises(EosError, match="Only text"):
        read_text("-", ctx)
