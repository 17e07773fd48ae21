"""Questions as people ask them, through the `retrieve` action."""

import datetime

import pytest

from eos_core import EosError, Filters

LAST_YEAR = str(datetime.date.today().year - 1)


def piece(id, text, date="2020-05", weight=0.5, **more):
    return {"id": f"cl_{id}", "text": text, "date": date, "weight": weight, **more}


@pytest.fixture
def ask(ctx, write):
    write(
        "tool",
        piece("time", "New default tool, llm_time", weight=0.7),
        piece("boost", "Big performance boost for faceting", "2023-02"),
        piece("tip", "Tip about lazy loading", weight=0.002),
        piece("xss", "Fix an XSS hole", "2023-06", 0.3),
        piece("header", "Check a header", detail="It replaces the CSRF token."),
        piece("sql", "Add the LIKE operator to SQL operations"),
        piece("hooks", "Plugin hooks", f"{LAST_YEAR}-03", 0.95, theme="Extensions"),
        piece("upkeep", "Routine security maintenance", "2023-12", 0, routine=True),
        title="Datatool",
        schema_version=3,
    )
    write("school", title="BSc Physics", organization="Leiden", type="education")
    write(
        "summer",
        piece("kernels", "Tuned kernels on GPUs", "2019-07"),
        piece("shards", "参与订单数据库的分库分表迁移", "2019-08"),
        title="Engineer",
        organization="NVIDIA",
        type="internship",
        schema_version=3,
    )

    def ask(question, view=None):
        answer = ctx.run("retrieve", {"question": question}, view=view or ctx.owner_view())
        names = [(f["claim"] or f["experience"]).partition("_")[2] for f in answer["findings"]]
        return names, answer

    return ask


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Tell me about a time I improved performance", ["boost", "tip"]),
        ("What security work have I done?", ["xss", "header", "upkeep"]),
        ("我做过哪些安全方面的工作？", ["xss", "header", "upkeep"]),
        ("What did I do in 2023?", ["boost", "xss"]),
        ("What did I do between March 2023 and 2023-08?", ["xss"]),
        ("What did I do last year?", ["hooks"]),
        ("我去年做了什么？", ["hooks"]),
        ("What security work did I do before 2023?", ["header"]),
        ("Where did I study?", ["school"]),
        ("我在哪里上学？", ["school"]),
        ("nvidia internship", ["summer"]),
        ("What did I do at NVIDIA?", ["summer", "kernels", "shards"]),
        ("有什么能证明我做过分库分表？", ["shards"]),
        ("extensions", ["hooks"]),
    ],
)
def test_a_question_finds_its_work_in_order(ask, question, expected):
    names, answer = ask(question)
    assert (names, answer["missing"]) == (expected, [])


def test_a_question_with_no_subject_gets_the_highlights(ask):
    names, _ = ask("my biggest achievements")
    assert (names[:2], "upkeep" in names) == (["hooks", "time"], False)


@pytest.mark.parametrize(
    ("question", "missing"),
    [
        ("Have I written Kubernetes operators?", ["Kubernetes"]),
        ("Tell me about a time I mentored interns", ["mentored", "interns"]),
        ("Have I built a plugin marketplace in Haskell?", ["marketplace", "Haskell"]),
        ("What did I do in 2001?", ["2001"]),
        ("Have I won an award?", ["award"]),
    ],
)
def test_an_absent_subject_gets_no_answer(ask, question, missing):
    names, answer = ask(question)
    assert (names, answer["missing"]) == ([], missing)


def test_a_stronger_role_than_the_work_shows_is_a_partial_match(ask):
    names, answer = ask("我主导过分库分表吗？")
    assert (names, answer["missing"], answer["findings"][0]["partial"]) == (
        ["shards"],
        ["主导"],
        True,
    )


def test_the_period_of_the_view_chooses_pieces(ask, ctx):
    assert ask("security", ctx.owner_view(Filters(until="2021")))[0] == ["header"]


def test_users_add_their_own_topics(ask, home):
    (home / "topics.toml").write_text('[hpc]\nnames = "supercomputing"\nwords = "kernel"\n')
    assert ask("Any supercomputing work?")[0] == ["kernels"]
    (home / "topics.toml").write_text("[hpc")
    with pytest.raises(EosError, match=r"topics\.toml"):
        ask("anything")
