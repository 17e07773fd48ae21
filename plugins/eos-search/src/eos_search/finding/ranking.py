"""Put the concepts' matches together as findings, ranked by match and by the work's weight."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from eos_search.finding.matching import Match
from eos_search.index.entries import LABEL, ROUTINE, TITLE
from eos_search.index.store import Index
from eos_search.question.concepts import FORM, HINT, Concept

Found = Mapping[Concept, Mapping[int, Match]]

_SHORT_RECORD = 30  # In entries. A longer one holds almost any few words somewhere.
# What a concept scores for a piece that doesn't hold it, when its record does.
_BY_LABEL, _ELSEWHERE, _BY_TITLE_ALONE = 0.5, 0.2, 0.7
_WHOLE, _SHARPENS = 3.0, 1.15  # For words that stand side by side, and for a general word.
_ONE_OF_MANY = 0.8  # So that a record of 2,000 commits doesn't drown a small one.


class Finding(NamedTuple):
    entry: int
    score: float
    missing: tuple[Concept, ...] = ()


def worth(standing: int) -> float:
    return 0.05 if standing == ROUTINE else 0.2 + standing / 100


class Ranker:
    def __init__(self, index: Index, found: Found, admits: Callable[[int], bool]) -> None:
        self._index, self._found, self._admits = index, found, admits
        total = sum(map(len, index.entries.values()))
        self._rarity = {c: math.log(2 + total / (len(each) + 1)) for c, each in found.items()}
        self._context = {concept: self._context_of(each) for concept, each in found.items()}

    def _context_of(self, matches: Mapping[int, Match]) -> dict[int, float]:
        """What a concept is worth to every piece of a record, and of the projects under a job."""
        index, context, jobs = self._index, {}, {}
        for entry, match in matches.items():
            if match.strength <= HINT:
                continue
            entries = index.entries[record := index.record(entry)]
            if entry == entries.start and match.place >= LABEL:
                context[record] = _BY_TITLE_ALONE if match.place >= TITLE else _BY_LABEL
                if match.place >= TITLE:
                    jobs[index.summaries[record].id] = _BY_TITLE_ALONE
            elif len(entries) <= _SHORT_RECORD:
                context.setdefault(record, _ELSEWHERE)
        for record in index.entries if jobs else ():
            if (parent := index.summaries[record].parent) in jobs:
                context[record] = jobs[parent]
        return context

    def findings(self, needed: list[Concept], *, partial: bool = False) -> Iterator[Finding]:
        """The entries that hold every needed concept or, with `partial`, any of them."""
        index, found = self._index, self._found
        entries: Iterable[int] = {entry for concept in needed for entry in found[concept]}
        for concept in () if partial else needed:
            own, context = found[concept], self._context[concept]
            entries = [e for e in entries if e in own or index.record_of[e] in context]
        whole = sum(self._rarity[concept] for concept in needed)
        parts = [(c, found[c], self._context[c], self._rarity[c] / whole) for c in needed]
        extras = [(c.role == "bonus", found[c]) for c in found if c not in needed]
        for entry in filter(self._admits, entries):
            record, score, missing = index.record(entry), 0.0, []
            for concept, own, context, share in parts:
                match, around = own.get(entry), context.get(record, 0)
                score += share * max(match.score if match else 0, min(around, _BY_LABEL))
                if not (match or around):
                    missing.append(concept)
            for is_whole, own in extras:
                if entry in own:
                    score *= 1 + _WHOLE * own[entry].strength ** 2 if is_whole else _SHARPENS
            if len(index.entries[record]) > _SHORT_RECORD:
                score *= _ONE_OF_MANY
            yield Finding(entry, score * worth(index.standings[entry]), tuple(missing))

    def typed_first(self, needed: list[Concept]) -> list[Finding]:
        """What holds the keywords themselves leads their synonyms, whatever its weight."""
        found = (self._found[concept].items() for concept in needed)
        reworded = {entry for each in found for entry, match in each if match.strength < FORM}
        return [
            Finding(entry, (entry not in reworded) + score / (1 + score))
            for entry, score, _ in self.findings(needed)
        ]

    def _leading_work(self, needed: list[Concept], limit: int) -> list[Finding]:
        """The best pieces of the records whose title, employer or kind is all that was asked."""
        records = [
            record
            for record in self._context[needed[0]]
            if all(self._context[c].get(record) == _BY_TITLE_ALONE for c in needed)
        ]
        return best_pieces(self._index, records, self._admits, limit)

    def answers(self, needed: list[Concept], limit: int) -> list[Finding]:
        """To a question, a long record as a whole is a poorer answer than its best pieces."""
        findings = self._leading_work(needed, limit)
        for finding in self.findings(needed):
            entries = self._index.entries[self._index.record(finding.entry)]
            is_vague = finding.entry == entries.start and len(entries) > _SHORT_RECORD
            findings.append(finding._replace(score=finding.score / 3) if is_vague else finding)
        return findings


def best_pieces(
    index: Index, records: Iterable[int], admits: Callable[[int], bool], limit: int
) -> list[Finding]:
    """The highlights. Each record's next piece counts for less, so that several records show."""
    findings = []
    for record in records:
        head, *pieces = index.entries[record]
        pieces = [entry for entry in pieces if index.standings[entry] != ROUTINE and admits(entry)]
        if not pieces and admits(head) and len(index.entries[record]) <= _SHORT_RECORD:
            findings.append(Finding(head, _BY_LABEL * worth(index.standings[head])))
        turn, last = 0, None
        for entry in sorted(pieces, key=lambda entry: -index.standings[entry]):
            if len(pieces) > _SHORT_RECORD:  # A piece with many commits has an entry for each.
                claim = index.entry(entry).claim
                if claim in (last, None):
                    continue
                last = claim
            score = _BY_TITLE_ALONE * worth(index.standings[entry]) / (1 + turn / 12)
            findings.append(Finding(entry, score))
            if (turn := turn + 1) >= limit:
                break
    return heapq.nsmallest(limit, findings, key=order(index))


def order(index: Index) -> Callable[[Finding], tuple[bool, bool, float, int, int]]:
    """Routine work goes last. Records are numbered from the most recent, which wins a tie."""
    return lambda finding: (
        index.standings[finding.entry] == ROUTINE,
        bool(finding.missing),
        -finding.score,
        index.record(finding.entry),
        finding.entry,
    )


def distinct(index: Index, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The first finding of each claim, and of each record's head."""
    seen = set()
    for finding in findings:
        if (key := (index.record(finding.entry), index.entry(finding.entry).claim)) not in seen:
            seen.add(key)
            yield finding
