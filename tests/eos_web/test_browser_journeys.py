"""The workbench as a person uses it: Chromium, on the real server.

The `page` fixture fails a test on any console error or request to another host.
"""

import re
import subprocess

from playwright.sync_api import expect

from tests.browser import axe_violations
from tests.eos_llm.model_server import ModelServer, fails, says
from tests.eos_web.gestures import click, field
from tests.eos_web.samples import ledger, record


def test_an_empty_home_starts_in_the_demo_which_pauses_resumes_and_refuses(visit, page, home):
    visit()
    scenario = page.get_by_role("button", name="An inflated sentence")
    expect(scenario).to_be_visible()
    assert "token" not in page.url
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    scenario.click()
    expect(page.locator(".steps")).to_contain_text("Searched for")
    click(page, "Interrupt")
    expect(page.get_by_text("Paused.")).to_be_visible()
    expect(page.locator(".statements")).to_have_count(0)

    page.reload()
    click(page, "Resume the run")
    expect(page.locator(".statements").first).to_contain_text("backfill job")
    expect(page.locator(".steps li", has_text="Searched for")).to_contain_text(
        "From the checkpoint"
    )
    expect(page.locator(".steps")).to_contain_text("Counted the evidence")
    expect(page.locator(".draft s")).to_contain_text("led the migration")
    expect(page.locator(".draft mark")).to_contain_text(["safely"])
    expect(page.locator(".statements").first).not_to_contain_text("Led")
    assert axe_violations(page) == []

    page.locator(".citation").last.click()
    expect(page.locator("dialog .marked")).to_contain_text("40 million rows")
    assert not [url for url in asked if "/api/archive" in url]
    assert not home.exists()


def test_import_review_confirm_verify_and_export(visit, page, ctx, tmp_path):
    repository = tmp_path / "code" / "tides"
    repository.mkdir(parents=True)
    git = ["git", "-C", repository, "-c", "user.name=Sample", "-c", "user.email=s@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    subjects = ("Add the tide table parser", "Draw harbour charts", "Cache the moon phases")
    for year, subject in enumerate(subjects, 2020):
        (repository / f"part{year}.py").write_text("x = 1\n" * 50)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", subject, f"--date={year}-05-01T12:00"], check=True)

    visit("/import")
    field(page, "Repository").fill(str(repository.parent))
    click(page, "Browse…")
    click(page, "tides")
    expect(page.locator("dialog code")).to_contain_text("tides")
    click(page, "Choose this folder")
    field(page, "Author").fill("s@example.com")
    click(page, "Preview")
    expect(page.locator(".found")).to_contain_text("3 claims")
    assert ctx.archive.summaries() == []
    assert axe_violations(page) == []

    field(page, "This work is public: anyone may see it").check()
    click(page, "Save 1 and review it")
    page.locator(".candidate .claim-text", has_text="Draw harbour charts").click()
    assert axe_violations(page) == []
    click(page, "Drop")
    click(page, "Confirm")
    click(page, "Edit", "link")
    assert ctx.archive.get("tides").status == "active"

    visit("/verify")
    click(page, "Check without the network")
    expect(page.locator(".figure.ok")).to_be_visible()

    visit("/export")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("tide table parser")
    assert axe_violations(page) == []
    with page.expect_download() as download:
        click(page, "Download: Markdown profile")
    text = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "experience-markdown.md"
    assert ("moon phases" in text, "checked" in text, "harbour" in text) == (True, True, False)
    expect(page.locator("pre")).to_contain_text("moon phases")


def test_an_uploaded_resume_and_a_third_partys_form(visit, page, ctx):
    resume = (
        "# Sample\n\n## Experience\n\n### Engineer, Example Ltd\n2020 - 2022\n\n- Built a ledger\n"
    )
    visit("/import")
    click(page, "Resume")
    file = {"name": "简历.md", "mimeType": "text/markdown", "buffer": resume.encode()}
    page.locator("input[type=file]").set_input_files(file)
    click(page, "Preview")
    expect(page.locator(".found")).to_contain_text("Built a ledger")
    click(page, "Discard")

    click(page, "diary")
    field(page, "Source").fill("Voyage")
    field(page, "Entries").fill("2")
    field(page, "Mood").select_option("busy")
    field(page, "Labels").fill("sea\nsalt")
    field(page, "Owner").fill("Sample Owner")
    field(page, "Wait for the next entry.").check()
    page.get_by_label("Keep it private").check()
    click(page, "Preview")
    expect(page.locator(".progress")).to_contain_text("Waiting for the next entry1 / 2")
    click(page, "Stop")
    click(page, "Use in my profile")
    expect(page.locator(".toast")).to_contain_text("Saved.")
    click(page, "Save 1 and review it")
    expect(page.locator(".candidate")).to_have_count(2)

    saved = ctx.archive.get("Voyage")
    assert (saved.tags, saved.visibility) == (["sea", "salt"], "private")
    assert (saved.contribution[1].text, ctx.profile.name) == ("Entry 2 was busy", "Sample Owner")


def test_browse_search_merge_verify_and_mend(visit, page, ctx):
    ctx.archive.add(ledger())
    tides = {"contribution": ["🌊🌊 Charted the harbour"], "evidence": ["https://example.com/gone"]}
    ctx.archive.add(record("Tides", type="personal", **tides))
    visit()
    expect(page.locator(".row-title")).to_have_text(["Ledger service", "Tides"])
    assert axe_violations(page) == []
    field(page, "Type").select_option("personal")
    expect(page.locator(".row-title")).to_have_text(["Tides"])
    page.get_by_role("searchbox").fill("harbour")
    expect(page.locator("mark")).to_have_text("harbour")
    click(page, "Tides", "link")
    expect(page.locator(".marked")).to_contain_text("Self-reported")
    assert axe_violations(page) == []

    click(page, "Merge another into this")
    page.get_by_role("searchbox").fill("ledger")
    click(page, "Ledger service")
    expect(page.locator(".claims").first).to_contain_text("Mentored two interns")
    visit("/history")
    click(page.get_by_role("main"), "Undo")
    expect(page.locator(".row").first).to_contain_text("Undone")

    visit("/verify")
    click(page, "Check everything")  # The sample plugin's verifier answers for every link.
    expect(page.locator(".row")).to_have_text(re.compile("example.com/gone.*no such page.*Broken"))
    assert axe_violations(page) == []

    visit("/insights")
    expect(page.locator(".timeline")).to_contain_text("PostgreSQLwithin 2021–2023")
    expect(page.locator(".coverage li")).not_to_have_count(0)
    click(page.locator(".tasks li", has_text="There is no result"), "Mend", "link")
    expect(page.get_by_placeholder("What came of it?")).to_be_focused()
    page.keyboard.insert_text("Boats use it")
    click(page, "Save")
    expect(page.locator(".tasks")).to_contain_text("Cut latency by 40%")
    expect(page.get_by_text("There is no result")).to_have_count(0)
    assert axe_violations(page) == []


def test_a_brief_with_no_model_and_then_with_one_that_fails_at_first(visit, page, ctx):
    ctx.archive.add(ledger())
    visit("/brief")
    field(page, "Your question").fill("What about settlement writes?")
    click(page, "Ask")
    expect(page.locator(".statements")).to_contain_text("Batched the settlement writes")

    statement = {"cites": ["c1"]}
    answer = says({"statements": [statement], "gaps": [], "next_actions": []})
    with ModelServer([*[fails(400, "Out of tea.")] * 2, answer, answer, answer]) as model:
        click(page, "Set a model", "link")
        field(page, "Server address").fill(model.url)
        field(page, "Model name").fill("test-model")
        click(page, "Test the model")
        expect(page.get_by_role("alert")).to_contain_text(re.compile("Connection: failed.*of tea"))
        assert axe_violations(page) == []
        assert ctx.settings.get("ai.base_url") == model.url

        visit("/brief")
        click(page, "Ask")
        expect(page.get_by_role("alert")).to_contain_text("Out of tea.")
        click(page.locator(".rows"), "Resume the run")
        expect(page.locator(".numbered")).to_contain_text("Batched the settlement writes")
    ctx.settings.set("ai.model", "")
    page.reload()
    with page.expect_response("**/resume"):
        click(page, "Show again")
    with page.expect_download() as download:
        click(page, "Download")
    assert "“Batched the settlement writes”" in download.value.path().read_text("utf-8")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    click(page, "Copy")
    expect(page.locator(".toast")).to_contain_text("Copied.")
    assert "“Batched the settlement writes”" in page.evaluate("navigator.clipboard.readText()")
    assert axe_violations(page) == []
    page.locator(".citation").click()
    expect(page.locator("dialog .marked a")).to_have_attribute(
        "href", "https://example.com/pull/41"
    )


def test_a_github_user_is_imported_in_part_and_verified_online(hub, visit, page, ctx):
    hub.serves_graphql = False
    for name in ("ledger", "tides", "lighthouse"):
        hub.repo(f"acme/{name}").pull(f"Add exports to the {name}")
    visit("/import")
    click(page, "GitHub")
    field(page, "User or repository").fill("ada")
    click(page, "Preview")
    field(page, "acme/tides").uncheck()
    click(page, "Save 2 and review them")
    click(page, "acme/ledger", "link")
    click(page, "Delete this draft")
    expect(page.get_by_role("heading", name="acme/lighthouse")).to_be_visible()
    assert [summary.title for summary in ctx.archive.summaries()] == ["acme/lighthouse"]

    site = "https://github.com/acme/tools/commit"
    theirs = hub.repo("acme/tools").commit("Add a lamp", "bob").sha
    ctx.archive.add(record("Links", evidence=[f"{site}/{theirs}", f"{site}/{'f' * 40}"]))
    visit("/verify")
    click(page, "Check everything")
    rows = [re.compile("no such commit.*Broken"), re.compile("bob.*Someone else's")]
    expect(page.locator(".row")).to_have_text(rows)
    assert ctx.owner_view().get("acme/lighthouse").claims[0].proof == "verified"

    visit(f"/verify?id={ctx.archive.get('acme/lighthouse').id}")
    expect(page.locator(".figure", has_text="Broken")).to_have_text("Broken0")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        click(page, "Check everything")
    visit("/verify")
    expect(page.locator(".figure.broken")).to_have_text("Broken1")
    expect(page.get_by_text("As checked")).to_be_visible()


def test_a_brief_can_be_asked_without_the_model_that_is_set(visit, page, ctx):
    ctx.archive.add(ledger())
    with ModelServer([]) as model:
        ctx.settings.set("ai.base_url", model.url)
        ctx.settings.set("ai.model", "test-model")
        visit("/brief")
        field(page, "Your question").fill("What about settlement writes?")
        page.get_by_label("Ask without the model").check()
        page.reload()
        click(page, "Ask")
        expect(page.locator(".statements")).to_contain_text("Batched the settlement writes")
        assert model.requests == []
    expect(page.get_by_text("No model is set")).to_have_count(0)
    assert ctx.settings.get("ai.model") == "test-model"


def test_a_citation_opens_on_its_line_however_deep_it_lies(visit, page, ctx):
    evidence = [
        {"id": f"ev_{n}", "location": f"https://example.com/{n}", "description": f"Step {n}"}
        for n in range(40)
    ]
    evidence[-1]["description"] = "Repainted the lighthouse"
    claims = [f"Chore {n}" for n in range(80)]
    claims += [{"text": "Kept the coast safe", "evidence": [item["id"] for item in evidence]}]
    ctx.archive.add(record("Coast", contribution=[*claims, "Rang the foghorn"], evidence=evidence))
    ctx.archive.add(record("Tides", description="Tables for every lighthouse keeper"))
    secret = [{"text": "Zebra", "shared_as": "Automated a lighthouse"}]
    ctx.archive.add(record("Zebra", visibility="private", shared_as="Ports", contribution=secret))
    visit("/brief")
    field(page, "Your question").fill("lighthouse")
    click(page, "Ask")
    findings = page.locator(".numbered > li")
    expect(findings).to_have_count(3)
    for finding in findings.all():
        finding.locator(".citation").click()
        line = page.locator("dialog .marked").first
        expect(line).to_contain_text(finding.locator("p").first.inner_text())
        expect(line).to_be_in_viewport()
        expect(page.locator("dialog .callout")).to_have_count(0)
        click(page.locator("dialog"), "Close")


def test_a_review_shows_the_links_and_tags_that_confirming_would_publish(visit, page, ctx):
    fields = {"contribution": ["Charted it"], "evidence": ["https://example.com/internal"]}
    ctx.archive.add(record("Tides", id="exp_tides", status="draft", tags=["harbour"], **fields))
    visit("/review/exp_tides")
    expect(page.locator(".intro")).to_contain_text("harbour")
    page.get_by_text("Evidence for the whole · 1 item of evidence").click()
    expect(page.locator(".intro a")).to_have_attribute("href", "https://example.com/internal")
