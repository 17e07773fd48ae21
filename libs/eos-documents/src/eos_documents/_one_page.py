"""Choose what fits on one page. The HTML page, the Word file and JSON Resume all show this."""

import itertools
import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from eos_core import (
    ClaimView,
    Context,
    ExperienceView,
    NextStep,
    Notice,
    Piece,
    Theme,
    View,
    highlights,
    in_language,
    phrases,
    web_url,
)
from eos_documents._career import HONOURS, Entry, career
from eos_documents._emptiness import explain_empty
from eos_documents._lines import bare_address, code_spans, home_page, position
from eos_documents._measuring import LINES, lines_of
from eos_documents._messages import tr
from eos_documents._options import TailoredOptions
from eos_documents._posting import SLIGHT, Scores, scores_for
from eos_documents._records import records_of
from eos_documents._skills import Skill, skills_line, skills_of

# How many records of each kind get their place before any gets a second bullet.
_FIRST = {"job": 5, "education": 2, "project": 3, "award": 4, "certificate": 2, "publication": 2}
_BULLETS, _SKILLS = 8, 12
# In lines, like the space that the formats leave around these parts.
_NAME, _HEADING, _GAP = 2, 2, 0.4


@dataclass(frozen=True)
class Bullet:
    """A claim, between its theme and a count of the evidence that no link can show."""

    before: str
    claim: ClaimView
    text: str
    after: str

    def __str__(self) -> str:
        words = "".join(part for part, _ in code_spans(self.text))
        return self.before + words + self.after


@dataclass
class Item:
    """A record on the page. Every text is ready to print, in the document's language."""

    record: ExperienceView
    title: str
    dates: str
    lines: list[str]
    """What it is, and the user's part in it."""
    link: str | None
    within: ExperienceView | None
    """The job or degree that it stands under."""
    bullets: list[Bullet] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    kind: str
    heading: str
    items: list[Item]


@dataclass(frozen=True)
class OnePage:
    name: str
    headline: str
    contacts: list[tuple[str, str | None]]
    """Each with the address that it links to, if it is safe to link."""
    sections: list[Section]
    skills_heading: str
    skills: list[Skill]
    skills_line: str


def one_page(view: View, options: TailoredOptions, ctx: Context) -> OnePage:
    """With `options.all`, everything, however many pages that takes."""
    scores, records = scores_for(view, options, ctx), records_of(view, options.language)
    entries = [entry for entry in career(records, scores) if options.all or entry.kind != "log"]
    with in_language(options.language):
        page = _Page(view, entries, scores, options.all).filled()
    shown = {item.record.id for section in page.sections for item in section.items}
    if not records:
        explain_empty(view, ctx)
    elif left := [r.title for entry in entries for r in entry if r.id not in shown]:
        names = textwrap.shorten(phrases.listed(left), 200, placeholder="…")
        step = NextStep(tr("Put a claim and its record first"), ("claim", "pin", "ID", "CLAIM"))
        text = tr("There was no room on the page for: {titles}", titles=names)
        ctx.notify(Notice(text, "info", steps=(step,)))
    if records and not (view.profile.name and view.profile.email):
        key = "profile.email" if view.profile.name else "profile.name"
        step = NextStep(tr("Fill in your profile"), ("config", "set", key, "VALUE"))
        lack = (
            tr("The page has no e-mail address.")
            if view.profile.name
            else tr("The page has no name.")
        )
        ctx.notify(Notice(lack, "info", steps=(step,)))
    return page


class _Page:
    """Takes records and bullets in the order of their importance, for as long as they fit."""

    def __init__(self, view: View, entries: list[Entry], scores: Scores, everything: bool) -> None:
        self._profile, self._entries, self._scores = view.profile, entries, scores
        self._everything = everything
        self._room = float("inf") if everything else float(LINES)
        self._items: dict[str, Item] = {}
        self._waiting: dict[str, list[Piece]] = {}
        self._themes: dict[str, dict[str, Theme]] = {}
        self._kinds: set[str] = set()

    def filled(self) -> OnePage:
        profile, url = self._profile, web_url(self._profile.url)
        name, headline = _clipped(profile.name, 1, scale=2), _clipped(profile.headline, 6)
        mail = (
            f"mailto:{profile.email}" if re.fullmatch(r"[\w.+-]+@[\w.-]+", profile.email) else None
        )
        links = [(profile.phone, None), (profile.email, mail)]
        links += [(bare_address(url) if url else profile.url, url)]
        contacts = [(_clipped(text, 1), link) for text, link in links if text]
        skills, skills_text = self._skills()
        self._room -= _NAME + lines_of(headline) + lines_of(" · ".join(t for t, _ in contacts))
        self._room -= lines_of(skills_text) + _HEADING * bool(skills)
        self._choose()
        sections = []
        for (kind, heading), entries in itertools.groupby(
            self._entries, lambda e: (e.kind, e.heading)
        ):
            items = [self._items[r.id] for entry in entries for r in entry if r.id in self._items]
            if items:
                posts = {item.record.type for item in items if not item.within}
                heading = tr("Internships") if posts == {"internship"} else heading
                sections.append(Section(kind, heading, items))
        if _is_a_graduate(self._entries):
            sections.sort(key=lambda section: section.kind != "education")
        return OnePage(name, headline, contacts, sections, tr("Skills"), skills, skills_text)

    def _skills(self) -> tuple[list[Skill], str]:
        skills = skills_of(record for entry in self._entries for record in entry)
        for limit in range(len(skills) if self._everything else _SKILLS, 0, -1):
            line = skills_line(skills[:limit])
            if self._everything or lines_of(line) <= 3:
                return skills[:limit], line
        return [], ""

    def _choose(self) -> None:
        places = [(entry, record) for entry in self._entries for record in entry]
        pinned = [(e, r) for e, r in places if any(claim.pinned for claim in r.claims)]
        for entry, record in pinned:
            self._add_record(entry, record)
            while any(piece.claim.pinned for piece in self._waiting.get(record.id, ())):
                self._add_bullet(record.id)
        for kind, number in _FIRST.items():
            for entry in [entry for entry in self._entries if entry.kind == kind][:number]:
                self._add_record(entry, entry.record)
        for entry in [entry for entry in self._entries if entry.record.id in self._items]:
            for project in entry.projects[:2]:
                self._add_record(entry, project)
        self._add_bullets(turns=3)
        for entry, record in places:
            self._add_record(entry, record)
        self._add_bullets(turns=max(map(len, self._waiting.values()), default=0))

    def _add_bullets(self, turns: int) -> None:
        """A bullet for each record in turn. What a posting asks for doesn't wait for its turn."""
        queue = [
            (not self._is_asked_for(id, piece), turn, id)
            for id, pieces in self._waiting.items()
            for turn, piece in enumerate(pieces[:turns])
        ]
        for _, _, id in sorted(queue, key=lambda each: each[:2]):
            self._add_bullet(id)

    def _is_asked_for(self, id: str, piece: Piece) -> bool:
        return any(claim.id in self._scores.get(id, ()) for claim in (piece.claim, *piece.story))

    def _take(self, lines: float) -> bool:
        fits = lines <= self._room
        self._room -= lines * fits
        return fits

    def _add_record(self, entry: Entry, record: ExperienceView) -> None:
        """With its first bullet, since a title alone says little."""
        within = None if record is entry.record else entry.record
        if within:
            self._add_record(entry, within)
        if record.id in self._items or (within and within.id not in self._items) or self._room < 1:
            return
        chosen = highlights(
            record,
            pieces=None if self._everything else _BULLETS,
            prefer=self._scores.get(record.id),
        )
        item = _item(record, within, self._everything)
        self._themes[record.id] = {theme.name: theme for theme in chosen.themes}
        pieces = [*chosen.chosen, *map(Piece, chosen.routine)]
        if not self._everything:
            pieces = self._without_slight(record.id, chosen.chosen)
        height = _GAP + lines_of(f"{item.title} mm {item.dates}", scale=1.1, indent=1.2)
        height += sum(
            lines_of(line, indent=1.2) for line in (*item.lines, bare_address(item.link or ""))
        )
        height += _HEADING * (entry.kind not in self._kinds)
        if self._room >= height + bool(pieces) and self._take(height):
            self._kinds.add(entry.kind)
            self._items[record.id], self._waiting[record.id] = item, pieces
            self._add_bullet(record.id)

    def _without_slight(self, id: str, pieces: Sequence[Piece]) -> list[Piece]:
        """An empty line is better than a trifle, unless the user or the posting wants it."""
        least = SLIGHT * max((piece.claim.weight for piece in pieces), default=0)
        # Beside the bullets that the user wrote for a resume, a lone commit subject is one too.
        is_written = sum(piece.claim.created_by == "import:resume" for piece in pieces) > 1
        return [
            piece
            for piece in pieces
            if not 0
            < piece.claim.weight
            < (math.inf if is_written and not piece.claim.theme else least)
            or piece.claim.pinned
            or piece.story
            or self._is_asked_for(id, piece)
        ]

    def _add_bullet(self, id: str) -> None:
        if not self._waiting[id]:
            return
        item, piece = self._items[id], self._waiting[id].pop(0)
        story = piece.story if self._everything else piece.results[:1]
        theme = self._themes[id].pop(piece.claim.theme, None)  # It is introduced once.
        bullets = [_bullet(piece.claim, item.record, theme)]
        bullets += [_bullet(claim, item.record, None) for claim in story]
        if self._take(sum(lines_of(str(bullet), indent=2.4) for bullet in bullets)):
            # A theme's further pieces stand under the one that introduces it.
            themes = [each.claim.theme for each in item.bullets]
            at = len(themes)
            if piece.claim.theme and piece.claim.theme in themes:
                at -= themes[::-1].index(piece.claim.theme)
                while at < len(themes) and item.bullets[at].claim.about:
                    at += 1
            item.bullets[at:at] = bullets


def _is_a_graduate(entries: list[Entry]) -> bool:
    """Whoever has had no job but internships, and no work since their studies, opens with them."""
    studied = [e.record.period for e in entries if e.kind == "education"]
    left = max((period.end or "9999" for period in studied), default="")[:4]
    jobs = any(e.kind == "job" and e.record.type != "internship" for e in entries)
    return not jobs and all((e.record.period.end or "")[:4] <= left for e in entries)


def _item(record: ExperienceView, within: ExperienceView | None, whole: bool) -> Item:
    facts = [fact for fact in position(record) if not within or fact != within.organization]
    description = " ".join(record.description.split())
    lines = [description if whole else _first_sentences(description)]
    if record.type not in HONOURS:
        lines.append(phrases.role(record.facts))
    title = " · ".join((" ".join(record.title.split()), *facts))
    return Item(
        record,
        # An application form sees no indent, and would take the project for another job.
        title=tr("Project: {title}", title=title) if within and not record.role else title,
        dates=phrases.period(record.period),
        lines=list(filter(None, lines)),
        link=home_page(record),
        within=within,
    )


def _bullet(claim: ClaimView, record: ExperienceView, theme: Theme | None) -> Bullet:
    count = phrases.backing([claim]) if record.shared or claim.broken or claim.not_own else ""
    before = ""
    if theme:
        size = phrases.counted({"commit": theme.commits})
        about = tr(", ").join(filter(None, (phrases.years(theme.months), size)))
        before = tr("{theme}: ", theme=theme.name + (about and tr(" ({count})", count=about)))
    return Bullet(
        before,
        claim,
        " ".join(phrases.claim_text(claim).split()),
        count and tr(" ({count})", count=count),
    )


def _first_sentences(text: str) -> str:
    """As many whole sentences as fit in two lines, or else the first if it fits in three."""
    kept = ""
    for end in re.finditer(r"[.!?](?= [^a-z])|[。！？]|$", text):
        if lines_of(text[: end.end()], indent=1.2) > (2 if kept else 3):
            break
        kept = text[: end.end()]
    return kept


def _clipped(text: str, lines: int, scale: float = 1) -> str:
    text = " ".join(text.split())
    while lines_of(text, scale=scale) > lines:
        text = text[: min(len(text) * 9 // 10, 2000)] + "…"
    return text
