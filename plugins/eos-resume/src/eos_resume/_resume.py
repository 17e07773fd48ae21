"""What a resume says, whichever format it came in."""

from dataclasses import dataclass, field

from eos_resume._dates import When
from eos_resume._lines import has_han

EXTRAS = "x-experienceos"
"""The key under which an exported entry carries what JSON Resume has no field for."""


@dataclass
class Bullet:
    text: str
    links: list[str] = field(default_factory=list)
    part: str = "contribution"
    """The field of the experience that it belongs in."""


@dataclass
class Entry:
    type: str
    name: str = ""
    """The title, where the resume gives one. A job is named after its role and employer."""
    organization: str = ""
    role: str = ""
    when: When = field(default_factory=When)
    place: str = ""
    context: str = ""
    description: str = ""
    bullets: list[Bullet] = field(default_factory=list)
    technologies: list[str] = field(default_factory=list)
    """Those that the entry lists as such. Others are found in its prose."""
    links: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    exported_from: str = ""
    """The id of its record, if it comes from our own export. Its prose then adds no technology."""

    @property
    def title(self) -> str:
        if self.name or not (self.role and self.organization):
            return self.name or self.role or self.organization
        if has_han(self.role + self.organization):
            return f"{self.organization} · {self.role}"
        return f"{self.role}{', ' if self.type == 'education' else ' at '}{self.organization}"


@dataclass
class Resume:
    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    headline: str = ""
    skipped: list[str] = field(default_factory=list)
    """The titles of sections that were understood, and hold no experiences."""
    unread: list[str] = field(default_factory=list)
    """A sentence for each piece of text that was not understood."""
    origin: str = "resume"
    """`linkedin` for its export."""
    text: str = ""
    """All the text in reading order, for a model. Empty for the formats that have fields."""
