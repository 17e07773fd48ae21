"""`export stories`."""

import re

from tests.eos_html_export.sample import FORGE, add, fill, piece


def cards(result):
    """Each card's parts, by their headings."""

    def split(text, level):
        pieces = re.split(rf"^{level} (.*)\n", text, flags=re.MULTILINE)[1:]
        return dict(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))

    document = result.out.split("\n---\n")[0]
    return {title: split(card, "###") for title, card in split(document, "##").items()}


def test_a_card_tells_what_is_known_and_asks_for_the_rest(eos, ctx):
    fill(eos, ctx)
    card = cards(eos("export", "stories"))["图书馆座位预约系统"]
    assert card == {
        "Situation": "毕业设计，两人合作。",
        "Task": "- 开放时刻并发集中 — *self-reported*",
        "Action": "- 用队列削峰 — *self-reported*\n- 实现分布式锁，避免重复预约 — *self-reported*",
        "Result": "> **To answer**: What changed because of your work, and how do you know?",
        "Evidence to bring": "> **To answer**: What could you show: a commit, a document, a demo?",
    }


def test_the_evidence_to_bring_works_and_backs_the_story(eos, ctx):
    fill(eos, ctx)
    found = cards(eos("export", "stories"))
    ledger, tides = (found[t]["Evidence to bring"] for t in ("Ledger service", "Tide table parser"))
    assert f"- [#41]({FORGE}/ledger/pull/41) — Batch the settlement writes" in ledger
    assert "- [Load test](https://docs.example.com/latency.pdf)\n" in ledger
    assert "gone" not in tides
    assert "- 1 private commit" in tides


def test_an_imported_caption_does_not_answer_for_the_situation(eos, ctx):
    add(ctx, "A", context="Sample City", contribution=[piece("a", "Built it", "2024")])
    situation = cards(eos("export", "stories"))["A"]["Situation"]
    assert situation.startswith("Sample City\n\n> **To answer**")


def test_filters_and_a_query_choose_the_cards(eos, ctx):
    fill(eos, ctx)
    assert list(cards(eos("export", "stories", "--tech", "rust"))) == ["Tide table parser"]
    assert list(cards(eos("export", "stories", "--tag", "parsing"))) == ["Tide table parser"]
    found = cards(eos("export", "stories", "--query", "zeppelin"))
    assert list(found) == ["Ledger service"]
    assert found["Ledger service"]["Action"].startswith("- Retire the zeppelin queue")
    assert (
        "no experience matches 'xylophone'" in eos("export", "stories", "--query", "xylophone").err
    )


def test_claims_that_name_the_skill_lead_and_a_part_of_a_word_does_not(eos, ctx):
    claims = ["Wrote the algorithm", "Ported it to Golang", "用Go重写"]
    add(ctx, "A", technology=["Go"], contribution=claims)
    action = cards(eos("export", "stories", "--tech", "go"))["A"]["Action"]
    assert re.findall(r"- (.*) —", action) == [*claims[1:], claims[0]]


def test_reflections_come_only_when_asked_for(eos, ctx):
    fill(eos, ctx)
    assert "压力测试" not in eos("export", "stories").out
    found = cards(eos("export", "stories", "--include", "reflections", "--lang", "zh"))
    assert found["图书馆座位预约系统"]["反思"] == "应该更早做压力测试。"
    assert found["Chess bot"]["反思"].startswith("> **待回答**")
