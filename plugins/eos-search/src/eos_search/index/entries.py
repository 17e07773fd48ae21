"""A record as the index holds it. Each entry is one Whoosh document.

The first entry is the record's head: its title, labels and prose. Its claims follow in the order
of `highlights`, each with its theme, detail and evidence.
"""

from __future__ import annotations

import functools
import math
import re
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import eos_core
from eos_core import commit_sha, technologies
from eos_text import camel_parts, tokens

if TYPE_CHECKING:
    from eos_core import ClaimView, EvidenceView, ExperienceView

# What a word weighs, by where it stands. A match's weight therefore tells its place too.
TITLE, LABEL, TEXT, ASIDE = 3.0, 1.5, 1.0, 0.25
_WEIGHTS = {
    **dict.fromkeys(("title", "organization", "role", "language"), TITLE),
    **dict.fromkeys(("technology", "tags"), LABEL),
    "reflection": 0.9,  # "I wish I had learned Kafka" may be found, but shows no Kafka.
    **dict.fromkeys(("theme", "detail", "evidence"), ASIDE),
}
# Terms that no text can hold, by their first character.
AS_A_NAME = "^"
"""An ordinary word, such as `go`, where it names a technology."""
MONTH = "~"
COMMIT = "@"
"""The first digits of a SHA. Whole SHAs would be most of the terms of a large import."""
COMMIT_DIGITS = 3

ROUTINE, _USUAL_STANDING = 0, 60
_MOST_EVIDENCE = 12  # More items in one entry would hold almost any two words between them.
_LONGEST = 40


class Entry(NamedTuple):
    passages: tuple[tuple[str, str], ...]
    """The field and the text of each, the weightiest first."""
    commits: tuple[str, ...] = ()
    claim: str | None = None
    proof: str | None = None
    text: str = ""
    """The claim's own words."""
    months: tuple[str, ...] = ()
    private: bool = False
    link: str = ""
    """Its most telling item of evidence."""
    evidence: tuple[str, ...] = ()
    """The ids of the items that its last passages are from."""


class Analyzed(NamedTuple):
    positions: dict[str, str]
    """Each position is the character of that code."""
    weights: dict[str, float]
    length: int


def entries_of(record: ExperienceView) -> Iterator[tuple[Entry, int]]:
    """Each entry with its standing: how much it mattered, from `ROUTINE` to 100."""
    # An import lists first the language that most of the user's changes were in.
    main = [name for name in record.technology[:1] if name in record.technology_months]
    passages = [
        *((field, getattr(record, field)) for field in ("title", "organization", "role")),
        *(("language", name) for name in main),
        *((field, ", ".join(getattr(record, field))) for field in ("technology", "tags")),
        *((field, getattr(record, field)) for field in ("description", "context", "reflection")),
    ]
    head = Entry(tuple(each for each in passages if each[1]))
    yield from _with_evidence(head, _USUAL_STANDING, record.general_evidence)
    chosen = eos_core.highlights(record)
    for piece in chosen.chosen:
        told = any(not claim.created_by.startswith("import:") for claim in piece.story)
        weight = math.ceil(100 * piece.claim.weight) or _USUAL_STANDING
        standing = 100 if piece.claim.pinned else max(weight, _USUAL_STANDING * told)
        for claim in (piece.claim, *piece.story):
            has_outcome = claim.field == "result" and not claim.created_by.startswith("import:git")
            entry = _claim(claim, piece.claim)
            yield from _with_evidence(entry, min(100, standing + 15 * has_outcome), claim.evidence)
    for claim in chosen.routine:
        yield from _with_evidence(_claim(claim, claim), ROUTINE, claim.evidence)


def _claim(claim: ClaimView, piece: ClaimView) -> Entry:
    passages = ((claim.field, claim.text), ("theme", piece.theme), ("detail", claim.detail))
    return Entry(
        tuple(each for each in passages if each[1]),
        (),
        claim.id,
        claim.proof,
        claim.text,
        claim.months or piece.months,
        claim.private or piece.private,
        next((item.url or item.label for item in claim.evidence if not item.flawed), ""),
    )


def _with_evidence(
    entry: Entry, standing: int, evidence: Sequence[EvidenceView]
) -> Iterator[tuple[Entry, int]]:
    def extended(entry: Entry, items: Sequence[EvidenceView]) -> Entry:
        shas = [commit_sha(item.location) for item in items]
        texts = [
            f"{'' if item.description == entry.text else item.description} "
            f"{'' if sha else item.location}".strip()
            for item, sha in zip(items, shas, strict=True)
        ]
        passages = (*entry.passages, *(("evidence", text) for text in texts if text))
        ids = tuple(item.id for item, text in zip(items, texts, strict=True) if text)
        return Entry(passages, tuple(filter(None, shas)), *entry[2:-1], ids)

    if standing != ROUTINE and len(evidence) <= _MOST_EVIDENCE:
        yield extended(entry, evidence) if evidence else entry, standing
        return
    yield entry, standing
    bare = entry._replace(passages=())
    for item in evidence:
        dated = bare._replace(months=(item.date[:7],)) if item.date else bare
        yield extended(dated, [item]), standing


def analyze(entry: Entry) -> Analyzed:
    positions: dict[str, str] = {}
    weights: dict[str, float] = {}
    start = length = 0
    for field, text in entry.passages:
        words, weight = tokens(text), _WEIGHTS.get(field, TEXT)
        placed = list(zip(map(chr, range(start, sys.maxunicode)), words, strict=False))
        if extras := _extra_terms(words, field, text):
            placed += [(at, extra) for at, word in placed for extra in extras.get(word, ())]
        for at, word in placed:
            if word in positions:
                positions[word] += at
            else:
                positions[word], weights[word] = at, weight
        start += len(words) + 1  # The gap keeps a phrase within one passage.
        length += len(words) if weight >= TEXT else 0
    marks = [COMMIT + sha[:COMMIT_DIGITS] for sha in entry.commits]
    for mark in marks + [MONTH + month for month in entry.months]:
        positions[mark], weights[mark] = chr(0), TEXT
    return Analyzed(positions, weights, min(length, _LONGEST) or _LONGEST // 4)


@functools.lru_cache(maxsize=1 << 16)
def is_ambiguous(word: str) -> bool:
    """Whether a technology's name is also an ordinary word, as `go` and `node` are."""
    return bool(technologies.canonical(word)) and not technologies.mentioned(f"with {word} and")


def _extra_terms(words: list[str], field: str, text: str) -> dict[str, list[str]]:
    """What else a token is found under: as a name, or by the parts of `PaymentGateway`."""
    extras = {
        name: parts for name, parts in camel_parts(text).items() if not technologies.canonical(name)
    }
    if ambiguous := set(filter(is_ambiguous, words)):
        listed = field in ("language", "technology", "tags")
        named = () if listed else technologies.mentioned(text)
        for word in ambiguous:
            initials = len(word) == 2 and re.search(rf"(?a)\b{word.upper()}\b", text)
            if listed or initials or technologies.canonical(word) in named:
                extras[word] = [AS_A_NAME + word]
    return extras
