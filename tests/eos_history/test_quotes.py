import pytest

from eos_history import entries, explanation, measured_result, without_hedge

REASON = "Partners lost events whenever their endpoint was down."


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (f"{REASON}\n\nSigned-off-by: Ada <ada@example.test>\nFixes #12", REASON),
        (f"Closes #12\n\n{REASON}".replace("events ", "events\r\n"), REASON),
        (f"{REASON}\n\n* wip\n* Address the review of the queue", REASON),
        ("* Add the queue for events\n\n* Fix lint in the queue", ""),
        ("Retry all the webhooks.", ""),
        ("Also renamed the queue and its settings.", ""),
        ("We used to call the sender with\n\n    send(now=True)", ""),
        ("See https://example.test/thread for the whole reason.", ""),
        ("Expand `{n}` in the address after each `reload`.", None),
        ("对方的服务中断时，\n事件会全部丢失。", "对方的服务中断时，事件会全部丢失。"),
    ],
)
def test_an_explanation_is_the_authors_prose_or_nothing(body, said):
    assert explanation(body, "Retry webhooks") == (body if said is None else said)


@pytest.mark.parametrize(
    ("text", "is_result"),
    [
        ("Imports are now 3x faster.", True),
        ("Cuts p95 latency from 840ms to 210ms.", True),
        ("查询耗时从 3 秒降到 200 毫秒。", True),
        ("This should be 3x faster.", False),
        ("Reduce the timeout from 30s to 10s.", False),
        ("Support 2x images.", False),
    ],
)
def test_a_result_is_measured_and_no_hope_or_setting(text, is_result):
    assert measured_result(text) == (text if is_result else "")


@pytest.mark.parametrize(
    "changelog",
    [
        "## 1.2\n\n- New `retry()` [hook](docs/hooks.md)\n  for senders. (#12)\n",
        "1.2\n---\n\n- New ``retry()`` :ref:`hook <hooks>`\n  for senders. (:issue:`12`)\n",
    ],
)
def test_a_changelog_reads_the_same_in_markdown_and_rest(changelog):
    (entry,) = entries(changelog)
    assert (entry.text, entry.tickets) == ("New `retry()` hook for senders. (#12)", {"#12"})


@pytest.mark.parametrize(
    ("title", "bare"),
    [
        ("First working prototype of attachments", "attachments"),
        ("WIP: attachments", "attachments"),
        ("More progress on attachments", "attachments"),
        ("attachments (WIP)", "attachments"),
        ("Version attachments", "Version attachments"),
        ("Progress bars", "Progress bars"),
    ],
)
def test_a_hedge_is_left_out_and_no_other_word(title, bare):
    assert without_hedge(title) == bare
