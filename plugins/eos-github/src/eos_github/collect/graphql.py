"""Reading through GraphQL, which answers for many repositories and commits in one request."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from eos_github.api.client import Answer, Client
from eos_github.api.failures import NoGraphQL, TooMuch, reading_replies
from eos_github.api.replies import login_of
from eos_github.collect.search import Found, Hit, is_rest_cursor
from eos_github.collect.work import Commit, Item, Repo, Role, Work, opening_of

_T = TypeVar("_T")

_HOME = """
    number title createdAt author { __typename login }
    repository { nameWithOwner databaseId isPrivate }
"""
_FIELDS = {
    Role.MERGED: f"... on PullRequest {{ {_HOME} body mergedAt additions deletions }}",
    Role.OPENED: f"... on Issue {{ {_HOME} }}",
    Role.REVIEWED: f"""... on PullRequest {{
        {_HOME} mergedAt mergedBy {{ login }}
        reviews(first: 1, author: $login) {{ nodes {{ submittedAt }} }}
    }}""",
}
_SEARCH = """query($query: String!, $first: Int!, $after: String%s) {
    search(query: $query, type: ISSUE, first: $first, after: $after) {
        issueCount pageInfo { hasNextPage endCursor } nodes { %s }
    }
}"""
_OVERVIEW = """
    databaseId nameWithOwner isPrivate isFork description parent { nameWithOwner }
    repositoryTopics(first: 20) { nodes { topic { name } } }
    languages(first: 10, orderBy: {field: SIZE, direction: DESC}) { edges { size node { name } } }
    defaultBranchRef { target { ... on Commit {
        history(first: 1, author: {id: $author}) { totalCount nodes { oid } }
    } } }
"""
_HISTORY = """defaultBranchRef { target { ... on Commit {
    history(first: %d, after: $after@, author: {id: $author}) {
        totalCount pageInfo { hasNextPage endCursor }
        nodes {
            oid message authoredDate parents(first: 2) { totalCount }
            associatedPullRequests(first: 3) {
                nodes { number mergedAt repository { nameWithOwner } }
            }
        }
    }
} } }"""

_FULL_PAGE = 100


class Described(NamedTuple):
    repo: Repo
    found: bool
    refusal: str | None
    """Why it may not be read, if it exists."""


class _Size:
    """How much one request asks for. GitHub ends a query after ten seconds."""

    def __init__(self, most: int, *, least: int) -> None:
        self._most, self._least = most, least

    def ask(self, request: Callable[[int], _T], wanted: int) -> _T:
        """After each timeout ask for half as much, and keep to that for the rest of the run."""
        while True:
            size = min(self._most, wanted)
            try:
                return request(size)
            except TooMuch:
                if size // 2 < self._least:
                    raise
                self._most = size // 2


class GraphQL:
    """A null where a fact is needed raises `NoGraphQL`: it is no sign that there is nothing."""

    def __init__(self, client: Client, work: Work, login: str, node_id: str | None) -> None:
        self._client = client
        self._work = work
        self._login = login
        self._node_id = node_id
        self._results = _Size(_FULL_PAGE, least=10)
        self._overviews = _Size(15, least=1)
        self._commits = _Size(4 * _FULL_PAGE, least=10)

    @reading_replies(NoGraphQL)
    def search(self, role: Role, query: str, cursor: str | None) -> Found:
        variables: dict[str, object] = {"query": f"{query} sort:created-desc", "after": cursor}
        declared = ""
        if role is Role.REVIEWED:
            variables["login"], declared = self._login, ", $login: String!"
        text = _SEARCH % (declared, _FIELDS[role])
        answer = self._results.ask(
            lambda n: self._client.query(text, variables | {"first": n}), _FULL_PAGE
        )
        found = answer.data["search"]
        nodes = _nodes(found)
        return Found(
            [self._hit(role, node) for node in nodes],
            found["issueCount"],
            _cursor(found),
            withheld=len(found["nodes"]) - len(nodes),
        )

    @reading_replies(NoGraphQL)
    def describe(self, repos: Sequence[Repo]) -> list[Described]:
        """Bring the details of the first few up to date, and mark those with new commits."""
        answer = self._overviews.ask(lambda n: self._each(repos[:n], _OVERVIEW), len(repos))
        described = []
        for alias, asked in zip(answer.data, repos, strict=False):
            node = answer.data[alias]
            described.append(Described(asked, node is not None, answer.forbidden.get(alias)))
            if node is None:
                continue
            repo = self._work.repo(node["nameWithOwner"], node["databaseId"], asked_as=asked)
            repo.described = True
            repo.private, repo.fork = node["isPrivate"], node["isFork"]
            repo.parent = (node["parent"] or {}).get("nameWithOwner")
            repo.description = node["description"] or ""
            repo.topics = [each["topic"]["name"] for each in _nodes(node["repositoryTopics"])]
            edges = filter(None, node["languages"]["edges"])
            repo.languages = {edge["node"]["name"]: edge["size"] for edge in edges}
            history = _history(node, repo)
            newest = next((commit["oid"] for commit in _nodes(history)), None)
            repo.stale = (history["totalCount"], newest) != (len(repo.commits), repo.newest_commit)
        return described

    @reading_replies(NoGraphQL)
    def read_histories(self, repos: Sequence[Repo]) -> None:
        """Read the next page of the history of the first few."""

        def request(commits: int) -> Answer:
            few = repos[: max(1, commits // _FULL_PAGE)]
            return self._each(few, _HISTORY % min(commits, _FULL_PAGE))

        for repo in repos:
            if is_rest_cursor(repo.history_cursor):
                repo.history_cursor, repo.history_read = None, []
        answer = self._commits.ask(request, _FULL_PAGE * len(repos))
        for repo, node in zip(repos, answer.data.values(), strict=False):
            history = _history(node, repo)
            commits = {each["oid"]: _commit(each, repo) for each in _nodes(history)}
            whole = len(repo.commits.keys() | commits.keys()) == history["totalCount"]
            # Commits that came from a search still lack their pull requests.
            whole = whole and all(c.asked or sha in commits for sha, c in repo.commits.items())
            repo.add_history(commits, _cursor(history), whole=whole)

    def _each(self, repos: Sequence[Repo], fields: str) -> Answer:
        """The same fields of several repositories, in one request. `@` stands for the position."""
        declared, parts = ["$author: ID!"], []
        variables: dict[str, str | None] = {"author": self._node_id}
        for index, repo in enumerate(repos):
            owner, name = repo.name.split("/")
            variables |= {f"owner{index}": owner, f"name{index}": name}
            declared += [f"$owner{index}: String!", f"$name{index}: String!"]
            if "$after@" in fields:
                variables[f"after{index}"] = repo.history_cursor
                declared.append(f"$after{index}: String")
            part = f"r@: repository(owner: $owner@, name: $name@) {{ {fields} }}"
            parts.append(part.replace("@", str(index)))
        data, forbidden = self._client.query(
            f"query({', '.join(declared)}) {{ {' '.join(parts)} }}", variables
        )
        return Answer({f"r{index}": data[f"r{index}"] for index in range(len(repos))}, forbidden)

    def _hit(self, role: Role, node: dict[str, Any]) -> Hit:
        home = node["repository"]
        repo = self._work.repo(home["nameWithOwner"], home["databaseId"])
        repo.private = home["isPrivate"]
        if role is Role.REVIEWED:
            done = next((review["submittedAt"] for review in _nodes(node["reviews"])), None)
        else:
            done = node["mergedAt" if role is Role.MERGED else "createdAt"]
        author = node["author"] or {}
        merged = login_of(node.get("mergedBy")) == self._login
        by_robot = author.get("__typename") == "Bot"
        item = Item(
            number=node["number"],
            title=node["title"],
            home=repo.name,
            created=node["createdAt"],
            done=done,
            changed_lines=node.get("additions", 0) + node.get("deletions", 0),
            body=opening_of(node.get("body")),
            merged_by_person=node["mergedAt"] if merged and not by_robot else None,
        )
        return Hit(repo, item, author.get("login"))


def _commit(node: dict[str, Any], repo: Repo) -> Commit:
    pulls = [pull for pull in node["associatedPullRequests"]["nodes"] if pull]
    here = [pull for pull in pulls if pull["repository"]["nameWithOwner"] == repo.name]
    subject, _, body = node["message"].strip().partition("\n")
    return Commit(
        subject=subject,
        body=opening_of(body),
        authored=node["authoredDate"],
        is_merge=node["parents"]["totalCount"] > 1,
        pull=repo.choose_pull([pull["number"] for pull in here if pull["mergedAt"]]),
        sent_upstream=repo.fork and len(here) < len(pulls),
        asked=True,
    )


def _history(node: dict[str, Any], repo: Repo) -> dict[str, Any]:
    """An empty repository has no default branch, but one with work in it is not empty."""
    if node["defaultBranchRef"] is None and not (repo.pulls or repo.commits):
        return {"totalCount": 0}
    return dict(node["defaultBranchRef"]["target"]["history"])


def _nodes(connection: dict[str, Any] | None) -> list[Any]:
    return [node for node in (connection or {}).get("nodes") or [] if node]


def _cursor(connection: dict[str, Any]) -> str | None:
    page = connection.get("pageInfo") or {}
    return page["endCursor"] if page.get("hasNextPage") else None
