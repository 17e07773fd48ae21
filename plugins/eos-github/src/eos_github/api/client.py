"""HTTP to GitHub: one request at a time, within its limits, and to the configured host only."""

import re
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any, NamedTuple, TypeVar

import httpx
import truststore
from tenacity import RetryCallState, Retrying, retry_if_exception_type

from eos_github._messages import tr
from eos_github.api.failures import (
    CHECK_THE_ADDRESS,
    BadToken,
    GitHubError,
    Missing,
    NoGraphQL,
    RateLimited,
    Refused,
    ServerFault,
    TooMuch,
    Unreachable,
)
from eos_github.api.replies import Reply, ReplyCache
from eos_github.api.sso import SingleSignOn

_T = TypeVar("_T")

_HEADERS = {
    "Accept": "application/vnd.github+json",
    "User-Agent": "ExperienceOS",
    "X-GitHub-Api-Version": "2022-11-28",
}
_MOST_REDIRECTS = 5
_ATTEMPTS_ON_FAULT = 3
_ATTEMPTS_ON_LIMIT = 5
_UNNAMED_WAIT = 60
_EVERY_QUOTA = "*"


class Answer(NamedTuple):
    """The reply to a GraphQL query. Whatever is missing or forbidden is null in its data."""

    data: dict[str, Any]
    forbidden: dict[str, str]
    """GitHub's reason for each of the query's top fields that exists, but may not be read."""


class Client:
    """`patience` is the longest wait for a rate limit, in seconds; `on_wait` hears of each."""

    def __init__(
        self,
        api_url: str,
        token: str | None,
        replies: ReplyCache,
        *,
        patience: float,
        on_wait: Callable[[float], None],
    ) -> None:
        self.has_token = token is not None
        self.sso = SingleSignOn()
        self._api_url = api_url.rstrip("/")
        self._token = token
        self._cache = replies
        self._patience = patience
        self._on_wait = on_wait
        self._spent_until: dict[str, float] = {}
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        self._http = httpx.Client(
            headers=_HEADERS | authorization,
            timeout=httpx.Timeout(30, connect=10),
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )

    def close(self) -> None:
        self._http.close()

    def get(self, target: str, **params: str | int) -> Reply:
        """`target` is a path of the API, or the `next_url` of an earlier reply."""
        url = httpx.URL(self._api_url + target if target.startswith("/") else target)
        url = url.copy_merge_params(params) if params else url
        path = url.path.removeprefix(httpx.URL(self._api_url).path.rstrip("/"))
        quota = "search" if path.startswith("/search/") else "core"
        return self._retrying(quota, lambda: self._get(url, quota))

    def pages(self, path: str, **params: str | int) -> Iterator[list[Any]]:
        reply = self.get(path, per_page=100, **params)
        yield reply.data
        while reply.next_url:
            reply = self.get(reply.next_url)
            yield reply.data

    def query(self, query: str, variables: Mapping[str, Any]) -> Answer:
        """Raises `TooMuch` at the first timeout, for the caller to ask for less."""
        base = self._api_url
        url = httpx.URL(f"{base.removesuffix('/v3') if base.endswith('/api/v3') else base}/graphql")
        try:
            return self._retrying("graphql", lambda: self._query(url, query, variables))
        except (RateLimited, ServerFault, TooMuch, Unreachable):
            raise
        except GitHubError as error:  # Even a 401: some servers take a token for REST alone.
            raise NoGraphQL(error.message) from None

    def _get(self, url: httpx.URL, quota: str) -> Reply:
        cached = self._cache.get(str(url))
        headers = {"If-None-Match": cached.etag} if cached and cached.etag else {}
        response = self._send("GET", url, quota, headers=headers)
        if response.status_code == 304 and cached:
            # The ETag covers the body alone: a full last page can gain a successor unchanged.
            if cached.next_url or not (isinstance(cached.data, list) and len(cached.data) == 100):
                return cached
            response = self._send("GET", url, quota)
        following = response.links.get("next", {}).get("url")
        reply = Reply(
            data=_json(response),
            next_url=str(response.url.join(following)) if following else None,
            etag=response.headers.get("etag"),
        )
        if reply.etag:
            self._cache.put(str(url), reply)
        return reply

    def _query(self, url: httpx.URL, query: str, variables: Mapping[str, Any]) -> Answer:
        response = self._send("POST", url, "graphql", json={"query": query, "variables": variables})
        body = _json(response)
        forbidden, failures = {}, []
        for error in body.get("errors") or []:
            kind, message = error.get("type"), str(error.get("message"))
            if kind == "FORBIDDEN":
                self.sso.read_refusal(message)
                if len(path := error.get("path") or []) == 1:
                    forbidden[path[0]] = self._scrubbed(message)
            elif kind != "NOT_FOUND":
                failures.append(f"{kind}: {message}" if kind else message)
        said = "; ".join(failures)
        if failures and (_asked_wait(response) is not None or re.search("(?i)rate.?limit", said)):
            raise _limit(response)
        if re.search("RESOURCE_LIMITS_EXCEEDED|timeout|timed out", said):
            raise TooMuch(self._scrubbed(said))
        if failures or not body.get("data"):
            raise NoGraphQL(self._scrubbed(said))
        return Answer(dict(body["data"]), forbidden)

    def _send(self, method: str, url: httpx.URL, quota: str, **content: Any) -> httpx.Response:
        for _ in range(_MOST_REDIRECTS):
            self._check_host(url)
            try:
                response = self._http.request(method, url, **content)
            except httpx.RequestError as error:
                raise self._unanswered(url, quota, error) from None
            self.sso.read_header(response.headers.get("x-github-sso", ""))
            if quota == "graphql" and response.status_code in (502, 504):
                raise TooMuch(tr("GitHub took too long over a query"))
            if response.headers.get("x-ratelimit-remaining") == "0":
                self._spent_until[quota] = time.monotonic() + (_asked_wait(response) or 0)
            if not response.has_redirect_location:
                self._check_status(response)
                return response
            url = url.join(response.headers["location"])
        raise GitHubError(tr("GitHub's redirects never end"))

    def _unanswered(self, url: httpx.URL, quota: str, error: httpx.RequestError) -> GitHubError:
        if quota == "graphql" and isinstance(error, httpx.ReadTimeout):
            return TooMuch(tr("GitHub took too long over a query"))
        reason = self._scrubbed(str(error) or type(error).__name__)
        hint = tr("Check the network, and the settings github.host and github.api_url.")
        if "certificate" in reason.lower():
            hint = tr("If it is your company's, add its authority to the system's certificates.")
        return Unreachable(tr("Could not reach {host}: {why}", host=url.host, why=reason), hint)

    def _check_host(self, url: httpx.URL) -> None:
        """Every request carries the token, so no redirect or page link may lead elsewhere."""
        api = httpx.URL(self._api_url)
        if (url.scheme, url.host, url.port) != (api.scheme, api.host, api.port):
            elsewhere = f"{url.scheme}://{url.netloc.decode('ascii')}"
            raise GitHubError(
                tr(
                    "Not following GitHub to {address}, which is not github.api_url",
                    address=elsewhere,
                )
            )

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        if status == 202 or status >= 500:
            raise ServerFault(tr("GitHub could not answer just now (HTTP {status})", status=status))
        if status < 400:
            return
        reason = self._scrubbed(_message(response))
        if status == 401:
            hint = tr("Put a valid token in the variable that github.token_env names.")
            if self.has_token:
                raise BadToken(tr("GitHub does not accept the token ({why})", why=reason), hint)
            raise BadToken(tr("GitHub asks for a token ({why})", why=reason), hint)
        wait = _asked_wait(response)
        if status == 429 or (
            status == 403 and (wait is not None or "rate limit" in reason.lower())
        ):
            raise _limit(response)
        raise (Missing if status == 404 else Refused)(status, reason)

    def _retrying(self, quota: str, request: Callable[[], _T]) -> _T:
        def attempt() -> _T:
            # Asking while the quota is known to be spent can get an account blocked.
            for spent in (_EVERY_QUOTA, quota):
                if (wait := self._spent_until.pop(spent, 0) - time.monotonic()) > 0:
                    raise RateLimited(wait, secondary=spent == _EVERY_QUOTA)
            return request()

        retrying = Retrying(
            retry=retry_if_exception_type((RateLimited, ServerFault, Unreachable)),
            wait=_pause,
            stop=self._gives_up,
            before_sleep=lambda state: self._before_sleep(state, quota),
            reraise=True,
        )
        try:
            return retrying(attempt)
        except RateLimited as limit:
            spent = _EVERY_QUOTA if limit.secondary else quota
            self._spent_until[spent] = time.monotonic() + max(limit.wait or 0, self._patience * 2)
            raise

    def _gives_up(self, state: RetryCallState) -> bool:
        if isinstance(_failure(state), RateLimited):
            return state.attempt_number >= _ATTEMPTS_ON_LIMIT or _pause(state) > self._patience
        return state.attempt_number >= _ATTEMPTS_ON_FAULT

    def _before_sleep(self, state: RetryCallState, quota: str) -> None:
        self._spent_until.pop(quota, None)
        if isinstance(_failure(state), RateLimited):
            self._on_wait(_pause(state))

    def _scrubbed(self, text: object) -> str:
        """A server's words, fit to print even if it echoes the request."""
        return (str(text).replace(self._token, "[token]") if self._token else str(text))[:200]


def _limit(response: httpx.Response) -> RateLimited:
    spent = response.headers.get("x-ratelimit-remaining") == "0"
    return RateLimited(_asked_wait(response), secondary=not spent)


def _failure(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _pause(state: RetryCallState) -> float:
    failure = _failure(state)
    backoff = 2.0 ** (state.attempt_number - 1)
    if isinstance(failure, RateLimited):
        return _UNNAMED_WAIT * backoff if failure.wait is None else failure.wait
    return backoff / 2


def _asked_wait(response: httpx.Response) -> float | None:
    """The seconds that the headers ask for, by the server's clock, since ours may be off."""
    headers = response.headers
    if headers.get("retry-after", "").isdecimal():
        return float(headers["retry-after"])
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") != "0" or not reset.isdecimal():
        return None
    sent = parsedate_tz(headers.get("date", ""))
    return max(0, int(reset) - (mktime_tz(sent) if sent else time.time())) + 1


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        problem = tr("{host} did not answer with JSON", host=response.url.host)
        raise GitHubError(problem, tr(CHECK_THE_ADDRESS)) from None


def _message(response: httpx.Response) -> str:
    """A 422 says only "Validation Failed", and gives the cause under `errors`."""
    try:
        body = response.json()
        causes = [each.get("message") for each in body.get("errors", []) if isinstance(each, dict)]
        return ": ".join(filter(None, [body["message"], *causes]))
    except (ValueError, KeyError, TypeError, AttributeError):
        return response.reason_phrase
