"""The GraphQL endpoint: queries are validated and executed against GitHub's schema."""

from functools import cache

import graphql

from tests.eos_github.hub.descriptions import graphql_schema
from tests.eos_github.hub.world import SAML


class _Failure(Exception):
    def __init__(self, type, message):
        super().__init__(message)
        self.type = type


def answer(world, request, viewer):
    def search(info, query, type, first, after=None):
        assert type == "ISSUE"
        found = world.search_issues(query, viewer)
        return _connection(found[:1000], _issue, first, after) | {"issueCount": len(found)}

    def repository(info, owner, name, **more):
        if repo := world.find(f"{owner}/{name}", viewer):
            if repo.owner in world.behind_sso:
                raise _Failure("FORBIDDEN", SAML)
            return _repo(repo)
        raise _Failure(
            "NOT_FOUND", f"Could not resolve to a Repository with the name '{owner}/{name}'."
        )

    result = graphql.execute_sync(
        graphql_schema(),
        _validated(request["query"]),
        {"search": search, "repository": repository},
        variable_values=request["variables"],
    )
    errors = result.errors or []
    assert all(isinstance(error.original_error, _Failure) for error in errors), errors
    listed = [{"type": e.original_error.type, "path": e.path, "message": e.message} for e in errors]
    return {"data": result.data} | ({"errors": listed} if errors else {})


@cache
def _validated(query):
    document = graphql.parse(query, no_location=True)
    assert graphql.validate(graphql_schema(), document) == []
    return document


def _connection(items, describe, first, after=None):
    assert 1 <= first <= 100
    start = int(after.removeprefix("cursor")) if after else 0
    return {
        "totalCount": len(items),
        "nodes": [describe(item) for item in items[start : start + first]],
        "pageInfo": {
            "hasNextPage": start + first < len(items),
            "endCursor": f"cursor{start + first}",
        },
    }


def _repo(repo):
    def history(info, first, author, after=None):
        mine = [c for c in reversed(repo.history) if f"U_{c.author}" == author["id"]]
        return _connection(mine, _commit, first, after)

    def languages(info, first, **order):
        sizes = list(repo.languages.items())[:first]
        return {"edges": [{"size": size, "node": {"name": name}} for name, size in sizes]}

    def topics(info, first):
        return _connection(repo.topics, lambda name: {"topic": {"name": name}}, first)

    head = {"target": {"__typename": "Commit", "history": history}}
    return {
        "databaseId": repo.id,
        "nameWithOwner": repo.name,
        "isPrivate": repo.private,
        "isFork": bool(repo.parent),
        "parent": repo.parent and _repo(repo.parent),
        "description": repo.description,
        "repositoryTopics": topics,
        "languages": languages,
        "defaultBranchRef": head if repo.history else None,
    }


def _commit(commit):
    return {
        "oid": commit.sha,
        "message": commit.message,
        "authoredDate": commit.date,
        "parents": lambda info, first: {"totalCount": len(commit.parents)},
        "associatedPullRequests": lambda info, first, **order: _connection(
            commit.pulls, _issue, first
        ),
    }


def _issue(issue):
    def reviews(info, first, author):
        dates = [date for login, date in issue.reviews.items() if login == author]
        return _connection(dates, lambda date: {"submittedAt": date}, first)

    return {
        "__typename": "PullRequest" if issue.is_pull else "Issue",
        "number": issue.number,
        "title": issue.title,
        "author": issue.author and {"__typename": "User", "login": issue.author},
        "createdAt": issue.created,
        "body": issue.body or "",
        "mergedAt": issue.merged,
        "mergedBy": issue.merged_by and {"__typename": "User", "login": issue.merged_by},
        "additions": issue.lines,
        "deletions": 0,
        "reviews": reviews,
        "repository": _repo(issue.repo),
    }
