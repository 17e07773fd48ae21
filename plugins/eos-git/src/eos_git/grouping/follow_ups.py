"""Attach smaller changes to the larger piece of work that they prepare or finish.

The heaviest pieces are placed first, and each later one is compared with those leaders alone.
Comparing with whatever had joined them would chain a whole busy month into one claim.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from eos_git.grouping.pieces import Piece, best_title
from eos_history import Intent, is_tentative

DAY = 86_400
_WEEK = 7 * DAY
_REACH = 30 * DAY
# What the files, the words and the scope of a change count for, when a leader has all of them.
_FILES, _WORDS, _SCOPE = 0.75, 0.9, 0.3
_NEEDED = {Intent.SUPPORT: 0.33, Intent.FIX: 0.5, Intent.CHANGE: 0.5, Intent.FEATURE: 0.7}
_LARGE = 100
_MOST_FILES = 12
# In a busy month, only the heaviest pieces that touch a file are candidates for its follow-ups.
_MOST_LEADERS = 6

_TEST_AFFIX = re.compile(r"^test_|_(?:test|spec)$|(?<=[a-z])Tests?$")
_NAMED_BY_FOLDER = re.compile(
    "index|main|mod|lib|init__|page|route|readme|models|views|urls|utils|types"
)

_Trait = str
"""A word of a title, a `file:` or a `scope:`."""


@dataclass(slots=True, eq=False)
class _Leader:
    piece: Piece
    start: int
    end: int


def attach_follow_ups(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces that remain when each follow-up has joined its leader."""
    traits = {piece: _traits(piece) for piece in pieces}
    rarity = _rarities(traits)
    leaders: list[Piece] = []
    by_month: dict[int, dict[_Trait, list[_Leader]]] = defaultdict(dict)
    for piece in sorted(pieces, key=lambda piece: (not piece.title.words, -piece.effort)):
        me = _Leader(piece, piece.steps[0].commit.time, piece.steps[-1].commit.time)
        # What is unique to a piece can't be shared, and that is most of it.
        shares = {t: share * rarity[t] for t, share in traits.pop(piece).items() if t in rarity}
        months = range(me.start // _REACH - 1, me.end // _REACH + 2)
        if best := _best_leader(me, shares, map(by_month.__getitem__, months)):
            _join(best, piece)
            continue
        leaders.append(piece)
        if not piece.title.words:
            continue
        for month in {step.commit.time // _REACH for step in piece.steps}:
            index = by_month[month]
            for trait in shares:
                if len(rivals := index.setdefault(trait, [])) < _MOST_LEADERS:
                    rivals.append(me)
    return leaders


def _best_leader(
    me: _Leader, shares: dict[_Trait, float], months: Iterable[dict[_Trait, list[_Leader]]]
) -> Piece | None:
    best, highest = None, _needed(me.piece)
    for index in months:
        likeness: dict[_Leader, float] = {}
        for trait, share in shares.items():
            if trait in index:
                for leader in index[trait]:
                    likeness[leader] = likeness.get(leader, 0) + share
        for leader, alike in likeness.items():
            if alike > highest:
                score = alike * _nearness(max(leader.start - me.end, me.start - leader.end, 0))
                if score > highest and _may_head(leader.piece, me.piece):
                    best, highest = leader.piece, score
    return best


def _needed(piece: Piece) -> float:
    """The more a piece says for itself, the more alike a leader must be to take it in."""
    if not piece.title.words:
        return 0.15
    if is_tentative(piece.title.text):
        return _NEEDED[Intent.SUPPORT]
    large = piece.title.intent is not Intent.SUPPORT and piece.size >= _LARGE
    return _NEEDED[piece.title.intent] + (0.25 if piece.pull_request or large else 0)


def _may_head(leader: Piece, piece: Piece) -> bool:
    # What came after a release is no part of what that release brought.
    if leader.steps[0].release != piece.steps[0].release:
        return False
    if piece.title.words:
        # Someone chose to make it a pull request of its own; only its words can say otherwise.
        return not piece.pull_request or len(piece.title.words & leader.title.words) >= 2
    # A few telling lines must not lend their title to a mass of unexplained work.
    outweighs = piece.size > 3 * leader.size + 60
    return not (outweighs or piece.begins_history)


def _nearness(seconds: int) -> float:
    """1 within a sitting, about 0.8 after two days, and about 0.4 after a month."""
    return 1 / (1 + 0.28 * math.sqrt(max(seconds / DAY - 0.5, 0)))


def _join(leader: Piece, piece: Piece) -> None:
    leader.take(piece)
    # A large refactoring or test suite came first by weight, but the feature is what it was for.
    was_support = leader.title.intent is Intent.SUPPORT and piece.title.intent is Intent.FEATURE
    if (was_support and not leader.pull_request) or is_tentative(leader.title.text):
        leader.title = best_title(leader.steps)


def _traits(piece: Piece) -> dict[_Trait, float]:
    """What a leader could share with a piece, each with the likeness that sharing it adds."""
    words = sorted(piece.title.words)
    # In a long subject, a few shared words are already a lot.
    traits = dict.fromkeys(words, _WORDS / max(len(words), 2) ** 0.8)
    files = piece.files()
    roots = list(map(math.sqrt, islice(files.values(), _MOST_FILES)))
    total = sum(roots)
    for trait, root in zip(map(_file_trait, files), roots, strict=False):
        traits[trait] = traits.get(trait, 0) + _FILES * root / total
    if piece.title.scope:
        traits[f"scope:{piece.title.scope}"] = _SCOPE
    return traits


@lru_cache(maxsize=1 << 16)
def _file_trait(path: str) -> _Trait:
    """A file goes by its bare name, which its test, its header and its page share with it."""
    folder, _, name = path.rpartition("/")
    stem = _TEST_AFFIX.sub("", name.lstrip("._").partition(".")[0]).lower()
    return f"file:{folder}/{stem}" if _NAMED_BY_FOLDER.fullmatch(stem) else f"file:{stem}"


def _rarities(traits: dict[Piece, dict[_Trait, float]]) -> dict[_Trait, float]:
    """For each shared trait: near 1 if it belongs to one spell of work, less if it recurs."""
    weeks: dict[_Trait, list[int]] = defaultdict(list)
    for piece, named in traits.items():
        week = piece.steps[0].commit.time // _WEEK
        for trait in named:
            weeks[trait].append(week)
    return {
        trait: (1 - len(uses) / (len(traits) + 2)) ** 0.4 * (0.45 + 0.55 / len(set(uses)) ** 0.5)
        for trait, uses in weeks.items()
        if len(uses) > 1
    }
