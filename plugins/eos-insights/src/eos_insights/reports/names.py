"""One name for each technology, however the records spell it."""

import unicodedata
from collections.abc import Iterable

from eos_core.technologies import canonical


def usual_names(spellings: Iterable[str]) -> dict[str, str]:
    """Map each spelling to the name that it is counted under.

    A technology that is always written one way keeps that spelling. Where the records disagree,
    the usual name wins, or for an unknown technology the first spelling given.
    """
    groups: dict[str, list[str]] = {}
    for spelling in spellings:
        if plain := " ".join(unicodedata.normalize("NFKC", spelling).split()):
            groups.setdefault(canonical(plain) or plain.casefold(), []).append(spelling)
    return {
        spelling: (len(group) > 1 and canonical(key)) or group[0].strip()
        for key, group in groups.items()
        for spelling in group
    }
