"""Read a repository's file names and README, where its own names for its parts are found."""

import base64
import re
from contextlib import suppress

from eos_core import decode_text
from eos_github.api.client import Client
from eos_github.api.failures import Refused
from eos_github.collect.work import Outline, Repo

# Less work than this gets no themes, and is not worth two requests.
_LEAST_WORK = 8
_GROWTH_BETWEEN_READINGS = 1.25
_MOST_PATHS, _LONGEST_README = 3000, 100_000
_NOT_ITS_OWN = re.compile(
    r"(?i)(?:^|/)(?:\.|(?:node_modules|vendor|third.party|tests?|fixtures|examples?|dist)/)"
)


def needs_outline(repo: Repo) -> bool:
    """A project's parts change slowly, so they are read again only once the work has grown."""
    return _size(repo) >= max(_LEAST_WORK, _GROWTH_BETWEEN_READINGS * repo.outline.work)


def read_outline(client: Client, repo: Repo) -> None:
    outline = Outline(work=_size(repo))
    with suppress(Refused):  # It may be empty, or the token may not read its contents.
        tree = client.get(f"/repos/{repo.name}/git/trees/HEAD", recursive=1).data
        paths = (entry["path"] for entry in tree["tree"] if entry["type"] == "blob")
        own = (path for path in paths if not _NOT_ITS_OWN.search(path))
        outline.paths = sorted(own, key=lambda path: path.count("/"))[:_MOST_PATHS]
        readme = client.get(f"/repos/{repo.name}/readme").data
        outline.readme = decode_text(base64.b64decode(readme["content"]))[:_LONGEST_README]
    repo.outline = outline


def _size(repo: Repo) -> int:
    return len(repo.pulls) + sum(commit.pull is None for commit in repo.commits.values())
