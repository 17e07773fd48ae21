"""A dictionary in `cache/`. A missing, damaged or unwritable one only costs time."""

import contextlib
import marshal
import sys
import zlib
from pathlib import Path
from typing import Any

from eos_core._base.files import write_atomically


def _header(layout: str, body: bytes | memoryview) -> bytes:
    # marshal loads several times faster than JSON, but trusts its input and differs by Python.
    return f"{layout} {sys.implementation.cache_tag} {zlib.crc32(body)}".encode()


def load_cache(path: Path, layout: str) -> dict[str, Any]:
    try:
        data = path.read_bytes()
    except OSError:
        return {}
    end = data.find(b"\n")
    body = memoryview(data)[end + 1 :]
    content: dict[str, Any] = marshal.loads(body) if data[:end] == _header(layout, body) else {}
    return content


def save_cache(path: Path, layout: str, content: dict[str, Any]) -> None:
    body = marshal.dumps(content)
    with contextlib.suppress(OSError):
        write_atomically(path, _header(layout, body) + b"\n" + body, durable=False)
