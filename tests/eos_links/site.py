"""A web site on loopback, whose pages behave as a test tells them to."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from eos_links._probe import Policy, check_links


class Site:
    """`/status/N` answers N. `pages` maps other paths to a function of the request."""

    def __init__(self, tls=None):
        self.pages, self.requests = {}, []
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def redirect(self, path, target, status=302):
        self.pages[path] = lambda request: request.reply(status, Location=target)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        site.requests.append(self)
        if self.path.startswith("/status/"):
            self.reply(int(self.path.split("/")[2]))
        else:
            site.pages.get(self.path, lambda request: request.reply(200))(self)

    do_HEAD = do_GET

    def reply(self, status, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": 0} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def log_message(self, *args):
        pass


def knowing(*names):
    """A resolver for which these names are this machine, and no other name exists."""

    def resolve(name):
        if name in ("127.0.0.1", *names):
            return ["127.0.0.1"]
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    return resolve


def check_all(links, *, in_repository=False, **policy):
    defaults = {"allow_private_hosts": True, "pause": 0, "resolver": knowing()}
    marked = dict.fromkeys(links, in_repository)
    outcomes = dict(check_links(marked, Policy(**defaults | policy)))
    return [outcomes[link] for link in links]


def check(link, **options):
    return check_all([link], **options)[0]
