import datetime
import shlex

import pytest

from eos_insights.lint.checking import lint_view

LINK = [{"id": "e", "location": "https://example.org/report"}]


@pytest.fixture
def findings(ctx):
    return lambda: lint_view(ctx.owner_view(), ctx, datetime.date(2025, 6, 15)).findings


def test_a_sound_archive_exits_0(eos, write):
    write("a", "2020", "2021-03", result=[{"text": "Cut 40%", "evidence": ["e"]}], evidence=LINK)
    write("degree", type="education", result=[])
    write("shelved", status="archived", result=[])
    assert eos("lint").out == "Nothing to question in 2 experiences.\n"
    assert "no-result" in eos("lint", "--status", "archived", code=1).out


@pytest.mark.parametrize(
    ("rule", "fields"),
    [
        ("unsupported-number", {"result": ["Cut costs by 40%"], "evidence": LINK}),
        ("unsupported-number", {"description": "Serves 2M users"}),
        ("unsupported-superlative", {"result": [{"id": "it's", "text": "The fastest"}]}),
        ("no-result", {"result": []}),
        ("likely-secret", {"result": ["Rotated STRIPE_KEY=abcd1234"]}),
        ("likely-secret", {"context": "Signed with x9Kq2mVt7LpR4zWc8NbY"}),
        ("likely-secret", {"visibility": "private", "shared_as": "Set password=hunter2"}),
        ("internal-host", {"result": ["Moved it to db-1.prod.internal"]}),
        ("internal-host", {"evidence": [{"location": "https://wiki.corp.example/page"}]}),
        (
            "internal-host",
            {"evidence": [{"location": f"https://git.corp.example/{n}"} for n in range(40)]},
        ),
        ("contradictory-dates", {"start": "2021", "end": "2020"}),
        ("contradictory-dates", {"start": "2020", "end": "2021", "ongoing": True}),
        ("contradictory-dates", {"start": "2999"}),
        ("contradictory-dates", {"start": "2021", "result": [{"text": "x", "date": "2020-05"}]}),
        ("contradictory-dates", {"end": "2021", "result": [{"text": "x", "date": "2022-01-05"}]}),
        ("contradictory-dates", {"result": [{"text": "x", "date": "2999"}]}),
        (
            "contradictory-dates",
            {"end": "2021", "evidence": [{"location": "git:" + "a" * 40, "date": "2023"}]},
        ),
        ("likely-duplicate", {"contribution": ["It shipped."]}),
        ("stale-draft", {"status": "draft", "updated_at": "2020-01-01T00:00:00Z"}),
    ],
)
def test_the_command_of_a_finding_mends_it(eos, write, rule, fields):
    write("a", **fields)
    (finding,) = eos("lint", "--json", code=1).json()["findings"]
    assert finding["rule"] == rule
    assert shlex.split(finding["fix"])[1:] == finding["step"]["command"]
    assert finding["place"] == (
        "claim" if finding["claim"] else "record" if rule == "stale-draft" else "field"
    )
    assert finding["fix"] in eos("lint", code=1).out
    filled = {"LOCATION": "https://example.org/proof", "TEXT": "It was used", "DATE": "2022"}
    eos(*(filled.get(word, word) for word in shlex.split(finding["fix"])[1:]))
    eos("lint")


def test_what_is_not_certain_is_no_finding(write, findings):
    write("a", "2021-05", "2021", result=[{"text": "x", "date": "2021"}])
    write("b", "2023", "2027", evidence=[{**LINK[0], "date": "2019"}])
    write("c", status="draft", updated_at="2025-06-01T00:00:00Z")
    write("d", status="draft")
    write("e", contribution=[{"text": "Cut 40%", "pending": True}])
    assert findings() == []


def test_a_dangling_id_is_named_only_to_the_owner(ctx, write, findings):
    write("a", result=[{"text": "Shipped", "evidence": ["e", "/home/ann/x"]}], evidence=LINK)
    (finding,) = findings()
    assert (finding.rule, finding.fix) == ("dangling-evidence", "eos edit exp_a")
    assert "/home/ann/x" in finding.message
    (public,) = ctx.run("lint")["findings"]
    assert "ann" not in str(public)


def test_the_public_action_sees_nothing_private(ctx, write):
    write("a", visibility="private", result=[])
    write(
        "b",
        title="a",
        result=[{"text": "Cut 40%", "evidence": ["e"]}],
        evidence=[{**LINK[0], "private": True}],
    )
    assert ctx.run("lint") == {"checked": 1, "findings": [], "rules": {}}
    assert len(ctx.run("lint", view=ctx.owner_view())["findings"]) == 2


def test_only_what_is_public_is_an_exposure(write, findings):
    leak = "Set password=hunter2 on http://10.1.2.3/admin"
    write("private", visibility="private", result=[leak])
    write("draft", status="draft", result=[leak])
    write("hidden", result=[{"text": leak, "private": True}])
    write("open", result=[leak])
    found = [each for each in findings() if each.rule in ("likely-secret", "internal-host")]
    assert [each.title for each in found] == ["open", "open"]
    assert "hunter2" not in str(found)


def test_many_findings_stay_short(eos, write):
    write("a", result=[f"Cut costs by {n}%" for n in range(50)])
    assert len(eos("lint", code=1).out.splitlines()) < 15
    assert eos("lint", "--all", code=1).out.count("eos link") == 50


REPOSITORY = [{"location": "https://github.com/example/ledger"}]
CODE = {"contribution": [{"text": "Add refunds", "created_by": "import:git", "weight": 0.5}]}
LIBRARY = {
    "title": "library",
    "description": "基于 Vue 的图书借阅管理系统。",
    "start": "2025",
    **CODE,
}
CLAIMS = ["Batched the settlement writes nightly", "Wrote the refund API docs"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ({"title": "Ledger service"}, {"title": "ledger-service"}, True),
        ({"title": "Ledger service"}, {"title": "The Ledger Services"}, True),
        ({"title": "Ledger service"}, {"title": "Ledger service (backend)"}, True),
        ({"title": "图书馆座位预约系统"}, {"title": "图书馆座位预约"}, True),
        ({"title": "图书管理系统"}, {"title": "图书管理系统（毕业设计）"}, True),
        ({"title": "ledger", **CODE}, {"title": "Ledger: a payments API for small shops"}, True),
        (LIBRARY, {"title": "图书管理系统（毕业设计）", "start": "2025"}, True),
        (LIBRARY, {"title": "学生管理系统（毕业设计）", "start": "2025"}, False),
        (LIBRARY, {"title": "图书管理系统（课程设计）", "start": "2022", "end": "2022"}, False),
        (
            {**LIBRARY, "description": "Seat booking, in Go"},
            {"title": "Seat Booking", "start": "2025"},
            True,
        ),
        ({"title": "Ledger (backend)"}, {"title": "Ledger (frontend)"}, False),
        ({"title": "Lab"}, {"title": "Lab (2)"}, False),
        ({"title": "Ledger"}, {"title": "Ledger", "parent": "exp_first"}, False),
        ({"evidence": REPOSITORY, **CODE}, {"evidence": REPOSITORY, "type": "work"}, False),
        ({"evidence": REPOSITORY}, {"evidence": REPOSITORY}, True),
        ({"contribution": CLAIMS}, {"contribution": CLAIMS}, True),
        ({"evidence": REPOSITORY, "end": "2019"}, {"evidence": REPOSITORY, "end": "2021"}, False),
        ({"title": "Ledger service"}, {"title": "Search service"}, False),
        ({"title": "Compiler lab 1"}, {"title": "Compiler lab 2"}, False),
        ({"title": "Parser in C"}, {"title": "Parser in C++"}, False),
        ({"title": "订单管理系统"}, {"title": "库存管理系统"}, False),
        (
            {"title": "Intern", "organization": "A Co"},
            {"title": "Intern", "organization": "B Co"},
            False,
        ),
        ({"title": "Intern", "start": "2019"}, {"title": "Intern", "start": "2021"}, False),
    ],
)
def test_duplicates(eos, write, findings, one, other, same):
    write("first", **one)
    write("second", **other)
    assert [finding.rule for finding in findings()] == ["likely-duplicate"] * same
    if same:
        eos(*shlex.split(findings()[0].fix)[1:])
        assert len(eos("list", "--json").json()) == 1


def test_the_confirmed_record_is_the_one_kept(write, findings):
    write("draft", title="Ledger", status="draft", contribution=CLAIMS)
    write("kept", title="Ledger")
    assert [finding.fix for finding in findings()] == ["eos merge exp_kept exp_draft"]


def test_a_repository_is_merged_into_the_project_that_the_user_named(write, findings):
    write("code", **LIBRARY)
    write("kept", title="图书管理系统（毕业设计）", start="2025")
    assert [finding.fix for finding in findings()] == ["eos merge exp_kept exp_code"]
