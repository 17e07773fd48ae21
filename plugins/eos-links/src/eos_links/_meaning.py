"""What a site's answer says about a link. Only an answer that leaves no doubt means broken."""

from dataclasses import dataclass
from typing import Literal

import httpx

from eos_links._messages import tr

# These hosts answer 404 for a private repository, exactly as for a missing one.
_CODE_HOSTS = (
    "github.com",
    "gitlab.com",
    "bitbucket.org",
    "gitee.com",
    "codeberg.org",
    "githubusercontent.com",
)
_SIGN_IN_PAGES = {"login", "signin", "sign_in", "sign-in", "authwall", "servicelogin", "sso"}
_WALLS = {
    401: tr.mark("HTTP {status}: the site asks for a sign-in"),
    403: tr.mark("HTTP {status}: the site refuses automated checks"),
    429: tr.mark("HTTP {status}: the site limits requests"),
    999: tr.mark("HTTP {status}: the site refuses automated checks"),
}


@dataclass(frozen=True)
class Outcome:
    status: Literal["ok", "broken", "unknown", "skipped"]
    detail: str


def judge(start: httpx.URL, end: httpx.URL, status: int, *, in_repository: bool) -> Outcome:
    """The outcome for a link to `start` whose redirects ended at `end` with `status`."""
    if 200 <= status < 300:
        if _is_sign_in(end) and not _is_sign_in(start):
            return Outcome("unknown", tr("redirects to a sign-in page on {host}", host=end.host))
        if end == start:
            return Outcome("ok", tr("the page exists; that does not show whose work it is"))
        moved = tr(
            "the page exists, now at {address}; that does not show whose work it is",
            address=end.copy_with(query=None),
        )
        return Outcome("ok", moved)
    if status == 404 and (in_repository or _is_code_host(end.host)):
        return Outcome("unknown", tr("HTTP 404: missing, or in a private repository"))
    if status in (404, 410):
        return Outcome("broken", tr("HTTP {status}: the page is gone", status=status))
    if status in _WALLS:
        return Outcome("unknown", tr(_WALLS[status], status=status))
    if status >= 500:
        return Outcome("unknown", tr("HTTP {status}: the site has a fault", status=status))
    return Outcome("unknown", tr("HTTP {status}: an unclear answer", status=status))


def _is_sign_in(url: httpx.URL) -> bool:
    return url.path.rstrip("/").rpartition("/")[2].partition(".")[0].lower() in _SIGN_IN_PAGES


def _is_code_host(host: str) -> bool:
    return any(f".{host}".endswith(f".{known}") for known in _CODE_HOSTS)
