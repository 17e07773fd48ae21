import pytest

from eos_core.repos import (
    clean_subject,
    is_routine,
    maintenance_seed,
    parse_repository,
    pull_request_seed,
)


@pytest.mark.parametrize(
    "address",
    [
        "https://github.com/Acme/Ledger",
        "https://github.com/acme/ledger.git/",
        "https://www.github.com/acme/ledger/pull/12/files?w=1",
        "https://me:s3cret@github.com/acme/ledger.git",
        "https://me:s3#c/r@et@github.com/acme/ledger.git",
        "git@github.com:acme/ledger.git",
        "git@github.com-work:acme/ledger",
        "ssh://git@ssh.github.com:443/acme/ledger.git",
        "git://github.com/acme/ledger.git",
    ],
)
def test_every_spelling_of_an_address_is_one_repository(address):
    repository = parse_repository(address)
    assert repository.key == "repo:github.com/acme/ledger"
    assert repository.url.lower() == "https://github.com/acme/ledger"


@pytest.mark.parametrize(
    ("address", "commit"),
    [
        ("git@github.com:a/b.git", "https://github.com/a/b/commit/f0"),
        ("git@gitlab.com:a/sub/b.git", "https://gitlab.com/a/sub/b/-/commit/f0"),
        ("https://gitlab.com/a/b/-/tree/x", "https://gitlab.com/a/b/-/commit/f0"),
        ("https://u@bitbucket.org/a/b", "https://bitbucket.org/a/b/commits/f0"),
        ("git@gitee.com:a/b.git", "https://gitee.com/a/b/commit/f0"),
        ("ssh://git@codeberg.org/a/b", "https://codeberg.org/a/b/commit/f0"),
        ("ssh://git@git.test:2222/a/b", "https://git.test/a/b/-/commit/f0"),
        ("http://git.test:8080/a/b.git", "http://git.test:8080/a/b/-/commit/f0"),
        ("work:a/b", "https://github.com/a/b/commit/f0"),
    ],
)
def test_each_forge_has_its_own_pages(address, commit):
    repository = parse_repository(address, {"Git.test": "GitLab", "work": "github.com"})
    assert repository.commit_url("f0") == commit


@pytest.mark.parametrize("host", ["git.test", "github.com.elsewhere.test"])
def test_an_unknown_host_has_an_identity_but_no_links(host):
    repository = parse_repository(f"git@{host}:team/tool.git")
    assert (repository.key, repository.name) == (f"repo:{host}/team/tool", "tool")
    assert repository.url is repository.commit_url("f0") is None


@pytest.mark.parametrize(
    "address",
    ["", "/srv/x.git", "../x", r"C:\code\x", "file:///x/y", "https://github.com/a", "http://[x/y"],
)
def test_other_addresses_are_no_repository(address):
    assert parse_repository(address) is None


def test_seeds_ignore_case_and_differ_by_repository():
    assert pull_request_seed("Ledger", 1) == pull_request_seed("ledger", 1)
    assert pull_request_seed("ledger", 1) != pull_request_seed("shop", 1)
    assert maintenance_seed("Ledger", 2023) == maintenance_seed("ledger", 2023)
    assert maintenance_seed("ledger", 2023) != maintenance_seed("ledger", 2024)


@pytest.mark.parametrize(
    ("subject", "cleaned"),
    [
        ("feat(cart)!: add coupons (#12)", "Add coupons (cart)"),
        ("feat(cart): add coupons to the basket", "Add coupons to the basket"),
        ("feat(api): add paging", "Add paging"),
        ("core: add paging", "Add paging"),
        ("cart.py: keep the order of the lines", "Keep the order of the lines"),
        ("test: retry on timeout", "Retry on timeout (tests)"),
        ("docs: add single sign-on", "Add single sign-on (docs)"),
        ("docs: 新增单点登录", "新增单点登录（文档）"),
        ("test: add tests for paging", "Add tests for paging"),
        ("left-pad gets a width option", "left-pad gets a width option"),
        ("re-enable paging", "Re-enable paging"),
        ("lazy-load the charts", "Lazy-load the charts"),
        ("fix: update totals", "Update totals"),
        ("fix: update check crashes", "Fix update check crashes"),
        ("fix: another paging fix", "Another paging fix"),
        ("Fix/slow paging", "Fix slow paging"),
        ("Page lists to fix #12;", "Page lists"),
        ("Page lists https://git.test/a/b/issues/12#note-3", "Page lists"),
        ("Page lists (https://jira.test/browse/PAY-7)", "Page lists"),
        ("Follow [the guide](https://docs.test/x)", "Follow [the guide]"),
        ("* 支持分页 [Issue #12](https://git.test/a/b/issues/12)", "支持分页"),
        ("支持分页#12", "支持分页"),
        ("- 1、【新增】订单导出", "新增订单导出"),
        ("2.5 times faster paging", "2.5 times faster paging"),
        ("[PAY-12] Batch the writes.", "Batch the writes"),
        ("PAY-12: feat: batch the writes [skip ci]", "Batch the writes"),
        ("✨ Add dark mode", "Add dark mode"),
        (":sparkles: add dark mode", "Add dark mode"),
        ("Fixed #123 -- Kept the order of fields", "Kept the order of fields"),
        ("Retry uploads, closes #4 and #5", "Retry uploads"),
        ("fix: crash on exit", "Fix crash on exit"),
        ("fix: handle empty carts", "Handle empty carts"),
        ("fix: cache invalidation bug", "Fix cache invalidation bug"),
        ("fix: cache rates per currency", "Cache rates per currency"),
        ("printer: add colours", "Add colours (printer)"),
        ("feat!(api): 限流 (I5SQ09)", "限流"),
        ("UTF-8 names in archives", "UTF-8 names in archives"),
        ("Switch to SHA-256", "Switch to SHA-256"),
        ("useState for the form", "useState for the form"),
        ("feat（订单）：支持批量导出（#8）", "支持批量导出"),
        ("fix: 登录页白屏", "修复登录页白屏"),
        ("【新增】订单导出", "新增订单导出"),
        ("#12", ""),
        ("Close " + "#1 " * 60 + "at last", "Close " + "#1 " * 60 + "at last"),
        ("npm workspaces for the site", "npm workspaces for the site"),
        ("Phase 2: stream replies", "Stream replies"),
    ],
)
def test_a_subject_keeps_its_words_and_loses_its_labels(subject, cleaned):
    assert clean_subject(subject) == cleaned


@pytest.mark.parametrize(
    "subject",
    [
        "Fix typo",
        "docs: fix a few typos in the guide (#3)",
        "Run black",
        "style: apply prettier to everything",
        "Bump lodash from 4.17.1 to 4.17.2",
        "chore(deps): update vite",
        "v1.2.0",
        "2.1.0 beta1",
        "Release/v0.3.0",
        "feat(deps): update some dependencies",
        "Fix CI",
        "fix: update CODEOWNERS",
        "Release version 2.0.1",
        "Update README.md",
        'Revert "Add coupons"',
        "修复错别字",
        "格式化代码",
        "发布 v1.2.0",
        "升级依赖",
    ],
)
def test_upkeep_is_routine(subject):
    assert is_routine(subject)


@pytest.mark.parametrize(
    "subject",
    [
        "Tolerate typos in search",
        "Add a spelling checker",
        "Format prices by locale",
        "Fix date formatting in invoices",
        "Release the lock before retrying",
        "Add version negotiation",
        "Revert to the last good state after a crash",
        "style: redesign the checkout page",
        "支持拼写纠错",
        "新增金额格式化组件",
        "发布文章时通知订阅者",
    ],
)
def test_work_that_shares_a_word_with_upkeep_is_not(subject):
    assert not is_routine(subject)
