"""From what a user types to a record's id, and back to a short name."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from eos_core._base.errors import NotFoundError, UsageError, did_you_mean
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._base.text import one_line

_SHORTEST = 6


def resolve(reference: str, titles: Mapping[str, str]) -> str:
    """The one id in `titles` that has this title, prefix or suffix."""
    if reference in titles:
        return reference
    wanted = reference.strip().casefold()
    if not wanted:
        raise UsageError(tr("The id is empty."), steps=[_see_them()])
    matches = [id for id, title in titles.items() if title.strip().casefold() == wanted] or [
        id
        for id in titles
        if (low := id.lower()).endswith(wanted) or low.startswith((wanted, f"exp_{wanted}"))
    ]
    if len(matches) == 1:
        return matches[0]
    if not matches:
        hint = did_you_mean(wanted, {title.casefold() for title in titles.values()})
        raise NotFoundError(
            tr("No experience matches {reference}.", reference=repr(reference)),
            hint,
            [] if hint else [_see_them()],
        )
    short = short_ids(matches[:8], titles)
    choices = "\n".join(f"{short[id]}  {one_line(titles[id], 60)}" for id in matches[:8])
    raise NotFoundError(
        tr("{reference} matches {n} experiences.", reference=repr(reference), n=len(matches)),
        tr("Use an id:") + f"\n{choices}",
    )


def _see_them() -> NextStep:
    return NextStep(tr("To see them"), ("list",))


def short_ids(wanted: Iterable[str], every: Collection[str]) -> dict[str, str]:
    """For each wanted id, its shortest ending of six or more characters that names it alone."""
    short: dict[str, str] = {}
    left, length = list(wanted), _SHORTEST
    while left:
        uses = Counter([id[-length:].lower() for id in every])
        uses.update([id[4 : 4 + length].lower() for id in every])
        for id in left:
            if len(id) <= length + 4 or uses[id[-length:].lower()] <= 1:
                short[id] = id[-length:] if len(id) > length + 4 else id
        left, length = [id for id in left if id not in short], length + 1
    return short
