"""A repository's identity and links, from any of the ways that its address is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

# For each kind of forge: where a commit lives, below the repository's page.
_COMMIT_PAGES = {
    "github": "commit",
    "gitlab": "-/commit",
    "bitbucket": "commits",
    "gitee": "commit",
    "gitea": "commit",
    "forgejo": "commit",
    "codeberg": "commit",
    "azure": "commit",
}
FORGES = tuple(_COMMIT_PAGES)
"""The kinds of forge that the `git.forges` setting may map a host to."""

_PUBLIC_HOSTS = {
    "github.com": "github",
    "gitlab.com": "gitlab",
    "bitbucket.org": "bitbucket",
    "gitee.com": "gitee",
    "codeberg.org": "codeberg",
}
# `ssh.github.com`, and aliases such as `github.com-work` that pick an SSH key.
_PUBLIC_ALIAS = re.compile(
    rf"(?:(?:www|ssh|altssh)\.)?({'|'.join(map(re.escape, _PUBLIC_HOSTS))})(?:[-_][\w-]+)?"
)
_SCP_STYLE = re.compile(r"(?:[^/]+@)?(?P<host>[\w.-]{2,}):(?!//|\\)(?P<path>.+)")
_SCHEMES = {"http", "https", "ssh", "git", "git+ssh", "ssh+git", "git+https"}
_OLD_GITLAB_PAGE = re.compile(r"/(?:commit/[0-9a-f]{7,}|(?:merge_requests|issues)/\d+)(?:/.*)?$")

# What follows `owner/name` in the address of a page. A forge may be served below a folder.
_PAGE = re.compile(
    r"(/[^/]+/[^/]+?)/(?:commits?|pulls?|issues|blob|tree|src|raw|releases|compare|wiki|actions)(?:/.*)?$"
)
_AZURE_HOST = re.compile(
    r"(?:ssh\.)?dev\.azure\.com(?:[-_][\w-]+)?|(?P<owner>[\w-]+)\.visualstudio\.com"
)
_DATA_CENTER_PAGE = re.compile(r"(.*?)/(projects|users)/([^/]+)/repos/([^/]+)(?:/.*)?")


@dataclass(frozen=True)
class Repository:
    """A hosted repository. It never holds the credentials that its address came with."""

    host: str
    path: str
    """`owner/name`, with any subgroups between them."""
    forge: str | None
    """One of `FORGES`, or None for a host whose pages are unknown."""
    site: str
    """The scheme, host and port of its web pages."""
    page: str = ""
    """The path of its web page, where that is not `path`."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def key(self) -> str:
        """The import key: the same for SSH and HTTPS, and for any spelling of the case."""
        return f"repo:{self.host}/{self.path}".casefold()

    @property
    def url(self) -> str | None:
        """Its web page, when the forge is known."""
        return f"{self.site}/{quote(self.page or self.path)}" if self.forge else None

    def commit_url(self, sha: str) -> str | None:
        return f"{self.url}/{_COMMIT_PAGES[self.forge]}/{sha}" if self.forge else None


def parse_repository(address: str, forges: Mapping[str, str] | None = None) -> Repository | None:
    """The repository behind a git remote or one of a forge's pages; None for anything else.

    `forges` maps a self-hosted host to one of `FORGES`, or an SSH alias to a public forge's host.
    """
    parts = _split(address.strip())
    if parts is None:
        return None
    scheme, host, port, path = parts
    mapped = {name.lower(): kind.lower() for name, kind in (forges or {}).items()}
    forge = mapped.get(f"{host}:{port}") or mapped.get(host)
    if public := _PUBLIC_ALIAS.fullmatch(forge if forge in _PUBLIC_HOSTS and forge else host):
        scheme, host, port = "https", public[1], None
        forge = _PUBLIC_HOSTS[host]
    elif forge not in _COMMIT_PAGES:
        forge = None
    # The port of an SSH remote says nothing about the web server's.
    if scheme not in ("http", "https"):
        scheme, port = "https", None
    site = f"{scheme}://{host}" + (f":{port}" if port else "")
    if "/_git/" in path or _AZURE_HOST.fullmatch(host):
        return _on_azure(host, path, site)
    if forge == "bitbucket" and not public:
        return _on_bitbucket_data_center(host, path, site)
    path = _repository_path(path, forge, self_hosted=not public)
    if not path or (forge and "/" not in path):
        return None
    return Repository(host, path, forge, site)


def _on_azure(host: str, path: str, site: str) -> Repository | None:
    """Azure DevOps writes `owner/project/_git/name`, or `v3/owner/project/name` over SSH."""
    before, marked, after = path.replace("/_ssh/", "/_git/").partition("/_git/")
    owners = _segments(before)
    if marked:
        names = _segments(after)[:1]
    elif owners[:1] == ["v3"]:
        owners, names = owners[1:3], owners[3:4]
    else:
        return None
    if cloud := _AZURE_HOST.fullmatch(host):
        if marked and cloud["owner"]:
            owners = [cloud["owner"], *(o for o in owners if o.lower() != "defaultcollection")]
        host, site = "dev.azure.com", "https://dev.azure.com"
    if not (owners and names):
        return None
    # A project is left out of the address of the repository that shares its name.
    owners += names if len(owners) == 1 else []
    page = "/".join([*owners, "_git", *names])
    return Repository(host, "/".join(owners + names), "azure", site, page)


def _on_bitbucket_data_center(host: str, path: str, site: str) -> Repository | None:
    """It is cloned from `scm/project/name`, and browsed at `projects/PROJECT/repos/name`."""
    if page := _DATA_CENTER_PAGE.fullmatch(path):
        base, owner, name = _segments(page[1]), "~" * (page[2] == "users") + page[3], page[4]
    elif len(segments := _segments(path)) >= 2:
        *base, owner, name = segments
        base = base[:-1] if base[-1:] == ["scm"] else base
    else:
        return None
    home = ["users", owner[1:]] if owner[0] == "~" else ["projects", owner.upper()]
    address = "/".join([*base, *home, "repos", name])
    return Repository(host, f"{owner.lower()}/{name}", "bitbucket", site, address)


def _split(address: str) -> tuple[str, str, int | None, str] | None:
    """The scheme, host, port and path."""
    if "://" not in address:
        short = _SCP_STYLE.fullmatch(address)
        return ("ssh", short["host"].lower(), None, short["path"]) if short else None
    # A password is often pasted in unescaped, where its `#` or `?` would end the host.
    address = re.sub(r"(?<=://)(?:[^/]*@|[^/:@]+:(?!\d+/)[^@]*@)", "", address, count=1)
    try:
        url = urlsplit(address)
        port = url.port
    except ValueError:
        return None
    if url.scheme not in _SCHEMES or not url.hostname:
        return None
    return url.scheme, url.hostname, port, unquote(url.path)


def _repository_path(path: str, forge: str | None, *, self_hosted: bool) -> str:
    if forge == "gitlab":
        path = _OLD_GITLAB_PAGE.sub("", path.partition("/-/")[0])
    elif forge and self_hosted:
        path = _PAGE.sub(r"\1", path)
    elif forge:
        path = "/".join(_segments(path)[:2])
    return "/".join(_segments(path))


def _segments(path: str) -> list[str]:
    return [each for each in re.sub(r"(?i)\.git/*$", "", path).split("/") if each]
