import json

import pytest

from eos_core import EosError
from tests.eos_llm.model_server import says, serving

TEXT = """\
Backend engineer, Example Ltd
Mar 2021 - present
- Helped migrate the billing database to PostgreSQL.
- Cut checkout latency by 40%.

Assistant manager, Sample Shop
2019 - 2020
- Trained 5 new hires.
"""
BULLETS = ["Helped migrate the billing database to PostgreSQL.", "Cut checkout latency by 40%."]
BACKEND = {"title": "Backend engineer", "organization": "Example Ltd", "type": "work"}
SHOP = {"title": "Assistant manager", "organization": "Sample Shop"}


@pytest.fixture
def server(ctx):
    with serving(ctx) as server:
        yield server


@pytest.fixture
def extract(ctx, server):
    def run(*entries, text=TEXT):
        server.replies.append(says({"experiences": entries}))
        return ctx.run("extract", {"text": text})

    return run


def texts(record, field="contribution"):
    return [claim if isinstance(claim, str) else claim["text"] for claim in record[field]]


def test_a_faithful_entry_becomes_a_marked_unsaved_draft_in_the_texts_own_words(extract, ctx):
    entry = {"start": "2021-03", "end": "present", "technology": "Postgres", "role": None}
    result = extract({**BACKEND, **entry, "result": ["Reduced checkout latency by 40%"]}, SHOP)
    record, _ = result["experiences"]
    assert (result["model"], result["withheld"]) == ("test-model", [])
    assert record["period"] == {"start": "2021-03", "end": None, "ongoing": True}
    assert (record["status"], record["type"], record["technology"]) == (
        "draft",
        "work",
        ["Postgres"],
    )
    assert texts(record, "result") == ["Cut checkout latency by 40%."]
    assert record["source"]["created_by"] == "ai:test-model"
    assert ctx.archive.summaries() == []


def test_what_the_text_does_not_say_is_withheld_and_never_repeated(extract):
    result = extract(
        {
            **BACKEND,
            "role": "Principal architect",
            "start": "2018",
            "technology": ["Kafka"],
            "contribution": ["Led the billing database migration", "Won a hackathon"],
        },
        {"title": "CTO", "organization": "Globex"},
    )
    (record,) = result["experiences"]
    assert texts(record) == BULLETS
    assert len(result["withheld"]) == 4
    shown = json.dumps(result)
    for invented in ("Principal", '"2018"', "Kafka", "Led", "hackathon", "Globex"):
        assert invented not in shown


@pytest.mark.parametrize("others", [[], [SHOP]])
def test_one_jobs_claims_and_dates_do_not_move_to_another(extract, others):
    moved = {**BACKEND, "start": 2019, "contribution": ["Trained 5 new hires"]}
    record = extract(moved, *others)["experiences"][0]
    assert (texts(record), record["period"]["start"]) == (BULLETS, None)


def test_a_date_gains_no_precision_and_a_title_no_rank(extract):
    entry = {**SHOP, "role": "Manager", "start": "2019-01-01", "end": "present"}
    (record,) = extract(entry)["experiences"]
    assert record["period"] == {"start": "2019", "end": None, "ongoing": False}
    assert record["role"] == ""


def test_bullets_that_the_model_skips_are_kept_as_written(extract):
    (record,) = extract({**BACKEND, "result": ["Reduced checkout latency by 40%"]})["experiences"]
    assert record["contribution"] == BULLETS[:1]


def test_chinese_prose_is_read_too(extract):
    entry = {"title": "订单系统重构", "organization": "示例科技", "start": "2022-06"}
    text = "2022年6月我在示例科技参与订单系统重构。接口延迟降低了一半。"
    result = extract({**entry, "result": ["接口延迟下降50%"]}, text=text)
    assert result["withheld"] == []
    assert texts(result["experiences"][0], "result") == ["接口延迟降低了一半。"]


def test_secrets_are_not_sent(extract, server):
    extract(text=f"{TEXT}- Rotated ghp_abcdefgh12345678 for {{{{ 7*7 }}}} $text")
    sent = server.requests[0].body["messages"][0]["content"]
    assert "ghp_" not in sent
    assert "{{ 7*7 }} $text" in sent


def test_a_long_text_goes_in_parts_and_one_bad_answer_costs_only_its_part(ctx, server):
    claims = [f"Repaired widget number {n} in the north warehouse" for n in range(100, 290)]

    def copy(body):
        given = [claim for claim in claims if claim in body["messages"][0]["content"]]
        return says({"experiences": [{**SHOP, "contribution": given[-2:]}]})

    server.replies += [copy, says("no"), says("still no"), copy, copy, copy]
    text = "Assistant manager, Sample Shop\n" + "".join(f"- {claim}\n" for claim in claims)
    result = ctx.run("extract", {"text": text})
    (record,) = result["experiences"]
    assert {claims[0], claims[-1]} < set(texts(record)) < set(claims)
    assert ["part 2 of" in reason for reason in result["withheld"]] == [True]


def test_with_no_model_it_says_how_to_set_one(ctx):
    with pytest.raises(EosError, match="No model is set"):
        ctx.run("extract", {"text": TEXT})


@pytest.mark.parametrize(
    ("written", "proposed", "kept"),
    [
        ("Mar 2021 - Jun 2023", ("2021-03", "2023-06"), ("2021-03", "2023-06")),
        ("Mar 2021 - Jun 2023", ("2021-06", "2023-03"), ("2021", "2023")),
        ("Mar 2021 - Jun 2023", ("2021-03", "2021-03"), ("2021-03", None)),
        ("Mar 2021 - Jun 2023", ("2023-06", "present"), (None, None)),
        ("2019 - present", ("2019", "2020"), ("2019", None)),
        ("2019-2021", ("2019", "2021"), ("2019", "2021")),
        ("2019-20", ("2019-01", "2020"), ("2019", None)),
        ("Fall 2019 to Spring 2021", ("2019-09", "2021"), ("2019", "2021")),
        ("Mar – Jun 2021", ("2021-03", "2021-06"), ("2021-03", "2021-06")),
        ("03/2021-06/2023", ("2021-03", "2023-06"), ("2021-03", "2023-06")),
        ("2021.03-2023.06", ("2021-03", "2023-06"), ("2021-03", "2023-06")),
        ("2021-03 - 2023-06", ("2021-03", "2023-06"), ("2021-03", "2023-06")),
        ("2021年3月至6月", ("2021-03", "2021-06"), ("2021-03", "2021-06")),
        ("Sept. 5, 2021", ("2021-09-05", "2021-09"), ("2021-09-05", "2021-09")),
    ],
)
def test_a_date_is_kept_only_as_the_end_of_the_period_that_it_is(extract, written, proposed, kept):
    text = f"Backend engineer, Example Ltd, {written}\n- Wrote tests for the current 2020 release"
    entry = {**BACKEND, "start": proposed[0], "end": proposed[1]}
    period = extract(entry, text=text)["experiences"][0]["period"]
    assert period == {"start": kept[0], "end": kept[1], "ongoing": False}


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("- Prepared the slides that the team lead showed to the board", ""),
        ("I supported the team lead.", ""),
        ("I was the team lead.", "Team lead"),
        ("- Role: team lead", "Team lead"),
    ],
)
def test_another_persons_role_is_not_the_users(extract, line, role):
    text = f"Backend engineer, Example Ltd\n{line}"
    assert extract({**BACKEND, "role": "Team lead"}, text=text)["experiences"][0]["role"] == role


def test_a_tool_that_was_not_used_is_not_listed(extract):
    text = "Backend engineer, Example Ltd\n- Shipped on Docker, and did not use Kubernetes"
    result = extract({**BACKEND, "technology": ["Docker", "Kubernetes"]}, text=text)
    assert result["experiences"][0]["technology"] == ["Docker"]


def test_an_entry_that_the_model_passes_over_is_pointed_out(extract):
    assert extract(BACKEND, SHOP)["withheld"] == []
    assert extract(BACKEND)["withheld"] == [
        "The model passed over “Assistant manager, Sample Shop”, so it has no draft."
    ]
