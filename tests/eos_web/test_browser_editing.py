"""Reviewing and editing in Chromium, conflicts included."""

from playwright.sync_api import expect

from eos_core import edits, plan_import, save_import
from tests.browser import axe_violations
from tests.eos_web.gestures import click, expect_refusals, field, press
from tests.eos_web.samples import ledger


def import_diary(ctx, **options):
    return save_import(ctx, plan_import(ctx, ["diary:Diary"], options))[0].experience.id


def texts(ctx, id):
    return [claim.text for _, claim in ctx.archive.get(id).claims()]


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
    assert saved.contribution[-1].text == "My wording"
    assert saved.contribution[-1].evidence == [saved.evidence[0].id]
    assert saved.evidence[0].location == "https://example.com/pull/41"
    assert saved.evidence[0].private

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
  const { BLANK_CLAIM, draftOf, newId } = await import("/js/editor/draft.js");
  const { changesBetween } = await import("/js/editor/changes.js");
  const fields = ["contribution", "challenge", "solution", "result"];
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const shown = ({ claims, evidence }) => fields.map((name) => claims
    .filter(({ field }) => field === name)
    .map(({ text, date, theme, pinned, private: hidden, evidence: ids }) =>
      [text, date, theme, pinned, hidden, ids.map((id) => evidence[id].location)]));
  const rounds = [];
  for (let round = 0; round < 15; round++) {
    const record = await api.get("archive/records/exp_ledger");
    const draft = draftOf(record);
    const { claims } = draft;
    const any = () => claims[below(claims.length)];
    for (const text of [`A${round}`, `B${round}`]) {
      claims.push({ ...BLANK_CLAIM, id: newId(), field: fields[below(4)], text, evidence: [] });
    }
    claims.splice(below(claims.length), 1);
    claims.splice(below(claims.length), 0, ...claims.splice(below(claims.length), 1));
    any().field = fields[below(4)];
    any().text += "!";
    any().date = String(2000 + round);
    any().evidence.pop();
    any().theme = `Theme ${below(3)}`;
    any().pinned = round % 2 === 0;
    any().private = round % 3 === 0;
    for (const item of Object.values(draft.evidence).slice(round % 4, 2)) item.location += "x";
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
