"""Find records that tell of the same work, without comparing every record with every other."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eos_core import ExperienceView, commit_sha, date_bounds

_NEIGHBOURS = 12  # How many earlier holders of a word, a link or a claim a record is compared with.
_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+[+#]*")
_FILLER = {"a", "an", "the", "of", "for", "and", "project", "inc", "ltd", "llc", "co", "的"}


class Fingerprint(NamedTuple):
    id: str
    title: str
    words: tuple[str, ...]
    organization: frozenset[str]
    days: tuple[str, str] | None
    sources: frozenset[int]
    """Hashes, as are `claims`, so that a large archive fits in little memory."""
    claims: frozenset[int]
    standing: tuple[bool, int]
    """The record that stands higher is the one to keep."""


def _words(text: str) -> tuple[str, ...]:
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return tuple(word for word in words if word not in _FILLER) or tuple(words) or (text,)


def fingerprint(record: ExperienceView) -> Fingerprint:
    period = record.period
    first, last = (
        period.start or period.end,
        "9999" if period.ongoing else period.end or period.start,
    )
    sources = (
        commit_sha(item.location) or item.location.casefold().rstrip("/").removesuffix(".git")
        for item in record.evidence
        if item.kind in ("repo", "commit", "pull_request")
    )
    claims = (_words(claim.text) for claim in record.claims if not claim.routine)
    return Fingerprint(
        record.id,
        record.title,
        _words(record.title),
        frozenset(_words(record.organization) if record.organization.strip() else ()),
        (date_bounds(first)[0], date_bounds(last)[1]) if first and last else None,
        frozenset(map(hash, sources)),
        frozenset(hash(words) for words in claims if len(words) > 3),
        (record.status == "active", len(record.claims)),
    )


def find_duplicates(
    prints: Sequence[Fingerprint],
) -> Iterator[tuple[Fingerprint, Fingerprint, str]]:
    """The record to keep, the one to fold into it, and why. No record is folded twice."""
    uses = Counter(word for each in prints for word in set(each.words))
    holders: defaultdict[object, list[Fingerprint]] = defaultdict(list)
    for each in sorted(prints, key=lambda each: each.standing, reverse=True):
        rare = sorted({w for w in each.words if uses[w] > 1}, key=lambda word: (uses[word], word))
        # Records that share most of their links or claims very likely share their lowest hashes.
        keys = [
            "".join(each.words)[:6],
            *rare[:2],
            *sorted(each.sources)[:8],
            *sorted(each.claims)[:8],
        ]
        earlier = {other.id: other for key in keys for other in holders[key][-_NEIGHBOURS:]}
        for other in earlier.values():
            if reason := _likeness(other, each):
                yield other, each, reason
                break
        else:
            for key in keys:
                holders[key].append(each)


def _likeness(one: Fingerprint, other: Fingerprint) -> str | None:
    if len(one.claims & other.claims) > 1 and _mostly_shared(one.claims, other.claims):
        return "they make the same claims"
    if one.days and other.days and (one.days[1] < other.days[0] or other.days[1] < one.days[0]):
        return None
    if _mostly_shared(one.sources, other.sources):
        return "they cite the same work"
    if not (one.organization <= other.organization or other.organization <= one.organization):
        return None
    if _same_title(one.words, other.words):
        return "their titles match" + (
            " and their dates overlap" if one.days and other.days else ""
        )
    return None


def _mostly_shared(one: frozenset[int], other: frozenset[int]) -> bool:
    return len(one & other) * 2 > min(len(one), len(other))


def _same_title(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Equal but for spacing, order, a slip or a little extra. "Lab 1" is not "Lab 2"."""
    if "".join(one) == "".join(other):
        return True
    ours, theirs = set(one) - set(other), set(other) - set(one)
    if any(character.isdigit() for word in ours | theirs for character in word):
        return False
    if not ours or not theirs:
        return len(set(one) & set(other)) >= 2 * len(ours | theirs)
    if len(ours) == len(theirs) == 1:
        return difflib.SequenceMatcher(None, ours.pop()[:40], theirs.pop()[:40]).ratio() > 0.8
    return False
