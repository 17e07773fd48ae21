"""The ways in which a request to GitHub fails, told apart because each has another remedy."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from eos_core import EosError

CHECK_THE_ADDRESS = "Check github.api_url. For Enterprise Server it is https://HOST/api/v3."


class GitHubError(EosError):
    """Any request that brought no usable answer."""


class Unreachable(GitHubError):
    """No answer at all, so other requests would fail too."""


class BadToken(GitHubError):
    """GitHub does not accept the token, so other requests would fail too."""


class ServerFault(GitHubError):
    """A 5xx, or a result that is not ready yet."""


class NoGraphQL(GitHubError):
    """GraphQL is not served, or not this query. REST can give the same facts."""


class Refused(GitHubError):
    """A 4xx that is no rate limit. `reason` is GitHub's own message."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(f"GitHub answered HTTP {status}: {reason}")
        self.status = status
        self.reason = reason


class Missing(Refused):
    """A 404. Any other refusal says nothing of what exists."""


class RateLimited(GitHubError):
    """`wait` is the seconds that GitHub asked for, or None when it named no time."""

    def __init__(self, wait: float | None) -> None:
        until = "" if wait is None else time.strftime(" until %H:%M", _minute_after(wait))
        super().__init__(f"GitHub's rate limit is reached{until}")
        self.wait = wait


@contextmanager
def reading_replies(failure: type[GitHubError] = GitHubError) -> Iterator[None]:
    """Report JSON of another shape than GitHub's, as a proxy or a wrong address gives."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        problem = f"A reply was not what GitHub sends ({type(error).__name__})"
        raise failure(problem, CHECK_THE_ADDRESS) from error


def _minute_after(seconds: float) -> time.struct_time:
    return time.localtime(time.time() + min(seconds, 86_400) + 59)
