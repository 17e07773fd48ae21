"""The one choice of what a reader meets first: pinned claims, then themes and pieces by weight."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from eos_core._base.code_titles import only_names_code
from eos_core._base.text import HAN
from eos_core._views.shown import ClaimView, ExperienceView, ReleaseView

# A theme whose best piece has less than this share of the best theme's has no place kept for it.
_SLIGHT = 0.3
# Pieces that are titled only by their files are chosen only to make up this many.
_FEWEST = 3
_NEARLY_ALL = 0.75


@dataclass(frozen=True)
class Piece:
    """A piece of work, with its story: the challenges, solutions and results that are about it."""

    claim: ClaimView
    story: tuple[ClaimView, ...] = ()

    @property
    def results(self) -> tuple[ClaimView, ...]:
        """What came of it. A result that is about no piece is a piece of its own."""
        return tuple(claim for claim in self.story if claim.field == "result")


@dataclass(frozen=True)
class Theme:
    """Pieces of work under one name. The size, span and releases count those in `rest` too."""

    name: str
    pieces: tuple[Piece, ...]
    """Those that were chosen, the best first."""
    rest: tuple[Piece, ...]

    @cached_property
    def claims(self) -> tuple[ClaimView, ...]:
        """The claim of every piece, whether chosen or not."""
        return tuple(piece.claim for piece in (*self.pieces, *self.rest))

    @property
    def commits(self) -> int:
        """How many commits stand behind it."""
        return sum(claim.counts["commit"] for claim in self.claims)

    @property
    def weight(self) -> float:
        """How much it mattered, beside the record's other themes."""
        return _weight((*self.pieces, *self.rest))

    @cached_property
    def months(self) -> tuple[str, ...]:
        """The months in which it was worked on, in order."""
        return tuple(sorted({month for claim in self.claims for month in claim.months}))

    @property
    def releases(self) -> tuple[ReleaseView, ...]:
        """The releases that brought some of it, the oldest first."""
        releases = {claim.release for claim in self.claims if claim.release}
        return tuple(sorted(releases, key=lambda release: (release.date or "", release.name)))


@dataclass(frozen=True)
class Highlights:
    """A record's claims in the order of reading. Each claim stands in exactly one place."""

    pinned: tuple[Piece, ...]
    themes: tuple[Theme, ...]
    """Those that have a chosen piece, the weightiest first."""
    others: Theme
    """The pieces that have no theme. Its name is empty."""
    more_themes: tuple[Theme, ...]
    """Those for which there was no room. All their pieces are in their `rest`."""
    routine: tuple[ClaimView, ...]
    unplaced: tuple[ClaimView, ...]
    """With `dated_only`, the claims that may lie outside the view's period."""
    chosen: tuple[Piece, ...]
    """The pinned and the chosen pieces as one list, the best first."""

    @property
    def left_out(self) -> int:
        """How many pieces there was no room for."""
        return sum(len(theme.rest) for theme in (*self.themes, self.others, *self.more_themes))


def highlights(
    record: ExperienceView,
    *,
    pieces: int | None = None,
    themes: int | None = None,
    per_theme: int | None = None,
    prefer: Mapping[str, float] | None = None,
    dated_only: bool = False,
) -> Highlights:
    """Choose up to `pieces` pieces from up to `themes` themes. None is no limit.

    Pinned pieces are always chosen. Then come those in `prefer`, a score by claim id such as
    the match with a posting, then what the user wrote or told the story of. After that each theme
    gives its best piece, unless that is slight, before any gives a second. Equals keep the record's
    order. With a limit on `pieces`, work that the user has retold in their own words isn't chosen
    again, and pieces titled only by their files are a last resort. The period is that of the view
    that `record` came from.
    """
    unplaced = [claim for claim in record.claims if dated_only and claim.unplaced]
    claims = [claim for claim in record.claims if not (dated_only and claim.unplaced)]
    found = _pieces(claims)
    routine = [p.claim for p in found if p.claim.routine and not (p.story or _is_pinned(p))]
    upkeep = {claim.id for claim in routine}
    standing = {piece.claim.id: _standing(piece, prefer or {}) for piece in found}
    ranked = sorted(
        (piece for piece in found if piece.claim.id not in upkeep),
        key=lambda piece: (*standing[piece.claim.id], piece.claim.weight),
        reverse=True,
    )
    pinned = [piece for piece in ranked if _is_pinned(piece)]
    groups: dict[str, list[Piece]] = defaultdict(list)
    for piece in ranked:
        if not _is_pinned(piece):
            groups[piece.claim.theme].append(piece)
    others = groups.pop("", [])
    names = sorted(
        groups,
        key=lambda name: (standing[groups[name][0].claim.id][0], _weight(groups[name])),
        reverse=True,
    )
    bare = [] if pieces is None else [p for p in ranked if not (p.story or p.claim.pinned)]
    retold = _retold(bare, claims)
    untitled = [
        p
        for p in bare
        if only_names_code(p.claim.text, p.claim.created_by) and p.claim.id not in retold
    ]
    passed = retold.union(piece.claim.id for piece in untitled)
    *telling, loose = (
        [piece for piece in members if piece.claim.id not in passed]
        for members in (*map(groups.__getitem__, names), others)
    )
    candidates = _in_turns([each[:per_theme] for each in telling if each][:themes], loose)
    candidates.sort(key=lambda piece: standing[piece.claim.id], reverse=True)
    if pieces is not None:
        candidates = _without_repeats(candidates, pinned)
        candidates += untitled[: max(0, _FEWEST - len(pinned) - len(candidates))]
    chosen = candidates[: None if pieces is None else max(0, pieces - len(pinned))]
    ids = {piece.claim.id for piece in chosen}

    def theme(name: str, members: list[Piece]) -> Theme:
        taken = tuple(piece for piece in members if piece.claim.id in ids)
        return Theme(name, taken, tuple(piece for piece in members if piece.claim.id not in ids))

    every = [theme(name, groups[name]) for name in names]
    return Highlights(
        pinned=tuple(pinned),
        themes=tuple(each for each in every if each.pieces),
        others=theme("", others),
        more_themes=tuple(each for each in every if not each.pieces),
        routine=tuple(routine),
        unplaced=tuple(unplaced),
        chosen=(*pinned, *chosen),
    )


def _pieces(claims: Sequence[ClaimView]) -> list[Piece]:
    heads = {claim.id for claim in claims if not claim.about}
    stories: dict[str, list[ClaimView]] = defaultdict(list)
    for claim in claims:
        if claim.about in heads:
            stories[claim.about].append(claim)
    return [Piece(c, tuple(stories.get(c.id, ()))) for c in claims if c.about not in heads]


def _is_pinned(piece: Piece) -> bool:
    return piece.claim.pinned or any(claim.pinned for claim in piece.story)


def _retold(pieces: Sequence[Piece], claims: Sequence[ClaimView]) -> set[str]:
    """The imported pieces that a sentence for readers tells too: it cites their leading evidence,
    or it is from a resume and has nearly all their words."""
    written = [claim for claim in claims if _is_written_for_readers(claim) and not claim.about]
    cited = {item.id for c in written if c.field == "contribution" for item in c.evidence}
    bullets = [_words(claim) for claim in written if claim.created_by == "import:resume"]

    def is_told(claim: ClaimView) -> bool:
        if claim.evidence and claim.evidence[0].id in cited:
            return True
        words = _words(claim) if bullets else set()
        return any(len(words & bullet) >= max(2, _NEARLY_ALL * len(words)) for bullet in bullets)

    imported = (p.claim for p in pieces if not _is_written_for_readers(p.claim))
    return {claim.id for claim in imported if is_told(claim)} if cited or bullets else set()


def _words(claim: ClaimView) -> set[str]:
    """Each Chinese character counts as a word."""
    return set(re.findall(rf"[{HAN}]|[^\W{HAN}]+", claim.text.casefold()))


def _standing(piece: Piece, prefer: Mapping[str, float]) -> tuple[float, bool]:
    """What counts before weight. The user's own words have none, and mustn't be lost for that."""
    own = not piece.claim.weight and _is_written_for_readers(piece.claim)
    told = any(map(_is_written_for_readers, piece.story))
    return max(prefer.get(claim.id, 0) for claim in (piece.claim, *piece.story)), own or told


def _is_written_for_readers(claim: ClaimView) -> bool:
    return claim.created_by == "import:resume" or not claim.created_by.startswith("import:")


def _without_repeats(pieces: list[Piece], pinned: list[Piece]) -> list[Piece]:
    """A second piece in the same words tells nothing, unless it has a story."""
    first = {piece.claim.text: piece for piece in reversed([*pinned, *pieces])}
    return [piece for piece in pieces if piece.story or first[piece.claim.text] is piece]


def _weight(pieces: Sequence[Piece]) -> float:
    """A few pieces that mattered outweigh many that hardly did, but one alone seldom does."""
    return sum(math.pow(piece.claim.weight, 1.5) for piece in pieces)


def _in_turns(themes: list[list[Piece]], others: list[Piece]) -> list[Piece]:
    """Each theme's best piece, then the rest by weight, which halves with each turn of a theme."""
    bests = [members[0] for members in themes if members]
    slight = _SLIGHT * max((piece.claim.weight for piece in bests), default=0)
    later = [
        (piece.claim.weight / 2**turn, piece)
        for members in themes
        for turn, piece in enumerate(members[1:30])
    ]
    later += [(piece.claim.weight, piece) for piece in others]
    later += [(piece.claim.weight, piece) for piece in bests if piece.claim.weight < slight]
    later += [(0, piece) for members in themes for piece in members[30:]]
    later.sort(key=lambda each: each[0], reverse=True)
    return [p for p in bests if p.claim.weight >= slight] + [piece for _, piece in later]
