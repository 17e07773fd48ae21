"""The ways in which a request to GitHub fails, told apart because each has another remedy."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from eos_core import EosError
from eos_github._messages import tr

CHECK_THE_ADDRESS = tr.mark(
    "Check github.api_url. For Enterprise Server it is https://HOST/api/v3."
)


class GitHubError(EosError):
    """Any request that brought no usable answer. The message has no full stop."""

    @property
    def sentence(self) -> str:
        return tr("{problem}.", problem=self.message)


class Unreachable(GitHubError):
    """No answer at all, so other requests would fail too."""


class BadToken(GitHubError):
    """GitHub does not accept the token, so other requests would fail too."""


class ServerFault(GitHubError):
    """A 5xx, or a result that is not ready yet."""


class NoGraphQL(GitHubError):
    """GraphQL is not served, or not this query. REST can give the same facts."""


class TooMuch(NoGraphQL):
    """A query ran out of time or resources. The same one would again, and at a cost in quota."""


class Refused(GitHubError):
    """A 4xx that is no rate limit. `reason` is GitHub's own message."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(
            tr("GitHub answered HTTP {status}: {reason}", status=status, reason=reason)
        )
        self.status = status
        self.reason = reason


class Missing(Refused):
    """A 404. Any other refusal says nothing of what exists."""


class RateLimited(GitHubError):
    """`wait` is the seconds that GitHub asked for, or None when it named no time.

    A `secondary` limit is on all of an account's requests, and not on one quota.
    """

    def __init__(self, wait: float | None, *, secondary: bool = False) -> None:
        if wait is None:
            super().__init__(tr("GitHub's rate limit is reached"))
        else:
            until = time.strftime("%H:%M", _minute_after(wait))
            super().__init__(tr("GitHub's rate limit is reached until {time}", time=until))
        self.wait = wait
        self.secondary = secondary


@contextmanager
def reading_replies(failure: type[GitHubError] = GitHubError) -> Iterator[None]:
    """Report JSON of another shape than GitHub's, as a proxy or a wrong address gives."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        problem = tr("A reply was not what GitHub sends ({why})", why=type(error).__name__)
        raise failure(problem, tr(CHECK_THE_ADDRESS)) from error


def _minute_after(seconds: float) -> time.struct_time:
    return time.localtime(time.time() + min(seconds, 86_400) + 59)
