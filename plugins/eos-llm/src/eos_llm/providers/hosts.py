"""Where a model's address leads."""

import ipaddress
from urllib.parse import urlsplit


def host_of(base_url: str) -> str:
    return urlsplit(base_url).netloc.lower()


def is_this_machine(base_url: str) -> bool:
    """Decided from the address as written: a look-up would itself be a network call."""
    name = urlsplit(base_url).hostname or ""
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.rstrip(".") == "localhost"


def is_ollama_cloud(model: str) -> bool:
    """Ollama forwards a model of such a name to its hosted service, whatever its own address."""
    return model.lower().endswith(("-cloud", ":cloud"))
