"""Ids of records, claims and evidence. Derived ones are the same on every machine."""

import hashlib
import re
from functools import lru_cache

from eos_core._base.locations import commit_sha, web_url

SAFE_ID = r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}"
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:12]


def revision_of(data: bytes) -> str:
    """The revision of a stored record, which changes whenever its bytes do."""
    return hashlib.sha256(data).hexdigest()[:24]


def claim_id(*parts: str) -> str:
    """A claim's id, from its text or from whatever names it in its source."""
    return "cl_" + digest(*parts)


@lru_cache(maxsize=1 << 16)  # An import asks for the same thousands several times over.
def evidence_id(location: str) -> str:
    """An id that is the same for one commit under any URL, and for one page with or without `/`."""
    if sha := commit_sha(location):
        return "ev_" + digest("commit", sha)
    return "ev_" + digest((web_url(location) or location).rstrip("/"))


def new_experience_id() -> str:
    from ulid import ULID

    return f"exp_{ULID()}"


def derived_experience_id(seed: str) -> str:
    number = int.from_bytes(hashlib.sha256(seed.encode("utf-8", "replace")).digest()[:16], "big")
    return "exp_" + "".join(_CROCKFORD[number >> shift & 31] for shift in range(125, -1, -5))


def id_for_file(stem: str) -> str:
    """The id of a file that names none."""
    return (
        stem if re.fullmatch(r"exp_[0-9A-Z]{26}", stem) else derived_experience_id(f"file:{stem}")
    )
