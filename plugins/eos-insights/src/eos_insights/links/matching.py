"""Find the checked piece of work behind a self-reported claim, which is called a bullet here.

A wrong link is worse than none, so every doubt ends in no match.
"""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eos_core import ClaimView, EvidenceView, ExperienceView, date_bounds
from eos_documents import JOBS
from eos_history import Intent, intent_of, topic_words
from eos_insights.wording.quantities import quantities
from eos_insights.wording.superlatives import superlatives
from eos_text import tokens

_MOSTLY = 0.75
_LEAD = 1.15  # How far the best piece must be ahead of one in another record.
_COMMITS = 5
_ASIDE = re.compile(r" \((?:partly )?co-authored\)$")
# What follows these says why or to what effect, which a commit's subject leaves out.
_PURPOSE = re.compile(r"[,;，；] ?| (?:so that|so|which|in order to|to (?:let|allow|make|help)) ")
_TAKES_AWAY = re.compile(
    r"(?i)\b(?:remov|drop|delet|deprecat|disabl|disallow|revert|retir|no longer|don'?t|stop)"
    r"|删除|移除|去除|去掉|废弃|禁用|回滚|下线"
)


class Match(NamedTuple):
    record: ExperienceView
    bullet: ClaimView
    source: ExperienceView
    piece: ClaimView
    words: tuple[str, ...]
    score: float

    @property
    def id(self) -> str:
        names = "\n".join((self.record.id, self.bullet.id, self.piece.id))
        return "ln_" + hashlib.sha256(names.encode()).hexdigest()[:8]

    @property
    def commits(self) -> list[EvidenceView]:
        """The one that the piece quotes comes first. Later ones may lie outside a job's time."""
        found = [item for item in _checked(self.piece) if _holds(self.record, item.date)]
        return found[:_COMMITS]


def _checked(claim: ClaimView) -> list[EvidenceView]:
    return [e for e in claim.evidence if e.kind == "commit" and e.verdict == "ok" and e.own]


def bullets_of(record: ExperienceView) -> list[ClaimView]:
    return [
        claim
        for claim in (*record.contribution, *record.solution, *record.result)
        if not (claim.evidence or claim.hidden or claim.pending or claim.about)
    ]


def _holds(record: ExperienceView, date: str | None) -> bool:
    """Whether a date may lie in a record's period."""
    if not date:
        return True
    start, end = record.period.start or "0001", record.period.end or "9999"
    first, last = date_bounds(date)
    return date_bounds(start)[0] <= last and first <= date_bounds(end)[1]


class _History:
    """The checked pieces of one record, the oldest first, by the words of their titles."""

    def __init__(self, record: ExperienceView) -> None:
        self.record = record
        self.name = topic_words(record.title)
        pieces = [c for c in record.contribution if not (c.routine or c.pending) and _checked(c)]
        self.pieces = sorted(pieces, key=lambda claim: (claim.months[:1], claim.date or ""))
        self.words = [topic_words(_ASIDE.sub("", claim.text)) - self.name for claim in self.pieces]
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        for at, words in enumerate(self.words):
            for word in words:
                self.holders[word].append(at)

    def weight(self, words: frozenset[str]) -> float:
        """A word counts for more the fewer pieces have it."""
        size = len(self.pieces) + 20
        return sum(math.log(size / max(1, len(self.holders.get(word, ())))) for word in words)

    def best(self, record: ExperienceView, bullet: ClaimView, related: bool) -> Match | None:
        said = topic_words(bullet.text) - self.name
        gist = topic_words(_PURPOSE.split(bullet.text)[0]) - self.name
        shares = Counter(at for word in gist for at in self.holders.get(word, ()))
        found = []
        for at in sorted(shares):
            piece, shared = self.pieces[at], said & self.words[at]
            of_piece = self.weight(shared) / self.weight(self.words[at])
            of_gist = self.weight(gist & shared) / self.weight(gist)
            if _distinct(shared) >= 2 and min(of_piece, of_gist) >= (0.5 if related else 0.6):
                fits = max(of_piece, of_gist) >= _MOSTLY
            else:  # "Added Trio support" is the piece that first brought Trio, and no later one.
                fits = (
                    related
                    and gist <= shared
                    and intent_of("", piece.text) is Intent.FEATURE
                    and not any(gist <= earlier for earlier in self.words[:at])
                )
            match = Match(record, bullet, self.record, piece, (), of_piece + of_gist)
            if fits and _same_deed(bullet.text, piece) and match.commits:
                found.append(match._replace(words=tuple(sorted(shared))))
        return max(found, key=lambda match: match.score, default=None)


def _distinct(words: frozenset[str]) -> int:
    """Chinese comes as overlapping pairs of characters, so four characters are two words."""
    characters = {each for word in words if not word.isascii() for each in word}
    return sum(word.isascii() for word in words) + len(characters) // 2


def _same_deed(bullet: str, piece: ClaimView) -> bool:
    """A fix, a test or a removal doesn't show that something was built, nor a commit a figure."""
    deed = _PURPOSE.split(bullet)[0]
    intents = {intent_of("", deed), intent_of("", piece.text)}
    if len(intents) > 1 and intents != {Intent.FEATURE, Intent.CHANGE}:
        return False
    if bool(_TAKES_AWAY.search(deed)) != bool(_TAKES_AWAY.search(piece.text)):
        return False
    source = f"{piece.text} {piece.detail}"
    return all(set(find(bullet)) <= set(find(source)) for find in (quantities, superlatives))


def _names(text: str, title: str) -> bool:
    return f" {' '.join(tokens(title))} " in f" {' '.join(tokens(text))} "


def _related(record: ExperienceView, source: ExperienceView) -> bool:
    """Whether something besides the dates says that `source` is work done in `record`."""
    if record.id in (source.id, source.parent):
        return True
    pages = {item.url for item in source.evidence if item.kind == "repo" and item.url}
    cites = any(item.url in pages for item in record.evidence)
    return cites or _names(
        f"{record.title} {record.organization} {record.description}", source.title
    )


def find_matches(
    records: Sequence[ExperienceView], sources: Sequence[ExperienceView]
) -> Iterator[Match]:
    """At most one for each bullet."""
    histories = [history for history in map(_History, sources) if history.pieces]
    for record in records:
        near = [
            (history, _related(record, history.record))
            for history in histories
            if history.record.parent in (None, record.id, record.parent)
            or history.record.id == record.id
        ]
        if any(related for _, related in near) and record.type not in JOBS:
            near = [each for each in near if each[1]]  # A project is its own repository's work.
        for bullet in bullets_of(record):
            found: list[Match] = []
            for history, related in near:
                related = related or _names(bullet.text, history.record.title)
                if related or record.period.start:
                    found += filter(None, [history.best(record, bullet, related)])
            found.sort(key=lambda match: -match.score)
            if found and (len(found) == 1 or found[0].score >= _LEAD * found[1].score):
                yield found[0]
