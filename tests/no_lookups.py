"""A fixture for tests of code that uses the network: they may name no host but this machine."""

import socket

import pytest


@pytest.fixture(autouse=True)
def no_lookups(request, monkeypatch):
    """The code under test turns a failed look-up into a verdict, so the test fails afterwards."""
    names, look_up = [], socket.getaddrinfo

    def only_loopback(host, *arguments, **options):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            names.append(host)
            raise socket.gaierror(socket.EAI_AGAIN, "Tests look up no name")
        return look_up(host, *arguments, **options)

    if request.path.name != "test_live.py":
        monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield
    assert names == []
