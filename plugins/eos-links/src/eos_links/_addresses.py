"""Which hosts belong to the public internet.

A record can come from someone else, and checking its links must not become a way to send
requests into the user's own machine or network.
"""

import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Resolver = Callable[[str], list[str]]

# IPv6 ranges whose last 32 bits are an IPv4 address: mapped, and translated by NAT64.
_CARRYING_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))
# Older Python releases count most of this range of protocol assignments as global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
_INTRANET_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".corp", ".home.arpa")


def resolve(host: str) -> list[str]:
    """The host's addresses, in the order that the system prefers them."""
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(answer[4][0]) for answer in answers))


def address_class(address: str) -> str:
    """One of `public`, `loopback`, `link-local` and `private`, which covers all other reserved."""
    ip = _unwrapped(ip_address(address.partition("%")[0]))
    if ip.is_loopback:
        return "loopback"
    if ip.is_link_local:
        return "link-local"
    site_local = isinstance(ip, IPv6Address) and ip.is_site_local
    special = ip.is_multicast or ip.is_reserved or site_local or ip in _PROTOCOL_ASSIGNMENTS
    return "public" if ip.is_global and not special else "private"


def is_intranet_name(host: str) -> bool:
    """Whether only one network knows this name, so that its absence elsewhere proves nothing."""
    name = host.rstrip(".").lower()
    return "." not in name or name.endswith(_INTRANET_SUFFIXES)


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(ip, IPv4Address):
        return ip
    if any(ip in network for network in _CARRYING_IPV4):
        return IPv4Address(int(ip) & 0xFFFFFFFF)
    return ip.sixtofour or ip
