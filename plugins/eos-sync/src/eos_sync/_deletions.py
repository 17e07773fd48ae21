"""Name the records that a sync deletes, and ask before it deletes many."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from eos_core import Context

Direction = Literal["sent", "received"]
_MANY = 10


@dataclass
class Deletions:
    """`allow` is asked about a mass deletion, and raises to stop the sync."""

    allow: Callable[[Direction, list[str]], object]
    undelete: bool = False
    """Keep the records on both machines, and delete none."""
    titles: dict[Direction, dict[str, str]] = field(
        default_factory=lambda: {"sent": {}, "received": {}}
    )
    """The title of each deleted record, by its id."""

    def review(self, ctx: Context, direction: Direction, gone: dict[str, str], total: int) -> None:
        """Check the deletion of `gone`, out of the `total` that the other side has."""
        if gone.keys() - self.titles[direction].keys():
            count = len(gone)
            everything = count == total and (
                count > 1 or (direction == "sent" and not _was_deleted(ctx, *gone))
            )
            if everything or count >= _MANY or (count > 2 and 2 * count >= total):
                self.allow(direction, sorted(gone.values()))
        self.titles[direction].update(gone)


def _was_deleted(ctx: Context, id: str) -> bool:
    """Whether the user deleted it by name. Otherwise its file was moved, or a sync was undone."""
    for operation in ctx.archive.history():
        for change in operation.changes:
            if change.name == id:
                return change.after is None and not operation.summary.startswith("undo sync")
    return False
