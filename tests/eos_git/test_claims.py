import random

import pytest

from eos_core import claim_id
from eos_core.repos import pull_request_seed
from tests.eos_git.reading import commits, grouped, texts
from tests.eos_git.repository import ME, OTHER, code


@pytest.fixture
def repo(repo):
    return repo.commit("Initial commit", {"README.md": "# Ledger\n"}, by=OTHER)


@pytest.mark.parametrize(
    "merge",
    [
        "Merge pull request #7 from ada/batch\n\nPAY-3: Batch the settlement writes",
        "Merge branch 'batch' into 'main'\n\nBatch the settlement writes\n\nSee merge request !7",
        "Merged in batch (pull request #7)\n\nBatch the settlement writes\n\nApproved-by: Bo",
        "Merge pull request 'Batch the settlement writes' (#7) from batch into main",
        "!7 Batch the settlement writes\nMerge pull request !7 from ada/batch",
        "Batch the settlement writes (#7)",
    ],
)
def test_a_merged_pull_request_is_one_claim_in_its_title(repo, imported, merge):
    repo.commit("wip", on="batch").commit("Queue rows", on="batch", days=20)
    repo.commit("Fix typo", on="batch").commit(merge, merge="batch", by=OTHER)
    record = imported(repo)
    assert grouped(record) == {"Batch the settlement writes": ["Fix typo", "Queue rows", "wip"]}
    (claim,) = record["contribution"]
    assert (claim["id"], claim["date"]) == (claim_id(pull_request_seed("ledger", 7)), "2023-01-25")


def test_a_touch_up_does_not_claim_someone_elses_pull_request(repo, imported):
    repo.commit("Build the engine", on="x", by=OTHER).commit("Guard against empty input", on="x")
    repo.commit("Merge pull request #7 from bo/x\n\nRewrite the whole engine", merge="x")
    assert texts(imported(repo)) == ["Guard against empty input (co-authored)"]


def test_many_touch_ups_do_not_claim_it_either(repo, imported):
    repo.commit("Build the engine", {"engine.py": 300}, on="x", by=OTHER)
    for subject in ("Guard against empty input", "Fix typo", "Format code"):
        repo.commit(subject, on="x")
    repo.commit("Merge pull request #7 from bo/x\n\nRewrite the whole engine", merge="x")
    assert texts(imported(repo)) == ["Guard against empty input (co-authored)"]


@pytest.mark.parametrize(
    ("branch", "title", "rounds"),
    [
        ("developing", "Developing", 1),
        ("next-cut", "2.1.0 beta1", 1),
        ("workbench", "Workbench", 3),
        ("develop", "Update the docs on paging", 1),
    ],
)
def test_a_release_or_a_standing_branch_swallows_nothing(repo, imported, branch, title, rounds):
    work = ["Cache rates", "Sign webhooks", "Page lists", "Shard queues", "Mask cards", "Zip logs"]
    for number in range(rounds):
        for subject in work[number::rounds]:
            repo.commit(subject, on=branch)
        repo.commit(f"Merge pull request #{number + 1} from a/{branch}\n\n{title}", merge=branch)
    assert sorted(texts(imported(repo))) == sorted(work)


@pytest.mark.parametrize(
    ("subject", "files", "routine"),
    [
        ("feat: update tokenizer", {"go.mod": 2, "lex.go": 12}, True),
        ("feat: update tokenizer", {"lex.go": 12}, False),
        ("fix: release workflow", {".github/workflows/release.yml": 6}, True),
        ("Silence the line length rule", {".golangci.yml": 3}, True),
        ("Add a nightly release workflow", {".github/workflows/nightly.yml": 30}, False),
        ('Revert "Remove the old parser"', {"parser.py": 300}, True),
    ],
)
def test_the_files_tell_upkeep_from_work(repo, imported, subject, files, routine):
    (claim,) = imported(repo.commit(subject, files))["contribution"]
    assert claim.get("routine", False) is routine


def test_a_small_feature_leads_a_larger_fix_and_a_clean_up(repo, imported):
    repo.commit("feat!: cleanup and modernise", {"old.py": 50})
    repo.commit("fix: handle empty carts", {"cart.py": 25}, days=70)
    repo.commit("feat: shell completions", {"shell.py": 8}, days=70)
    assert texts(imported(repo))[0] == "Shell completions"


def test_a_subject_typed_out_of_habit_names_no_work(repo, imported):
    for month in range(4):
        repo.commit("coding", {f"src/area{month}/part.py": 100 - month}, days=45)
    assert sorted(texts(imported(repo))) == [f"area{month} (part.py)" for month in range(4)]


def test_a_merged_branch_is_one_claim_but_a_long_lived_one_is_not(repo, imported):
    repo.commit("Export invoices as PDF", {"pdf.py": 90}, on="pdf")
    repo.commit("Embed fonts", {"fonts.py": 10}, on="pdf", days=40)
    repo.commit("Merge branch 'pdf'", merge="pdf")
    repo.commit("Cache rates", {"rates.py": 50}, on="develop")
    repo.commit("Sign webhooks", {"hooks.py": 30}, on="develop")
    repo.commit("Merge branch 'develop'", merge="develop")
    assert grouped(imported(repo)) == {
        "Export invoices as PDF": ["Embed fonts", "Export invoices as PDF"],
        "Cache rates": ["Cache rates"],
        "Sign webhooks": ["Sign webhooks"],
    }


def test_squashed_pull_requests_on_one_file_stay_apart(repo, imported):
    for lines, subject in enumerate(
        ["Cache rates (#1)", "Sign webhooks (#2)", "Page lists (#3)"], 1
    ):
        repo.commit(subject, {"app.py": 30 * lines}, days=0.1)
    assert sorted(texts(imported(repo))) == ["Cache rates", "Page lists", "Sign webhooks"]


def test_an_issue_number_ties_commits_together(repo, imported):
    repo.commit("PAY-12: Refund in parts", {"refund.py": 80})
    repo.commit("Page the audit log", {"audit.py": 40}, days=10)
    repo.commit("Round to cents\n\nRefs PAY-12", {"money.py": 9}, days=10)
    assert grouped(imported(repo))["Refund in parts"] == [
        "PAY-12: Refund in parts",
        "Round to cents",
    ]


def test_follow_ups_join_their_feature_and_later_work_does_not(repo, imported):
    repo.commit("feat(login): add a passkey login form", {"login.py": 120})
    repo.commit("wip", {"login.py": 122}, days=0.1)
    repo.commit("Add unit tests", {"tests/test_login.py": 60}, days=0.5)
    repo.commit("fix(login): trim the passkey name", {"login.py": 125})
    repo.commit("Schedule nightly backups", {"backup.py": 60}, days=0.1)
    repo.commit("fix(login): expire idle sessions", {"login.py": 140}, days=120)
    assert {text: len(under) for text, under in grouped(imported(repo)).items()} == {
        "Add a passkey login form": 4,
        "Schedule nightly backups": 1,
        "Expire idle sessions (login)": 1,
    }


def test_size_is_judged_without_what_tools_wrote(repo, imported):
    repo.commit("Mark the SDK", {".gitattributes": "sdk/** linguist-generated=true\n"}, by=OTHER)
    bulk = {
        "package-lock.json": 3000,
        "vendor/lib.go": 3000,
        "api_pb2.py": 3000,
        "sdk/client.py": 3000,
        "schema.py": "# Code generated by a tool. DO NOT EDIT.\n" + code(3000),
    }
    repo.commit("Add the billing client", {**bulk, "client.py": 5})
    repo.commit("Add fraud scoring", {"fraud.py": 100}, days=50)
    record = imported(repo)
    assert texts(record) == ["Add fraud scoring", "Add the billing client"]
    assert record["technology"] == ["Python"]


def test_upkeep_and_reverted_work_fold_into_one_claim_a_year(repo, imported):
    undone = repo.commit("Add a plugin system", {"plugins.py": 300}).sha()
    repo.commit(
        f'Revert "Add a plugin system"\n\nThis reverts commit {undone}.', {"plugins.py": None}
    )
    repo.commit("Shard the queue (#4)", {"shard.py": 200})
    repo.commit('Revert "Shard the queue" (#5)\n\nReverts a/b#4', {"shard.py": None}, by=OTHER)
    repo.commit("Fix typo").commit("Add refunds").commit("Bump version to 1.1", days=365)
    record = imported(repo)
    assert grouped(record) == {
        "Add refunds": ["Add refunds"],
        "Routine maintenance in 2024": ["Bump version to 1.1"],
        "Routine maintenance in 2023": [
            "Add a plugin system",
            "Fix typo",
            'Revert "Add a plugin system"',
            "Shard the queue (#4)",
        ],
    }
    assert [claim.get("routine") for claim in record["contribution"]] == [None, True, True]


def test_work_that_was_put_back_counts(repo, imported):
    repo.commit("Add refunds", {"refund.py": 50})
    repo.commit('Revert "Add refunds"', {"refund.py": None})
    repo.commit('Revert "Revert "Add refunds""', {"refund.py": 50})
    assert grouped(imported(repo))["Add refunds"] == ["Add refunds"]


def test_chinese_messages_are_grouped_and_worded_in_chinese(repo, imported):
    repo.commit("feat(订单): 实现订单批量导出", {"export.py": 150})
    repo.commit("fix: 批量导出乱码", {"export.py": 153})
    repo.commit("新增短信登录", {"sms.py": 70}).commit("修正错别字").commit("发布 v1.0.0")
    assert grouped(imported(repo)) == {
        "实现订单批量导出": ["feat(订单): 实现订单批量导出", "fix: 批量导出乱码"],
        "新增短信登录": ["新增短信登录"],
        "2023 年日常维护": ["修正错别字", "发布 v1.0.0"],
    }


def test_where_subjects_say_nothing_the_body_or_the_files_do(repo, imported):
    repo.commit("update", {"src/parser/a.py": 200, "src/parser/b.py": 200})
    repo.commit("wip\n\n- Retry failed uploads", {"upload.py": 30}, days=90)
    repo.commit("", {"notes.py": 1}, days=90)
    assert texts(imported(repo)) == [
        "parser (b.py, a.py)",
        "Retry failed uploads",
        "Routine maintenance in 2023",
    ]


def test_shared_work_says_so_but_a_robot_is_no_colleague(repo, imported):
    repo.commit(f"Round refunds\n\nCo-authored-by: {ME}", by=OTHER)
    repo.commit("Cache rates\n\nCo-authored-by: helper[bot] <bot@example.test>", days=60)
    record = imported(repo)
    assert texts(record) == ["Cache rates", "Round refunds (co-authored)"]


def test_a_long_history_keeps_every_piece_and_is_led_by_its_features(repo, imported):
    dice = random.Random(1)
    words = ["".join(dice.choices("bdfgkmnpvz", k=6)) for _ in range(300)]
    features = []
    for number in range(150):
        topic = f"{words.pop()} {words.pop()}"
        if number % 19 == 0:
            features.append(f"Add {topic}")
            repo.commit(f"feat: add {topic} (#{number + 1})", {f"new/f{number}.py": 250}, days=3)
        else:
            repo.commit(
                f"Fix {topic} (#{number + 1})", {f"area{number % 7}/f{number}.py": 9}, days=3
            )
    record = imported(repo)
    assert len(texts(record)) == 150
    assert sorted(texts(record)[:8]) == sorted(features)
    cited = [id for claim in record["contribution"] for id in claim["evidence"]]
    assert sorted(cited) == sorted(item["id"] for item in commits(record))
    assert len(cited) == 150
