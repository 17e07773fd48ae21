"""The verifier: links into GitHub, one repository at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

from eos_core import Citation, Context, NextStep, Notice, Verdict
from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.connection import Server, connect, signed_in_account
from eos_github.api.failures import BadToken, GitHubError, Missing, Unreachable, reading_replies
from eos_github.api.identity import Identity
from eos_github.api.locations import Location, parse_url
from eos_github.verify.checking import RepositoryCheck

# `unknown` costs nothing but a later run, so a check waits much less than an import does.
_PATIENCE = 10

_Links = dict[Location, list[Citation]]


def verify_on_github(citations: Sequence[Citation], ctx: Context) -> Iterator[Verdict]:
    """Other hosts' links, and pages that the API does not describe, are left to other verifiers."""
    server = Server.configured(ctx.settings)
    waiting: defaultdict[str, _Links] = defaultdict(lambda: defaultdict(list))
    for citation in citations:
        link = parse_url(citation.evidence.location, server.host)
        if link and link.kind not in ("account", "page"):
            waiting[link.repo.lower()][link].append(citation)
    if not waiting:
        return
    with closing(connect(ctx, server, patience=_PATIENCE)) as client:
        try:
            me = _identity(ctx, server, client)
            for links in waiting.values():
                yield from _check_repository(client, me, links)
        except GitHubError as error:
            ctx.notify(" ".join(filter(None, (error.sentence, error.hint))))
            for links in waiting.values():
                yield from _unknown(links, error.message)
        if advice := client.sso.advice(server.host):
            ctx.notify(advice)


@reading_replies()
def _identity(ctx: Context, server: Server, client: Client) -> Identity:
    account, profile = signed_in_account(client), ctx.profile
    identities = [*profile.identities, profile.email, profile.url]
    me = Identity.of(identities, server.host, account["login"] if account else None)
    if not me.logins:
        text = tr("Your GitHub login is not known, so no pull request counts as your own.")
        steps = (
            NextStep(
                tr("To set your identities, with @LOGIN among them"),
                (
                    "config",
                    "set",
                    "profile.identities",
                    "VALUE",
                ),
            ),
            NextStep(
                tr("To check again after that"),
                (
                    "verify",
                    "--refresh",
                ),
            ),
        )
        ctx.notify(Notice(text, steps=steps))
    return me


def _check_repository(client: Client, me: Identity, links: _Links) -> Iterator[Verdict]:
    """Takes each link out of `links` as it is answered."""
    try:
        repository = RepositoryCheck(client, me, next(iter(links)).repo, list(links))
    except (BadToken, Unreachable):
        raise
    except GitHubError as error:
        reason = tr("the repository is missing or private: GitHub answers 404 to both")
        yield from _unknown(links, reason if isinstance(error, Missing) else error.message)
        return
    for link in list(links):
        try:
            found = repository.check(link)
        except (BadToken, Unreachable):
            raise
        except GitHubError as error:
            yield from _unknown({link: links.pop(link)}, error.message)
        else:
            for citation in links.pop(link):
                yield Verdict(citation, found.status, found.detail, found.own)


def _unknown(links: _Links, reason: str) -> Iterator[Verdict]:
    while links:
        yield from (Verdict(citation, "unknown", reason) for citation in links.popitem()[1])
