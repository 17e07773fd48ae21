"""What a source tells about a project and the pieces of work in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from eos_history._subjects import Intent


@dataclass(slots=True, eq=False)
class Work:
    """One piece of work. A source gives what it knows, and only the title and date are needed."""

    title: str
    """Without prefixes and ticket numbers. Empty if the author's words say nothing."""
    date: str
    size: float = 0
    """Roughly, in lines of new code."""
    intent: Intent = Intent.CHANGE
    scope: str = ""
    """The part of the project that its subject's prefix names."""
    path: str = ""
    """The file that it is mostly about."""
    announced: int = 0
    """The length of its changelog entries, in characters."""
    theme: str = ""
    """The theme that it has from an earlier import or from the user. It is never changed."""


@dataclass(frozen=True)
class Project:
    """Where a project's own names for its parts can be found."""

    name: str = ""
    files: Collection[str] = ()
    """The paths of its source files."""
    documents: Mapping[str, str] = field(default_factory=dict)
    """The text of its README and documentation, in Markdown or reST, by path."""
