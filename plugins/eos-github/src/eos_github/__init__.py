"""Import a GitHub career and verify GitHub evidence."""

import re
from collections.abc import Iterator

from eos_core import Connector, Setting, Verifier, hookimpl

# Hooks cannot read `github.host`, so they go by an address's shape. The targets check its host.
_REPOSITORY = re.compile(r"(?i)(https?://[^/]+/|git@[^:/]+:|(www\.)?github\.com/)[\w-]+/[\w.-]+")
_ACCOUNT = re.compile(r"(?i)(https?://)?(www\.)?github\.com/[\w-]+/?($|\?)")


def _check_host(host: str) -> None:
    if host and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]+)?", host):
        from eos_github._messages import tr

        raise ValueError(tr("it must be a host name alone, such as github.example.com"))


_SETTINGS = (
    Setting(
        "github.host",
        "The host of GitHub's pages, for Enterprise Server.",
        default="github.com",
        check=_check_host,
        guarded=True,
    ),
    Setting("github.api_url", "Its API, if not at the usual place.", "url", "", guarded=True),
    Setting(
        "github.token_env",
        "The environment variable that holds a GitHub token.",
        "variable",
        "GITHUB_TOKEN",
        guarded=True,
    ),
)


@hookimpl
def eos_connectors() -> Iterator[Connector]:
    yield Connector(
        name="github",
        summary="Your pull requests, commits, reviews and issues on GitHub.",
        target="eos_github.connector:import_from_github",
        options="eos_github.options:Options",
        settings=_SETTINGS,
        schemes=("github",),
        claims=lambda source: bool(_REPOSITORY.match(source) or _ACCOUNT.match(source)),
        priority=-10,
        regroups=True,
        needs_network=True,
    )


@hookimpl
def eos_verifiers() -> Iterator[Verifier]:
    yield Verifier(
        name="github",
        summary="Repositories, commits, pull requests, issues and files on GitHub.",
        target="eos_github.verify.verifier:verify_on_github",
        claims=lambda evidence: bool(_REPOSITORY.match(evidence.location.strip())),
        priority=50,
        needs_network=True,
    )
