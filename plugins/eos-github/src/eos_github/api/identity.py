"""Who the user is on GitHub, and whether a piece of work is theirs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from eos_github.api.locations import LOGIN, parse_url

_NOREPLY = re.compile(rf"(?i)(?:\d+\+)?({LOGIN})@users\.noreply\.[\w.-]+")
_MARKED = re.compile(rf"(?i)(?:github:|@)({LOGIN})")
_EMAIL = re.compile(r"[^\s<>@]+@[^\s<>@]+")
_CO_AUTHOR = re.compile(r"(?im)^co-authored-by:.*<([^<>\n]+)>")


def logins_in(identities: Iterable[str], host: str) -> list[str]:
    """The logins among names, addresses and URLs.

    A single word may be a first name, so it counts only when nothing is clearly a login.
    """
    clear, bare = [], []
    for identity in map(str.strip, identities):
        if marked := _MARKED.fullmatch(identity) or _NOREPLY.search(identity):
            clear.append(marked[1])
        elif (page := parse_url(identity, host)) and page.kind == "account":
            clear.append(page.owner)
        elif re.fullmatch(LOGIN, identity):
            bare.append(identity)
    return list(dict.fromkeys(login.lower() for login in clear or bare))


@dataclass(frozen=True)
class Identity:
    logins: frozenset[str]
    emails: frozenset[str]

    @classmethod
    def of(cls, identities: list[str], host: str, signed_in_as: str | None) -> "Identity":
        logins = logins_in(identities, host) + ([signed_in_as.lower()] if signed_in_as else [])
        emails = _EMAIL.findall(" ".join(identities).lower())
        return cls(frozenset(logins), frozenset(emails))

    def is_login(self, login: str | None) -> bool | None:
        """None when the user's login is not known, or the author's account is gone."""
        if not self.logins or login in (None, "ghost"):
            return None
        return str(login).lower() in self.logins

    def wrote(self, login: str | None, email: str | None) -> bool | None:
        if email and self._has_email(email):
            return True
        if login and self.logins:
            return self.is_login(login)
        return False if email and self.emails and not login else None

    def co_wrote(self, message: str) -> bool:
        return any(map(self._has_email, _CO_AUTHOR.findall(message)))

    def _has_email(self, email: str) -> bool:
        private = _NOREPLY.fullmatch(email)
        return email.lower() in self.emails or bool(private and self.is_login(private[1]))
