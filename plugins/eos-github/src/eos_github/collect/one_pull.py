"""Read a single pull request."""

from contextlib import suppress

from eos_core import EosError, NextStep, NotFoundError, phrases
from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.failures import Missing, Refused
from eos_github.api.replies import login_of, merged_at
from eos_github.collect.rest import read_commit, read_item
from eos_github.collect.work import Repo, Role


def read_pull(client: Client, repo: Repo, number: str, logins: list[str]) -> str:
    """Put the pull request and its commits into `repo`, and return its author."""
    path, name = f"/repos/{repo.name}/pulls/{number}", f"{repo.name}#{number}"
    try:
        data = client.get(path).data
    except Missing:
        raise NotFoundError(tr("There is no pull request {name}.", name=name)) from None
    author = login_of(data["user"])
    if author is None or author not in logins:
        step = NextStep(
            tr("If that is you too"),
            (
                "--author",
                author or "NAME",
            ),
            again=True,
        )
        you = phrases.listed(logins)
        raise EosError(
            tr("{name} is by {author}, not by {you}.", name=name, author=author, you=you),
            steps=[step],
        )
    if not merged_at(data):
        hint = tr("Only merged work is imported.")
        step = NextStep(
            tr("To record any other"),
            (
                "log",
                "TEXT",
                "--evidence",
                "URL",
            ),
        )
        if data["state"] == "open":
            raise EosError(tr("{name} is still open.", name=name), hint, [step])
        raise EosError(tr("{name} is closed without a merge.", name=name), hint, [step])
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
