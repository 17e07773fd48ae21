"""The page in Chromium with hostile text, no token, a small dark screen, or missing plugins."""

import pytest
from playwright.sync_api import expect

from tests.browser import axe_violations
from tests.eos_web.gestures import click, expect_refusals, field
from tests.eos_web.samples import ledger, record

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
        "/reader": ".claims",
        "/checkin": ".new-pieces",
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


def speak(page, language):
    described = f"{{ value: ['{language}'], configurable: true }}"
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {described})")


def test_chinese_follows_the_browser_and_fits_a_dark_phone(visit, page, ctx):
    ctx.archive.add(ledger(status="draft", description="x" * 300))
    speak(page, "zh-TW")
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    for screen, text in {
        "/demo": "运行演示",
        "/records": "1 段经历",
        "/records/exp_ledger": "这是草稿",
        "/import": "项目文件夹",
        "/export?format=titles": "未包含 1 份草稿",
        "/insights": "没有证据支持",
        "/review/exp_ledger": "将保留 3 条",
        "/edit/exp_ledger": "添加条目",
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

    visit("/settings")
    field(page, "Language").select_option("zh")
    click(page, "Save")
    expect(page.locator("main")).not_to_contain_text("Your name")
    assert ctx.settings.get("ui.language") == "zh"
    speak(page, "en")
    page.reload()
    expect(page.get_by_role("heading", name="个人资料与设置")).to_be_visible()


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
