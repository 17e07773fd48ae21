"""From a query to ranked hits."""

from __future__ import annotations

import heapq
from typing import Any

from eos_core import Context, Hit, SearchResult, View
from eos_search._correcting import Corrector
from eos_search._index import Index
from eos_search._matching import Match, Matcher, Matches, all_of
from eos_search._query import Query, Term, parse
from eos_search._ranking import rarity, score
from eos_search._snippets import snippet


class WhooshEngine:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def search(self, query: str, view: View, limit: int) -> SearchResult:
        with Index(view, self._ctx) as index:
            matcher = Matcher(index)
            corrector = Corrector(matcher)
            parsed = parse(query, matcher.is_one_name)
            clauses = _match(parsed, matcher, corrector)
            records = _selected(parsed, clauses, matcher, view)
            total = len(index.summaries)
            weighed = [[(each, rarity(len(each), total)) for each in clause] for clause in clauses]
            alternatives = [pair for clause in weighed for pair in clause]

            def matches(record: int) -> list[tuple[Match, float]]:
                return [(each[record], rare) for each, rare in alternatives if record in each]

            # Records are numbered from the most recent, which therefore wins a tie.
            ranked = heapq.nsmallest(
                limit, ((-score(matches(r), index.lengths[r]), r) for r in records)
            )
            hits = tuple(_hit(index, r, -negated, matches(r)) for negated, r in ranked)
            return SearchResult(hits, corrector.rewritten(query) if records else None)


def _match(query: Query, matcher: Matcher, corrector: Corrector) -> list[list[Matches]]:
    """For each clause, what each of its alternatives matches. Only what finds nothing is mended."""
    terms = (term for clause in query.required for each in clause for term in each)
    found = {term: matcher.term(term) for term in terms}

    def matched(clause: list[list[Term]]) -> list[Matches]:
        return [all_of(found[term] for term in each) for each in clause]

    for term in [term for term, matches in found.items() if not matches]:
        holders = [records for c in query.required if (records := set().union(*matched(c)))]
        likely = set.intersection(*holders) if holders else set()
        if (meant := corrector.correct(term, likely)) != term:
            found[term] = matcher.term(meant)
        if not found[term] and [[term]] in query.required:  # No later guess could bring a hit.
            break
    return [matched(clause) for clause in query.required]


def _selected(query: Query, clauses: list[list[Matches]], matcher: Matcher, view: View) -> set[int]:
    """A query that only leaves words out starts from every record."""
    summaries = matcher.index.summaries
    if clauses:
        records: set[int] = set.intersection(*(set().union(*clause) for clause in clauses))
    else:
        records = set(range(len(summaries) if query.excluded else 0))
    for terms in query.excluded:
        records -= all_of(matcher.term(term, apart=False) for term in terms).keys()
    allowed = {summary.id for summary in view.summaries()}
    return {record for record in records if summaries[record].id in allowed}


def _hit(index: Index, record: int, points: float, matches: list[tuple[Match, float]]) -> Hit:
    summary = index.summaries[record]
    about = (summary.id, summary.title, summary.status, round(points, 4))
    if not matches:
        return Hit(*about, field="title", snippet=summary.title)
    shown = snippet(index.passages(record), [each for m, _ in matches for each in m.pieces])
    proof: Any = shown.passage.proof
    return Hit(
        *about, shown.passage.field, shown.text, shown.highlights, shown.passage.claim, proof
    )
