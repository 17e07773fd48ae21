"""Choose the passage that a finding shows, and mark the matches in it."""

from collections.abc import Sequence
from typing import NamedTuple

from eos_search.finding.matching import SHA, cited
from eos_search.index.entries import AS_A_NAME, Entry
from eos_search.question.concepts import Concept
from eos_text import camel_parts, spans, tokens

_LONGEST, _SURROUND = 240, 100
Marks = list[tuple[int, int]]


class Snippet(NamedTuple):
    field: str
    text: str
    highlights: tuple[tuple[int, int], ...]
    evidence: str | None
    """The id of the item that it is from."""


def snippet(entry: Entry, concepts: Sequence[Concept]) -> Snippet:
    """The passage that holds the most concepts, and of those the weightiest."""
    ids = [None] * (len(entry.passages) - len(entry.evidence)) + list(entry.evidence)
    marked = [
        (field, text, _marks(text, concepts), id)
        for (field, text), id in zip(entry.passages, ids, strict=True)
        if field != "language"
    ]
    nothing: tuple[str, str, list[Marks], None] = ("evidence", entry.text, [], None)
    field, text, found, id = max(marked, key=lambda each: len(each[2]), default=nothing)
    text, marks = _cut(text, _joined([mark for marks in found for mark in marks]))
    typed = [word for concept in concepts if SHA.fullmatch(word := concept.text.lower())]
    for sha in [sha[:7] for word in typed for sha in cited(word, entry.commits)][:3]:
        field = field if entry.claim else "evidence"
        text = f"{text} ({sha})".lstrip()
        marks.append((len(text) - len(sha) - 1, len(text) - 1))
    return Snippet(field, text, tuple(marks), id)


def _marks(text: str, concepts: Sequence[Concept]) -> list[Marks]:
    """For each concept that the text holds, where it stands."""
    words, places, parts = tokens(text), spans(text), camel_parts(text)
    starts: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        for term in (word, AS_A_NAME + word, *parts.get(word, ())):
            starts.setdefault(term, []).append(at)
    found = (
        [
            (places[at][0], places[at + len(run) - 1][1])
            for run in concept.spellings
            for at in (starts.get(run[0], ()) if run else ())
            if tuple(words[at + 1 : at + len(run)]) == run[1:]
        ]
        for concept in concepts
        if concept.role != "bonus" or "_" in concept.text
    )
    return [marks for marks in found if marks]


def _cut(text: str, marks: Marks) -> tuple[str, Marks]:
    if len(text) <= _LONGEST:
        return text, marks
    from whoosh.analysis.acore import Token
    from whoosh.highlight import PinpointFragmenter

    matched = [Token(startchar=start, endchar=end) for start, end in marks]
    fragmenter = PinpointFragmenter(_LONGEST, _SURROUND, autotrim=text.isascii(), charlimit=0)
    fragments = fragmenter.fragment_matches(text, matched)
    best = max(fragments, key=lambda fragment: len(fragment.matches), default=None)
    start, end = (best.startchar, best.endchar) if best else (0, _LONGEST)
    before, after = "…" if start else "", "…" if end < len(text) else ""
    shift = len(before) - start
    kept = [(a + shift, min(b, end) + shift) for a, b in marks if start <= a < end]
    return before + text[start:end] + after, kept


def _joined(marks: Marks) -> Marks:
    """Marks that touch become one."""
    joined: Marks = []
    for start, end in sorted(marks):
        if joined and start <= joined[-1][1]:
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined
