"""`export stories`."""

import re
import shlex

from tests.eos_html_export.sample import FORGE, add, add_shared, fill, piece, themed


def cards(result):
    parts = re.split(r"^## \d+\. (.*)\n", result.out.split("\n---\n")[0], flags=re.MULTILINE)[1:]
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def test_a_notable_piece_has_a_card_that_asks_only_what_is_missing(eos, ctx):
    themed(ctx)
    card = cards(eos("export", "stories"))["Start the `hook` system"]
    assert card.startswith("Toolkit · Plugins · 2023-02 · released in 0.2")
    assert "Forks were the only way to extend it." in card
    assert "**Result**: Forty plugins followed" in card
    assert "6 commits · [" in card
    assert f"({FORGE}/toolkit/commit/" in card
    (command,) = re.findall(r"`eos (.*)`", card)
    eos(*shlex.split(command.replace("…", "Hooks had to stay stable")))
    card = cards(eos("export", "stories"))["Start the `hook` system"]
    assert "**Challenge**: Hooks had to stay stable" in card
    assert "To answer" not in card


def test_a_record_with_a_few_claims_is_one_card(eos, ctx):
    fill(eos, ctx)
    card = cards(eos("export", "stories"))["图书馆座位预约系统"]
    assert "**Situation**: 毕业设计，两人合作。\n\n**Challenge**: 开放时刻并发集中" in card
    assert "**Action**\n\n- 用队列削峰\n- 实现分布式锁，避免重复预约" in card
    assert re.findall(r"add-item \w+ (\w+)", card) == ["result"]


def test_the_index_finds_a_story_for_a_topic_far_down_the_list(eos, ctx):
    work = [piece("a", f"Piece {n}", "2024", weight=0.9) for n in range(30)]
    add(ctx, "A", contribution=[*work, piece("a", "Close an XSS hole", "2024", weight=0.1)])
    result = eos("export", "stories")
    assert len(cards(result)) == 13
    assert "- **Security**: Close an XSS hole (card 13)" in result.out
    assert re.search(r"\*\*No story yet\*\*: .*Mentoring", result.out)


def test_a_shared_record_is_asked_about_without_its_id(eos, ctx):
    record = add_shared(ctx)
    output = eos("export", "stories").out
    assert "What came of it" in output
    assert record.id[-6:] not in output
    assert "add-item" not in output


def test_filters_and_a_query_choose_the_cards(eos, ctx):
    fill(eos, ctx)
    assert list(cards(eos("export", "stories", "--tech", "rust"))) == ["Tide table parser"]
    assert list(cards(eos("export", "stories", "--query", "zeppelin"))) == [
        "Retire the zeppelin queue"
    ]
    assert "no work matches 'xylophone'" in eos("export", "stories", "--query", "xylophone").err


def test_claims_that_name_the_skill_lead_and_a_part_of_a_word_does_not(eos, ctx):
    claims = ["Wrote the algorithm", "Ported it to Golang", "用Go重写"]
    add(ctx, "A", technology=["Go"], contribution=claims)
    card = cards(eos("export", "stories", "--tech", "go"))["A"]
    assert re.findall(r"- (.*)", card)[:3] == [*claims[1:], claims[0]]


def test_reflections_come_only_when_asked_for(eos, ctx):
    fill(eos, ctx)
    assert "压力测试" not in eos("export", "stories").out
    assert "压力测试" in eos("export", "stories", "--include", "reflections").out


def test_grades_and_courses_are_no_story(eos, ctx):
    grade = {"text": "GPA 3.7", "created_by": "import:resume"}
    add(ctx, "BSc", type="education", contribution=[grade])
    add(ctx, "MSc", type="education", contribution=[grade], challenge=["The data was lost"])
    output = eos("export", "stories").out
    assert "MSc" in output
    assert "BSc" not in output


def test_the_place_of_a_job_is_no_situation(eos, ctx):
    add(ctx, "Intern", description="Location: Leeds", contribution=["Wrote the importer"])
    add(ctx, "Lead", description="A small team.\nLocation: York", contribution=["Hired two"])
    output = eos("export", "stories").out
    assert re.findall(r"\*\*Situation\*\*: (.*)", output) == ["A small team."]
    assert "Location" not in output
