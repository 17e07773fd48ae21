"""Themes, stories, jobs, sharing, the check-in and a posting, in Chromium."""

import io
import json
import shutil
import zipfile

from playwright.sync_api import expect

from eos_core import confirm_experiences, plan_import, save_import, verify
from tests.browser import axe_violations
from tests.eos_git.repository import ME, Repository
from tests.eos_web import samples
from tests.eos_web.gestures import click, field, press
from tests.eos_web.samples import ledger, record

WORK = {
    "Charts": ["Draw harbour charts", "Zoom into a chart", "Parse tide tables"],
    "Parsing": ["Read the ports file"],
    "Readers": ["Read old almanacs"],
    "Chores": ["Tidy the imports"],
}


def tides(**fields):
    pieces = [(theme, text) for theme, texts in WORK.items() for text in texts]
    claims = [
        {"id": f"cl_{n}", "text": text, "theme": theme, "weight": 0.9 - n / 10}
        for n, (theme, text) in enumerate(pieces)
    ]
    result = {"text": "Imports take half the time", "about": "cl_5"}
    return record("Tides", id="exp_tides", contribution=claims, result=[result], **fields)


def test_themes_are_reviewed_by_keyboard_and_confirmed_once(visit, page, ctx):
    ctx.archive.add(tides(status="draft", period={"start": "2024"}))
    ctx.archive.add(ledger(status="draft"))
    visit("/review/exp_tides")
    themes = page.locator(".theme strong")
    expect(themes).to_have_text([*WORK])

    press(page, "ArrowRight", "j", "j", "p", "j", "t", *"pars")
    assert axe_violations(page) == []
    press(page, "Enter", "e", *"Input", "Enter")  # The move leaves the cursor on the next theme.
    press(page, "j", "m", *"inp", "Enter", "j", "d")
    expect(themes).to_have_text(["Charts", "Input", "Other work"])  # The user's own result stays.
    press(page, "u")
    expect(themes).to_have_text(["Charts", "Input", "Chores"])
    press(page, "h", "k", "Enter")
    expect(page.locator(".tally")).to_contain_text("5 of 7 decided")
    expect(page.locator(".tally")).to_contain_text("Saved")

    page.get_by_role("button", name="Confirm", exact=True).dblclick()
    expect(page.get_by_role("heading", name="Ledger service")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Nothing waits in “Tides”")).to_be_visible()
    saved = ctx.archive.get("exp_tides")
    assert [(c.theme, c.pinned, c.private) for c in saved.contribution] == [
        ("Charts", False, False),
        ("Charts", True, False),
        *[("Input", False, False)] * 3,
        ("Chores", False, True),
    ]
    assert not saved.result[0].private  # It is hidden with its piece, and comes back with it.
    assert (saved.status, ctx.archive.get("exp_ledger").status) == ("active", "draft")


def test_each_proposed_technology_shows_the_present_list_and_can_be_refused(visit, page, ctx):
    proposals = [{"target": "technology", "value": name} for name in ("Rust", "Redis")]
    ctx.archive.add(ledger(proposals=proposals))
    visit("/review/exp_ledger")
    expect(page.locator(".version p").first).to_have_text("Go, PostgreSQL")
    page.get_by_role("button", name="Refuse:").first.click()
    expect(page.locator(".versions li")).to_have_count(1)
    click(page, "Confirm")
    expect(page.locator(".toast")).to_contain_text("Confirmed")
    assert ctx.archive.get("exp_ledger").technology == ["Go", "PostgreSQL", "Redis"]


def test_a_project_gets_a_story_a_job_and_a_public_wording(visit, page, ctx):
    ctx.archive.add(tides(visibility="private"))
    ctx.archive.add(ledger())
    visit("/records/exp_tides?claim=cl_0")
    expect(page.locator(".audience")).to_contain_text("Only you")
    field(page, "What came of it, and how do you know?").fill("Pilots use them daily")
    field(page, "Why was it needed, and what made it hard?").fill("I don't know")
    assert axe_violations(page) == []
    click(page, "Save the answers")
    expect(page.locator(".story .claim-text")).to_have_text(["Pilots use them daily"])
    expect(page.locator(".questions textarea")).to_have_count(2)

    click(page, "Merge another into this")
    expect(page.get_by_role("dialog")).to_contain_text("Ledger service")
    press(page, "Escape")
    click(page, "Put it under a job")
    page.get_by_role("button", name="Ledger service").click()
    click(page, "Belongs to “Ledger service”", "link")
    expect(page.locator(".rows")).to_contain_text("Tides")

    visit("/share/exp_tides")
    field(page, "Public title").fill("Tides for sailors")
    field(page, "Public wording of: Draw harbour charts").fill("Drew maps")
    page.get_by_label("Show it under").check()
    click(page, "Save")
    expect(page.locator(".callout")).to_contain_text("still holds 'Tides'")
    assert axe_violations(page) == []
    field(page, "Public title").fill("A tool for sailors")
    click(page, "Save")
    expect(page.get_by_role("heading", name="A tool for sailors")).to_be_visible()

    visit("/reader")
    expect(page.locator(".under .claim-text")).to_have_text(["Drew maps"])
    shown = page.locator(".under").inner_text()
    assert [word for word in ("Tides", "Charts", "harbour", "Pilots") if word in shown] == []


def test_the_workbench_opens_on_a_checkin_which_an_update_fills(visit, page, ctx, monkeypatch):
    id = save_import(ctx, plan_import(ctx, ["diary:Diary"], {}))[0].experience.id
    visit()
    click(page, "Confirm all that is left")
    expect(page.locator(".new-work")).to_contain_text("Confirmed")

    read = samples.read_diary
    longer = samples.DiaryOptions(entries=5)
    monkeypatch.setattr(samples, "read_diary", lambda source, _, job: read(source, longer, job))
    field(page, "Without the network").check()
    click(page, "Update")
    expect(page.locator(".callout").first).to_contain_text("Diary: 2 new claims")
    assert axe_violations(page) == []
    pieces = page.locator(".new-pieces > li")
    fifth = pieces.filter(has_text="Entry 5")
    click(pieces.filter(has_text="Entry 4"), "Pin")
    click(fifth, "Drop")
    expect(fifth).to_contain_text("Dropped.")
    click(page, "Undo")
    click(fifth, "Reword")
    field(page, "Wording").fill("My fifth entry")
    click(page, "Save")
    page.get_by_label("Anything that left no commit").fill("Gave a talk on diaries")
    click(page, "Save the answer")
    expect(page.locator("main")).to_contain_text("for your eyes only")
    click(page, "Undo")
    expect(page.locator(".toast")).to_contain_text("Taken back")
    assert len(ctx.archive.summaries()) == 1

    new = sorted(ctx.archive.get(id).contribution, key=lambda claim: claim.id)[3:]
    assert [(c.text, c.pinned, c.pending) for c in new] == [
        ("Entry 4 was calm", True, False),
        ("My fifth entry", False, False),
    ]


def test_a_posting_shows_what_is_missing_and_its_page_holds_only_public_work(visit, page, ctx):
    ctx.archive.add(ledger())
    ctx.archive.add(record("Cache", visibility="private", contribution=["Ran Redis for Acme"]))
    visit("/posting")
    field(page, "Paste the posting").fill("Requirements:\n- PostgreSQL\n- Redis\n- Kubernetes")
    click(page, "Compare")
    missing, shown = page.locator(".requirements").first, page.locator(".requirements").last
    expect(missing.locator(".row-title")).to_have_text(["Kubernetes"])
    expect(shown.get_by_text("Private", exact=True)).to_be_visible()
    assert axe_violations(page) == []

    def downloaded(label):
        with page.expect_download() as download:
            click(page, label)
        return download.value.path().read_bytes()

    word = zipfile.ZipFile(io.BytesIO(downloaded("Download for Word"))).read("word/document.xml")
    for data in (word, downloaded("Download as a web page")):
        assert (b"settlement writes" in data, b"Acme" in data) == (True, False)

    visit("/records?text=settlement writes Kubernetes")
    expect(page.locator(".passages")).to_contain_text("Lacks: Kubernetes")


def test_a_clone_backs_a_resume_line_and_offers_its_own_source_to_regroup(
    visit, page, ctx, tmp_path
):
    repo = Repository(tmp_path / "courier")
    for number, subject in enumerate(("Add trio concurrency backend", "Fix proxy authentication")):
        repo.commit(subject, {f"part{number}/code.py": 60}, days=20)
    id = save_import(ctx, plan_import(ctx, [str(repo.path)], {"author": [ME]}))[0].experience.id
    confirm_experiences(ctx, [id])
    verify(ctx, offline=True)
    ctx.archive.add(record("Maintainer of courier", contribution=["Added Trio support"]))

    visit("/checkin")
    expect(page.locator(".version p")).to_contain_text(["Added Trio support", "Add trio"])
    click(page, "Yes, link its evidence")
    expect(page.locator(".version")).to_have_count(0)
    assert ctx.owner_view().get("Maintainer of courier").claims[0].proof == "linked"

    visit(f"/records/{id}")
    click(page, "Group its work afresh", "link")
    expect(field(page, "Repository")).to_have_value(str(repo.path))
    expect(field(page, "Author")).to_have_value(ME)
    expect(page.get_by_label("Group afresh")).to_be_checked()


def test_a_clone_that_the_released_version_noted_is_found_to_regroup(visit, page, ctx, tmp_path):
    repo = Repository(tmp_path / "courier").commit("Add trio concurrency backend")
    id = save_import(ctx, plan_import(ctx, [str(repo.path)], {"author": [ME]}))[0].experience.id
    confirm_experiences(ctx, [id])
    shutil.rmtree(ctx.folders.state / "sources")
    visit(f"/records/{id}")
    click(page, "Group its work afresh", "link")
    expect(field(page, "Repository")).to_have_value("")

    repo.commit("Add a command line", {"cli/main.go": 90}, days=40)
    (note,) = (ctx.folders.state / "git" / "clones").iterdir()
    note.write_text(json.dumps(json.loads(note.read_text()) | {"identities": [ME]}))
    visit(f"/records/{id}")
    click(page, "Group its work afresh", "link")
    expect(field(page, "Repository")).to_have_value(str(repo.path))
    click(page, "Preview")
    expect(page.locator(".found")).to_contain_text("Technologies: add Go")
