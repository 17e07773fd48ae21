"""Keep a long history readable: let its small pieces share claims, by year and area."""

import math
from collections import defaultdict
from collections.abc import Sequence

from eos_git._pieces import Piece

# So few pieces can all be read, however small they are.
_READABLE = 24
# This much work keeps its own claim, as long as there is room.
_SUBSTANTIAL = 200


def bundle(pieces: Sequence[Piece], commits: int) -> list[Piece]:
    """The leading pieces as they are, then the rest in bundles; the most substantial first.

    The number of claims grows with the square root of the history: about 36 for 150 commits.
    """
    weights = {piece: piece.weight for piece in pieces}
    ranked = sorted(pieces, key=weights.__getitem__, reverse=True)
    room = max(_READABLE, round(3 * math.sqrt(commits)))
    if len(ranked) <= room:
        return ranked
    substantial = sum(weight >= _SUBSTANTIAL for weight in weights.values())
    alone = max(round(0.6 * room), min(substantial, room))
    smallest = max(2, math.ceil((len(ranked) - alone) / (0.8 * room)))

    bundles: list[tuple[float, Piece]] = []
    left = [(piece, _areas(piece)) for piece in ranked[alone:]]
    # From the narrowest area to the whole project, a bundle forms as soon as it has enough.
    for level in range(4):
        by_area = defaultdict(list)
        for piece, areas in left:
            by_area[piece.steps[0].commit.date[:4], areas[level]].append((piece, areas))
        left = []
        for (_, area), members in by_area.items():
            if level == 3 or (area and len(members) >= smallest):
                heaviest_first = sorted((piece for piece, _ in members), key=lambda p: -weights[p])
                bundles.append((weights[heaviest_first[0]], _bundled(heaviest_first, area)))
            else:
                left += members
    return ranked[:alone] + [piece for _, piece in sorted(bundles, key=lambda pair: -pair[0])]


def _areas(piece: Piece) -> tuple[str, str, str, str]:
    """Where most of a piece was done: its scope or file, folder, top folder, and anywhere."""
    path = max(piece.steps, key=lambda step: step.size).home
    folder = path[: path.rfind("/") + 1]
    return piece.title.scope or path, folder, folder[: folder.find("/") + 1], ""


def _bundled(members: list[Piece], area: str) -> Piece:
    lead, *others = sorted(members, key=lambda piece: not piece.title.words)
    steps = [step for piece in members for step in piece.steps]
    return Piece(steps, lead.title, lead.pull_request, others, area)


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
