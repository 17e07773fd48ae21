"""Hold each requirement against the archive. It writes no claim, and gives the person no score."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from eos_core import UsageError, phrases
from eos_search._messages import tr
from eos_search.finding.matching import Match, falls_in, matches_of, view_period
from eos_search.finding.ranking import Finding, Ranker, distinct, order
from eos_search.index.entries import ROUTINE, TEXT
from eos_search.index.store import Index
from eos_search.posting import wording
from eos_search.posting.needs import Thing, Years, beside_a_degree, needs_of
from eos_search.posting.report import Figure, Judged, Report, Status, Work
from eos_search.posting.requirements import Requirement, requirements_in
from eos_search.posting.years import Span, span_of, span_of_all_work
from eos_search.question.concepts import SURE, Concept, Lexicon, Words
from eos_text import Topic

_SHOWN_PIECES, _WEIGHED_PIECES = 3, 12
_NONE, _SOME, _ALL = range(3)


class _Showing(NamedTuple):
    level: int
    findings: list[Finding]


def match_posting(posting: str, index: Index, topics: Sequence[Topic]) -> Report:
    judge = _Judge(index, Lexicon(index, topics, strict=True))
    judged = list(filter(None, map(judge.judge, requirements_in(posting))))
    if not judged:
        raise UsageError(
            tr("No requirements were found in the posting."),
            tr("List them one to a line, under a line that says “Requirements:”."),
        )
    scores: dict[str, dict[str, float]] = {}
    for entry, score in judge.scores.items():
        claims = scores.setdefault(index.summaries[index.record(entry)].id, {})
        if claim := index.entry(entry).claim:
            claims[claim] = round(claims.get(claim, 0) + score, 4)
    return Report(requirements=judged, scores=scores)


class _Judge:
    def __init__(self, index: Index, lexicon: Lexicon) -> None:
        self._index, self._lexicon = index, lexicon
        period = view_period(index)
        self._admits = falls_in(period, index) if period else lambda _: True
        self._proofs: dict[tuple[Words, str], dict[int, Match]] = {}
        self.scores: dict[int, float] = {}

    def judge(self, requirement: Requirement) -> Judged | None:
        """None for a duty that names nothing in particular."""
        text = requirement.text
        degree = [self._degree(text)] if wording.A_DEGREE.search(text) else []
        needs = needs_of(beside_a_degree(text) if degree else text, self._lexicon)
        if requirement.duty and not any(thing.anchors for each in needs.groups for thing in each):
            return None
        showings, missing = self._groups(needs.groups)
        figures = [self._figure(years, text) for years in needs.years]
        figure = min(figures, key=lambda each: each.years - each.asked, default=None)
        if figure and figure.at_most and not showings:
            showings = [_Showing(_ALL, self._jobs())]
        showings += degree
        levels = [each.level for each in showings] or [_NONE]
        levels += [_NONE] if figure and figure.years < figure.asked else []
        status: Status = "shown" if min(levels) == _ALL else "partial" if any(levels) else "missing"
        if degree and degree[0].level < _ALL:
            missing.append(tr("the degree"))
        return Judged(
            requirement=text,
            status=status,
            claims=self._choose(showings, 0.5 if requirement.optional or requirement.duty else 1),
            optional=requirement.optional,
            missing=missing,
            years=figure,
        )

    def _groups(self, groups: list[list[Thing]]) -> tuple[list[_Showing], list[str]]:
        showings, missing, loose = [], [], []
        has_anchor = any(thing.anchors for group in groups for thing in group)
        for group in groups:
            showing = self._any_of(group)
            if showing.level < _ALL:
                missing.append(" / ".join(thing.text for thing in group))
            # Ordinary words, found somewhere, show no part of a requirement that names more.
            is_loose = all(not t.anchors and (has_anchor or len(t.concepts) == 1) for t in group)
            if is_loose and showing.level and len(groups) > 1:
                loose += group[0].concepts
            else:
                showings.append(showing)
        return showings or ([self._thing(Thing(loose, 0, 0))] if loose else []), missing

    def _proof_of(self, concept: Concept) -> dict[int, Match]:
        """Where it is surely meant. Upkeep shows nothing, nor does a word in passing."""
        key, index = (concept.words, concept.role), self._index
        if key not in self._proofs:
            self._proofs[key] = {
                entry: match
                for entry, match in matches_of(concept, index).items()
                if match.strength >= SURE
                and match.place >= TEXT
                and index.standings[entry] != ROUTINE
            }
        return self._proofs[key]

    def _together(self, concepts: list[Concept]) -> list[Finding]:
        ranker = Ranker(self._index, {c: self._proof_of(c) for c in concepts}, self._admits)
        return sorted(ranker.answers(concepts, _WEIGHED_PIECES), key=order(self._index))

    def _thing(self, thing: Thing) -> _Showing:
        if findings := self._together(thing.concepts):
            return _Showing(_ALL, findings)
        # Of `Kubernetes operators`, Kubernetes is a part. Of `GPU performance`, performance is not.
        parts = [self._together([each]) for each in thing.names or thing.anchors]
        if not any(parts):
            return _Showing(_NONE, [])
        is_whole = all(parts) and len(parts) == len(thing.concepts)
        return _Showing(_ALL if is_whole else _SOME, _in_turns(parts))

    def _any_of(self, things: list[Thing]) -> _Showing:
        showings = [self._thing(thing) for thing in things]
        level = max(each.level for each in showings)
        return _Showing(level, _in_turns([s.findings for s in showings if s.level == level]))

    def _heads(self, *types: str) -> list[int]:
        records = sorted(r for r in self._index.entries if self._index.summaries[r].type in types)
        return [self._index.entries[record].start for record in records]

    def _jobs(self) -> list[Finding]:
        heads = self._heads("work", "internship") or [e.start for e in self._index.entries.values()]
        return [Finding(head, 1) for head in heads]

    def _degree(self, text: str) -> _Showing:
        """By its level, and by whether its field is a technical one if that is asked for."""
        asked = next((n for n, level in enumerate(wording.DEGREES) if level.search(text)), 0)
        heads, enough = self._heads("education"), []
        for head in heads:
            words = " ".join(text for _, text in self._index.entry(head).passages)
            is_finished = not self._index.summaries[self._index.record(head)].ongoing
            field = wording.TECHNICAL_FIELD
            fits = field.search(words) or not field.search(text)
            if (
                is_finished
                and fits
                and any(level.search(words) for level in wording.DEGREES[asked:])
            ):
                enough.append(head)
        level = _ALL if enough else _SOME if heads else _NONE
        return _Showing(level, [Finding(head, 1) for head in enough or heads])

    def _figure(self, years: Years, text: str) -> Figure:
        paid = bool(wording.PAID_WORK.search(text))
        spans = [
            (concept.text, span_of(concept, self._proof_of(concept), self._index))
            for concept in ((t.names or t.anchors)[0] for t in years.of)
        ] or [("", span_of_all_work(self._index, paid=paid))]
        subject, span = max(spans, key=lambda each: (len(each[1].known), len(each[1].possible)))
        label = subject or (tr("In jobs") if paid else tr("In all"))
        return _figure(years.asked, subject, label, span)

    def _choose(self, showings: list[_Showing], worth: float) -> list[Work]:
        """Each thing gives its best piece before any gives a second.

        A document gives every record its own few lines, so pieces are scored within their record.
        """
        findings = list(distinct(self._index, _in_turns([each.findings for each in showings])))
        places: Counter[int] = Counter()
        for finding in findings:
            places[record := self._index.record(finding.entry)] += 1
            if places[record] <= _SHOWN_PIECES:
                score = worth / places[record]
                self.scores[finding.entry] = self.scores.get(finding.entry, 0) + score
        works: dict[str, Work] = {}
        for work in (self._work(finding.entry) for finding in findings[:_WEIGHED_PIECES]):
            works.setdefault(work.text or work.title, work)
        return list(works.values())[:_SHOWN_PIECES]

    def _work(self, number: int) -> Work:
        summary = self._index.summaries[self._index.record(number)]
        entry = self._index.entry(number)
        fields = dict(entry.passages)
        labels = (fields.get(name, "") for name in ("role", "organization", "technology"))
        period = phrases.years((summary.start, summary.end), ongoing=summary.ongoing)
        return Work(
            experience=summary.id,
            title=summary.title,
            claim=entry.claim,
            text=entry.text or fields.get("description") or phrases.listed(labels),
            proof=entry.proof,
            date=entry.months[-1] if entry.months else period or None,
            link=entry.link,
            private=entry.private or summary.visibility == "private",
            draft=summary.status == "draft",
        )


def _in_turns(lists: list[list[Finding]]) -> list[Finding]:
    turns = zip_longest(*(each[: 4 * _WEIGHED_PIECES] for each in lists))
    return [finding for turn in turns for finding in turn if finding]


def _figure(asked: int, subject: str, label: str, span: Span) -> Figure:
    years, at_most = (len(months) * 10 // 12 / 10 for months in span)
    months = sorted(span.possible if at_most > years < asked else span.known)
    dates = [f"{month // 12}-{month % 12 + 1:02}" for month in months[:1] + months[-1:]]
    if not months:
        message = tr.mark("{subject}: no dated work.")
    elif years >= asked or at_most == years:
        message = tr.mark("{subject}: {years:g} years of dated work, {period}.")
    elif years:
        message = tr.mark("{subject}: {years:g} years of dated work, at most {most:g} in {period}.")
    else:
        message = tr.mark("{subject}: at most {most:g} years, within {period}.")
    return Figure(
        asked=asked,
        subject=subject,
        years=years,
        at_most=at_most,
        first=dates[0] if dates else None,
        last=dates[-1] if dates else None,
        text=tr(message, subject=label, years=years, most=at_most, period=phrases.years(dates)),
    )
