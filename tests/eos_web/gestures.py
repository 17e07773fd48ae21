"""What the browser tests do to a page."""

import re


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
