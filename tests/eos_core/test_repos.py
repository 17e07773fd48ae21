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


@pytest.mark.parametrize(
    ("addresses", "page"),
    [
        (
            [
                "https://acme@dev.azure.com/acme/Shop/_git/ledger",
                "git@ssh.dev.azure.com:v3/acme/Shop/ledger",
                "https://acme.visualstudio.com/DefaultCollection/Shop/_git/ledger",
                "acme@vs-ssh.visualstudio.com:v3/acme/Shop/ledger",
            ],
            "https://dev.azure.com/acme/Shop/_git/ledger/commit/f0",
        ),
        (
            ["https://dev.azure.com/acme/_git/Shop", "git@ssh.dev.azure.com:v3/acme/Shop/Shop"],
            "https://dev.azure.com/acme/Shop/_git/Shop/commit/f0",
        ),
        (["ssh://tfs.test:22/tfs/A/B/_git/c"], "https://tfs.test/tfs/A/B/_git/c/commit/f0"),
        (
            ["https://bb.test/scm/pay/ledger.git", "ssh://git@bb.test:7999/pay/ledger.git"],
            "https://bb.test/projects/PAY/repos/ledger/commits/f0",
        ),
        (["https://bb.test/x/scm/~ada/a.git"], "https://bb.test/x/users/ada/repos/a/commits/f0"),
        (["https://tea.test/git/pay/ledger.git"], "https://tea.test/git/pay/ledger/commit/f0"),
    ],
)
def test_forges_whose_addresses_hold_more_than_an_owner_and_a_name(addresses, page):
    forges = {"bb.test": "bitbucket", "tea.test": "gitea"}
    found = [parse_repository(address, forges) for address in (*addresses, page)]
    assert len({repository.key for repository in found}) == 1
    assert {repository.commit_url("f0") for repository in found} == {page}


@pytest.mark.parametrize(
    "subject",
    [
        "Merged PR 1234: feat: Add delivery slots",
        "Pull request #7: SHOP-9 Add delivery slots",
        "!12 Add delivery slots Merge pull request !12 from ada/slots",
        'Merge "Add delivery slots" into main',
        'Draft: Resolve "Add delivery slots"',
        "SHOP-93 #comment Add delivery slots #time 1d 2h",
        "SHOP-93 Add delivery slots #ready-for-qa #shipped",
        "Add delivery slots #SHOP-93 Fixed",
        "Bug 123456 - Add delivery slots. r=ada,bo a=release",
        "T1234: Add delivery slots",
        "Add delivery slots (D5678)",
        "Add delivery slots, ref T1234",
        "UPSTREAM: Add delivery slots Change-Id: I0123abcd",
        "r1234: Add delivery slots git-svn-id: svn://svn.test/trunk@1234 0a1b",
        "[3.9] Add delivery slots (cherry picked from commit abcdef0)",
        "Add delivery slots AB#123 ***NO_CI***",
        "[Finishes #123] Add delivery slots +semver: minor",
        "[sc-123] Add delivery slots [skip actions]",
        "--story=1001 --user=ada Add delivery slots",
        "Add delivery slots, refs #12 @2h",
        "Add delivery slots SHOP-12 #comment ready for QA #time 1h",
        "feature/SHOP-12-add-delivery-slots",
        "Feature/shop 12 add delivery slots",
        "shop-12: add delivery slots",
        "SHOP-12. Add delivery slots. Contributed by Ada Sample.",
        "Add delivery slots - SHOP-12",
        "Add delivery slots (merge request !12) [WIP]",
        "[RFC PATCH v2 3/7] Add delivery slots",
        'Reland "Add delivery slots"',
        "NO-JIRA: Add delivery slots",
        "US1234: Add delivery slots https://trello.com/c/AbCd1234",
    ],
)
def test_what_tools_write_around_a_subject_is_taken_off(subject):
    assert clean_subject(subject) == "Add delivery slots"


@pytest.mark.parametrize(
    "subject",
    [
        "Support the T430 dock",
        "Parse #time directives",
        "Set r=2 as the radius",
        "Add R2 storage",
        "404: show a friendly page",
        "SHA-256/512 digests",
    ],
)
def test_words_that_look_like_a_tools_stay(subject):
    assert clean_subject(subject) == subject


@pytest.mark.parametrize(
    ("subject", "cleaned"),
    [
        ("fix: ログイン時のエラーを修正", "ログイン時のエラーを修正"),
        ("fix: 検索条件", "Fix 検索条件"),
        ("test: 決済処理を確認", "決済処理を確認 (tests)"),
        ("Fix : 로그인 오류 수정", "로그인 오류 수정"),
        ("fix: 搜索条件", "修复搜索条件"),
    ],
)
def test_chinese_words_are_added_only_to_chinese(subject, cleaned):
    assert clean_subject(subject) == cleaned


def test_upkeep_is_known_in_japanese_and_korean():
    assert all(
        map(is_routine, ["chore: 依存関係を更新", "誤字を修正", "오타 수정", "의존성 업데이트"])
    )
    assert not any(map(is_routine, ["請求書の出力機能を追加", "오타 자동 교정 기능 추가"]))


def test_running_a_formatter_is_upkeep_and_building_one_is_not():
    upkeep = ["Format entire codebase with ruff", "Apply clang-format to all sources", "mix format"]
    assert all(map(is_routine, [*upkeep, "cargo fmt --all", "go mod vendor"]))
    assert not any(map(is_routine, ["Format dates with the locale", "Apply formatter to invoices"]))
