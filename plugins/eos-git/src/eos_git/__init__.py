"""Import git repositories and plain folders, and verify local commits and files."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from eos_core import Connector, Setting, Verifier, hookimpl

if TYPE_CHECKING:
    from eos_core import Evidence


@hookimpl
def eos_connectors() -> Iterator[Connector]:
    yield Connector(
        name="git",
        summary="Your commits in a local repository, or in every repository below a folder.",
        target="eos_git.connector:read",
        options="eos_git.options:GitOptions",
        schemes=("git-repo",),
        claims=_holds_history,
        priority=50,
        regroups=True,
        fingerprint="eos_git.updates:fingerprint",
        known="eos_git.updates:known",
        settings=(
            Setting(
                "git.forges",
                "The kind of each self-hosted forge, as in git.example.com=gitlab.",
                kind="table",
                default={},
                check=_check_forges,
            ),
        ),
    )
    yield Connector(
        name="folder",
        summary="A project folder with no history: its README, manifests and file types.",
        target="eos_git.folder.connector:read",
        schemes=("project-files",),
        claims=lambda source: os.path.isdir(os.path.expanduser(source)),
        priority=-10,
    )


@hookimpl
def eos_verifiers() -> Iterator[Verifier]:
    yield Verifier(
        name="git",
        summary="Commits and files on this machine.",
        target="eos_git.verify.verifier:check",
        claims=_may_be_local,
        priority=100,
    )


def _holds_history(source: str) -> bool:
    from eos_git.repository.discovery import find_repositories

    return next(find_repositories(os.path.expanduser(source)), None) is not None


def _may_be_local(evidence: "Evidence") -> bool:
    return evidence.kind not in ("pull_request", "issue")


def _check_forges(forges: dict[str, str]) -> None:
    from eos_core.repos import FORGES, parse_repository
    from eos_git._messages import tr

    for host in forges:
        repository = parse_repository(f"https://{host}/owner/name", forges)
        if repository is None or repository.forge is None:
            raise ValueError(
                tr(
                    "each key must be a bare host, and each value one of {kinds}",
                    kinds=", ".join(FORGES),
                )
            )
