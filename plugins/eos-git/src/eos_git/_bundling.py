"""Keep a long history readable: let its small pieces share claims, by year, sort and area."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from eos_git._pieces import Piece
from eos_git._subjects import Intent

# So few pieces can all be read, however small they are.
_READABLE = 36
# This much work keeps its own claim, as long as there is room.
_SUBSTANTIAL = 200
_SMALLEST_BUNDLE = 3

_Likeness = tuple[Intent | None, str | None]
"""A sort of work and an area. An empty area is anywhere, and None matches nothing."""


def bundle(pieces: Sequence[Piece], commits: int) -> list[Piece]:
    """The most substantial pieces as they are, then the rest in bundles.

    The number of claims grows with the square root of the history: about 36 for 150 commits.
    """
    weights = {piece: piece.weight for piece in pieces}
    ranked = sorted(pieces, key=weights.__getitem__, reverse=True)
    room = max(_READABLE, round(3 * math.sqrt(commits)))
    if len(ranked) <= room:
        return ranked
    substantial = sum(weight >= _SUBSTANTIAL for weight in weights.values())
    alone = max(round(0.65 * room), min(substantial, room))
    enough = max(_SMALLEST_BUNDLE, math.ceil((len(ranked) - alone) / (0.6 * room)))

    bundles = []
    left = {piece: _likenesses(piece) for piece in ranked[alone:]}
    # From the most alike to the least, a bundle forms as soon as it has enough.
    for level, smallest in enumerate((enough, enough, enough, enough, _SMALLEST_BUNDLE)):
        alike = defaultdict(list)
        for piece, likenesses in left.items():
            alike[piece.steps[0].commit.date[:4], likenesses[level]].append(piece)
        for (_, (_, area)), members in alike.items():
            if len(members) >= smallest and area is not None:
                steps = [step for piece in members for step in piece.steps]
                bundles.append(Piece(steps, members[0].title, members=members, area=area))
                for piece in members:
                    del left[piece]
    weights.update({piece: weights[piece.members[0]] for piece in bundles})
    return ranked[:alone] + sorted([*left, *bundles], key=weights.__getitem__, reverse=True)


def _likenesses(piece: Piece) -> tuple[_Likeness, ...]:
    path = max(piece.steps, key=attrgetter("size")).home
    return _narrowest_first(piece.title.intent, piece.title.scope, path)


@lru_cache(maxsize=1 << 12)
def _narrowest_first(sort: Intent, scope: str, path: str) -> tuple[_Likeness, ...]:
    """One sort of work in a scope or file, a folder, a top folder and anywhere; then any work."""
    folder = path[: path.rfind("/") + 1]
    areas = (scope or path, folder, folder[: folder.find("/") + 1])
    return (*((sort, area or None) for area in areas), (sort, ""), (None, ""))


def main_area(piece: Piece) -> str:
    """The narrowest file or folder that holds most of a piece; empty if it is all over."""
    files = piece.files()
    sizes: dict[str, float] = defaultdict(float)
    for path, size in files.items():
        sizes[path] += size
        for at, character in enumerate(path):
            if character == "/":
                sizes[path[: at + 1]] += size
    most = 0.7 * sum(files.values())
    return max((area for area, size in sizes.items() if size >= most), key=len, default="")
