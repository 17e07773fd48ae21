"""Secrets, and the names of machines on a private network."""

import ipaddress
import re

from eos_core import redact

_MARK = "[credential]"
_URL = re.compile(r"\b[a-z][a-z+]{1,12}://(?:[^\s/@]{1,200}@)?([\w.-]+)\S*", re.I | re.A)
_NAME = re.compile(
    r"(?<![\w./-])([a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+)(:\d{2,5})?(?![\w(-]|\.\w)", re.A
)
# The endings that RFC 6762 and RFC 8375 list as used on private networks.
_PRIVATE_ENDING = re.compile(r"\.(?:internal|intranet|corp|lan|local|private|home\.arpa)$")
_PRIVATE_ZONE = re.compile(
    r"\.(?:corp|intra(?:net)?)\.|(?:^|[.-])(?:internal|intranet)\..*\b(?:com|net|org|io|cn|dev)$"
)
_PRIVATE_NETWORKS = tuple(
    map(ipaddress.ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"))
)
# These are the same on every machine, or are names of packages, so they give nothing away.
_EVERYWHERE = re.compile(r"localhost$|.*\.docker\.internal$|(?:com|org|net|io|java|jdk|sun)\.")
_RANDOM = re.compile(r"(?<![A-Za-z\d])[A-Za-z\d]{20,}", re.A)


def holds_replaced_secret(text: str) -> bool:
    """Whether exports replace a credential in this text, or already have."""
    return _MARK in redact(text)


def holds_random_key(text: str) -> bool:
    """Letters of both cases and digits, shuffled as no identifier or commit hash is."""
    return any(
        len(re.findall(r"\d+", word)) >= 3 and len(re.findall("[a-z][A-Z]|[A-Z][a-z]", word)) >= 3
        for word in _RANDOM.findall(_URL.sub(" ", text))
    )


def internal_hosts(text: str) -> list[str]:
    hosts = [host.lower().rstrip(".") for host in _URL.findall(text)]
    found = [host for host in hosts if "." not in host or _is_private(host)]
    for name, port in _NAME.findall(_URL.sub(" ", text)):
        # Outside an address, `threading.local` and `settings.local` are code.
        if _is_private(name) and (
            port or re.search(r"[\d-]|\..*\.|\.(?:corp|lan|intranet)$", name)
        ):
            found.append(name)
    return [host for host in dict.fromkeys(found) if host and not _EVERYWHERE.match(host)]


def _is_private(host: str) -> bool:
    if not host[-1:].isdigit():
        return bool(_PRIVATE_ENDING.search(host) or _PRIVATE_ZONE.search(host))
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return any(address in network for network in _PRIVATE_NETWORKS)
