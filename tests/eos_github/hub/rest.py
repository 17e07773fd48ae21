"""The REST endpoints. Each gives only its facts; `descriptions.reply` completes and checks them."""

import base64
import re
from urllib.parse import unquote, urlencode

from tests.eos_github.hub import descriptions
from tests.eos_github.hub.world import SAML, day

_REPO = "/repos/{owner}/{repo}"


class Status(Exception):
    def __init__(self, status, message, **headers):
        self.status, self.message, self.headers = status, message, headers


def answer(world, base, path, query, viewer):
    """The status, headers and body for a GET."""
    call = _Call(world, base, path, query, viewer)
    template = _REPO
    try:
        route = call.enter_repository()
        for template, handler in _ROUTES.items():  # noqa: B007
            pattern = re.sub(
                r"\{\w+\}", "([^/]+)", template.replace(_REPO, "/REPO").replace("/{path}", "/?(.*)")
            )
            if match := re.fullmatch(pattern, route):
                break
        else:
            template = _REPO
            raise Status(404, "Not Found")
        descriptions.check_parameters(template, query)
        facts = handler(call, *map(unquote, match.groups()))
        return 200, call.headers, descriptions.reply(template, 200, facts)
    except Status as error:
        facts = {"message": error.message, "documentation_url": "https://docs.github.com/rest"}
        return error.status, error.headers, descriptions.reply(template, error.status, facts)


class _Call:
    def __init__(self, world, base, path, query, viewer):
        self.world, self.base, self.path, self.query, self.viewer = world, base, path, query, viewer
        self.headers = {}
        self.repo = None

    def enter_repository(self):
        """Find the repository, and return the path with `/REPO` in its place."""
        match = re.fullmatch(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(.*)", self.path)
        if not match:
            return self.path
        name, number, rest = match.groups()
        by_id = (repo for repo in self.world.visible(self.viewer) if str(repo.id) == number)
        self.repo = self.world.find(name, self.viewer) if name else next(by_id, None)
        if not self.repo:
            raise Status(404, "Not Found")
        if self.repo.owner in self.world.behind_sso:
            address = f"https://github.com/orgs/{self.repo.owner}/sso?authorization_request=A1"
            raise Status(403, SAML, **{"X-GitHub-SSO": f"required; url={address}"})
        self.path = f"/repositories/{self.repo.id}{rest}"
        if name and name.lower() != self.repo.name.lower():
            moved = f"{self.base}{self.path}?{urlencode(self.query)}".rstrip("?")
            raise Status(301, "Moved Permanently", Location=moved)
        return f"/REPO{rest}"

    def page(self, items):
        size, number = min(100, int(self.query.get("per_page", 30))), int(self.query.get("page", 1))
        if len(items) > size * number:
            following = urlencode(self.query | {"page": number + 1})
            self.headers["Link"] = f'<{self.base}{self.path}?{following}>; rel="next"'
        return items[size * (number - 1) : size * number]

    def results(self, found, describe):
        if (int(self.query.get("page", 1)) - 1) * int(self.query.get("per_page", 30)) >= 1000:
            raise Status(422, "Only the first 1000 search results are available")
        items = [describe(each) for each in self.page(found[:1000])]
        return {"total_count": len(found), "incomplete_results": False, "items": items}

    def account(self, login):
        if login not in self.world.accounts:
            raise Status(404, "Not Found")
        return {"login": login, "node_id": f"U_{login}", "type": self.world.accounts[login]}

    def user(self):
        if not self.viewer:
            raise Status(401, "Requires authentication")
        return self.account(self.viewer)

    def named_user(self, login):
        return self.account(login.lower())

    def repos_of(self, login):
        owned = [repo for repo in self.world.visible(None) if repo.owner == login]
        return [_repo(repo) for repo in self.page(owned)]

    def own_repos(self):
        owned = [repo for repo in self.world.repos if repo.owner == self.user()["login"]]
        return [_repo(repo) for repo in self.page(owned)]

    def search_issues(self):
        return self.results(self.world.search_issues(self.query["q"], self.viewer), self.listed)

    def search_commits(self):
        def describe(pair):
            return _commit(pair[1]) | {"repository": _repo(pair[0])}

        return self.results(self.world.search_commits(self.query["q"], self.viewer), describe)

    def repository(self):
        return _repo(self.repo) | ({"parent": _repo(self.repo.parent)} if self.repo.parent else {})

    def languages(self):
        return self.repo.languages

    def commits(self):
        if not self.repo.history:
            raise Status(409, "Git Repository is empty.")
        author = self.query.get("author")
        found = [c for c in reversed(self.repo.history) if author in (None, c.author, c.email)]
        return [_commit(commit) for commit in self.page(found)]

    def find_commit(self, ref):
        if not self.repo.history:
            raise Status(409, "Git Repository is empty.")
        # A repository and its forks share their objects.
        family = [self.repo, *(repo for repo in self.world.repos if repo.parent is self.repo)]
        for commit in (commit for repo in family for commit in repo.history + repo.loose):
            if commit.sha.startswith(ref):
                return commit
        raise Status(422, f"No commit found for SHA: {ref}")

    def commit(self, ref):
        return _commit(self.find_commit(ref))

    def pulls_of_commit(self, sha):
        return [_pull(pull) for pull in self.find_commit(sha).pulls]

    def compare(self, span):
        base, head = span.split("...")
        assert base == "main"
        commit = self.find_commit(head)
        on_default = "identical" if commit is self.repo.history[-1] else "behind"
        return {"status": on_default if commit in self.repo.history else "diverged"}

    def find_issue(self, number, *, pull=False):
        issue = self.repo.issues.get(int(number))
        if not issue or (pull and not issue.is_pull):
            raise Status(404, "Not Found")
        if issue.deleted:
            raise Status(410, "This issue was deleted")
        return issue

    def pull(self, number):
        pull = self.find_issue(number, pull=True)
        return _pull(pull) | {"additions": pull.lines, "merged": bool(pull.merged)}

    def pull_commits(self, number):
        return [_commit(c) for c in self.page(self.find_issue(number, pull=True).commits[:250])]

    def issue(self, number):
        return self.listed(self.find_issue(number))

    def issues(self):
        found = [
            issue
            for issue in reversed(self.repo.issues.values())
            if self.query.get("state", "open") in ("all", issue.state)
            and self.query.get("creator") in (None, issue.author)
            and not issue.deleted
        ]
        return [self.listed(issue) for issue in self.page(found)]

    def listed(self, issue):
        pull = {"pull_request": {"merged_at": issue.merged}} if issue.is_pull else {}
        return _common(issue) | pull | {"repository_url": f"{self.base}/repos/{issue.repo.name}"}

    def tree(self, ref):
        files = [
            {"path": path, "type": "blob", "mode": "100644", "sha": "1" * 40}
            for path in self.repo.files
        ]
        return {"tree": files, "truncated": False}

    def readme(self):
        if self.repo.readme is None:
            raise Status(404, "Not Found")
        content = base64.encodebytes(self.repo.readme.encode()).decode()
        return {"type": "file", "encoding": "base64", "content": content}

    def contents(self, path):
        files = self.repo.files if self.query.get("ref", "main") in ("main", "feature/x") else ()
        if path in files:
            return {"type": "file", "path": path, "encoding": "base64"}
        if inside := [file for file in files if file.startswith(f"{path}/".lstrip("/"))]:
            return [{"type": "file", "path": file} for file in inside]
        raise Status(404, "Not Found")


def _repo(repo):
    return {
        "id": repo.id,
        "name": repo.name.partition("/")[2],
        "full_name": repo.name,
        "owner": {"login": repo.owner},
        "private": repo.private,
        "fork": bool(repo.parent),
        "description": repo.description,
        "topics": list(repo.topics),
        "language": next(iter(repo.languages), None),
        "default_branch": "main",
        "stargazers_count": 4321,
        "created_at": day(-100),
        "pushed_at": day(0, repo.pushes) if repo.pushes else day(-200),
    }


def _commit(commit):
    signature = {"name": commit.author or "Someone", "email": commit.email, "date": commit.date}
    return {
        "sha": commit.sha,
        "author": {"login": commit.author} if commit.author else None,
        "commit": {"message": commit.message, "author": signature if commit.date else None},
        "parents": [{"sha": sha} for sha in commit.parents],
    }


def _common(issue):
    return {
        "number": issue.number,
        "title": issue.title,
        "body": issue.body or "",
        "user": {"login": issue.author or "ghost"},
        "state": issue.state,
        "created_at": issue.created,
    }


def _pull(pull):
    merge = {"merged_at": pull.merged, "merge_commit_sha": pull.merge_sha}
    return _common(pull) | merge | {"base": {"repo": _repo(pull.repo)}}


_ROUTES = {
    "/user": _Call.user,
    "/user/repos": _Call.own_repos,
    "/users/{username}": _Call.named_user,
    "/users/{username}/repos": _Call.repos_of,
    "/search/issues": _Call.search_issues,
    "/search/commits": _Call.search_commits,
    _REPO: _Call.repository,
    _REPO + "/languages": _Call.languages,
    _REPO + "/commits": _Call.commits,
    _REPO + "/commits/{ref}": _Call.commit,
    _REPO + "/commits/{commit_sha}/pulls": _Call.pulls_of_commit,
    _REPO + "/compare/{basehead}": _Call.compare,
    _REPO + "/pulls/{pull_number}": _Call.pull,
    _REPO + "/pulls/{pull_number}/commits": _Call.pull_commits,
    _REPO + "/issues": _Call.issues,
    _REPO + "/issues/{issue_number}": _Call.issue,
    _REPO + "/git/trees/{tree_sha}": _Call.tree,
    _REPO + "/readme": _Call.readme,
    _REPO + "/contents/{path}": _Call.contents,
}
