"""The HTTP side: required headers, tokens, quotas, ETags, and faults that a test asks for."""

import hashlib
import json
import threading
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from tests.eos_github.hub import graph, rest
from tests.eos_github.hub.world import World

TOKEN = "token-of-ada-for-tests"


@dataclass
class Fault:
    """The reply to the next `times` requests whose target or body holds `when`, after `skip`."""

    when: str
    status: int
    body: object = field(default_factory=lambda: {"message": "Something went wrong"})
    headers: dict = field(default_factory=dict)
    times: int = 1
    skip: int = 0


@dataclass
class Request:
    target: str
    headers: dict
    body: str
    status: int = 0


class Hub(World):
    def __init__(self, prefix="", tls=None):
        super().__init__()
        self.requests, self.faults, self.complaints = [], [], []
        self.serves_graphql = True
        self.limits = {}
        """Quotas other than GitHub's, by resource."""
        self.used = Counter()
        self._prefix = prefix
        self._busy = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.hub = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}{prefix}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        assert not self.complaints, self.complaints[0]

    def asked(self, text=""):
        return [r for r in self.requests if text in unquote_plus(r.target) + r.body]

    def respond(self, request):
        self.requests.append(request)
        try:
            assert self._busy.acquire(blocking=False), "requests must come one at a time"
            try:
                request.status, headers, body = self._respond(request)
            finally:
                self._busy.release()
            if self.behind_sso and "search" in request.target + request.body:
                headers = headers | {"X-GitHub-SSO": "partial-results; organizations=21955855"}
        except Exception:
            self.complaints.append(traceback.format_exc())
            return 400, {}, {"message": "The test server complained"}
        return request.status, headers, body

    def _respond(self, request):
        assert request.headers["user-agent"].startswith("ExperienceOS")
        assert request.headers["x-github-api-version"] == "2022-11-28"
        if fault := self._fault(unquote_plus(request.target) + request.body):
            return fault.status, fault.headers, fault.body
        authorization = request.headers.get("authorization")
        if authorization not in (None, f"Bearer {TOKEN}"):
            return 401, {}, {"message": "Bad credentials"}
        viewer = "ada" if authorization else None
        url = urlsplit(request.target)
        if request.body:
            return self._graphql(url.path, json.loads(request.body), viewer)
        assert url.path.startswith(self._prefix)
        path = url.path.removeprefix(self._prefix)
        resource = "search" if path.startswith("/search/") else "core"
        if not self._remaining(resource, viewer):
            return 403, self._quota(resource, viewer), {"message": "API rate limit exceeded"}
        status, headers, body = rest.answer(
            self, self.url, path, dict(parse_qsl(url.query)), viewer
        )
        if status == 200 and resource == "core":
            headers["ETag"] = f'W/"{hashlib.sha1(json.dumps(body).encode()).hexdigest()}"'
            if request.headers.get("if-none-match") == headers["ETag"]:
                status, body = 304, None
        self.used[resource] += not (status == 304 and viewer)
        return status, headers | self._quota(resource, viewer), body

    def _graphql(self, path, request, viewer):
        if not self.serves_graphql:
            return 404, {}, {"message": "Not Found"}
        assert path == ("/api/graphql" if self._prefix else "/graphql")
        assert viewer, "GraphQL needs a token"
        if not self._remaining("graphql", viewer):
            error = {"type": "RATE_LIMITED", "message": "API rate limit exceeded"}
            return 200, self._quota("graphql", viewer), {"errors": [error]}
        self.used["graphql"] += 1
        return 200, self._quota("graphql", viewer), graph.answer(self, request, viewer)

    def _fault(self, text):
        for fault in self.faults:
            if fault.when in text and fault.times:
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    def _remaining(self, resource, viewer):
        with_token, without = (30, 10) if resource == "search" else (5000, 60)
        limit = self.limits.get(resource, with_token if viewer else without)
        return max(0, limit - self.used[resource])

    def _quota(self, resource, viewer):
        return {
            "X-RateLimit-Remaining": self._remaining(resource, viewer),
            "X-RateLimit-Reset": int(time.time()) + (60 if resource == "search" else 3600),
            "X-RateLimit-Resource": resource,
        }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, headers, body = self.server.hub.respond(Request(self.path, headers, sent))
        content = (
            body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        )
        self.send_response_only(status)
        for name, value in (
            {"Date": self.date_time_string()} | headers | {"Content-Length": len(content)}
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *args):
        pass
