"""Read a single pull request."""

from contextlib import suppress

from eos_core import EosError, NotFoundError
from eos_github._client import Client
from eos_github._failures import Missing, Refused
from eos_github._rest import login_of, merged_at, read_commit, read_item
from eos_github._work import Repo, Role


def read_pull(client: Client, repo: Repo, number: str, logins: list[str]) -> str:
    """Put the pull request and its commits into `repo`, and return its author."""
    path, name = f"/repos/{repo.name}/pulls/{number}", f"{repo.name}#{number}"
    try:
        data = client.get(path).data
    except Missing:
        raise NotFoundError(f"There is no pull request {name}.") from None
    author = login_of(data["user"])
    if author is None or author not in logins:
        hint = "If that is you too, give the login with --author."
        raise EosError(f"{name} is by {author}, not by {' or '.join(logins)}.", hint)
    if not merged_at(data):
        state = "still open" if data["state"] == "open" else "closed without a merge"
        hint = "Only merged work is imported. `eos log TEXT --evidence URL` records any other."
        raise EosError(f"{name} is {state}.", hint)
    pull = repo.pulls[data["number"]] = read_item(data, Role.MERGED, repo)
    # Its commits on the default branch are how an import of a clone knows it as the same work.
    landed = []
    if data.get("merge_commit_sha"):
        with suppress(Refused):  # The history may have been rewritten since.
            landed = [client.get(f"/repos/{repo.name}/commits/{data['merge_commit_sha']}").data]
    if landed and read_commit(landed[0]).is_merge:
        landed = [commit for page in client.pages(f"{path}/commits") for commit in page]
    repo.commits = {
        each["sha"]: read_commit(each).model_copy(update={"pull": pull.number})
        for each in landed
        if login_of(each.get("author")) == author and not read_commit(each).is_merge
    }
    return author
