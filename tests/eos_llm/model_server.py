"""A scripted model on loopback that speaks OpenAI's chat and Responses protocols.

with ModelServer([calls("search_experiences", query="x"), says({"ok": True})]) as server:
    ...  # point ai.base_url at server.url, then look at server.requests
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    """One raw HTTP answer. With status 0 the server hangs up instead."""

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Received:
    path: str
    headers: dict
    body: dict


def says(content, finish_reason="stop", **fields):
    """An assistant turn. Content that isn't text is sent as JSON."""
    if content is not None and not isinstance(content, str):
        content = json.dumps(content, ensure_ascii=False)
    message = {"role": "assistant", "content": content, **fields}
    return Reply(
        {
            "id": "chatcmpl-test",
            "object": "chat.completion",
            "created": 0,
            "model": "test-model",
            "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        }
    )


def calls(tool, fields=None, /, **arguments):
    function = {"name": tool, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": f"call_{tool}", "type": "function", "function": function}
    return says(None, "tool_calls", tool_calls=[call], **(fields or {}))


def fails(status, message="It went wrong.", code=None, headers=None):
    return Reply({"error": {"message": message, "code": code}}, status, headers or {})


class ModelServer:
    """Answers with each of `replies` in turn. A reply may be a function of the request's body."""

    def __init__(self, replies=()):
        self.replies = list(replies)
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.script = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        self.requests.append(request)
        if not self.replies:
            return fails(400, "The test's script has no more replies.")
        reply = self.replies.pop(0)
        return reply(request.body) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.script.answer(Received(self.path, headers, body))
        if not reply.status:
            return
        text = reply.body if isinstance(reply.body, str) else json.dumps(reply.body)
        data = text.encode()
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(ctx):
    """A server with no replies yet, set as the model of `ctx`."""
    with ModelServer() as server:
        ctx.settings.set("ai.base_url", server.url)
        ctx.settings.set("ai.model", "test-model")
        yield server
