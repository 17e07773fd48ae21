from dataclasses import replace
from datetime import date, timedelta

import pytest

from eos_history import Project, Work, intent_of, label

MANUAL = Project(
    "ledger",
    ["ledger/app.py"],
    {
        "docs/plugins.md": "# Plugins\n\nExtend it.\n",
        "docs/invoices.rst": "Invoices\n========\n\nSend them.\n",
        "docs/storage.md": (
            "# Storage\n\n## Foreign keys\n\nA foreign key, or `FOREIGN KEY`, in SQLite.\n\n"
            "## SQLite\n\nIt is SQLite.\n\n## Showing progress bars\n\nFor long jobs.\n"
        ),
    },
)
PLUGINS = ["Start of the plugin system", "Add a render hook for plugins", "List installed plugins"]
HOOKS = [f"Add plugin hook {name}" for name in ("alpha", "beta", "gamma", "delta")]


def history(*titles, start=0):
    """A piece a week. Each is a title, or a title and its size; `scope: title` has a scope."""
    works = []
    for week, given in enumerate(titles, start):
        text, size = (given, 40) if isinstance(given, str) else given
        scope, _, title = text.rpartition(": ")
        day = (date(2020, 1, 6) + timedelta(weeks=week)).isoformat()
        works.append(Work(title, day, size, intent_of("", title), scope))
    return works


def labels(works, project=MANUAL):
    return {work.title: found for work, found in zip(works, label(works, project), strict=True)}


def themes(works, project=MANUAL):
    return [found.theme for found in label(works, project)]


def stored(works):
    return [replace(w, theme=theme) for w, theme in zip(works, themes(works), strict=True)]


def test_a_word_that_recurs_and_has_a_page_is_a_theme_and_a_general_word_is_not():
    general = ["Add a table view", "Sort the table view", "Add a line to the table view"]
    assert themes(history(*PLUGINS, *general)) == ["Plugins"] * 3 + [""] * 3


def test_a_short_history_has_no_themes_rather_than_silly_ones():
    works = history("Add plugins", "Handle quoted paths", "Skip quoted lines", "Add quoted output")
    assert themes(works) == [""] * 4
    assert label([]) == []


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (["Add foreign keys", "Check a foreign key", "Compound FOREIGN KEY"], "Foreign keys"),
        (["Add sqlite export", "Faster sqlite reads", "Lock sqlite"], "SQLite"),
        (["Add a progressbar", "Colour the progress bar", "Nested progressbars"], "Progress bars"),
        (["cli: Add colours", "cli: Add paging", "cli: Read stdin"], "CLI"),
        (["billing: Add proration", "billing: Add dunning", "billing: Round tax"], "Billing"),
        (["添加优惠券功能", "优惠券列表添加排序", "支持优惠券叠加"], "优惠券"),
    ],
)
def test_a_theme_is_written_as_the_project_writes_it(titles, name):
    assert themes(history(*titles)) == [name] * 3


def test_work_joins_a_theme_by_an_identifier_or_a_file_without_naming_it():
    works = history(*PLUGINS, "Add BasePlugin", "Load entry points", "Speed up start")
    for work in (*works[:3], works[4]):
        work.path = "ledger/hooks.py"
    found = [(each.theme, each.names_theme) for each in label(works, MANUAL)[2:]]
    assert found == [("Plugins", True), ("Plugins", False), ("Plugins", False), ("", False)]


def test_the_piece_that_began_a_theme_outweighs_a_larger_late_one():
    found = labels(history((PLUGINS[0], 80), *PLUGINS[1:], *HOOKS, ("Add a menu for plugins", 300)))
    assert max(found, key=lambda title: found[title].weight) == "Start of the plugin system"


def test_a_piece_goes_to_the_theme_that_it_began():
    invoices = [
        "Add invoices, with a plugin hook",
        "Mail invoices",
        "Void invoices",
        "Tax invoices",
    ]
    assert themes(history(*PLUGINS, *HOOKS, *invoices))[-4:] == ["Invoices"] * 4


def test_a_size_counts_beside_the_sizes_of_its_own_time():
    early = [(f"Add early{n}", 20) for n in range(200)]
    late = [(f"Add late{n}", 400) for n in range(200)]
    found = labels(history(("Add the engine", 300), *early, *late, ("Add a dialog", 600)))
    assert found["Add the engine"].weight > 2 * found["Add a dialog"].weight


@pytest.mark.parametrize(
    "title",
    ["Upgrade to latest Black", "click>=8.1", "Refactor the tests", "Prototype of a dialog"],
)
def test_upkeep_and_unfinished_work_stand_behind_a_smaller_feature(title):
    found = labels(history((title, 120), ("Add retries, with tests", 80)))
    assert found[title].weight < found["Add retries, with tests"].weight


def test_a_changelog_entry_adds_weight():
    plain, announced = history("Add retries", "Add backoff")
    announced.announced = 200
    first, second = label([plain, announced])
    assert 0 < first.weight < second.weight <= 1


def test_labelling_again_changes_nothing():
    works = history(*PLUGINS, "Add invoices", "Mail invoices", "Add a plugin for invoices", "Retry")
    assert label(stored(works), MANUAL) == label(works, MANUAL)


@pytest.mark.parametrize("name", ["Plugins", "Extensibility"])
def test_new_work_joins_an_old_theme_under_the_name_that_the_user_gave_it(name):
    old = [replace(work, theme=name) for work in history(*PLUGINS)]
    assert themes(old + history("Let plugins add commands", start=9)) == [name] * 4


def test_a_later_theme_takes_only_work_that_has_none():
    old = stored(history(*PLUGINS, "Add a plugin hook for invoices", "Add invoices"))
    assert themes(old + history("Mail invoices", start=9))[3:] == ["Plugins", "", ""]
    new = history("Mail invoices", "Void invoices", start=9)
    assert themes(old + new)[3:] == ["Plugins", "Invoices", "Invoices", "Invoices"]


@pytest.mark.parametrize("name", ["Plugins", "Extensibility"])
@pytest.mark.parametrize("later", ["plugin {}", "plugin hook {}"])
def test_much_new_work_makes_no_sibling_of_an_old_theme(name, later):
    old = [replace(work, theme=name) for work in history(*PLUGINS)]
    new = history(*("Add " + later.format(n) for n in ("ab", "cd", "ef", "gh", "ij")), start=9)
    project = replace(
        MANUAL, documents={**MANUAL.documents, "docs/plugin-hooks.md": "# Plugin hooks"}
    )
    assert themes(old + new, project) == [name] * 8
