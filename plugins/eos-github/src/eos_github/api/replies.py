"""Replies from GitHub, and the ETag cache that makes asking again free."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from eos_core import write_atomically

EMPTY_REPOSITORY = 409
"""The status with which GitHub refuses to list the commits of a repository that has none."""


class Reply(BaseModel):
    data: Any
    next_url: str | None = None
    etag: str | None = None


class ReplyCache:
    """One file for each URL. A reply is reused only after GitHub has answered 304 to its ETag."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, url: str) -> Reply | None:
        try:
            return Reply.model_validate_json(self._path(url).read_bytes())
        except (OSError, ValidationError):
            return None

    def put(self, url: str, reply: Reply) -> None:
        with suppress(OSError, ValueError):  # A missing entry only costs a request.
            write_atomically(self._path(url), reply.model_dump_json().encode(), durable=False)

    def _path(self, url: str) -> Path:
        return self._folder / f"{hashlib.sha256(url.encode()).hexdigest()[:32]}.json"


def merged_at(data: dict[str, Any]) -> str | None:
    """`state` says only open or closed. Searches and issue lists nest the time of the merge."""
    return data.get("merged_at") or (data.get("pull_request") or {}).get("merged_at") or None


def login_of(account: dict[str, Any] | None) -> str | None:
    """An author is null or `{}` when no account has the address, or the account is gone."""
    return (account or {}).get("login")
