"""Big careers, small quotas, and imports that stop half way."""

import pytest

from eos_core import Progress, plan_import, save_import
from eos_github.collect import gathering
from tests.eos_github.hub import Fault, day, world


def test_the_request_budget(hub, user):
    """Also past the 1,000 results of a search, which this server enforces."""
    repos = [hub.repo(f"acme/project-{number}") for number in range(60)]
    for number in range(2500):
        repos[number % 60].pull(f"Add feature {number}", date=day(number // 2, number))
    user.imports()
    first = len(hub.requests)
    claims = user.claims()
    assert (len(claims), sum(map(len, claims.values()))) == (60, 2500)

    for repo in repos:
        repo.commit("Other people go on working", author="bob")
    user.imports()
    unchanged = len(hub.requests) - first
    repos[7].pull("Add one more", date=day(1300))
    user.imports()
    one_new = len(hub.requests) - first - unchanged
    print(f"requests: {first} at first, {unchanged} with nothing new, {one_new} with one new")
    assert "Add one more" in user.claims()["acme/project-7"]
    assert first <= 300
    assert max(unchanged, one_new) <= 20


def test_rest_gets_past_1000_results_of_a_single_day(hub, user):
    hub.serves_graphql = False
    repo = hub.repo("acme/ledger")
    for number in range(1100):
        repo.pull(f"Add feature {number}", date=day(0, number))
    user.imports()
    assert len(user.claims()["acme/ledger"]) == 1100
    assert not [request for request in hub.requests if request.status == 422]
    assert hub.asked("/repositories/1000/commits")
    hub.requests.clear()
    user.imports()
    assert len(hub.requests) <= 20


def test_results_that_no_date_can_split_are_reported(hub, user):
    repo = hub.repo("acme/ledger")
    for number in range(1001):
        repo.issue(f"Bug {number}")
    assert "gave only part of its results: issues" in user.imports(code=1).err


@pytest.mark.parametrize(("times", "code"), [(1, 0), (99, 1)])
def test_incomplete_results_are_asked_for_again_or_reported(hub, user, times, code):
    hub.serves_graphql = False
    hub.repo("acme/ledger").pull("Add exports")
    partial = {"total_count": 0, "incomplete_results": True, "items": []}
    hub.faults.append(Fault("q=is:pr is:merged", 200, partial, times=times))
    assert ("partial" in user.imports(code=code).err) == bool(code)
    hub.faults.clear()
    user.imports()
    assert user.claims() == {"acme/ledger": ["Add exports"]}


def test_a_long_limit_keeps_what_was_read_and_goes_on_from_there(hub, user, sleeps):
    repo = hub.repo("acme/ledger")
    for number in range(250):
        repo.pull(f"Add feature {number}", date=day(number))
    hub.limits["graphql"] = 2
    error = user.imports(code=1).err
    assert "This import is partial" in error
    assert "rate limit is reached until" in error
    assert len(user.claims()["acme/ledger"]) == 200
    assert sleeps == []

    hub.limits.clear()
    hub.requests.clear()
    user.imports()
    assert "cursor200" in hub.asked("is:merged")[0].body
    assert not [request for request in hub.asked("is:merged") if "cursor100" in request.body]
    assert [len(c.evidence) for c in user.records()["acme/ledger"].contribution] == [2] * 250


def test_without_a_token_a_career_arrives_an_hours_quota_at_a_time(hub, user, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    for number in range(40):
        repo = hub.repo(f"acme/project-{number}", description="A project")
        repo.commit("Draft the schema")
        repo.pull("Add exports", date=day(1), how="merge", commits=["Write CSV"])
    error = user.imports(code=1).err
    assert "This import is partial" in error
    assert "GITHUB_TOKEN" in error
    assert list(user.claims().values()) == [["Add exports"]] * 40
    assert not [request for request in hub.requests if request.status == 403]

    for code in (1, 0):
        hub.used.clear()
        user.imports(code=code)
    assert list(user.claims().values()) == [["Add exports", "Draft the schema"]] * 40


@pytest.mark.parametrize("serves_graphql", [True, False])
def test_an_interruption_at_any_step_leads_to_the_same_records(hub, user, ctx, serves_graphql):
    hub.serves_graphql = serves_graphql
    upstream = hub.repo("acme/secret", private=True)
    upstream.commit("Draft the schema")
    upstream.pull("Add exports", date=day(1), how="merge", commits=["Write CSV"])
    hub.repo("ada/variant", parent=upstream).commit("Port to the Amiga")
    steps = []
    for allowed in range(1, 100):
        steps.clear()
        job = ctx.child(on_event=steps.append, cancelled=lambda most=allowed: len(steps) > most)
        plan = plan_import(job, ["github:ada"])
        save_import(ctx, plan)
        secret = user.records().get("acme/secret")
        assert not secret or secret.visibility == "private"
        if not plan.interrupted:
            break
        assert "partial" in plan.notices[-1].text
    assert allowed > 4
    assert all(isinstance(step, Progress) for step in steps)
    assert user.claims() == {
        "acme/secret": ["Add exports", "Draft the schema"],
        "variant": ["Port to the Amiga"],
    }


def test_ctrl_c_during_a_wait_keeps_the_pull_requests(hub, user, monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    hub.repo("acme/ledger").pull("Add exports")
    hub.faults.append(Fault("reviewed-by", 429))
    monkeypatch.setattr("time.sleep", interrupt)
    assert "partial" in user.imports(code=130).err
    assert user.claims() == {"acme/ledger": ["Add exports"]}


@pytest.mark.parametrize(
    "fault",
    [
        Fault("history(first: 100", 502, times=3),
        Fault("query(", 502, times=99),
        Fault("query(", 200, {"errors": [{"message": "Field 'x' doesn't exist"}]}, times=99),
        Fault("query(", 200, {"data": {"search": None}}, times=99),
        Fault("query(", 200, {"data": {"search": {"issueCount": 1, "nodes": None}}}, times=99),
        Fault("history(first: 100", 200, {"data": {"r0": {"defaultBranchRef": None}}}),
        Fault("query(", 401, times=99),
        Fault("query(", 200, b"<html>", times=99),
    ],
    ids=[
        "too slow for a batch",
        "down",
        "an older schema",
        "no result",
        "no nodes",
        "no branch",
        "a token for REST alone",
        "no JSON",
    ],
)
def test_graphql_that_fails_is_made_up_for(hub, user, fault):
    hub.repo("acme/ledger").pull("Add exports")
    hub.faults.append(fault)
    user.imports()
    assert [len(c.evidence) for c in user.records()["acme/ledger"].contribution] == [2]


@pytest.mark.parametrize(
    ("status", "body"),
    [(502, b""), (504, b""), (200, {"errors": [{"type": "RESOURCE_LIMITS_EXCEEDED"}]})],
)
def test_a_query_that_is_too_much_is_asked_again_smaller_and_never_the_same(
    hub, user, status, body
):
    for number in range(4):
        hub.repo(f"acme/project-{number}").pull("Add exports")
    too_large = ('"first":100', "r3: repository", "history(first: 100")
    hub.faults += [Fault(part, status, body, times=99) for part in too_large]
    user.imports()
    assert [len(each.contribution[0].evidence) for each in user.records().values()] == [2] * 4
    queries = [request.body for request in hub.asked("/graphql")]
    assert len(set(queries)) == len(queries)
    assert len(hub.asked('"first":100')) == 1
    assert hub.asked("history(first: 50")
    assert not hub.asked("/repos/")


@pytest.mark.parametrize(("wait", "code"), [(30, 0), (900, 1)])
def test_a_secondary_limit_sent_as_a_200_holds_back_every_request(hub, user, sleeps, wait, code):
    hub.repo("acme/ledger").pull("Add exports")
    body = {"errors": [{"message": "Slow down"}]}
    hub.faults.append(Fault("reviewed-by", 200, body, {"Retry-After": wait}))
    user.imports(code=code)
    assert user.claims() == {"acme/ledger": ["Add exports"]}
    if code:
        assert "reviewed-by" in hub.requests[-1].body
    else:
        assert (sleeps, hub.asked("/repos/")) == ([30], [])


@pytest.mark.parametrize("way", ["graphql", "rest"], indirect=True)
def test_work_behind_single_sign_on_is_missed_aloud_and_comes_once_authorized(hub, user, way):
    hub.repo("ada/notes").commit("Add tags")
    repo = hub.repo("acme/ledger", private=True)
    repo.pull("Add exports")
    hub.behind_sso.add("acme")
    error = user.imports(code=1).err
    assert "SAML single sign-on" in error
    assert "https://github.com/settings/tokens" in error
    assert "SAML" not in user.imports("github:ada/notes").err
    address = "https://github.com/orgs/acme/sso?authorization_request=A1"
    assert address in user.imports("github:acme/ledger", code=1).err

    hub.behind_sso.clear()
    user.imports()
    assert user.claims() == {"notes": ["Add tags"], "acme/ledger": ["Add exports"]}
    hub.behind_sso.add("acme")
    assert "deleted" not in user.imports(code=1).err


def test_one_refused_repository_stops_no_other(hub, user):
    hub.serves_graphql = False
    hub.repo("acme/ledger").pull("Add exports")
    hub.repo("acme/guarded").pull("Add guards")
    refusal = {"message": "Resource protected by organization SAML enforcement"}
    hub.faults.append(Fault("/repos/acme/guarded", 403, refusal, times=99))
    assert "lacks acme/guarded. GitHub answered HTTP 403: Resource" in user.imports(code=1).err
    assert user.claims()["acme/ledger"] == ["Add exports"]


@pytest.mark.parametrize(
    ("fault", "lack"),
    [
        (
            Fault("/search/commits", 422, {"message": "Failed", "errors": [{"message": "Why"}]}),
            "the search for commits in other repositories. GitHub answered HTTP 422: Failed: Why",
        ),
        (Fault("is:issue", 403, times=2), "issues"),
        (
            Fault("reviewed-by", 200, {"data": {"search": {"issueCount": 1, "nodes": [None]}}}),
            "some reviews",
        ),
    ],
)
def test_a_refused_search_makes_the_import_partial(hub, user, fault, lack):
    hub.repo("acme/ledger").pull("Add exports")
    hub.faults.append(fault)
    assert f"partial, and lacks {lack}" in user.imports(code=1).err
    assert user.claims() == {"acme/ledger": ["Add exports"]}


def test_a_missing_endpoint_costs_only_what_it_would_have_given(hub, user):
    hub.serves_graphql = False
    repo = hub.repo("acme/ledger", languages={"Go": 9, "C": 1})
    repo.pull("Add exports", how="rebase", commits=["Write CSV"])
    hub.repo("ada/notes").commit("Add tags")
    missing = ("/search/commits", "/languages", "/user/repos", f"{repo.history[0].sha}/pulls")
    hub.faults += [Fault(path, 404, times=99) for path in missing]
    hub.faults.append(Fault("/ledger/commits", 404))
    assert "partial, and lacks acme/ledger" in user.imports(code=1).err
    assert "has no commit search" in user.imports().err
    assert user.claims() == {"acme/ledger": ["Add exports"], "notes": ["Add tags"]}
    assert user.records()["acme/ledger"].technology == ["Go"]


def test_a_search_result_by_someone_else_is_not_claimed(hub, user, way, monkeypatch):
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports")
    repo.pull("Add a dashboard", author="bob")
    monkeypatch.setitem(world._ISSUE_TERMS, "author", lambda issue, login: True)
    user.imports()
    assert user.claims() == {"acme/ledger": ["Add exports"]}


@pytest.mark.parametrize("others", [0, 250])
def test_rest_matches_merge_commits_by_the_page(hub, user, others):
    hub.serves_graphql = False
    repo = hub.repo("acme/ledger")
    repo.commit("Draft the schema")
    for number in range(others):
        repo.commit(f"Older work {number}", author="bob")
    slow = repo.pull("Add sharding", how="open", commits=["Split keys", "Move rows"])
    for number in range(40):
        repo.pull(f"Add view {number}", date=day(number), how="merge", commits=["Draw", "Test"])
    repo.commit("Tune the cache", date=day(45))
    repo.merge(slow, "merge", day(50))
    user.imports()
    sizes = {
        claim.text: len(claim.evidence) for claim in user.records()["acme/ledger"].contribution
    }
    assert (sizes.pop("Draft the schema"), sizes.pop("Tune the cache")) == (1, 1)
    assert list(sizes.values()) == [3] * 41
    assert not hub.asked("/pulls")
    assert len(hub.asked("/commits?")) <= 5


def test_rest_matches_a_rebased_commit_by_its_title(hub, user):
    hub.serves_graphql = False
    repo = hub.repo("acme/ledger")
    repo.pull("Add exports", how="rebase")
    user.imports()
    assert not hub.asked("/pulls")
    repo.pull("Add imports", date=day(1), how="rebase", commits=["Add imports", "Read CSV"])
    user.imports()
    assert sorted(len(c.evidence) for c in user.records()["acme/ledger"].contribution) == [2, 3]


def test_a_force_push_leaves_no_stale_commit_to_offer(hub, user, way):
    repo = hub.repo("ada/notes")
    repo.commit("Add tags")
    user.imports("github:ada", "--dry-run")
    repo.history.clear()
    repo.commit("Add labels")
    user.imports()
    assert user.claims() == {"notes": ["Add labels"]}


def test_an_endless_commit_search_is_cut_and_resumed(hub, user, monkeypatch):
    monkeypatch.setattr(gathering, "_MOST_COMMIT_SEARCHES", 3)
    original = hub.repo("acme/kernel")
    for number in range(50):
        original.commit(f"Add driver {number}", date=day(0, number))
    for number in range(7):
        hub.repo(f"bob/copy-{number}").history = original.history
    assert "too many results" in user.imports(code=1).err
    user.imports()
    assert list(user.claims()) == ["acme/kernel"]
