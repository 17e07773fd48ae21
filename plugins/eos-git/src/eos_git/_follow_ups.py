"""Attach smaller changes to the larger piece of work that they prepare or finish.

The heaviest pieces are placed first, and each later one is compared with those leaders alone.
Comparing with whatever had joined them would chain a whole busy month into one claim.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from eos_git._pieces import Piece, best_title
from eos_git._subjects import Intent

DAY = 86_400
_WEEK = 7 * DAY
_REACH = 30 * DAY
# What the files, the words and the scope of a change count for, when a leader has all of them.
_FILES, _WORDS, _SCOPE = 0.75, 0.9, 0.3
# In a busy month, only the heaviest pieces that touch a file are candidates for its follow-ups.
_MOST_LEADERS = 6

_TEST_AFFIX = re.compile(r"^test_|_(?:test|spec)$|(?<=[a-z])Tests?$")
_NAMED_BY_FOLDER = {
    "index",
    "main",
    "mod",
    "lib",
    "init__",
    "page",
    "route",
    "readme",
    "models",
    "views",
    "urls",
    "utils",
    "types",
}

_Trait = tuple[str, str]


@dataclass(slots=True, eq=False)
class _Leader:
    piece: Piece
    start: int
    end: int


def attach_follow_ups(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces that remain when each follow-up has joined its leader."""
    rarity = _rarities(pieces)
    leaders: list[_Leader] = []
    index: dict[_Trait, dict[int, list[_Leader]]] = defaultdict(dict)
    for piece in sorted(pieces, key=lambda piece: (not piece.title.words, -piece.weight)):
        me = _Leader(piece, piece.steps[0].commit.time, piece.steps[-1].commit.time)
        traits = _traits(piece, rarity)
        months = range(me.start // _REACH - 1, me.end // _REACH + 2)
        likeness: dict[_Leader, float] = defaultdict(float)
        for trait, share in traits.items():
            by_month = index[trait]
            for leader in {one: None for month in months for one in by_month.get(month, ())}:
                likeness[leader] += share
        if best := _best_leader(me, likeness):
            _join(best.piece, piece)
            continue
        leaders.append(me)
        for month in {step.commit.time // _REACH for step in piece.steps}:
            for trait in traits:
                rivals = index[trait].setdefault(month, [])
                if len(rivals) < _MOST_LEADERS:
                    rivals.append(me)
    return [leader.piece for leader in leaders]


def _best_leader(me: _Leader, likeness: dict[_Leader, float]) -> _Leader | None:
    best, highest = None, _needed(me.piece)
    for leader, alike in likeness.items():
        if alike <= highest or (me.piece.pull_request and _stands_alone(me.piece, leader.piece)):
            continue
        score = alike * _nearness(max(leader.start - me.end, me.start - leader.end, 0))
        if score > highest and _may_head(leader.piece, me.piece):
            best, highest = leader, score
    return best


def _needed(piece: Piece) -> float:
    """The more a piece says for itself, the more alike a leader must be to take it in."""
    if not piece.title.words:
        return 0.15
    needed = {Intent.SUPPORT: 0.33, Intent.FEATURE: 0.7}.get(piece.title.intent, 0.5)
    return needed + (0.25 if piece.pull_request else 0)


def _stands_alone(piece: Piece, leader: Piece) -> bool:
    """Someone chose to make it a pull request of its own; only its words can say otherwise."""
    return bool(piece.title.words) and len(piece.title.words & leader.title.words) < 2


def _may_head(leader: Piece, piece: Piece) -> bool:
    """A few telling lines must not lend their title to a mass of unexplained work."""
    if piece.begins_history and not piece.title.words:
        return False
    return bool(piece.title.words) or not leader.title.words or piece.size <= 3 * leader.size + 60


def _nearness(seconds: int) -> float:
    """1 within a sitting, about 0.8 after two days, and about 0.4 after a month."""
    return 1 / (1 + 0.28 * math.sqrt(max(seconds / DAY - 0.5, 0)))


def _join(leader: Piece, piece: Piece) -> None:
    leader.steps += piece.steps
    # A large refactoring or test suite came first by weight, but the feature is what it was for.
    if (
        leader.title.intent is Intent.SUPPORT
        and not leader.pull_request
        and piece.title.intent is Intent.FEATURE
    ):
        leader.title = best_title(leader.steps)


def _traits(piece: Piece, rarity: dict[_Trait, float]) -> dict[_Trait, float]:
    """What a leader could share with a piece, each with the likeness that sharing it adds."""
    traits: dict[_Trait, float] = {}
    files = {path: math.sqrt(size) for path, size in islice(piece.files().items(), 12)}
    total = sum(files.values())
    for path, size in files.items():
        trait = _file_trait(path)
        traits[trait] = traits.get(trait, 0) + _FILES * rarity[trait] * size / total
    words = sorted(piece.title.words)
    for word in words:
        # In a long subject, a few shared words are already a lot.
        traits["word", word] = _WORDS * rarity["word", word] / max(len(words), 2) ** 0.8
    if scope := piece.title.scope:
        traits["scope", scope] = _SCOPE * rarity["scope", scope]
    return traits


@lru_cache(maxsize=1 << 16)
def _file_trait(path: str) -> _Trait:
    """A file goes by its bare name, which its test, its header and its page share with it."""
    folder, _, name = path.rpartition("/")
    stem = _TEST_AFFIX.sub("", name.lstrip("._").partition(".")[0]).lower()
    return "file", f"{folder}/{stem}" if stem in _NAMED_BY_FOLDER else stem


def _rarities(pieces: Sequence[Piece]) -> dict[_Trait, float]:
    """Near 1 for what belongs to one spell of work; lower for what is touched all the time."""
    uses: Counter[_Trait] = Counter()
    weeks: dict[_Trait, set[int]] = defaultdict(set)
    for piece in pieces:
        week = piece.steps[0].commit.time // _WEEK
        for trait in _named(piece):
            uses[trait] += 1
            weeks[trait].add(week)
    return {
        trait: (1 - count / (len(pieces) + 2)) ** 0.4 * (0.45 + 0.55 / len(weeks[trait]) ** 0.5)
        for trait, count in uses.items()
    }


def _named(piece: Piece) -> Iterable[_Trait]:
    yield from {_file_trait(path) for step in piece.steps for path in step.files}
    yield from (("word", word) for word in piece.title.words)
    yield "scope", piece.title.scope
