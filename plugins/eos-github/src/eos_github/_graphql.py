"""Reading through GraphQL, which answers for many repositories and commits in one request."""

from collections.abc import Sequence
from typing import Any

from eos_github._client import Client
from eos_github._failures import NoGraphQL, reading_replies
from eos_github._search import Found, Hit, is_rest_cursor
from eos_github._work import Commit, Item, Repo, Role, Work

_HOME = """
    number title createdAt author { login } repository { nameWithOwner databaseId isPrivate }
"""
_FIELDS = {
    Role.MERGED: f"... on PullRequest {{ {_HOME} mergedAt additions deletions }}",
    Role.OPENED: f"... on Issue {{ {_HOME} }}",
    Role.REVIEWED: f"""... on PullRequest {{
        {_HOME} reviews(first: 1, author: $login) {{ nodes {{ submittedAt }} }}
    }}""",
}
_SEARCH = """query($query: String!, $after: String%s) {
    search(query: $query, type: ISSUE, first: 100, after: $after) {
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
    history(first: 100, after: $after@, author: {id: $author}) {
        totalCount pageInfo { hasNextPage endCursor }
        nodes {
            oid message authoredDate parents(first: 2) { totalCount }
            associatedPullRequests(first: 3) {
                nodes { number mergedAt repository { nameWithOwner } }
            }
        }
    }
} } }"""


class GraphQL:
    """A null where a fact is needed raises `NoGraphQL`: it is no sign that there is nothing."""

    def __init__(self, client: Client, work: Work, login: str, node_id: str | None) -> None:
        self._client = client
        self._work = work
        self._login = login
        self._node_id = node_id

    @reading_replies(NoGraphQL)
    def search(self, role: Role, query: str, cursor: str | None) -> Found:
        variables = {"query": f"{query} sort:created-desc", "after": cursor}
        declared = ""
        if role is Role.REVIEWED:
            variables["login"], declared = self._login, ", $login: String!"
        found = self._client.query(_SEARCH % (declared, _FIELDS[role]), variables)["search"]
        nodes = _nodes(found)
        return Found(
            [self._hit(role, node) for node in nodes],
            found["issueCount"],
            _cursor(found),
            withheld=len(found["nodes"]) - len(nodes),
        )

    @reading_replies(NoGraphQL)
    def describe(self, repos: Sequence[Repo]) -> list[Repo]:
        """Bring their details up to date, mark those with new commits, and return the missing."""
        missing = []
        for asked, node in zip(repos, self._each(repos, _OVERVIEW), strict=True):
            if node is None:
                missing.append(asked)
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
        return missing

    @reading_replies(NoGraphQL)
    def read_histories(self, repos: Sequence[Repo]) -> None:
        """Read the next page of each one's history."""
        for repo in repos:
            if is_rest_cursor(repo.history_cursor):
                repo.history_cursor, repo.history_read = None, []
        for repo, node in zip(repos, self._each(repos, _HISTORY), strict=True):
            history = _history(node, repo)
            commits = {each["oid"]: _commit(each, repo) for each in _nodes(history)}
            whole = len(repo.commits.keys() | commits.keys()) == history["totalCount"]
            # Commits that came from a search still lack their pull requests.
            whole = whole and all(c.asked or sha in commits for sha, c in repo.commits.items())
            repo.add_history(commits, _cursor(history), whole=whole)

    def _each(self, repos: Sequence[Repo], fields: str) -> list[Any]:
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
        data = self._client.query(
            f"query({', '.join(declared)}) {{ {' '.join(parts)} }}", variables
        )
        return [data[f"r{index}"] for index in range(len(repos))]

    def _hit(self, role: Role, node: dict[str, Any]) -> Hit:
        home = node["repository"]
        repo = self._work.repo(home["nameWithOwner"], home["databaseId"])
        repo.private = home["isPrivate"]
        if role is Role.REVIEWED:
            done = next((review["submittedAt"] for review in _nodes(node["reviews"])), None)
        else:
            done = node["mergedAt" if role is Role.MERGED else "createdAt"]
        item = Item(
            number=node["number"],
            title=node["title"],
            home=repo.name,
            created=node["createdAt"],
            done=done,
            changed_lines=node.get("additions", 0) + node.get("deletions", 0),
        )
        return Hit(repo, item, (node["author"] or {}).get("login"))


def _commit(node: dict[str, Any], repo: Repo) -> Commit:
    pulls = [pull for pull in node["associatedPullRequests"]["nodes"] if pull]
    here = [pull for pull in pulls if pull["repository"]["nameWithOwner"] == repo.name]
    return Commit(
        subject=node["message"].strip().partition("\n")[0],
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
