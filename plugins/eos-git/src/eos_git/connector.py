"""The git connector: find the repositories, read each, and say what was left out."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from eos_core import (
    CancelledError,
    Context,
    Draft,
    EosError,
    NextStep,
    NotFoundError,
    Notice,
    UsageError,
)
from eos_core.repos import Repository
from eos_git import notices
from eos_git._messages import tr
from eos_git.drafting.drafts import Project, make_drafts
from eos_git.history.authorship import History
from eos_git.history.reading import Reading
from eos_git.history.unmerged import unmerged_work
from eos_git.options import GitOptions
from eos_git.reimport.earlier import Earlier, read_earlier
from eos_git.reimport.known_clones import KnownClone, KnownClones, without_subfolder
from eos_git.reimport.marks import commit_id
from eos_git.reimport.matching import Candidate, import_keys
from eos_git.reimport.rewrites import find_rewrites
from eos_git.reimport.settled import is_settled, marks_to_keep, role_token
from eos_git.repository.clone import Clone
from eos_git.repository.commits import Person
from eos_git.repository.discovery import find_repositories


def read(source: str, options: GitOptions, ctx: Context) -> Iterator[Draft | Notice]:
    folder = os.path.expanduser(source) or "."
    if not os.path.isdir(folder):
        raise NotFoundError(
            tr("There is no folder {source}.", source=source),
            tr("The git connector reads local clones; clone it first."),
        )
    found = [Path(path).resolve() for path in find_repositories(folder)]
    if not found:
        step = NextStep(tr("To import it as a plain folder"), ("import", f"project-files:{source}"))
        message = tr("There is no git repository at or below {source}.", source=source)
        raise NotFoundError(message, steps=(step,))
    if options.path and len(found) > 1:
        raise UsageError(
            tr(
                "{source} holds several repositories, so a folder of one can't be chosen.",
                source=source,
            )
        )
    if found[0] in (inner := Path(folder).resolve()).parents and not options.path:
        text = tr(
            "{source} is part of the repository {top}, which is read whole.",
            source=source,
            top=found[0],
        )
        flags = ("--path", inner.relative_to(found[0]).as_posix())
        yield Notice(text, "info", steps=(NextStep(tr("For this folder alone"), flags, True),))
    changed = [path for path in found if str(path) not in ctx.request.unchanged]
    run = _Run(options, ctx, alone=len(found) == 1)
    for done, path in enumerate(changed):
        ctx.progress(tr("Reading {name}", name=path.name), done, len(changed))
        try:
            yield from run.read(path)
        except CancelledError:
            raise
        except EosError as error:
            text = " ".join(filter(None, (error.message, error.hint)))
            yield Notice(text, run.failure, steps=error.steps)
    if not (run.alone or run.imported) and changed == found:
        text = tr("None of the {count} repositories had a commit of yours.", count=len(found))
        main_authors = dict(run.other_authors.most_common(10))
        yield run.user.offer(inner.name or source, text, "error", main_authors)
    if run.name and not ctx.profile.name:
        text = tr("Git knows you as {name}.", name=run.name)
        yield Notice(text, "info", settings={"profile.name": run.name})


class _Run:
    """One import, over which several clones of a repository must come to one record."""

    def __init__(self, options: GitOptions, ctx: Context, alone: bool) -> None:
        self._options, self._ctx = options, ctx
        self._clones = KnownClones(ctx.folders)
        self._known = read_earlier(ctx.archive, self._clones.all(), ctx.request.regroup)
        self._forges = ctx.settings.get("git.forges")
        self.alone = alone
        self.imported = False
        self.name = ""
        """The user's name in git, once commits that are theirs have borne it."""
        self.other_authors: Counter[Person] = Counter()
        """Who wrote the repositories in which no commit was the user's."""
        self.user = notices.User((), (), chosen=False)
        """Who the user was taken to be in the last of those."""
        # Among many repositories, some that are empty, broken or other people's are to be expected.
        self.failure: notices.Level = "error" if alone else "warning"

    def read(self, folder: Path) -> Iterator[Draft | Notice]:
        clone = Clone.open(folder)
        subfolder = _subfolder(clone, self._options.path)
        origins = clone.origins()
        remotes = next(filter(None, (each.remotes(self._forges) for each in origins)), [])
        user = self._user(clone, remotes, subfolder)
        revisions = clone.revisions(self._options.all_branches)
        history = History(clone.folder, revisions, user.identities, subfolder)
        if not history.work:
            raise NotFoundError(
                tr("{name} has never had a folder {path}.", name=clone.name, path=subfolder)
            )
        elsewhere = []
        if not self._options.all_branches:
            elsewhere = unmerged_work(clone.folder, history, user.identities)
        if not history.mine:
            yield from notices.about_unmerged(clone.name, elsewhere, self.failure)
            if not elsewhere:
                self.user = user
                self.other_authors.update(history.other_authors())
                yield notices.no_match(clone.name, history, user, alone=self.alone)
            return
        if undated := next((c for c in history.mine if len(c.date) != len("YYYY-MM-DD")), None):
            raise EosError(
                tr(
                    "{name}: commit {sha} has no valid author date.",
                    name=clone.name,
                    sha=undated.sha,
                )
            )
        self.imported = True
        if any(clone.user().name == person.name for person in history.me):
            self.name = self.name or clone.user().name
        project = self._project(origins, remotes, history)
        yield from self._drafts(clone, history, project)
        held = {sha for record in project.earlier for sha in record.commits}
        elsewhere = [commit for commit in elsewhere if commit.sha not in held]
        yield from notices.about_unmerged(project.name, elsewhere, "info")
        yield from notices.about_links(project.name, project.hosted)
        yield from notices.about_aliases(project.name, history, user)

    def _drafts(self, clone: Clone, history: History, project: Project) -> Iterator[Draft | Notice]:
        name, earlier = project.name, project.earlier
        rewrites = find_rewrites(clone.folder, history, earlier)
        history.leave_out(rewrites.dropped)
        token = role_token(clone.folder, history, name)
        settled = is_settled(history, earlier, token) and not self._ctx.request.regroup
        reading = Reading(name, clone, history, partial(self._progress, name), diffs=not settled)
        drafts = list(make_drafts(project, reading, rewrites)) if history.mine else []
        note = KnownClone(str(clone.folder), list(project.keys), clone.user().email)
        seen = {id for record in earlier for id in record.seen}
        if earlier and all(commit_id(commit.sha) in seen for commit in history.mine):
            # With nothing to save, the folder may still have moved.
            self._clones.remember(note)
        for draft in drafts:
            if not self.alone:
                self._known.append(Earlier.of(draft.experience, draft.keys, [note]))
            yield replace(
                draft,
                on_saved=partial(self._clones.remember, note),
                identities=history.identities_met(),
                marks=[*marks_to_keep(draft.experience, reading, rewrites), token],
            )
        if not drafts:
            yield Notice(tr("{name}: nothing new.", name=name), "info")
        yield from notices.about_gaps(name, reading)
        yield from notices.about_dropped(name, sum(map(bool, rewrites.dropped.values())))
        yield from notices.about_reverts(name, earlier, reading.reverted)
        # Another clone, or a shallow one, may simply never have had them.
        here = {known.folder for record in earlier for known in record.clones}
        if here == {str(clone.folder)} and not clone.shallow:
            yield from notices.about_lost(name, earlier, rewrites)

    def _user(self, clone: Clone, remotes: Sequence[Repository], subfolder: str) -> notices.User:
        """Git's own name for the user is only a hint, since strangers share names."""
        profile, in_git = self._ctx.profile, clone.user()
        identities = self._options.author or [*profile.identities, profile.email, in_git.email]
        hosted = {remote.key for remote in remotes[:1]}
        for record in (record for record in self._known if record.subfolder == subfolder):
            if any(known.folder == str(clone.folder) for known in record.clones) or any(
                without_subfolder(key) in hosted for key in record.keys
            ):
                identities = [*identities, *record.identities]
        hints = [Person(profile.name, profile.email), in_git]
        distinct = list(dict.fromkeys(filter(None, identities)))
        return notices.User(distinct, hints, chosen=bool(self._options.author))

    def _project(
        self, origins: Sequence[Clone], remotes: Sequence[Repository], history: History
    ) -> Project:
        name = remotes[0].name if remotes else origins[-1].name
        # A remote of another name is a starter or a deployment; one of the same name is a fork.
        forks = [remote for remote in remotes if remote.name.casefold() == name.casefold()]
        candidate = Candidate(
            name,
            [fork.key for fork in forks],
            [str(each.folder) for each in origins],
            history.mine,
            origins[0].shallow,
            history.subfolder,
        )
        keys = import_keys(candidate, self._known)
        earlier = [record for record in self._known if not set(keys).isdisjoint(record.keys)]
        name = history.subfolder.rpartition("/")[2] or name
        # Claim ids derive from the name, so a renamed folder keeps the one that it had.
        first_keys = (key for record in earlier for key in record.keys if "/" in key)
        first_name = next(first_keys, name).rpartition("/")[2]
        name = name if first_name.casefold() == name.casefold() else first_name
        hosted = next((fork for fork in forks if fork.forge), forks[0] if forks else None)
        return Project(name, hosted, keys, earlier)

    def _progress(self, name: str, done: int, total: int) -> None:
        if self.alone:
            self._ctx.progress(tr("Reading your commits in {name}", name=name), done, total)
        else:
            self._ctx.check_cancelled()


def _subfolder(clone: Clone, written: str) -> str:
    """A folder as git names it: from the top of the repository, with forward slashes."""
    path = Path(os.path.expanduser(written))
    if path.is_absolute() and path.resolve().is_relative_to(clone.folder):
        written = str(path.resolve().relative_to(clone.folder))
    subfolder = posixpath.normpath(written.replace("\\", "/"))
    if subfolder.partition("/")[0] in ("", "..") or not subfolder.isprintable():
        raise UsageError(tr("{path} is not inside {name}.", path=written, name=clone.name))
    return "" if subfolder == "." else subfolder
