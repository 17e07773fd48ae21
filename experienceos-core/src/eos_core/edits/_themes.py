"""Name, merge and drop themes."""

from collections.abc import Iterable

from eos_core._base.errors import NotFoundError, did_you_mean
from eos_core._base.events import NextStep
from eos_core._base.messages import tr
from eos_core._model.experience import Claim, Experience
from eos_core.edits._claims import drop_claims, find_claims, forget_unused_themes, piece_of
from eos_core.edits._fields import required


def _existing(experience: Experience, name: str) -> str | None:
    names = {claim.theme for _, claim in experience.claims() if claim.theme}
    alike = (each for each in sorted(names) if each.casefold() == name.casefold())
    return name if name in names else next(alike, None)


def find_theme(experience: Experience, theme: str) -> str:
    """The name of a theme as the record spells it, from that name in any case."""
    if name := _existing(experience, " ".join(theme.split())):
        return name
    raise NotFoundError(
        tr("{title!r} has no theme {name!r}.", title=experience.title, name=theme),
        did_you_mean(theme, {claim.theme.lower() for _, claim in experience.claims()}),
        [NextStep(tr("To see its themes"), ("show", experience.id))],
    )


def set_theme(experience: Experience, claims: Iterable[str], theme: str) -> list[Claim]:
    """Put pieces of work under a theme, new or old. An empty name takes them out of theirs."""
    pieces = [piece_of(experience, claim) for claim in find_claims(experience, claims)]
    name = " ".join(theme.split())
    if old := _existing(experience, name):
        name = old
    elif name:
        experience.own_themes.append(name)
    ids = {piece.id for piece in pieces}
    story = [c for _, c in experience.claims() if c.about in ids and c.theme]
    _label(experience, pieces + story, name)
    return pieces


def rename_theme(experience: Experience, theme: str, name: str) -> str:
    """Rename a theme, or merge it into the one that has that name. Returns the name it has now."""
    old = find_theme(experience, theme)
    name = " ".join(required(name, tr("A theme's name cannot be empty.")).split())
    if (other := _existing(experience, name)) and other != old:
        name = other
    experience.own_themes.append(name)
    _label(experience, [claim for _, claim in experience.claims() if claim.theme == old], name)
    return name


def _label(experience: Experience, claims: list[Claim], name: str) -> None:
    for claim in claims:
        if claim.theme != name:
            claim.theme, claim.names_theme = name, False
    forget_unused_themes(experience)


def drop_theme(experience: Experience, theme: str) -> list[Claim]:
    """Remove every piece of work under a theme, as `drop_claims` does."""
    name = find_theme(experience, theme)
    pieces = [c.id for _, c in experience.claims() if c.theme == name and not c.about]
    return drop_claims(experience, pieces)
