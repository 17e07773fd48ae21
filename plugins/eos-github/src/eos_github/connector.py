"""The connector: read the source, gather the work, and offer it, even after an interruption."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import closing, suppress

from eos_core import CancelledError, Context, Draft, EosError, NotFoundError, Notice
from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.connection import Server, connect
from eos_github.api.failures import GitHubError, Missing, reading_replies
from eos_github.api.locations import Location, parse_path, parse_url
from eos_github.collect.accounts import Accounts
from eos_github.collect.gathering import Gathering
from eos_github.collect.one_pull import read_pull
from eos_github.collect.rest import Rest
from eos_github.collect.scope import Person, Report, Scope
from eos_github.collect.work import Repo, Work, load, save
from eos_github.drafting.drafts import Drafting, some
from eos_github.options import Options

# The search quota returns every minute, and a limit that names no time is waited out twice.
_PATIENCE = 120
_SECONDS_BETWEEN_SAVES = 10


def import_from_github(source: str, options: Options, ctx: Context) -> Iterator[Draft | Notice]:
    server = Server.configured(ctx.settings)
    location = _read_source(source, server.host)
    with closing(connect(ctx, server, patience=_PATIENCE)) as client:
        job = _Import(ctx, server, client)
        try:
            with reading_replies():
                yield from job.run(location, options.author)
        except GitHubError as error:
            hint = client.sso.advice(server.host) or error.hint or job.next_step
            raise EosError(error.sentence, hint) from error
        # A repository that was named has been read, whatever searches say of other organizations.
        if location.kind == "account" and (advice := client.sso.advice(server.host)):
            yield Notice(tr("This import is partial. {why}", why=advice), "error")


def _read_source(source: str, host: str) -> Location:
    text = re.sub(r"^git@([^:/]+):", r"https://\1/", source.strip())
    text = re.sub(r"^([^:#]+)#([0-9]+)$", r"\1/pull/\2", text.removeprefix("@"))
    location = parse_url(text, host) or parse_path(text)
    if location and location.kind in ("account", "repo", "pull"):
        return location
    other = re.match(r"(?i)https?://(?:[^/@]*@)?(?:www\.)?([^/]+)", text)
    if other and other[1].lower() != host:
        raise EosError(
            tr("{other} is not {host}, which is the GitHub in use.", other=other[1], host=host),
            tr("For Enterprise Server, set github.host. Otherwise clone it and import the folder."),
        )
    raise EosError(
        tr("That names no GitHub account, repository or pull request."),
        tr("Write github:USER, github:OWNER/REPO, or the URL of a repository or a pull request."),
    )


class _Import:
    def __init__(self, ctx: Context, server: Server, client: Client) -> None:
        self._ctx = ctx
        self._server = server
        self._client = client

    @property
    def next_step(self) -> str:
        if self._client.has_token:
            return tr("Run the same command later, and it goes on from here.")
        return tr(
            "Run the same command later, and it goes on from here. A token in {variable} allows "
            "5,000 requests an hour instead of 60.",
            variable=self._server.token_env,
        )

    def run(self, location: Location, authors: list[str]) -> Iterator[Draft | Notice]:
        accounts = Accounts(self._ctx, self._client, self._server.host)
        if location.kind == "pull":
            logins = [person.login for person in accounts.authors(authors)]
            work = Work()
            repo = self._find(work, location)
            author = read_pull(self._client, repo, location.which, logins)
            yield from self._drafting(work, author).of(repo, repo.commits)
            return
        owner = accounts.named(location.owner) if location.kind == "account" else None
        people = [owner] if owner else accounts.authors(authors)
        for person in people:
            yield from self._work_of(person, None if owner else location)
        if not self._client.has_token:
            yield Notice(
                tr(
                    "With no token, private repositories, the dates of reviews and all but each "
                    "repository's main language are left out. Put one in {variable}, or run "
                    "`gh auth login`, and the next import adds them.",
                    variable=self._server.token_env,
                ),
                "info",
                # Without it, `eos verify` could not tell whose these pull requests are.
                settings={"profile.identities": f"@{people[0].login}"},
            )

    def _drafting(self, work: Work, login: str) -> Drafting:
        return Drafting(self._ctx, work, self._server, login)

    def _find(self, work: Work, location: Location) -> Repo:
        """A search does not follow renames, so the present name comes first."""
        asked = work.repo(location.repo)
        with suppress(Missing):
            repo = Rest(self._client, work, location.owner).describe(asked)
            repo.stale = True
            return repo
        raise NotFoundError(
            tr(
                "{repo} does not exist on {host}, or is private.",
                repo=location.repo,
                host=self._server.host,
            ),
            tr(
                "A private one needs a token that may read it, in {variable}.",
                variable=self._server.token_env,
            ),
        )

    def _work_of(self, person: Person, within: Location | None) -> Iterator[Draft | Notice]:
        server = hashlib.sha256(self._server.api_url.encode()).hexdigest()[:8]
        path = self._ctx.folders.state / "github" / f"{person.login.lower()}-{server}.json"
        work, saved_at = load(path), time.monotonic()
        scope = Scope(organization=within.owner if within else None)
        if within and within.kind == "repo":
            scope = Scope(repo=self._find(work, within).name)

        def on_step(message: str) -> None:
            nonlocal saved_at
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                save(work, path)
                saved_at = time.monotonic()
            self._ctx.progress(message)

        gathering = Gathering(self._client, work, person, scope, on_step)
        report, interruption = gathering.report, None
        try:
            gathering.run()
        except (KeyboardInterrupt, CancelledError) as error:
            interruption = error
        except GitHubError as error:
            report.add_gap(tr("the rest"), error)
        finally:
            save(work, path)
        found = list(self._drafting(work, person.login).all(scope, report))
        yield from found
        if interruption:
            raise interruption
        yield from self._notices(report)
        withheld = report.gaps or report.refused or self._client.sso.left_out
        if not (withheld or any(isinstance(each, Draft) for each in found)):
            text = tr(
                "Found no merged pull request, review or commit of {login}'s in {place}. A commit "
                "counts if it is on the default branch, under an address of the account.",
                login=person.login,
                place=scope.repo or scope.organization or self._server.host,
            )
            yield Notice(text, "error")

    def _notices(self, report: Report) -> Iterator[Notice]:
        if n := report.unmerged:
            text = tr("Pull requests left out as open or closed without a merge: {n:,}.", n=n)
            yield Notice(text, "info")
        if report.gone:
            gone = some(report.gone)
            yield Notice(tr("Left out as deleted, or private to this token: {repos}.", repos=gone))
        if not report.has_commit_search:
            yield Notice(
                tr(
                    "This server has no commit search, so others' repositories where you only "
                    "pushed commits are left out. To import one, name it: github:OWNER/REPO."
                )
            )
        for why, missed in report.refused.items():
            text = tr(
                "This import is partial, and lacks {what}. {why}.", what=some(missed), why=why
            )
            yield Notice(text, "error")
        if report.gaps:
            causes = [
                tr("{why}: {what}.", why=why, what=some(missed))
                for why, missed in report.gaps.items()
            ]
            text = tr("This import is partial. {why}", why=" ".join([*causes, self.next_step]))
            yield Notice(text, "error")
