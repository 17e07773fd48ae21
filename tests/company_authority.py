"""A certificate authority that only the system knows, as a company's is."""

import ssl
import sys

import certifi
import pytest
import trustme


class Authority:
    def __init__(self, monkeypatch):
        self._monkeypatch, self._authority = monkeypatch, trustme.CA()

    def server(self, name):
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self._authority.issue_cert(name).configure_cert(tls)
        return tls

    def install(self):
        """Stand in for the system's store, which a test may not change."""
        pem = self._authority.cert_pem.bytes().decode()
        self._monkeypatch.setattr(
            ssl.SSLContext,
            "set_default_verify_paths",
            lambda context: context.load_verify_locations(cadata=pem),
        )
        # The store is asked for only if its file exists, and this one lacks our authority.
        self._monkeypatch.setenv("SSL_CERT_FILE", certifi.where())


@pytest.fixture
def authority(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("elsewhere the system's store is not OpenSSL's")
    return Authority(monkeypatch)
