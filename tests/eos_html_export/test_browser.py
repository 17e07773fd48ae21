"""The page in Chromium. The fixture fails a test on any request, policy breach or script error."""

import io
import re

import pdfplumber
import pytest

from tests.browser import axe_violations, browser, page  # noqa: F401
from tests.eos_html_export.sample import add, fill, piece, themed

# ruff: noqa: F811
LEDGER, TIDES, SEARCH = "Ledger service", "Tide table parser", "Search relevance"


@pytest.fixture
def export(eos, ctx, tmp_path):
    fill(eos, ctx)

    def export(*flags):
        eos("export", "html", "--out", tmp_path / "page.html", *flags)
        return (tmp_path / "page.html").as_uri()

    return export


def visible(page, selector="article h3"):
    return page.eval_on_selector_all(
        selector, "all => all.filter(each => each.checkVisibility()).map(each => each.textContent)"
    )


def test_filters_narrow_the_page_and_combine(page, export):
    page.goto(export())
    everything = visible(page)
    page.select_option("[name=technology]", "PostgreSQL")
    assert visible(page) == [LEDGER, TIDES]
    page.select_option("[name=type]", label="Open source")
    assert visible(page) == [TIDES]
    assert page.inner_text("[role=status]") == "1 of 5 shown"
    page.select_option("[name=year]", "2022")
    assert visible(page, ".text") == ["Wrote the guide", "Stream large files in constant memory"]
    page.select_option("[name=year]", "2023")
    assert visible(page) == []
    assert "Nothing matches" in page.inner_text("[role=status]")
    page.click("text=Clear")
    assert visible(page) == everything
    page.select_option("[name=type]", label="Work")
    page.click(f".timeline >> text={SEARCH}")
    assert SEARCH in visible(page)


def test_search_reaches_folded_claims_commits_and_chinese(page, export):
    page.goto(export())
    before = visible(page, ".text")
    page.fill("[name=query]", "ZEPPELIN ledger")
    assert visible(page, ".text") == ["Retire the zeppelin queue"]
    assert page.evaluate("CSS.highlights.get('match').size") > 0
    page.fill("[name=query]", "follow-up 13")
    assert "Follow-up 13" in visible(page, ".evidence span")
    page.fill("[name=query]", "refunds snapshot")
    assert len(visible(page, ".text")) == 2
    sha = page.get_attribute(".evidence a[href*='/commit/']", "href").rpartition("/")[2]
    page.fill("[name=query]", sha)
    assert visible(page, ".text") == ["Batch the settlement writes"]
    page.fill("[name=query]", sha[1:7])
    assert visible(page) == []
    page.fill("[name=query]", "分布式锁")
    assert visible(page) == ["图书馆座位预约系统"]
    page.fill("[name=query]", "(.*<b>")
    page.press("[name=query]", "Enter")
    assert visible(page) == []
    page.fill("[name=query]", "")
    assert visible(page, ".text") == before
    assert visible(page, ".evidence") == []


def test_search_matches_whole_words_and_themes_and_a_printout_says_so(page, export, ctx):
    add(ctx, "Other", contribution=["Ended a frustrating wait in JavaScript"])
    themed(ctx)
    page.goto(export())
    for query, titles in {
        "rust": [TIDES],
        "java": ["图书馆座位预约系统"],
        "frustr": ["Other"],
    }.items():
        page.fill("[name=query]", query)
        assert visible(page) == titles
    page.fill("[name=query]", "plugin")
    assert "Hook 1" in visible(page, ".text")
    assert visible(page, "#filtered") == []
    page.emulate_media(media="print")
    assert visible(page, "#filtered") == ["This is a selection: plugin (1 of 7 shown)"]


def test_without_javascript_a_claim_opens_to_its_checked_evidence(browser, export):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(export())
        assert not page.is_visible("form")
        assert "own copy of ExperienceOS did the checking" in page.inner_text(".legend")
        page.click("text=4 more pieces of work")
        claim = page.locator(".claims > li", has_text="zeppelin")
        claim.locator("summary").click()
        assert "verified" in claim.inner_text()
        assert len(re.findall(r"own work, checked \d{4}-\d\d-\d\d", claim.inner_text())) == 2
        assert "/commit/" in claim.locator(".evidence a").first.get_attribute("href")


@pytest.mark.parametrize(("lang", "width", "theme"), [("en", 1280, "light"), ("zh", 320, "dark")])
def test_it_is_accessible_and_fits_the_screen(page, export, ctx, lang, width, theme):
    long = "Unbroken" * 20
    claim = {"text": long, "evidence": [{"location": f"https://example.com/{long}"}]}
    add(ctx, long, period={"start": "1999"}, technology=[long], result=[claim], description=long)
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=theme)
    page.goto(export("--lang", lang))
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert axe_violations(page) == []


def test_on_paper_no_heading_ends_a_page_and_no_hashes_are_listed(page, export, ctx):
    for n in range(18):
        work = [piece("a", f"Piece {m}", "2018", 12) for m in range(1 + n % 3)]
        add(ctx, f"Heading {n}", period={"start": "2018"}, contribution=work)
    page.goto(export())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        sheets = [sheet.extract_text() for sheet in pdf.pages]
    text = "\n".join(sheets)
    assert len(sheets) > 3
    assert text.count("12 commits") == 36
    assert "Follow-up" not in text
    for sheet in sheets[1:]:
        last = sheet.splitlines()[-1].replace(" ", "")
        assert not re.fullmatch(r"Heading\d+|2018|SITUATION", last)


def test_a_template_may_restyle_the_page_but_a_record_may_not_run_in_it(
    page, export, ctx, tmp_path
):
    add(ctx, "<script>document.title = 'ran'</script>", period={"start": "2040"})
    (tmp_path / "portfolio.html").write_text(
        '{% extends "portfolio.html" %}'
        "{% block head %}<style>h1 { color: rgb(1, 2, 3) }</style>{% endblock %}"
        "{% block footer %}{% for e in experiences %}{{ e.title|safe }}{% endfor %}{% endblock %}"
    )
    page.goto(export("--template", tmp_path / "portfolio.html"))
    assert page.evaluate("getComputedStyle(document.querySelector('h1')).color") == "rgb(1, 2, 3)"
    assert page.title() == "Sample Person · Portfolio"
    assert "Content Security Policy" in page.faults.pop()
