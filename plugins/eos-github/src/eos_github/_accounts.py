"""Decide whose work to import."""

from contextlib import suppress
from typing import Any

from eos_core import Context, EosError, NotFoundError
from eos_github._client import Client
from eos_github._connection import signed_in_account
from eos_github._failures import Missing
from eos_github._gathering import Person
from eos_github._identity import logins_in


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
        hint = "Check the spelling, and the settings github.host and github.api_url."
        raise NotFoundError(f"{self._host} has no account {login!r}.", hint)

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
            raise EosError(
                "Whose work should be imported from GitHub?",
                "Give your login with --author, or add @LOGIN to the setting profile.identities.",
            )
        if given and not logins_in(given, self._host):
            self._ctx.notify(
                f"--author names no GitHub login, so this is {people[0].login}'s work."
            )
        return people


def _person(account: dict[str, Any], *, signed_in: bool) -> Person:
    return Person(account["login"], account.get("node_id"), signed_in)
