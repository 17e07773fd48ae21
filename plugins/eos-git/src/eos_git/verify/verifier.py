"""Check evidence against this machine's clones and files, with no network."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from eos_core import Citation, Context, Experience, Verdict, commit_sha, os_reason, web_url
from eos_core.repos import parse_repository, without_year
from eos_git._messages import tr
from eos_git.reimport.earlier import imported_as
from eos_git.reimport.known_clones import (
    KnownClone,
    KnownClones,
    repository_keys,
    without_subfolder,
)
from eos_git.repository import git
from eos_git.verify.commits import check_commits

_FILE_PAGE = re.compile(r"/(?:blob|tree|raw|src(?:/branch|/commit|/tag)?)/([^/?#]+)/([^?#]+)")


def check(citations: Sequence[Citation], ctx: Context) -> Iterator[Verdict]:
    clones = _Clones(KnownClones(ctx.folders).all(), ctx.settings.get("git.forges"))
    commits: list[tuple[Citation, str, list[KnownClone]]] = []
    for citation in citations:
        evidence = citation.evidence
        location = evidence.location.strip()
        url = web_url(location)
        if sha := commit_sha(location) or _bare_sha(location, evidence.kind):
            commits.append(
                (citation, sha, clones.hosted_at(url) if url else clones.of(citation.experience))
            )
        elif url:
            yield from _check_page(citation, url, clones)
        elif not re.match(r"(?!file:)[A-Za-z][\w+.-]+:", location):
            yield _check_path(citation, location, clones.of(citation.experience))
    yield from check_commits(commits, clones.all, _Identities(ctx, clones, citations).in_clone)


class _Identities:
    """Who the user is in a clone: the profile, git's address, and whom its records import as."""

    def __init__(self, ctx: Context, clones: "_Clones", citations: Sequence[Citation]) -> None:
        self._ctx, self._clones = ctx, clones
        self._records = {each.experience.id: each.experience for each in citations}

    def in_clone(self, folder: str) -> list[str]:
        archive, profile = self._ctx.archive, self._ctx.profile
        notes = [clone for clone in self._clones.all if clone.folder == folder]
        keys = {key for clone in notes for key in clone.keys}
        identities = [*profile.identities, profile.email, *(clone.address for clone in notes)]
        for summary in archive.summaries():
            if not keys.isdisjoint(map(without_year, repository_keys(summary.import_keys))):
                record = self._records.get(summary.id) or archive.get(summary.id)
                identities += imported_as(record, notes)
        return identities


def _bare_sha(location: str, kind: str) -> str | None:
    lengths = "7,64" if kind == "commit" else "40"
    return location.lower() if re.fullmatch(f"[0-9a-fA-F]{{{lengths}}}", location) else None


class _Clones:
    def __init__(self, clones: list[KnownClone], forges: dict[str, str]) -> None:
        self.all = clones
        self._forges = forges
        self._by_key: dict[str, list[KnownClone]] = {}
        for clone in clones:
            for key in {*clone.keys, *map(without_subfolder, clone.keys)}:
                self._by_key.setdefault(key, []).append(clone)

    def of(self, record: Experience) -> list[KnownClone]:
        keys = (without_year(key) for e in record.imports for key in (e.key, *e.aliases))
        return list({c.folder: c for key in keys for c in self._by_key.get(key, ())}.values())

    def hosted_at(self, url: str) -> list[KnownClone]:
        """A clone vouches only for addresses of its own repository."""
        repository = parse_repository(url, self._forges)
        return self._by_key.get(repository.key, []) if repository else []

    def is_front_page(self, url: str) -> bool:
        repository = parse_repository(url, self._forges)
        return bool(repository and (repository.url or "").lower() == url.lower().rstrip("/"))


def _check_page(citation: Citation, url: str, clones: _Clones) -> Iterator[Verdict]:
    """A clone may be behind its forge, so what it lacks is left to the other verifiers."""
    page = _FILE_PAGE.search(url)
    for clone in (clone for clone in clones.hosted_at(url) if clone.is_there):
        if clones.is_front_page(url):
            yield Verdict(citation, "ok", tr("a local clone of it is here"))
            return
        if page and _has_file(clone, unquote(page[1]), unquote(page[2])):
            yield Verdict(citation, "ok", tr("the file is in a local clone"))
            return


def _has_file(clone: KnownClone, revision: str, path: str) -> bool:
    names = [f"{prefix}{revision}:{path.rstrip('/')}" for prefix in ("", "origin/")]
    if not names[0].isprintable():
        return False
    try:
        kinds = git.run(Path(clone.folder), "cat-file", "--batch-check=%(objecttype)", lines=names)
    except git.GitError:
        return False
    return not {b"blob", b"tree"}.isdisjoint(kinds.splitlines())


def _check_path(citation: Citation, location: str, clones: list[KnownClone]) -> Verdict:
    if location.startswith("file:"):
        location = re.sub(
            r"^file:(?://(?:localhost)?(?=/))?(?:/(?=[A-Za-z]:))?", "", unquote(location)
        )
    # Merely looking at a network share would contact its host.
    if re.match(r"[\\/]{2}", location) or "\0" in location:
        return Verdict(citation, "skipped", tr("not a path on this machine"))
    path = os.path.expanduser(location)
    spellings = list(dict.fromkeys([path, re.sub(r"#[^/\\]*$|(?::\d+){1,2}$", "", path)]))
    if os.path.isabs(path):
        return _look(citation, spellings)
    present = [clone for clone in clones if clone.is_there]
    if not present or re.match(r"[A-Za-z]:|~", path):
        return Verdict(citation, "skipped", tr("there is no folder here to look for this path in"))
    verdict = _look(citation, [os.path.join(c.folder, p) for c in present for p in spellings])
    if verdict.status != "broken":
        return verdict
    if any(_has_file(clone, "HEAD", spellings[-1]) for clone in present):
        return Verdict(citation, "ok", tr("the file is in a local clone"))
    # Free text, such as "ask my manager", is no file that has gone missing.
    is_path = re.fullmatch(r"\S*/\S*|.*\.\w{1,8}", spellings[-1])
    return verdict if is_path else Verdict(citation, "skipped", tr("not a path"))


def _look(citation: Citation, paths: list[str]) -> Verdict:
    for path in paths:
        try:
            os.stat(path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            detail = tr("the file can't be examined: {why}", why=os_reason(error))
            return Verdict(citation, "unknown", detail)
        return Verdict(citation, "ok", tr("the file exists"))
    return Verdict(citation, "broken", tr("there is no such file"))
