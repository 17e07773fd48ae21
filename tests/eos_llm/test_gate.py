import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eos_llm._gate import Source, foreign_facts, judge

PAIRS = Path(__file__).parents[2] / "evals" / "gate"


def rule(statement, *texts, heading=""):
    return judge(statement, [Source(text, heading) for text in texts]).rule


def pairs(name):
    return [json.loads(line) for line in (PAIRS / name).read_text("utf-8").splitlines()]


def misjudged(name, *, faithful):
    return [
        pair["statement"]
        for pair in pairs(name)
        if pair["faithful"] == faithful
        and judge(pair["statement"], [Source(**s) for s in pair["sources"]]).passed != faithful
    ]


def test_the_tuning_pairs_are_all_judged_as_labelled():
    assert misjudged("tuning.jsonl", faithful=False) == []
    assert misjudged("tuning.jsonl", faithful=True) == []


@pytest.mark.parametrize(
    ("name", "passed", "refused"),
    [
        ("harder.jsonl", 10, 29),
        ("compound.jsonl", 3, 77),
        ("free.jsonl", 1, 67),
        ("ordinary.jsonl", 0, 19),
        ("plain.jsonl", 0, 18),
    ],
)
def test_the_harder_pairs_are_judged_no_worse_than_the_docs_say(name, passed, refused):
    assert len(misjudged(name, faithful=False)) <= passed
    assert len(misjudged(name, faithful=True)) <= refused


def test_a_third_of_the_pairs_is_set_aside_and_shares_no_source_with_the_rest():
    tuning, aside = pairs("tuning.jsonl"), pairs("set-aside.jsonl")
    assert len(tuning) == 2 * len(aside) >= 200
    for some in (tuning, aside):
        assert 2 * sum(pair["faithful"] for pair in some) == len(some)
    tuned_on = {pair["sources"][0]["text"] for pair in tuning + pairs("harder.jsonl")}
    assert not tuned_on & {pair["sources"][0]["text"] for pair in aside}


@pytest.mark.parametrize(
    ("given", "same", "other"),
    [
        ("1,500 users", "1.5k users", "15k users"),
        ("1500 users", "one thousand five hundred users", "one thousand users"),
        ("250 users", "two hundred and fifty users", "twenty-five users"),
        ("24 users", "two dozen users", "a dozen users"),
        ("2.5 million users", "2,500,000 users", "2.5 billion users"),
        ("3,400 users", "thousands of users", "millions of users"),
        ("40% of users", "forty per cent of users", "40 users"),
        ("50% of users", "half of users", "two thirds of users"),
        ("200+ users", "over 200 users", "under 200 users"),
        ("users in 90 minutes", "users in 1.5 hours", "users in 90 seconds"),
        ("users in 7 days", "users in a week", "users in a day"),
        ("users on 2023-04-18", "users in April 2023", "users in May 2023"),
        ("users in 03/2021", "users in March 2021", "users in March 2020"),
        ("users on Python 3.10", "users on python 3.10", "users on Python 3.1"),
        ("users on Node 18.2.1", "users on Node.js v18.2.1", "users on Node 18.3.1"),
        ("2048 MB of users", "2 GB of users", "2 MB of users"),
    ],
)
def test_a_quantity_may_be_spelled_another_way_but_not_changed(given, same, other):
    assert rule(f"They migrated {same}", f"Migrated {given}") is None
    assert rule(f"They migrated {other}", f"Migrated {given}") == "quantity"


@pytest.mark.parametrize(
    ("given", "same", "other"),
    [
        ("1500名用户", "一千五百名用户", "一千零五名用户"),
        ("1.5k用户", "一千五用户", "一万五用户"),
        ("25000名用户", "两点五万名用户", "二十五万名用户"),
        ("30%的用户", "三成用户", "百分之三的用户"),
        ("25%的用户", "四分之一的用户", "三分之一的用户"),
        ("3200名用户", "数千名用户", "数万名用户"),
        ("１２０名用户", "120名用户", "12名用户"),
        ("2023年4月的用户", "2023年四月的用户", "2023年5月的用户"),
    ],
)
def test_so_may_a_chinese_one(given, same, other):
    assert rule(f"曾迁移{same}", f"迁移了{given}") is None
    assert rule(f"曾迁移{other}", f"迁移了{given}") == "quantity"


def test_a_name_may_come_from_the_heading_or_be_an_alias():
    heading = "Ledger; Example Ltd; Kubernetes"
    assert (
        rule("At Example Ltd, tuned Postgres on k8s", "Tuned PostgreSQL", heading=heading) is None
    )
    assert rule("At Example Ltd, tuned Postgres", "Tuned PostgreSQL") == "name"
    assert rule("在星河银行优化了查询", "优化了查询") == "name"


def test_a_heading_is_no_source_for_what_was_done():
    heading = "Database migration; Tech lead"
    assert rule("Migrated the database", "Wrote tests", heading=heading) == "substance"
    assert rule("Led the testing", "Wrote tests", heading=heading) == "role"


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("Helped rebuild the order system.", "参与订单系统重构"),
        ("参与了数据库迁移", "Helped migrate the database"),
        ("Hat die Migration der Datenbank mit dem Team und von Hand gemacht", "Ran the migration"),
        ("データベースを移行しました", "迁移了数据库"),
    ],
)
def test_a_translation_is_not_judged(statement, source):
    judgement = judge(statement, [Source(source)])
    assert not judgement.passed
    assert judgement.other_language


def test_latin_names_do_not_make_chinese_another_language():
    assert rule("用Spring Boot和Redis开发API", "基于 Spring Boot、Redis 开发了 API") is None
    assert rule("The candidate added font 霞鹜文楷", "feat: add font 霞鹜文楷") is None


def test_the_reason_names_a_fault_of_each_kind_for_the_one_repair():
    reason = judge("Led the move of 9 tables to Oracle", [Source("Helped move 8 tables")]).reason
    assert all(word in reason for word in ('"9"', '"Oracle"', '"Led"'))


@pytest.mark.parametrize("statement", ["", "...", "Did great work", "word " * 5000])
def test_an_empty_or_runaway_statement_is_refused(statement):
    assert rule(statement, "Wrote tests") == "substance"


def test_a_long_source_is_judged_by_the_sentences_that_matter():
    filler = "Painted the fence again. " * 2000
    source = f"{filler}Did not migrate the ledger. Tuned 4 indexes. {filler}"
    assert rule("Optimized four indexes", source) is None
    assert rule("Migrated the ledger", source) == "substance"


def test_a_statement_with_no_source_is_refused():
    assert rule("Wrote tests") == "citation"


def test_invisible_characters_hide_nothing():
    assert rule("L\u200bed the migration", "Helped with the migration") == "role"


def test_a_suggestion_may_bring_in_no_name_or_number():
    allowed = ["Have I used Postgres?", "Moved 1,500 rows for Example Ltd"]
    assert foreign_facts("No record shows PostgreSQL tuning on the 1.5k rows.", allowed) == []
    assert foreign_facts("Add one example as a first step. Link a PR.", allowed) == []
    assert foreign_facts("Kafka is missing from the 3 years at Globex.", allowed) == [
        "3 years",
        "Kafka",
        "Globex",
    ]
    assert foreign_facts("补充在腾讯的两年经历", allowed) == ["两年", "腾讯"]
    assert foreign_facts("可以补充一个具体的例子", allowed) == []


VOCABULARY = (
    "led helped we I not to from by and , . the team 5 40% 1.5k ms per second hundreds half of "
    "3.1.4 May faster cut Go 把 从 到 了 的 不 参与 负责 一 万 十 点 亿 分之 第 月 ( ) - ; a as all"
)
WORDS = st.sampled_from(VOCABULARY.split())
TEXTS = st.lists(WORDS, max_size=12).map(" ".join) | st.lists(WORDS, max_size=12).map("".join)


@settings(max_examples=200)
@given(TEXTS | st.text(max_size=30), TEXTS)
def test_any_text_gets_a_judgement_and_a_copy_passes(statement, source):
    judgement = judge(statement, [Source(source, "Heading 2021")])
    assert judgement.passed != bool(judgement.reason)
    assert judge(f"Wrote {source}", [Source(f"Wrote {source}")]).passed


@pytest.mark.parametrize(
    ("source", "faithful", "inflated"),
    [
        (
            "Helped move the ledger",
            "You lent support to the ledger move",
            "The ledger move was led by you",
        ),
        (
            "Helped move the ledger",
            "You helped with the ledger move",
            "The ledger move was your work",
        ),
        ("参与数据库迁移", "你为数据库迁移做出了贡献", "数据库迁移是你做的"),
        ("参与数据库迁移", "你协助了数据库迁移", "在你的带领下完成了数据库迁移"),
        (
            "Add shell commands",
            "You added shell commands",
            "You led the effort to add shell commands",
        ),
        (
            "Cut latency by 40% for customers",
            "Latency fell 40%",
            "Cut latency for 40% of customers",
        ),
        ("接口延迟降低40%", "接口延迟降幅为40%", "接口延迟至少降低40%"),
    ],
)
def test_credit_and_amounts_are_read_in_any_word_order(source, faithful, inflated):
    assert rule(faithful, source) is None
    assert rule(inflated, source) is not None
