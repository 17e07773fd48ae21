"""Read the address of a page on GitHub."""

import re
from typing import NamedTuple

LOGIN = r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}"
_NAME = r"(?!\.\.?(?:/|$))[A-Za-z0-9._-]{1,100}?"
_URL = re.compile(r"(?i)(?:https?://)?(?:[^/@]*@)?(?:www\.)?(?P<host>[^/?#]+)/(?P<path>[^?#]*).*")
_PATH = re.compile(rf"(?P<owner>{LOGIN})(?:/(?P<name>{_NAME})(?:\.git)?(?:/(?P<rest>.+))?)?")
_PAGES = {
    "commit": re.compile(r"(?:pull/\d+/commits|commits?)/([0-9a-fA-F]{7,40})(?:\.patch|\.diff)?"),
    "pull": re.compile(r"pull/([0-9]{1,10})(?:/.*|\.patch|\.diff)?"),
    "issue": re.compile(r"issues/([0-9]{1,10})"),
    "file": re.compile(r"(?:blob|tree|raw|blame)/([^/]+/.+)"),
}
# First segments that are GitHub's own pages and no account's.
_RESERVED = frozenset(
    {"about", "advisories", "apps", "collections", "enterprises", "explore", "features", "login"}
    | {"marketplace", "notifications", "orgs", "pricing", "resources", "search", "security"}
    | {"settings", "sponsors", "stars", "topics", "trending", "user-attachments", "users"}
)


class Location(NamedTuple):
    kind: str
    """account, repo, commit, pull, issue, file, or page for any other page of a repository."""
    owner: str
    name: str = ""
    which: str = ""
    """The SHA, the number, or the ref and path."""

    @property
    def repo(self) -> str:
        return f"{self.owner}/{self.name}"


def parse_path(path: str) -> Location | None:
    # GitHub's API answers 404 to a trailing slash, although its pages accept one.
    parts = _PATH.fullmatch(path.strip().strip("/"))
    if not parts or parts["owner"].lower() in _RESERVED:
        return None
    owner, name, rest = parts.groups()
    if not rest:
        return Location("repo", owner, name) if name else Location("account", owner)
    for kind, pattern in _PAGES.items():
        if page := pattern.fullmatch(rest):
            return Location(kind, owner, name, page[1])
    return Location("page", owner, name)


def parse_url(url: str, host: str) -> Location | None:
    """The page that `url` names, if it is on `host`."""
    parts = _URL.fullmatch(url.strip())
    return parse_path(parts["path"]) if parts and parts["host"].lower() == host.lower() else None
