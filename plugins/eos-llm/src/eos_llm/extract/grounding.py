"""Keeps of a model's entries only what the text says, and says of that very entry."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from eos_core import CLAIM_FIELDS, TYPES, Claim, Experience, build_experience
from eos_core.technologies import canonical, mentioned
from eos_llm._messages import tr
from eos_llm.checks import compare, content_keys
from eos_llm.checks.matching import Index
from eos_llm.checks.roles import tells_of_action
from eos_llm.checks.sentences import Sentence
from eos_llm.extract.layout import dated_lists, has_year, opens_entry
from eos_llm.extract.models import Entry
from eos_llm.extract.periods import period_in

_FIELD = re.compile(r"[^:：,]{1,20}[:：]")
_LONGEST_FACT = 40
_SOMEONE_ELSE = (
    r"(?i)(?:\b(?:with|for|under|by|(?:support|help|assist)\w*|report\w* to) (?:the|our|my|an?) "
    r"|协助|配合|支持|向)"
)
_NOT_USED = re.compile(
    r"(?i)(?:(?:\bnot|n['’]t|\bnever) used? |\b(?:without|instead of) (?:using )?"
    r"|[未没不]有?使?用 ?)"
    r"[a-z][\w.+#-]*",
    re.ASCII,
)


class Grounding:
    """Checks the entries of one text. `withheld` says what was kept out, without quoting it."""

    def __init__(self, written: list[Sentence], author: str) -> None:
        self._written = written
        self._author = author
        self.withheld: list[str] = []

    def drafts(self, entries: list[Entry]) -> Iterator[Experience]:
        starts: list[int | None] = []
        for entry in entries:
            starts.append(self._start(entry, starts))
        covered: set[Sentence] = set()
        for entry, start in zip(entries, starts, strict=True):
            section = [] if start is None else self._section(start, starts)
            if section and (draft := self._draft(entry, section)):
                covered.update(section)
                yield draft
            else:
                self.withheld.append(tr("An experience that is not in the text was left out."))
        self.withheld += [
            tr("The model passed over “{entry}”, so it has no draft.", entry=opening.text[:80])
            for opening, first_item in dated_lists(self._written)
            if first_item not in covered
        ]

    def _start(self, entry: Entry, taken: list[int | None]) -> int | None:
        """The sentence that opens an entry. Two jobs may have one title, so it looks around too."""
        named = _keys(f"{entry.title}; {entry.organization}; {entry.role}")
        dated = named | _keys(f"{entry.start[:4]} {entry.end[:4]}")
        keys = [_keys(sentence.text) for sentence in self._written]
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
        about = _about_the_entry(section)
        head = "\n".join(sentence.text for sentence in about)
        own = {"role": re.sub(_SOMEONE_ELSE + re.escape(entry.role), " ", head)}
        labels = {
            name: label for name, label in given.items() if _is_label(label, own.get(name, head))
        }
        title = labels.get("title") or labels.get("role") or labels.get("organization")
        if not title:
            return None
        kind = entry.type.lower().replace(" ", "_")
        draft = build_experience(
            {**labels, "title": title, "type": kind if kind in TYPES else "other"}
        )
        draft.source.created_by = self._author
        draft.period = period_in(head if has_year(about) else text, entry.start, entry.end)
        text = _NOT_USED.sub(" ", text)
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
            self.withheld.append(
                tr(
                    "{title}: not in the text, so left out: {fields}.",
                    title=title,
                    fields=", ".join(lost),
                )
            )
        self._add_claims(draft, entry, section)
        return draft

    def _add_claims(self, draft: Experience, entry: Entry, section: list[Sentence]) -> None:
        """The model only chooses sentences and their fields. No word of its own is kept."""
        proposed = [(f, text) for f in CLAIM_FIELDS for text in getattr(entry, f) if text]
        lines = [s.text for s in (section[1:] if section[0].kind == "heading" else section)]
        index = Index([text for _, text in proposed], ((line, line) for line in lines))
        fields: dict[str, str] = {}
        for field, text in proposed:
            chosen = (
                [text]
                if text in lines
                else [line for match in index.matches(text)[:1] for line in match.origins]
            )
            fields = dict.fromkeys(chosen, field) | fields
            if not chosen:
                left_out = tr.mark("{title}: a claim that is not in the text was left out.")
                self.withheld.append(tr(left_out, title=draft.title))
        # Small models skip an entry's bullets, which would then be lost without a word.
        fields = {s.text: "contribution" for s in section[1:] if s.kind == "item"} | fields
        for line in dict.fromkeys(lines):
            if line in fields:
                getattr(draft, fields[line]).append(Claim(text=line))


def _keys(text: str) -> set[str]:
    return content_keys(text) | set(re.findall(r"\d{4}", text))


def _about_the_entry(section: list[Sentence]) -> list[Sentence]:
    """A section without the bullets that tell of the work: they name other people and dates."""
    return section[:1] + [
        line
        for line in section[1:]
        if line.kind != "item"
        or _FIELD.match(line.text)
        or (len(line.text) <= _LONGEST_FACT and not tells_of_action(line.text))
    ]


def _is_written(label: str, text: str) -> bool:
    words, whole = (unicodedata.normalize("NFKC", each).casefold() for each in (label, text))
    pattern = r"\W*".join(map(re.escape, re.findall(r"\w+[+#]*", words)))
    return bool(pattern) and re.search(rf"(?<![a-z]){pattern}(?![a-z])", whole) is not None


def _is_label(label: str, text: str) -> bool:
    """Whether a title, an employer or a role is the text's. "Assistant manager" is no "Manager"."""
    if re.search(rf"(?i)(?:assistant|deputy|vice|junior|副)[ -]?{re.escape(label)}", text):
        return False
    return bool(label) and (_is_written(label, text) or not compare(label, [text]).added)
