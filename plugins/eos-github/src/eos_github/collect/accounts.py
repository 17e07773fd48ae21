"""Decide whose work to import."""

from contextlib import suppress
from typing import Any

from eos_core import Context, EosError, NextStep, NotFoundError
from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.connection import signed_in_account
from eos_github.api.failures import Missing
from eos_github.api.identity import logins_in
from eos_github.collect.scope import Person


class Accounts:
    def __init__(self, ctx: Context, client: Client, host: str) -> None:
        self._ctx = ctx
        self._client = client
        self._host = host
        self._signed_in = signed_in_account(client)

    def named(self, login: str) -> Person | None:
        """The person with this login, or None if it is an organization's."""
        if self._signed_in and self._signed_in["login"].lower() == login.lower():
            return _person(self._signed_in, signed_in=True)
        with suppress(Missing):
            account = self._client.get(f"/users/{login}").data
            return None if account["type"] == "Organization" else _person(account, signed_in=False)
        hint = tr("Check the spelling, and the settings github.host and github.api_url.")
        raise NotFoundError(
            tr("{host} has no account {login!r}.", host=self._host, login=login), hint
        )

    def authors(self, given: list[str]) -> list[Person]:
        """From `--author`, which may hold addresses for git too; else the token or the profile."""
        logins = logins_in(given, self._host)
        if not logins and self._signed_in:
            logins = [self._signed_in["login"]]
        elif not logins:
            profile = self._ctx.profile
            logins = logins_in([*profile.identities, profile.email, profile.url], self._host)
            logins = logins if len(logins) == 1 else []
        people = [person for login in logins if (person := self.named(login))]
        if not people:
            steps = [
                NextStep(
                    tr("To give your login"),
                    (
                        "--author",
                        "NAME",
                    ),
                    again=True,
                ),
                NextStep(
                    tr("To set your identities, with @LOGIN among them"),
                    (
                        "config",
                        "set",
                        "profile.identities",
                        "VALUE",
                    ),
                ),
            ]
            raise EosError(tr("Whose work should be imported from GitHub?"), steps=steps)
        if given and not logins_in(given, self._host):
            text = tr(
                "--author names no GitHub login, so this is {login}'s work.", login=people[0].login
            )
            self._ctx.notify(text)
        return people


def _person(account: dict[str, Any], *, signed_in: bool) -> Person:
    return Person(account["login"], account.get("node_id"), signed_in)
