"""The workbench as a person uses it: Chromium, on the real server.

The `page` fixture fails a test on any console error or request to another host.
"""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from eos_core import edits, plan_import, save_import
from tests.browser import axe_violations
from tests.eos_llm.model_server import ModelServer, fails, says
from tests.eos_web.samples import ledger, record


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_refusals(page, *statuses):
    """Chromium logs each refused request as a console error."""
    assert [int(re.search(r"status of (\d+)", fault)[1]) for fault in page.faults] == [*statuses]
    page.faults.clear()


def import_diary(ctx, **options):
    return save_import(ctx, plan_import(ctx, ["diary:Diary"], options))[0].experience.id


def texts(ctx, id):
    return [claim.text for _, claim in ctx.archive.get(id).claims()]


def test_an_empty_home_starts_in_the_demo_which_pauses_resumes_and_refuses(visit, page, home):
    visit()
    scenario = page.get_by_role("button", name="The gate refuses")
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
    expect(page.locator(".statements")).to_contain_text("backfill job")
    expect(page.locator(".steps li", has_text="Searched for")).to_contain_text(
        "From the checkpoint"
    )
    expect(page.locator(".steps")).to_contain_text("Counted the evidence")
    expect(page.locator(".refused").first).to_contain_text("Led the migration")
    expect(page.locator(".statements")).not_to_contain_text("Led")
    assert axe_violations(page) == []

    page.locator(".citation").click()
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
    assert ("moon phases" in text, "verified" in text, "harbour" in text) == (True, True, False)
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


def test_300_claims_are_reviewed_by_keyboard_without_waiting_for_a_save(visit, page, ctx):
    id = import_diary(ctx, entries=300)
    visit(f"/review/{id}")
    expect(page.locator(".candidate").first).to_be_focused()

    press(page, "Enter", "e", "Control+a")  # Keep 1, and reword 2.
    page.keyboard.insert_text("Second, reworded")
    press(page, "Enter", "m", "d", "d", "u")  # Merge 3 into 2, drop 4, and spare 5.
    press(page, "Shift+ArrowDown", "Shift+ArrowDown", "m")  # Merge 6 and 7 into 5.
    click(page, "Routine")
    press(page, "a", "d")
    expect(page.locator(".tally")).to_contain_text("105 of 300 decided · 198 will stay")
    expect(page.locator(".tally")).to_contain_text("Saved")

    page.reload()
    expect(page.locator("[aria-current=true].candidate")).to_contain_text("Entry 8 ")
    press(page, "/")
    page.keyboard.insert_text("entry 299")
    press(page, "Enter", "d", "Control+Enter")
    expect(page.locator(".toast")).to_contain_text("Confirmed")

    saved = ctx.archive.get(id)
    assert (saved.status, len(saved.contribution)) == ("active", 197)
    pages = {item.id: int(item.location.rpartition("/")[2]) for item in saved.evidence}
    assert [(c.text, [pages[id] for id in c.evidence]) for c in saved.contribution[:4]] == [
        ("Entry 1 was calm", [1]),
        ("Second, reworded", [2, 3]),
        ("Entry 5 was calm", [5, 6, 7]),
        ("Entry 8 was calm", [8]),
    ]
    assert saved.contribution[1].created_by == "user"


def test_a_rewording_survives_a_conflict_and_additions_can_be_refused(visit, page, ctx):
    id = import_diary(ctx, entries=1)
    visit("/review")
    click(page, "Confirm 1 without review")
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    import_diary(ctx, entries=3)
    visit(f"/review/{id}")
    expect(page.locator(".candidate")).to_have_count(2)

    ctx.archive.update(id, lambda each: edits.reword_claim(each, "cl_0002", "Their words"))
    click(page, "Reword")
    field(page, "Wording").fill("My words")
    press(page, "Enter")
    expect(page.locator(".version p")).to_have_text(["My words", "Their words"])
    click(page, "Use mine")
    expect(page.locator(".candidate").first).to_contain_text("My words")
    click(page, "Refuse all")
    expect(page.locator(".toast")).to_contain_text("Refused")
    assert texts(ctx, id) == ["Entry 1 was calm"]
    expect_refusals(page, 409)


def test_create_reorder_attach_hide_delete_and_undo(visit, page, ctx):
    visit("/new")
    field(page, "Title").fill("Lighthouse")
    field(page, "Start").fill("soon")
    field(page, "It goes on").check()
    results = page.get_by_role("region", name="Results")
    for text in ("Second", "First"):
        click(results, "Add a claim")
        page.keyboard.insert_text(text)
    results.get_by_role("button", name="Move up").last.click()
    results.get_by_text("Evidence and date").first.click()
    click(results, "Attach evidence")
    field(results, "Location").fill("https://example.com/lamp")
    field(results, "Private").check()
    click(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("'soon' is not a date")
    assert axe_violations(page) == []

    field(page, "Start").fill("2024年3月")
    click(page, "Save")
    click(page, "Make private")
    expect(page.locator(".lead")).to_contain_text("2024-03 – presentPrivate")
    saved = ctx.archive.get("Lighthouse")
    assert [(c.text, len(c.evidence)) for c in saved.result] == [("First", 1), ("Second", 0)]
    assert (saved.status, saved.evidence[0].private) == ("active", True)

    click(page, "Delete")
    expect(page.get_by_text("Your archive is empty")).to_be_visible()
    click(page, "Undo")
    expect(page.get_by_role("heading", name="Lighthouse")).to_be_visible()
    assert ctx.archive.get("Lighthouse") == saved
    expect_refusals(page, 400)


def test_an_edit_conflict_shows_both_versions_and_keeps_the_typed_text(visit, page, ctx, eos):
    ctx.archive.add(ledger())
    visit("/edit/exp_ledger")
    field(page, "Role").fill("My role")
    field(page, "Organization").fill("My employer")
    field(page, "Claim").first.fill("My wording")
    eos("set", "exp_ledger", "role", "Their role")
    eos("set", "exp_ledger", "organization", "Their employer")
    eos("add-item", "exp_ledger", "result", "Their result")
    ctx.archive.update("exp_ledger", lambda each: edits.drop_claim(each, "cl_batch"))

    click(page, "Save")
    role = page.locator(".versions li", has_text="Role")
    expect(role.locator("p")).to_have_text(["My role", "Their role"])
    expect(field(page, "Role")).to_have_value("My role")
    assert ctx.archive.get("exp_ledger").role == "Their role"

    click(page.locator(".versions li", has_text="Organization"), "Use theirs")
    click(page, "Save")
    expect(page.locator(".toast")).to_contain_text("Saved.")
    saved = ctx.archive.get("exp_ledger")
    assert (saved.role, saved.organization) == ("My role", "Their employer")
    assert [claim.text for claim in saved.result] == ["Cut latency by 40%", "Their result"]
    assert (saved.contribution[-1].text, saved.contribution[-1].evidence) == (
        "My wording",
        ["ev_41"],
    )

    click(page, "Edit", "link")
    field(page, "Role").fill("Typed after the deletion")
    eos("delete", "exp_ledger", "-y")
    click(page, "Save")
    click(page, "Save as a new experience")
    expect(page.locator(".lead")).to_contain_text("Typed after the deletion")
    assert texts(ctx, "Ledger service") == [claim.text for _, claim in saved.claims()]
    expect_refusals(page, 409, 404)


SHUFFLE_AND_SAVE = """async () => {
  const { api } = await import("/js/api.js");
  const { draftOf, newId } = await import("/js/editor/draft.js");
  const { changesBetween } = await import("/js/editor/changes.js");
  const fields = ["contribution", "challenge", "solution", "result"];
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const shown = ({ claims, evidence }) => fields.map((name) => claims
    .filter(({ field }) => field === name)
    .map((claim) => [claim.text, claim.date, claim.evidence.map((id) => evidence[id].location)]));
  const rounds = [];
  for (let round = 0; round < 15; round++) {
    const record = await api.get("archive/records/exp_ledger");
    const draft = draftOf(record);
    const { claims } = draft;
    const any = () => claims[below(claims.length)];
    for (const text of [`A${round}`, `B${round}`]) {
      claims.push({ id: newId(), field: fields[below(4)], text, date: "", evidence: [] });
    }
    claims.splice(below(claims.length), 1);
    claims.splice(below(claims.length), 0, ...claims.splice(below(claims.length), 1));
    any().field = fields[below(4)];
    any().text += "!";
    any().date = String(2000 + round);
    any().evidence.pop();
    const id = newId();
    draft.evidence[id] = { location: `https://example.com/${round}`, description: "" };
    any().evidence.push(id);
    const changes = changesBetween(draftOf(record), draft);
    await api.patch("archive/records/exp_ledger", { revision: record.revision, changes });
    rounds.push([shown(draft), shown(draftOf(await api.get("archive/records/exp_ledger")))]);
  }
  return rounds;
}"""


def test_whatever_is_done_in_the_form_is_what_gets_saved(visit, page, ctx):
    ctx.archive.add(ledger())
    visit("/history")
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    in_the_form, saved = zip(*page.evaluate(SHUFFLE_AND_SAVE), strict=True)
    assert saved == in_the_form
    assert len(texts(ctx, "exp_ledger")) == 18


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
    expect(page.locator(".timeline")).to_contain_text("PostgreSQL2.3 years")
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

    statement = {"text": "Batched settlement writes.", "cites": ["c1"]}
    answer = says({"statements": [statement], "gaps": [], "next_actions": []})
    with ModelServer([fails(400, "Out of tea."), answer, answer, answer]) as model:
        click(page, "Set a model", "link")
        field(page, "ai.base_url").fill(model.url)
        field(page, "ai.model").fill("test-model")
        click(page.locator("details form"), "Save")
        expect(page.locator(".toast")).to_contain_text("Saved.")
        assert axe_violations(page) == []
        assert ctx.settings.get("ai.base_url") == model.url

        visit("/brief")
        click(page, "Ask")
        expect(page.get_by_role("alert")).to_contain_text("Out of tea.")
        click(page.locator(".rows"), "Resume the run")
        expect(page.locator(".statements")).to_contain_text("Batched settlement writes.")
    assert axe_violations(page) == []
    page.locator(".citation").click()
    expect(page.locator("dialog .marked a")).to_have_attribute(
        "href", "https://example.com/pull/41"
    )


HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>{n}$&\"'</textarea> 9%"


def test_hostile_text_in_every_field_stays_text(visit, page, ctx):
    prose = ("organization", "role", "context", "description", "reflection")
    claim = {"id": HOSTILE, "text": HOSTILE, "evidence": ["ev_1"], "created_by": HOSTILE}
    fields = {
        **dict.fromkeys(prose, HOSTILE),
        **{name: [HOSTILE] for name in ("technology", "tags", "challenge", "solution", "result")},
        "period": {"start": "2020", "end": "2021"},
        "contribution": [claim],
        "evidence": [
            {"id": "ev_1", "location": "javascript:alert(3)", "description": HOSTILE},
            {"location": HOSTILE},
        ],
    }
    ctx.archive.add(record(HOSTILE, id="exp_active", **fields))
    ctx.archive.add(record(HOSTILE, id="exp_draft", status="draft", **fields))
    ctx.settings.set("profile.name", HOSTILE)

    def check(place="main"):
        expect(page.locator(place)).to_contain_text(HOSTILE)
        expect(page.locator("main :is(img, script), a[href^=javascript]")).to_have_count(0)

    for screen, landmark in {
        "/records": ".rows",
        "/records?text=onerror": "mark",
        "/records/exp_active": ".claims",
        "/review": ".rows",
        "/review/exp_draft": ".candidates",
        "/insights": ".tasks",
        "/history": "ol.rows",
        "/export?format=titles": "pre",
        "/edit/exp_active": ".claim-rows",
    }.items():
        visit(screen)
        expect(page.locator(landmark).first).to_be_visible()
        check()
    expect(field(page, "Description")).to_have_value(HOSTILE)
    visit("/settings")
    expect(field(page, "Name")).to_have_value(HOSTILE)

    visit("/import")
    click(page, "diary")
    field(page, "Source").fill(HOSTILE)
    click(page, "Preview")
    check(".found")
    visit("/brief")
    field(page, "Your question").fill(HOSTILE)
    click(page, "Ask")
    check(".statements")
    visit("/records/exp_draft")
    click(page, "Delete")
    check(".toast")


def test_with_no_token_or_from_another_origin_nothing_is_shown_or_saved(page, address, keys, ctx):
    ctx.archive.add(ledger())
    page.goto(f"{address}/#/records")
    expect(page.get_by_role("heading", name="This workbench is locked")).to_be_visible()
    with page.expect_response("**/api/**"):
        page.goto(f"{address}/?token=stale#/records")
    expect(page.get_by_role("heading", name="This workbench is locked")).to_be_visible()
    expect_refusals(page, 401)

    # The same server under its other name is another origin, and the route lifts its page's policy.
    page.route("**/other-site", lambda route: route.fulfill(content_type="text/html", body="Hi"))
    page.goto(f"{address.replace('127.0.0.1', 'localhost')}/other-site")
    outcome = page.evaluate(
        """([url, token]) => fetch(url, { method: "DELETE", headers: { Authorization: token } })
             .then(() => "sent", () => "blocked")""",
        [f"{address}/api/archive/records/exp_ledger", f"Bearer {keys.token}"],
    )
    assert (outcome, len(ctx.archive.summaries())) == ("blocked", 1)
    page.close()
    assert all("CORS" in fault or "Failed to load" in fault for fault in page.faults)
    page.faults.clear()


def test_chinese_follows_the_browser_and_fits_a_dark_phone(visit, page, ctx):
    ctx.archive.add(ledger(status="draft", description="x" * 300))
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['zh-TW'] })")
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    for screen, text in {
        "/demo": "运行演示",
        "/records": "1 段经历",
        "/records/exp_ledger": "这是草稿",
        "/import": "项目文件夹",
        "/export?format=titles": "未包含：1 段草稿",
        "/insights": "没有证据支持",
        "/review/exp_ledger": "将保留 3 条",
        "/edit/exp_ledger": "添加陈述",
    }.items():
        visit(screen)
        expect(page.locator("main")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, screen
        if screen.startswith("/review"):
            assert axe_violations(page) == []

    field(page, "角色").fill("Typed in Chinese mode")
    click(page, "English")
    expect(field(page, "Role")).to_have_value("Typed in Chinese mode")
    click(page, "Cancel")
    click(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("html")).to_have_css("color-scheme", "light")


@pytest.fixture
def few_plugins(eos):
    eos("config", "set", "plugins.disabled", "eos-llm,eos-insights,eos-git,eos-html-export")


def test_a_missing_plugin_shows_how_to_get_it(few_plugins, visit, page):
    for screen, extra in (("/insights", "insights"), ("/brief", "llm")):
        visit(screen)
        expect(page.locator(".command")).to_have_text(f'pip install ".[{extra}]"')
    visit("/export?format=html")
    expect(page.locator(".command")).to_have_text('pip install ".[html]"')
    visit("/import")
    page.get_by_role("button", name="Project folder").click()
    expect(page.locator(".command")).to_have_text('pip install ".[git]"')
    expect_refusals(page, 404, 404)
