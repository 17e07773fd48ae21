"""The git connector: find the repositories, read each, and say what was left out."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from eos_core import CancelledError, Context, Draft, EosError, NotFoundError, Notice
from eos_git._claims import commit_id
from eos_git._clone import Clone
from eos_git._commits import Person
from eos_git._discovery import find_repositories
from eos_git._drafts import Project, make_drafts
from eos_git._earlier import Earlier, read_earlier
from eos_git._identity import Candidate, import_keys
from eos_git._notices import about_aliases, about_links, about_lost, about_reverts, no_match
from eos_git._options import GitOptions
from eos_git._reading import History, read_work
from eos_git._registry import KnownClone, Registry
from eos_git._rewrites import find_rewrites


def read(source: str, options: GitOptions, ctx: Context) -> Iterator[Draft | Notice]:
    folder = os.path.expanduser(source) or "."
    if not os.path.isdir(folder):
        raise NotFoundError(
            f"There is no folder {source}.", "The git connector reads local clones; clone it first."
        )
    found = [Path(path) for path in find_repositories(folder)]
    if not found:
        raise NotFoundError(
            f"There is no git repository at or below {source}.",
            f"To import it as a plain folder, use project-files:{source}",
        )
    if found[0].resolve() in Path(folder).resolve().parents:
        yield Notice(f"{source} is part of the repository {found[0]}, which is read whole.", "info")
    run = _Run(options, ctx, alone=len(found) == 1)
    for done, path in enumerate(found):
        ctx.progress(f"Reading {path.name}", done, len(found))
        try:
            yield from run.read(path)
        except CancelledError:
            raise
        except EosError as error:
            yield Notice(" ".join(filter(None, (error.message, error.hint))), run.failure)
    if not run.alone and not run.imported:
        yield Notice(f"None of the {len(found)} repositories had a commit of yours.", "error")


class _Run:
    """One import, over which several clones of a repository must come to one record."""

    def __init__(self, options: GitOptions, ctx: Context, alone: bool) -> None:
        self._options, self._ctx = options, ctx
        self._registry = Registry(ctx.folders)
        self._known = read_earlier(ctx.archive, self._registry.clones())
        self._forges = ctx.settings.get("git.forges")
        self.alone = alone
        self.imported = False
        # Among many repositories, some that are empty, broken or other people's are to be expected.
        self.failure: Literal["error", "warning"] = "error" if alone else "warning"

    def read(self, folder: Path) -> Iterator[Draft | Notice]:
        clone = Clone.open(folder)
        identities = self._options.author or [*self._ctx.profile.identities, *clone.identity()]
        history = History(clone.folder, clone.revisions(self._options.all_branches), identities)
        if not history.mine:
            raise no_match(clone.name, history, identities, self._profile(), briefly=not self.alone)
        if undated := next((c for c in history.mine if len(c.date) != len("YYYY-MM-DD")), None):
            raise EosError(f"{clone.name}: commit {undated.sha} has no valid author date.")
        self.imported = True
        project = self._project(clone, history)
        seen = {id for record in project.earlier for id in record.seen}
        nothing_new = all(commit_id(commit.sha) in seen for commit in history.mine)
        # Commits that another connector brought still have technologies to tell.
        settled = nothing_new and any("git" in record.connectors for record in project.earlier)
        progress = partial(self._progress, project.name)
        reading = read_work(clone, history, progress, diffs=not settled)
        rewrites = find_rewrites(clone.folder, history.mine, project.earlier)
        note = KnownClone(str(clone.folder), list(project.keys), [*identities, *clone.identity()])
        warnings: list[str] = []
        drafts = list(make_drafts(project, history, reading, rewrites, warnings.append))
        yield from (Notice(f"{project.name}: {warning}") for warning in warnings)
        if nothing_new:
            # With nothing to save, the folder may still have moved.
            self._registry.remember(note)
        for draft in drafts:
            self._known.append(Earlier.of(draft.experience, draft.keys, [note]))
            yield replace(draft, on_saved=partial(self._registry.remember, note))

        name = project.name
        if not drafts:
            yield Notice(f"{name}: nothing new.", "info")
        if clone.shallow:
            yield Notice(
                f"{name} is a shallow clone, so your earlier commits are missing. "
                "Run `git fetch --unshallow` there, and import it again."
            )
        if reading.uncounted:
            yield Notice(
                f"{name}: the clone lacks files of {reading.uncounted:,} of your commits, "
                "so their size is a rough figure. Nothing was fetched.",
                "info",
            )
        yield from about_links(name, project.hosted)
        yield from about_aliases(name, history, self._profile())
        yield from about_reverts(name, project.earlier, reading.reverted)
        # Another clone, or a shallow one, may simply never have had them.
        here = (known.folder for record in project.earlier for known in record.clones)
        if set(here) == {str(clone.folder)} and not clone.shallow:
            yield from about_lost(name, project.earlier, rewrites)

    def _project(self, clone: Clone, history: History) -> Project:
        origins = clone.origins()
        remotes = next(filter(None, (each.remotes(self._forges) for each in origins)), [])
        name = remotes[0].name if remotes else origins[-1].name
        # A remote of another name is a starter or a deployment; one of the same name is a fork.
        forks = [remote for remote in remotes if remote.name.casefold() == name.casefold()]
        folders = [str(each.folder) for each in origins]
        candidate = Candidate(
            name, [fork.key for fork in forks], folders, history.mine, clone.shallow
        )
        keys = import_keys(candidate, self._known)
        earlier = [record for record in self._known if not set(keys).isdisjoint(record.keys)]
        # Claim ids derive from the name, so a renamed folder keeps the one that it had.
        first_keys = (key for record in earlier for key in record.keys if "/" in key)
        first_name = next(first_keys, name).rpartition("/")[2]
        name = name if first_name.casefold() == name.casefold() else first_name
        hosted = next((fork for fork in forks if fork.forge), forks[0] if forks else None)
        return Project(name, hosted, keys, earlier)

    def _profile(self) -> Person:
        return Person(self._ctx.profile.name, self._ctx.profile.email)

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.alone:
            self._ctx.progress(f"Reading your commits in {name}", done, total)
        else:
            self._ctx.check_cancelled()
