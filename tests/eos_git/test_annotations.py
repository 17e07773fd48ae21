import pytest

from tests.eos_git.reading import texts
from tests.eos_git.repository import OTHER


@pytest.fixture
def repo(repo):
    return repo.commit("Initial commit", {"README.md": "# Ledger\n"}, by=OTHER)


def field(record, name):
    return {c["text"]: c.get(name) for c in record["contribution"] if not c.get("routine")}


def test_a_piece_has_the_first_release_that_holds_it(repo, imported):
    repo.commit("Add invoices").git("tag", "v1.0.0")
    repo.commit("Add refunds").git("tag", "nightly")
    repo.commit("Add payouts").git("tag", "v1.1.0")
    repo.commit("Add disputes")
    releases = field(imported(repo), "release")
    assert {text: release and release["name"] for text, release in releases.items()} == {
        "Add invoices": "v1.0.0",
        "Add refunds": "v1.1.0",
        "Add payouts": "v1.1.0",
        "Add disputes": None,
    }


def test_a_body_gives_the_reason_and_a_measured_result(repo, imported):
    reason, result = "Every page counted the rows again.", "Pages load 3x faster."
    record = imported(repo.commit(f"Cache totals\n\n{reason} {result}\n\nChange-Id: I12ab"))
    (piece,), (outcome,) = record["contribution"], record["result"]
    assert (piece["detail"], outcome["text"], outcome["about"]) == (reason, result, piece["id"])


def test_only_my_own_entry_on_the_same_thing_is_quoted(repo, imported):
    subjects = ["Add refunds", "Add word wrapping", "Add payout reports", "Add row_actions() hook"]
    for number, subject in enumerate([*subjects, "Add disputes"], 1):
        repo.commit(f"{subject}, closes #{number}", days=40)
    mine = (
        "- Refunds can now be partial, and go back to the original card. (#1)\n"
        "- Fixed a crash when word wrapping met wide characters. (#2)\n"
        "- Monthly statements now include the bank's payout fees. (#3)\n"
        "- New view_actions() hook, for the menu of a saved view. (#4)\n"
    )
    repo.commit("Release 1.0", {"CHANGELOG.md": mine})
    theirs = "- Disputes keep the customer's evidence for a year. (#5)\n"
    repo.commit("Update the changelog", {"CHANGELOG.md": mine + theirs}, by=OTHER)
    details = {text: said for text, said in field(imported(repo), "detail").items() if said}
    assert details == {
        "Add refunds": "Refunds can now be partial, and go back to the original card."
    }


@pytest.mark.parametrize(
    ("released", "title"), [(True, "Receipt scanning"), (False, "Log receipt sizes")]
)
def test_a_prototype_is_titled_by_what_it_is_once_it_has_shipped(repo, imported, released, title):
    repo.commit("First working prototype of receipt scanning, refs #7", {"src/scan.py": 200})
    repo.commit("Log receipt sizes, refs #7", {"src/scan.py": 210})
    if released:
        repo.git("tag", "v1.0")
    assert texts(imported(repo)) == [title]


def test_a_closing_sentence_goes_whole(repo, imported):
    assert texts(imported(repo.commit("Add tuple types.  This fixes #12"))) == ["Add tuple types"]


def test_poor_messages_are_grouped_by_module_across_its_layers(repo, imported):
    repo.commit("update", {"src/service/BorrowService.java": 60})
    repo.commit("aaa", {"src/service/UserService.java": 50})
    repo.commit("修改 BorrowController.java", {"src/controller/BorrowController.java": 40})
    repo.commit("111", {"src/templates/borrow.html": 30})
    assert texts(imported(repo)) == [
        "Borrow (BorrowService, BorrowController, borrow.html)",
        "User (UserService)",
    ]


def test_a_later_import_gives_new_work_the_theme_that_i_renamed(repo, imported, eos):
    for what in ("proration", "dunning emails", "tax rounding"):
        repo.commit(f"feat(billing): add monthly {what}", days=40)
    record = imported(repo)
    assert set(field(record, "theme").values()) == {"Billing"}
    eos("theme", "rename", record["id"], "Billing", "Revenue")
    repo.commit("feat(billing): add credit notes", days=40)
    assert list(field(imported(repo), "theme").values()) == ["Revenue"] * 4


def test_the_profile_opens_on_what_mattered(repo, imported, eos):
    for what in ("proration", "dunning emails", "tax rounding"):
        repo.commit(f"feat(billing): add monthly {what}", days=40)
    for number in (1, 2):
        repo.commit(f"Port the engine to Rust (#{number})", {f"src/e{number}.rs": 400}, days=90)
    eos("confirm", imported(repo)["id"])
    profile = eos("export", "markdown", "--include", "private").out
    assert profile.count("Port the engine to Rust") == 1
    assert profile.index("Port the engine") < profile.index("**Billing**")
