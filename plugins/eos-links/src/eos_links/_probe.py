"""Ask sites whether pages exist: many hosts at once, each host one request at a time."""

import asyncio
import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import httpx
import truststore

from eos_links._addresses import Resolver, address_class, is_intranet_name, resolve
from eos_links._meaning import Outcome, judge
from eos_links._messages import tr

_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; ExperienceOS link check)", "Accept": "*/*"}
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_HOPS = 20
_HOSTS_AT_ONCE = 16
_ADDRESSES_TRIED = 3
_LONGEST_RETRY_AFTER = 5
_MOST_REBUFFS = 6
_ADDRESS_CLASSES = {
    "loopback": tr.mark("loopback"),
    "link-local": tr.mark("link-local"),
    "private": tr.mark("private"),
}
# Some systems report "no such name" for every name while offline. This name always exists, so
# looking it up tells the two apart. Nothing connects to it.
_ALWAYS_RESOLVES = "example.com"


@dataclass(frozen=True)
class Policy:
    allow_private_hosts: bool = False
    timeout: float = 10
    pause: float = 0.2
    resolver: Resolver = resolve


class _Settled(Exception):
    """The outcome is known before any page has answered."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    not_before: float = 0
    rebuffs: int = 0
    """Time-outs and rate limits in a row."""


def site_of(link: str) -> str:
    """Its host and port as they are written, even in a link that is not valid."""
    return link.partition("//")[2].partition("/")[0].lower()


def check_links(links: Mapping[str, bool], policy: Policy) -> Iterator[tuple[str, Outcome]]:
    """Each link, as soon as it is settled. `links` says which ones point into a repository."""
    by_site: defaultdict[str, list[str]] = defaultdict(list)
    for link in links:
        by_site[site_of(link)].append(link)
    # Requests go to addresses, so a kept connection could serve a second name on the same
    # address without that name's certificate having been checked.
    transport = httpx.AsyncHTTPTransport(
        verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        limits=httpx.Limits(max_keepalive_connections=0),
    )
    prober = _Prober(policy, transport)
    loop = asyncio.new_event_loop()
    running: dict[asyncio.Task[Outcome], list[str]] = {}

    def start_last(queue: list[str]) -> None:
        if queue:
            checking = prober.check(queue[-1], in_repository=links[queue[-1]])
            running[loop.create_task(checking)] = queue

    try:
        for queue in by_site.values():
            start_last(queue[::-1])
        while running:
            first = asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in loop.run_until_complete(first)[0]:
                queue = running.pop(task)
                yield queue.pop(), task.result()
                start_last(queue)
    finally:
        if unfinished := asyncio.all_tasks(loop):
            for each in unfinished:
                each.cancel()
            loop.run_until_complete(asyncio.wait(unfinished))
        loop.run_until_complete(transport.aclose())
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


class _Prober:
    def __init__(self, policy: Policy, transport: httpx.AsyncBaseTransport) -> None:
        self._policy = policy
        self._transport = transport
        self._hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self._slots = asyncio.Semaphore(_HOSTS_AT_ONCE)
        self._lookups: dict[str, asyncio.Task[list[str]]] = {}

    async def check(self, link: str, *, in_repository: bool) -> Outcome:
        try:
            start = _plain(httpx.URL(link.strip()))
            end, status = await self._head_then_get(start)
        except _Settled as settled:
            return settled.outcome
        except (httpx.InvalidURL, UnicodeError):
            return Outcome("skipped", tr("not a valid URL, or redirects to one that is not"))
        except (httpx.TransportError, asyncio.TimeoutError, ssl.SSLError) as error:
            return Outcome("unknown", self._explain(error))
        return judge(start, end, status, in_repository=in_repository)

    async def _head_then_get(self, url: httpx.URL) -> tuple[httpx.URL, int]:
        """Many live sites refuse, drop or misanswer HEAD, so only its success is believed."""
        try:
            end, reply = await self._follow("HEAD", url)
            if reply is not None and (reply.is_success or _asks_for_long_wait(reply)):
                return end, reply.status_code
        except (httpx.TransportError, asyncio.TimeoutError):
            pass
        end, reply = await self._follow("GET", url)
        if reply is None:
            raise _Settled(Outcome("unknown", tr("redirect loop: the redirects never end")))
        return end, reply.status_code

    async def _follow(self, method: str, url: httpx.URL) -> tuple[httpx.URL, httpx.Response | None]:
        """The end of the redirects, and its reply; no reply if they have no end."""
        visited: set[httpx.URL] = set()
        while url not in visited and len(visited) <= _MOST_HOPS:
            visited.add(url)
            reply = await self._ask(method, url)
            if reply.status_code not in _REDIRECTS or "location" not in reply.headers:
                return url, reply
            url = _plain(url.join(reply.headers["location"]))
        return url, None

    async def _ask(self, method: str, url: httpx.URL) -> httpx.Response:
        addresses = await self._checked_addresses(url)
        host = self._hosts[url.netloc.decode("ascii")]
        async with host.turn:
            if host.rebuffs >= _MOST_REBUFFS:
                detail = tr(
                    "not asked: {host} keeps timing out or limiting requests", host=url.host
                )
                raise _Settled(Outcome("unknown", detail))
            await asyncio.sleep(max(0, host.not_before - time.monotonic()))
            pause = self._policy.pause
            try:
                async with self._slots:
                    sending = self._send(method, url, addresses)
                    reply = await asyncio.wait_for(sending, self._policy.timeout)
            except asyncio.TimeoutError:
                host.rebuffs += 1
                raise
            else:
                limited = reply.status_code == 429
                host.rebuffs = host.rebuffs + 1 if limited else 0
                if limited and not _asks_for_long_wait(reply):
                    pause = max(pause, int(reply.headers.get("retry-after", 0)))
                return reply
            finally:
                host.not_before = time.monotonic() + pause

    async def _send(self, method: str, url: httpx.URL, addresses: list[str]) -> httpx.Response:
        """Connect to an address that was checked: a second look-up could give another one."""
        address, *others = addresses
        request = httpx.Request(
            method,
            url.copy_with(host=address),
            headers={**_HEADERS, "Host": url.netloc.decode("ascii")},
            extensions={
                "sni_hostname": url.raw_host.decode("ascii"),
                "timeout": {"connect": self._policy.timeout / _ADDRESSES_TRIED if others else None},
            },
        )
        try:
            reply = await self._transport.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            if not others:
                raise
            return await self._send(method, url, others)
        await reply.aclose()
        return reply

    async def _checked_addresses(self, url: httpx.URL) -> list[str]:
        if url.scheme not in ("http", "https"):
            detail = tr("leads to a {scheme}: address, not http(s)", scheme=url.scheme)
            raise _Settled(Outcome("skipped", detail))
        try:
            addresses = await self._look_up(url.raw_host.decode("ascii"))
        except (OSError, asyncio.TimeoutError) as error:
            raise _Settled(await self._unresolved(url.host, error)) from None
        refused = {address_class(address) for address in addresses} - {"public"}
        if refused and not self._policy.allow_private_hosts:
            detail = tr(
                "{host} is a {kind} address; set verify.allow_private_hosts to check it",
                host=url.host,
                kind=tr(_ADDRESS_CLASSES[min(refused)]),
            )
            raise _Settled(Outcome("skipped", detail))
        # The first of each family goes first, since one family is often unreachable.
        firsts = {":" in address: address for address in reversed(addresses)}.values()
        return sorted(addresses, key=lambda address: address not in firsts)[:_ADDRESSES_TRIED]

    async def _look_up(self, name: str) -> list[str]:
        async def look_up() -> list[str]:
            async with self._slots:
                asking = asyncio.to_thread(self._policy.resolver, name)
                return await asyncio.wait_for(asking, 3 * self._policy.timeout)

        if name not in self._lookups:
            self._lookups[name] = asyncio.create_task(look_up())
        return await self._lookups[name]

    async def _unresolved(self, name: str, error: Exception) -> Outcome:
        if not isinstance(error, socket.gaierror) or error.errno != socket.EAI_NONAME:
            return Outcome(
                "unknown", tr("could not look up {name}; is the network down?", name=name)
            )
        if is_intranet_name(name):
            detail = tr("{name} is an intranet name that this network does not know", name=name)
            return Outcome("unknown", detail)
        try:
            await self._look_up(_ALWAYS_RESOLVES)
        except (OSError, asyncio.TimeoutError):
            return Outcome("unknown", tr("could not look up {name}: no network", name=name))
        return Outcome("broken", tr("the name {name} does not exist", name=name))

    def _explain(self, error: Exception) -> str:
        if isinstance(error, (asyncio.TimeoutError, httpx.TimeoutException)):
            return tr("timed out after {seconds:g} seconds", seconds=self._policy.timeout)
        if "certificate" in str(error).lower():
            return tr("the site's certificate is not valid")
        if isinstance(error, httpx.ConnectError):
            return tr("could not connect: the site or the network is down")
        return tr("the site broke off, or did not answer in HTTP")


def _plain(url: httpx.URL) -> httpx.URL:
    """Without the fragment, and without credentials, which are neither sent nor shown."""
    if url.scheme in ("http", "https") and not (url.host and 0 <= (url.port or 0) < 2**16):
        raise httpx.InvalidURL("no host, or no such port")
    return url.copy_with(userinfo=b"", fragment=None)


def _asks_for_long_wait(reply: httpx.Response) -> bool:
    wait = reply.headers.get("retry-after", "0")
    return reply.status_code == 429 and not (wait.isdecimal() and int(wait) <= _LONGEST_RETRY_AFTER)
