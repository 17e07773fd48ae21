"""Find records that tell of the same work, without comparing every record with every other."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eos_core import ExperienceView, commit_sha, date_bounds
from eos_documents import HONOURS, JOBS
from eos_insights._messages import tr
from eos_text import tokens

_NEIGHBOURS = 12  # How many earlier holders of a word, a link or a claim a record is compared with.
# What follows the name of a project: "Ledger (thesis)", "Ledger: a payments API".
_QUALIFIER = re.compile(r"[(\[【:|]|——|\s[-–—·]\s")
_FILLER = {"a", "an", "the", "of", "for", "and", "project", "inc", "ltd", "llc", "co", "的"}


class Fingerprint(NamedTuple):
    id: str
    title: str
    words: tuple[str, ...]
    name: tuple[str, ...]
    """The words of the title, up to its qualifier."""
    described: frozenset[str]
    """The words of a repository's description."""
    parent: str | None
    kind: str
    """`job` or `honour` for what no project is a copy of, `code` with commits, or else empty."""
    organization: frozenset[str]
    days: tuple[str, str] | None
    sources: frozenset[int]
    """Hashes, as are `claims`, so that a large archive fits in little memory."""
    claims: frozenset[int]
    standing: tuple[bool, bool, int]
    """The record that stands higher is the one to keep: a written title beats a folder's name."""


def _words(text: str) -> tuple[str, ...]:
    words = [word for word in tokens(text) if len(word) > 1 or word.isalnum()]
    return tuple(word for word in words if word not in _FILLER) or tuple(words) or (text,)


def _kind(record: ExperienceView) -> str:
    if any(c.created_by.startswith("import:") and c.weight for c in record.contribution):
        return "code"
    return "honour" if record.type in HONOURS else "job" if record.type in JOBS else ""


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
    kind = _kind(record)
    return Fingerprint(
        record.id,
        record.title,
        _words(record.title),
        _words(_QUALIFIER.split(unicodedata.normalize("NFKC", record.title))[0] or record.title),
        frozenset(_words(record.description[:300]) if kind == "code" else ()),
        record.parent,
        kind,
        frozenset(_words(record.organization) if record.organization.strip() else ()),
        (date_bounds(first)[0], date_bounds(last)[1]) if first and last else None,
        frozenset(map(hash, sources)),
        frozenset(hash(words) for words in claims if len(words) > 3),
        (record.status == "active", kind != "code", len(record.claims)),
    )


def find_duplicates(
    prints: Sequence[Fingerprint],
) -> Iterator[tuple[Fingerprint, Fingerprint, str]]:
    """The record to keep, the one to fold into it, and a message. No record is folded twice."""
    uses = Counter(word for each in prints for word in set(each.words))
    described = {word for each in prints for word in each.described}
    named = {word for each in prints if not each.kind for word in each.name}
    holders: defaultdict[object, list[Fingerprint]] = defaultdict(list)
    for each in sorted(prints, key=lambda each: each.standing, reverse=True):
        rare = sorted({w for w in each.words if uses[w] > 1}, key=lambda word: (uses[word], word))
        # Records that share most of their links or claims very likely share their lowest hashes.
        keys = [
            "".join(each.name)[:6],
            *rare[:2],
            *(("described", word) for word in sorted(each.described & named)),
            *(("described", word) for word in each.name if not each.kind and word in described),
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
    if one.parent == other.id or other.parent == one.id:
        return None
    if len(one.claims & other.claims) > 1 and _mostly_shared(one.claims, other.claims):
        return tr.mark("It looks like “{title}” ({id}): they make the same claims.")
    if one.days and other.days and (one.days[1] < other.days[0] or other.days[1] < one.days[0]):
        return None
    kinds = {one.kind, other.kind}
    if len(kinds) > 1 and "honour" in kinds:
        return None
    # A job that cites a repository holds that project. Merging them would hide the job.
    if kinds != {"job", "code"} and _mostly_shared(one.sources, other.sources):
        return tr.mark("It looks like “{title}” ({id}): they cite the same work.")
    named = _same_name(one, other) or _describes(one, other) or _describes(other, one)
    if len(kinds) > 1 and "code" in kinds and named:
        return tr.mark("It looks like “{title}” ({id}): one describes the other's repository.")
    if not (one.organization <= other.organization or other.organization <= one.organization):
        return None
    if _same_title(one.words, other.words) or _same_name(one, other):
        return tr.mark("It looks like “{title}” ({id}): their titles match.")
    return None


def _same_name(one: Fingerprint, other: Fingerprint) -> bool:
    """One title is the other with a qualifier. One with a number, as in "Lab (2)", is a sequel."""
    bare, longer = sorted((one, other), key=lambda each: len(each.words))
    added = longer.words[len(longer.name) :]
    sequel = any(word.isdigit() and len(word) < 4 for word in added)
    return "".join(bare.words) == "".join(longer.name) and not sequel


def _describes(repository: Fingerprint, project: Fingerprint) -> bool:
    """A folder is called `library`, while its description has the name that a resume gives it."""
    name = set(project.name)
    found = len(name & repository.described)
    is_dated = bool(project.days and repository.days)
    return is_dated and not project.kind and found >= 2 and 4 * found >= 3 * len(name)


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
