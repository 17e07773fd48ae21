"""What a form shows is what happens, and what is typed in it is kept."""

import zipfile

from playwright.sync_api import expect

from tests.eos_web.gestures import click, field
from tests.eos_web.samples import ledger, record

PUBLIC = "This work is public: anyone may see it"


def downloaded(page, name="Download"):
    with page.expect_download() as download:
        click(page, name)
    return download.value


def test_an_import_saves_what_its_form_shows_and_leaves_nothing_behind(visit, page, ctx):
    def preview(source):
        field(page, "Source").fill(source)
        click(page, "Preview")
        expect(page.locator(".found")).to_contain_text(source)

    def save():
        click(page, "Save 1 and review it")
        expect(page.locator(".toast")).to_contain_text("Saved 1")
        expect(page.get_by_role("button", name="Confirm", exact=True)).to_be_visible()
        visit("/import")

    visit("/import")
    click(page, "diary")
    page.get_by_text("More options").click()
    field(page, "Organization").fill("Example Ltd")
    preview("First")
    field(page, PUBLIC).check()
    page.get_by_label("Keep it private").check()
    expect(page.get_by_text("The form has changed")).to_be_visible()
    expect(page.locator(".found")).to_be_hidden()
    page.reload()
    expect(page.locator("summary")).to_contain_text("Example Ltd")
    click(page, "Preview")
    expect(page.locator(".found")).to_be_visible()
    expect(field(page, PUBLIC)).to_have_count(0)
    save()

    preview("Second")
    field(page, PUBLIC).check()
    click(page, "中文")
    expect(page.locator(".found .badge").last).to_have_text("公开")
    click(page, "English")
    save()
    saved = {each.title: (each.organization, each.visibility) for each in ctx.archive.summaries()}
    assert saved == {"First": ("Example Ltd", "private"), "Second": ("", "public")}


def test_unticked_entries_are_kept_and_a_changed_file_is_asked_for_again(visit, page, tmp_path):
    resume = tmp_path / "cv.md"
    jobs = "".join(f"### Engineer, {name} Ltd\n2020 - 2022\n\n- Built it\n\n" for name in "AB")
    resume.write_text(f"# Sample\n\n## Experience\n\n{jobs}")
    visit("/import")
    click(page, "Resume")
    page.locator("input[type=file]").set_input_files(resume)
    click(page, "Preview")
    page.locator(".found > li > input").first.uncheck()
    visit("/settings")
    field(page, "Name").fill("Typed, not saved")
    visit("/import")
    expect(page.get_by_role("button", name="Save 1 and review it")).to_be_visible()

    resume.write_text(resume.read_text().replace("Built it", "Built a ledger"))
    click(page, "Preview")
    expect(page.locator(".toast")).to_contain_text("Choose it again")
    page.locator("input[type=file]").set_input_files(resume)
    click(page, "Preview")
    expect(page.locator(".found")).to_contain_text("Built a ledger")
    visit("/settings")
    expect(field(page, "Name")).to_have_value("Typed, not saved")


def test_widening_holds_for_one_export_and_every_format_downloads(visit, page, ctx):
    ctx.archive.add(ledger(reflection="Zebra thoughts"))
    ctx.archive.add(record("Zebra", id="exp_zebra", visibility="private", period="2022"))
    visit("/export?format=titles")
    page.get_by_text("Left out 1 private record").click()
    click(page, "Include it this once")
    expect(page.locator(".preview")).to_contain_text("holds more than your public work")
    wide = downloaded(page)
    assert wide.suggested_filename == "experience-titles-private.txt"
    assert "Zebra" in wide.path().read_text()
    expect(field(page, "Private experiences and evidence")).not_to_be_checked()

    field(page, "Private experiences and evidence").check()
    field(page, "Reflections").check()
    assert "Zebra" not in downloaded(page, "Download: Portfolio").path().read_text("utf-8")

    portfolio = page.frame_locator("iframe")
    page.context.route("https://example.com/**", lambda route: route.fulfill(body="A stand-in"))
    with page.context.expect_page() as tab:
        portfolio.locator("a[href$='pull/41']").first.dispatch_event("click")
    tab.value.wait_for_url("https://example.com/pull/41")

    page.get_by_role("button", name="Resume for Word").first.click()
    field(page, "Since").fill("2021")
    word = downloaded(page)  # The same click leaves the field, which redraws the preview.
    assert word.suggested_filename == "experience.docx"
    assert b"settlement" in zipfile.ZipFile(word.path()).read("word/document.xml")
    page.reload()
    expect(field(page, "Since")).to_have_value("2021")
    one_page = downloaded(page, "Download: Resume of one page")
    assert one_page.suggested_filename == "experience-one-page.html"

    page.get_by_text("Left out 1 private record").click()
    click(page, "Make public")
    expect(page.locator(".toast")).to_contain_text("Saved.")
    assert ctx.archive.get("exp_zebra").visibility == "public"


def test_evidence_is_attached_corrected_mended_and_dropped_in_the_editor(visit, page, ctx):
    claims = [
        {"id": "cl_a", "text": "Charted the bay", "evidence": ["ev_lost"], "theme": "Charts"},
        {"id": "cl_b", "text": "Named the client", "evidence": ["ev_b"]},
    ]
    evidence = [{"id": "ev_b", "location": "https://example.com/client"}]
    story = [{"id": "cl_r", "text": "Boats use it", "about": "cl_a", "private": True}]
    ctx.archive.add(record("Tides", contribution=claims, result=story, evidence=evidence))
    visit("/insights")
    click(page.locator(".tasks li", has_text="ev_lost"), "Mend", "link")
    claim = page.locator(".claim-rows > .marked")
    expect(claim.locator(".marked .callout")).to_contain_text("ev_lost")
    expect(field(claim, "Location")).to_be_focused()
    click(claim, "Remove this evidence")
    for location in ("https://example.com/1", "https://example.com/typo"):
        click(claim, "Attach evidence")
        page.keyboard.insert_text(location)
    page.get_by_role("button", name="Drop this claim").nth(1).click()
    click(page, "Save")
    expect(page.get_by_role("heading", name="Insights")).to_be_visible()

    visit(f"/edit/{ctx.archive.get('Tides').id}?claim=cl_a")
    field(page, "Location").last.fill("https://example.com/2")
    click(page, "Save")
    page.wait_for_url("**/records/*")
    saved = ctx.archive.get("Tides")
    assert [item.location[-2:] for item in saved.evidence] == ["/1", "/2"]
    assert [(c.theme, c.evidence) for c in saved.contribution] == [
        ("Charts", [item.id for item in saved.evidence])
    ]
    assert (saved.result[0].about, saved.result[0].private) == ("cl_a", True)
