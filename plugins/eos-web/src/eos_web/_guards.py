"""What a request must pass before any route sees it, and the headers that every reply gets."""

import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from eos_web._messages import tr
from eos_web._replies import refusal

MAX_BODY_BYTES = 40 * 1024 * 1024
# Any port, since a tunnel may change it. It is the name that a rebinding attack cannot forge.
_LOOPBACK = re.compile(r"(?i)(127\.0\.0\.1|localhost|\[::1\])(:[0-9]+)?")


def _too_large() -> str:
    return tr("The request is past the limit of {limit} MB.", limit=MAX_BODY_BYTES >> 20)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


class Keys:
    """The secrets of one start of the workbench.

    The token travels in a header and never in a cookie, which a browser would also hand to any
    other server on this machine, whatever its port.
    """

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(32)
        self._ticket: str | None = None

    def issue_ticket(self) -> str:
        """Good for the token once. It goes on the browser's command line, which others can read."""
        self._ticket = secrets.token_urlsafe(32)
        return self._ticket

    def redeem(self, ticket: str) -> str | None:
        if self._ticket is None or not _same(ticket, self._ticket):
            return None
        self._ticket = None
        return self.token

    def admit(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        return scheme.lower() in ("bearer", "token") and _same(token, self.token)


@dataclass
class Guard:
    """Middleware. With `keys`, it also refuses foreign origins, and `/api` needs the token."""

    app: ASGIApp
    policy: str
    keys: Keys | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        answer = self._objection(scope["path"], Headers(scope=scope)) or self.app
        await answer(scope, _within_limit(receive), self._with_headers(send))

    def _objection(self, path: str, headers: Headers) -> Response | None:
        host, length = headers.get("host", ""), headers.get("content-length", "")
        if not _LOOPBACK.fullmatch(host):
            return refusal(
                403, tr("The Host header must name this machine: 127.0.0.1 or localhost.")
            )
        if self.keys and headers.get("origin") not in (None, f"http://{host}"):
            return refusal(403, tr("Only the workbench's own page may call it."))
        needs_token = path.startswith("/api")
        if self.keys and needs_token and not self.keys.admit(headers.get("authorization", "")):
            return refusal(
                401,
                tr("The token is missing, or belongs to an earlier start."),
                tr("Open the link that `eos web` printed."),
                {"WWW-Authenticate": "Bearer"},
            )
        if length.isdecimal() and int(length) > MAX_BODY_BYTES:
            return refusal(413, _too_large())
        return None

    def _with_headers(self, send: Send) -> Send:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Security-Policy", self.policy)
                headers["Cache-Control"] = "no-store"
                headers["Cross-Origin-Resource-Policy"] = "same-origin"
                headers["Referrer-Policy"] = "no-referrer"
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        return send_guarded


def _within_limit(receive: Receive) -> Receive:
    """A chunked body declares no length, so count it as it comes."""
    size = 0

    async def receive_counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY_BYTES:
            raise HTTPException(413, _too_large())
        return message

    return receive_counted
