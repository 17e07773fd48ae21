"""Whose work a record's imports counted as the user's."""

import re
from collections.abc import Iterable

from eos_core._model.experience import Experience


def split_identity(identity: str) -> tuple[str, str]:
    """The name and the address in `Name <address>`, in a bare address, or in a name or login."""
    if both := re.fullmatch(r"\s*([^<]*)<([^<>]*)>\s*", identity):
        return both[1].strip(), both[2].strip()
    return ("", identity.strip()) if "@" in identity else (identity.strip(), "")


def authors_beyond(record: Experience, profile: Iterable[str]) -> list[str]:
    """The names under which the record was imported, and which `profile` doesn't know as the user.

    No address is given. An author who is known by nothing else is an empty name.
    """
    known = {part.casefold() for each in profile for part in split_identity(each) if part}
    names = []
    for identity in (identity for entry in record.imports for identity in entry.identities):
        name, address = split_identity(identity)
        login = re.fullmatch(r"(?:\d+\+)?(.+)@users\.noreply\..+", address)
        if known.isdisjoint(part.casefold() for part in (name, address, login[1] if login else "")):
            names.append("" if "@" in name else name)
    return list(dict.fromkeys(names))
