"""Take a loopback port and serve an application on it."""

import errno
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from eos_core import EosError
from eos_web._messages import tr


def listen(port: int, command: str) -> socket.socket:
    """Bind before anything is printed, so that a busy port is a message and never a dead link."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        hint = tr(
            "Choose another, or let the system choose: eos {command} --port 0", command=command
        )
        if error.errno == errno.EADDRINUSE:
            message = tr(
                "Port {port} is already in use, perhaps by another `eos {command}`.",
                port=port,
                command=command,
            )
            raise EosError(message, hint) from None
        reason = os.strerror(error.errno) if error.errno else error
        raise EosError(
            tr("Cannot listen on port {port}: {reason}.", port=port, reason=reason), hint
        ) from None
    # Or each small reply waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def make_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # It would repeat the token and every search.
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def run(app: ASGIApp, listener: socket.socket) -> None:
    make_server(app).run([listener])
