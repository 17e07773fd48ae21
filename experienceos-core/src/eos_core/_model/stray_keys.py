"""Keys that were meant to hide something, but are misspelt or stand in the wrong place."""

import functools
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from eos_core._base.vocabulary import fold_word
from eos_core._model.experience import Claim, Evidence, Experience

_OTHER_WORDS = ("hidden", "hide", "confidential", "secret", "私密", "私有", "保密")
_NO = ("", "none", "false", "no", "0", "public")
_YES = ("true", "yes", "1", "public")
# `privacy` and `visible` are this close to the real keys, and `priority` and `version` are not.
_CLOSE = 0.7


def stray_keys(part: BaseModel) -> list[str]:
    """The unknown keys of a record, a claim or an item of evidence that ask for privacy."""
    keys = [key for key, value in (part.model_extra or {}).items() if _asks_to_hide(key, value)]
    if isinstance(part, Experience):
        keys += stray_keys(part.period) + stray_keys(part.source)
    return keys


def _asks_to_hide(key: str, value: Any) -> bool:
    said = fold_word(str(value)[:20])
    match _meaning(key):
        case "private":
            return said not in _NO
        case "visibility" | "public":
            return said not in _YES
    return said == "private"


@functools.lru_cache(maxsize=1000)
def _meaning(key: str) -> str | None:
    from difflib import get_close_matches

    if (word := fold_word(key).removeprefix("is_")) in _OTHER_WORDS:
        return "private"
    if word == "public":
        return word
    return next(iter(get_close_matches(word, ("private", "visibility"), 1, _CLOSE)), None)


def _parts(record: Experience) -> Iterator[Experience | Claim | Evidence]:
    yield record
    yield from (part for _, part in record.claims() if part.__pydantic_extra__)
    yield from (part for part in record.evidence if part.__pydantic_extra__)


def all_stray_keys(record: Experience) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for part in _parts(record) for key in stray_keys(part)))


def obey_stray_keys(record: Experience) -> Experience:
    """Make each part that has such a key private. The key stays, so that it can be reported."""
    for part in filter(stray_keys, _parts(record)):
        if isinstance(part, Experience):
            part.visibility = "private"
        else:
            part.private = True
    return record


def forget_stray_keys(part: BaseModel) -> None:
    """The user has now said it properly, and the old key must not overrule that."""
    for each in (part, part.period, part.source) if isinstance(part, Experience) else (part,):
        for key in stray_keys(each):
            (each.model_extra or {}).pop(key, None)
