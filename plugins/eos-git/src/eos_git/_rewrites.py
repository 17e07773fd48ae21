"""Notice that imported commits were rebased, so that their evidence can follow them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from eos_git import _git
from eos_git._commits import Commit
from eos_git._earlier import Earlier
from eos_git._history import EVERY_REF


def find_rewritten(
    folder: Path, mine: Sequence[Commit], earlier: Sequence[Earlier]
) -> list[tuple[str, str]]:
    """The SHA of each imported commit that is gone, with that of its successor."""
    imported = {
        sha: fingerprint for record in earlier for sha, fingerprint in record.commits.items()
    }
    new = defaultdict(list)
    for commit in mine:
        if commit.sha not in imported:
            new[commit.fingerprint].append(commit.sha)
    doubled = [sha for sha, fingerprint in imported.items() if fingerprint in new]
    if not doubled:
        return []
    # The original of a cherry-pick is still on its own branch.
    remaining = set(_git.run(folder, "rev-list", *EVERY_REF, "--").decode().split())
    return [
        (sha, new[imported[sha]].pop(0))
        for sha in doubled
        if sha not in remaining and new[imported[sha]]
    ]
