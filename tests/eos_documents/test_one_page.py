"""`export html --one-page`, `export docx` and `export json-resume` make one selection."""

import io
import json

import docx
import pdfplumber
import pytest

from tests.browser import axe_violations, browser, page  # noqa: F401
from tests.eos_html_export.sample import add, add_shared, piece, themed

# ruff: noqa: F811
JOB = "Backend Engineer at Example Ltd"


@pytest.fixture
def career(eos, ctx):
    eos("config", "set", "profile.name", "Sample Person")
    eos("config", "set", "profile.email", "sample@example.com")
    now = {"start": "2022-01", "ongoing": True}
    job = add(
        ctx, JOB, type="work", role="Backend Engineer", organization="Example Ltd", period=now
    )
    eos("add-item", job.id, "contribution", "Ran the on-call rota")
    themed(ctx)
    add_shared(ctx)
    studies = {"start": "2017-09", "end": "2021-06"}
    add(
        ctx,
        "BSc, Sample University",
        type="education",
        organization="Sample University",
        period=studies,
    )
    add(ctx, "Sample Prize", type="award", period={"start": "2020-05", "end": "2020-05"})


def crowd(ctx, words):
    for n in range(14):
        work = [piece("a", f"{n} {m} {words * (1 + m % 4)}", "2019") for m in range(9)]
        kind = ("work", "personal", "certificate")[n % 3]
        add(
            ctx,
            f"{n} {words}",
            type=kind,
            period={"start": "2019"},
            description=words * 3,
            contribution=work,
        )


def printed(eos, page, tmp_path, paper):
    eos("export", "html", "--one-page", "--out", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    return page.pdf(format=paper)


def paragraphs(eos, tmp_path, *flags):
    eos("export", "docx", "--out", tmp_path / "page.docx", *flags)
    document = docx.Document(tmp_path / "page.docx")
    assert document.tables == []
    return [(each.style.name, each.text) for each in document.paragraphs]


@pytest.mark.usefixtures("career")
@pytest.mark.parametrize(
    "words", ["WWW Middleware, MAMMOTH workflows ", "重构订单系统的缓存层与消息队列，"]
)
def test_however_much_there_is_it_prints_to_one_full_page(eos, ctx, page, tmp_path, words):
    crowd(ctx, words)
    for paper in ("A4", "Letter"):
        with pdfplumber.open(io.BytesIO(printed(eos, page, tmp_path, paper))) as pdf:
            (sheet,) = pdf.pages
            assert max(char["bottom"] for char in sheet.chars) > 0.7 * sheet.height
    assert axe_violations(page) == []
    assert "no room on the page" in eos("export", "html", "--one-page").err


@pytest.mark.usefixtures("career")
def test_the_three_formats_hold_the_same_claims_and_a_pinned_one_always(eos, ctx, page, tmp_path):
    crowd(ctx, "Some work ")
    add(ctx, "Old toy", period={"start": "2001"}, contribution=[{"text": "Pinned", "pinned": True}])
    printed(eos, page, tmp_path, "A4")
    bullets = [text for style, text in paragraphs(eos, tmp_path) if style == "List Bullet"]
    assert page.locator("li").all_inner_texts() == bullets
    assert "Pinned" in bullets

    def highlights(*flags):
        sections = json.loads(eos("export", "json-resume", *flags).out).values()
        entries = [entry for section in sections if isinstance(section, list) for entry in section]
        return [text for entry in entries for text in entry.get("highlights", ())]

    assert len(highlights()) == len(bullets)
    assert len(highlights("--all")) > 14 * 9


@pytest.mark.usefixtures("career")
def test_the_word_file_has_real_headings_and_speaks_chinese(eos, tmp_path):
    english = paragraphs(eos, tmp_path)
    headings = [text for style, text in english if style == "Heading 1"]
    assert headings == ["Experience", "Projects", "Education", "Awards", "Skills"]
    assert ("List Bullet", "Built single sign-on for a large bank (13 private commits)") in english
    assert ("Normal", "sample@example.com") in english
    assert ("Heading 2", f"{JOB}\t2022-01 – 至今") in paragraphs(eos, tmp_path, "--lang", "zh")


@pytest.mark.usefixtures("career")
@pytest.mark.parametrize("file", ["page.pdf", "page.docx"])
def test_our_own_reader_reads_it_back(eos, page, tmp_path, file):
    (tmp_path / "page.pdf").write_bytes(printed(eos, page, tmp_path, "A4"))
    paragraphs(eos, tmp_path)
    eos.home = tmp_path / "second"
    eos("import", tmp_path / file, "-y")
    rows = eos("list", "--json").json()
    assert {(row["title"], row["period"]["start"]) for row in rows} == {
        (JOB, "2022-01"),
        ("Toolkit", "2023-02"),
        ("A payments platform", "2022-03"),
        ("BSc, Sample University", "2017-09"),
        ("Sample Prize", "2020-05"),
    }


def test_a_graduate_opens_with_the_degree_and_their_own_words_beat_trifles(eos, ctx, tmp_path):
    add(ctx, "BSc", type="education", period={"start": "2022-09", "end": "2026-06"})
    add(ctx, "Intern", type="internship", period={"start": "2025-06", "end": "2025-09"})
    work = [
        piece("library", "Lend and return books", "2026-01", weight=0.5),
        piece("library", "Login page", "2026-02", weight=0.02),
        {"text": "Built a lending system", "created_by": "import:resume"},
    ]
    add(ctx, "Library", period={"start": "2025-10", "end": "2026-05"}, contribution=work)
    page = paragraphs(eos, tmp_path)
    assert [text for style, text in page if style == "Heading 1"][:2] == [
        "Education",
        "Internships",
    ]
    bullets = [text for style, text in page if style.startswith("List")]
    assert bullets == ["Built a lending system", "Lend and return books"]


def word_text(eos, tmp_path, *flags):
    eos("export", "docx", "--out", tmp_path / "page.docx", *flags)
    return [paragraph.text for paragraph in docx.Document(tmp_path / "page.docx").paragraphs]


def test_only_a_resume_has_the_telephone_number(eos, ctx, tmp_path):
    number = "138-0000-0000"
    add(ctx, "A", contribution=["Wrote it"])
    eos("config", "set", "profile.phone", number)
    assert number in word_text(eos, tmp_path)
    assert number in eos("export", "html", "--one-page").out
    assert eos("export", "json-resume").json()["basics"]["phone"] == number
    for format in ("html", "markdown", "review", "stories"):
        assert number not in eos("export", format).out


def test_a_graduates_own_bullets_are_not_followed_by_their_commits(eos, ctx, tmp_path):
    bullets = ["实现借阅、归还和逾期提醒功能", "使用 JWT 实现登录鉴权"]
    commits = ["完成借阅和归还功能", "实现登录功能，使用JWT鉴权", "前端页面"]
    work = [{"text": text, "created_by": "import:resume"} for text in bullets]
    add(ctx, "毕业设计", contribution=work + [piece("a", t, "2026", weight=0.5) for t in commits])
    add(ctx, "示例公司", type="internship")
    page = word_text(eos, tmp_path, "--lang", "zh")
    assert page == ["实习经历", "示例公司", "项目经历", "毕业设计", *bullets]
    profile = eos("export", "markdown").out
    assert [text in profile for text in commits] == [False, False, True]


def test_a_posting_lifts_a_trifle_only_where_nothing_better_shows_as_much(eos, ctx, tmp_path):
    weights = {"Cache pages in Redis": 0.9, "Pin the Redis client": 0.1, "Log to Kafka": 0.1}
    add(ctx, "A", contribution=[piece("a", t, "2024", weight=w) for t, w in weights.items()])
    page = word_text(eos, tmp_path, "--posting", "Requirements\n- Redis\n- Kafka")
    assert [text in page for text in weights] == [True, False, True]


def test_each_record_answers_a_posting_however_well_another_does(eos, ctx, tmp_path):
    queues = [piece("a", f"Send event {n} to Kafka", "2024", weight=0.9) for n in range(20)]
    add(ctx, "A", contribution=queues)
    screens = [piece("b", f"Draw screen {n}", "2024", weight=0.8) for n in range(20)]
    add(ctx, "B", contribution=[*screens, piece("b", "Read from Kafka", "2024", weight=0.5)])
    page = word_text(eos, tmp_path, "--posting", "Requirements\n- Kafka")
    assert page.index("Read from Kafka") < page.index("Draw screen 0")


def test_the_pieces_of_a_theme_stand_together(eos, ctx, tmp_path):
    themed(ctx)
    page = [text.rpartition(": ")[2] for text in word_text(eos, tmp_path)]
    assert page.index("Hook 6") == page.index("Forty plugins followed") + 1
    assert page.index("Hook 5") < page.index("Cache pages in Redis")
