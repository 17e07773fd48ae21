"""Give each piece of work its theme and its weight."""

from collections.abc import Sequence
from typing import NamedTuple

from eos_history._candidates import Candidates
from eos_history._modules import Modules
from eos_history._subjects import Intent
from eos_history._themes import find_themes
from eos_history._vocabulary import Vocabulary
from eos_history._weights import sizes_in_their_time, weigh
from eos_history._work import Project, Work


class Label(NamedTuple):
    """What a claim stores about a piece of work's place in its project."""

    theme: str
    """Empty if it has none."""
    names_theme: bool
    """Whether the theme's name stands in this work's own title or scope."""
    weight: float
    """Above 0, and at most 1."""


def label(works: Sequence[Work], project: Project | None = None) -> list[Label]:
    """The label of each of `works`, which are all the user's pieces in one project but upkeep.

    Those of one day are taken to be in order.
    Give the pieces of earlier imports too, with their themes: new pieces join those where they can.
    """
    project = project or Project()
    modules, sizes = Modules(project.files), sizes_in_their_time(works)
    # A module that has since been removed or renamed was a part of the project in its time.
    paths = {*project.files, *(work.path for work in works if work.intent is not Intent.SUPPORT)}
    vocabulary = Vocabulary(project, {modules[path] for path in paths})
    candidates = Candidates(sizes, vocabulary, modules)
    theme_of = find_themes(works, candidates, modules)
    labels = []
    for work in works:
        theme = theme_of.get(work)
        # What leads a theme must have begun that theme, and not something else.
        introduced = candidates.introduced(work, theme.terms if theme else None)
        weight = weigh(work, sizes[work], introduced)
        named = bool(theme and work in theme.named_by)
        labels.append(Label(theme.name if theme else "", named, weight))
    return labels
