"""Keeps of a model's entries only what the text says, and says of that very entry."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from eos_core import (
    CLAIM_FIELDS,
    TYPES,
    Claim,
    Experience,
    Period,
    UsageError,
    build_experience,
    date_bounds,
    parse_date,
)
from eos_core.technologies import canonical, mentioned
from eos_llm._extract.layout import has_year, opens_entry
from eos_llm._extract.models import Entry
from eos_llm._gate import Source, foreign_facts, judge, search_keys
from eos_llm._proposals import heading_of
from eos_llm._sentences import Sentence
from eos_llm._support import Finder

_ONGOING = re.compile(
    r"\b(?:present|current(?:ly)?|now|ongoing|today|since)\b|至今|目前|现在", re.I
)


class Grounding:
    """Gates the entries of one text. `withheld` then says what was kept out, without quoting it."""

    def __init__(self, written: list[Sentence], author: str) -> None:
        self._written = written
        self._author = author
        self.withheld: list[str] = []

    def drafts(self, entries: list[Entry]) -> Iterator[Experience]:
        starts: list[int | None] = []
        for entry in entries:
            starts.append(self._start(entry, starts))
        for entry, start in zip(entries, starts, strict=True):
            draft = None if start is None else self._draft(entry, self._section(start, starts))
            if draft:
                yield draft
            else:
                self.withheld.append("An experience that is not in the text was left out.")

    def _start(self, entry: Entry, taken: list[int | None]) -> int | None:
        """The sentence that opens an entry. Two jobs may have one title, so it looks around too."""
        named = search_keys(f"{entry.title}; {entry.organization}; {entry.role}")
        dated = named | search_keys(f"{entry.start[:4]} {entry.end[:4]}")
        keys = [search_keys(sentence.text) for sentence in self._written]
        labels = [label for label in (entry.title, entry.organization, entry.role) if label]

        def fit(index: int) -> tuple[int, bool, bool]:
            lines = [index]
            if index + 1 < len(keys) and self._written[index + 1].kind == "prose":
                lines.append(index + 1)
            found = len(dated & {key for line in lines for key in keys[line]})
            return found, index not in taken, self._written[index].kind != "item"

        naming = [
            index
            for index, sentence in enumerate(self._written)
            if any(_is_written(label, sentence.text) for label in labels)
            or 2 * len(named & keys[index]) > len(named)
        ]
        return max(naming, key=fit, default=None)

    def _section(self, start: int, starts: list[int | None]) -> list[Sentence]:
        """From an entry's opening to the next entry, whether or not the model listed that one."""
        written = self._written
        end = start + 1
        while end < len(written) and end not in starts and not opens_entry(written, end):
            end += 1
        # Some layouts put the dates on a line of their own above the title.
        if start and start - 1 not in starts and not has_year(written[start : min(end, start + 3)]):
            above = written[start - 1]
            if above.kind == "prose" and len(above.text) < 40 and has_year([above]):
                start -= 1
        return written[start:end]

    def _draft(self, entry: Entry, section: list[Sentence]) -> Experience | None:
        text = "\n".join(sentence.text for sentence in section)
        given = {"title": entry.title, "organization": entry.organization, "role": entry.role}
        labels = {name: label for name, label in given.items() if _is_label(label, text)}
        title = labels.get("title") or labels.get("role") or labels.get("organization")
        if not title:
            return None
        kind = entry.type.lower().replace(" ", "_")
        draft = build_experience(
            {**labels, "title": title, "type": kind if kind in TYPES else "other"}
        )
        draft.source.created_by = self._author
        draft.period = _period(entry, text)
        named = mentioned(text)
        draft.technology = [
            name
            for name in dict.fromkeys(entry.technology)
            if canonical(name) in named or (not canonical(name) and _is_written(name, text))
        ]
        lost = [name for name, label in given.items() if label and name not in labels]
        lost += ["start"] * bool(entry.start and not draft.period.start)
        lost += ["end"] * bool(entry.end and not (draft.period.end or draft.period.ongoing))
        lost += ["technology"] * (len(draft.technology) < len(set(entry.technology) - {""}))
        if lost:
            self.withheld.append(f"{title}: not in the text, so left out: {', '.join(lost)}.")
        self._add_claims(draft, entry, section)
        return draft

    def _add_claims(self, draft: Experience, entry: Entry, section: list[Sentence]) -> None:
        proposed = [
            (field, text) for field in CLAIM_FIELDS for text in getattr(entry, field) if text
        ]
        heading = heading_of(draft)
        sources = [(Source(sentence.text, heading), sentence.text) for sentence in section]
        finder = Finder([text for _, text in proposed], sources)
        kept = {section[0].text} if section[0].kind == "heading" else set()
        used: set[str] = set()
        for field, text in proposed:
            support = finder.find(text)
            used.update(support.origins if support.verdict == "supported" else support.origins[:1])
            if support.verdict == "not_found":
                self.withheld.append(
                    f"{draft.title}: a claim that is not in the text was left out."
                )
                continue
            if support.verdict == "overstated":
                text = support.origins[0]
                self.withheld.append(
                    f"{draft.title}: a claim said more than the text, so your sentence was kept."
                )
            if text not in kept:
                kept.add(text)
                getattr(draft, field).append(Claim(text=text, created_by=self._author))
        # Small models skip an entry's bullets, which would then be lost without a word.
        skipped = dict.fromkeys(
            s.text for s in section[1:] if s.kind == "item" and s.text not in used
        )
        draft.contribution += [Claim(text=text) for text in skipped]


def _is_written(label: str, text: str) -> bool:
    words, whole = (unicodedata.normalize("NFKC", each).casefold() for each in (label, text))
    pattern = r"\W*".join(map(re.escape, re.findall(r"\w+[+#]*", words)))
    return bool(pattern) and re.search(rf"(?<![a-z]){pattern}(?![a-z])", whole) is not None


def _is_label(label: str, text: str) -> bool:
    """Whether a title, an employer or a role is the text's. "Assistant manager" is no "Manager"."""
    if re.search(rf"(?i)(?:assistant|deputy|vice|junior|副)[ -]?{re.escape(label)}", text):
        return False
    return bool(label) and (_is_written(label, text) or judge(label, [Source(text)]).passed)


def _period(entry: Entry, text: str) -> Period:
    start, end = _date(entry.start, text), _date(entry.end, text)
    if start and end and date_bounds(start)[0] > date_bounds(end)[1]:
        return Period()
    ongoing = not end and bool(_ONGOING.search(entry.end) and _ONGOING.search(text))
    return Period(start=start, end=end, ongoing=ongoing)


def _date(proposed: str, text: str) -> str | None:
    """As much of a date as the text gives: models turn "2021" into "2021-01-01"."""
    try:
        date = parse_date(proposed)
    except UsageError:
        return None
    lines = [line for line in text.split("\n") if date[:4] in line]
    return next(
        (d for d in (date, date[:7], date[:4]) if lines and not foreign_facts(d, lines)), None
    )
