"""What a resume says, whichever format it came in."""

import re
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from eos_core import in_language
from eos_resume._messages import tr
from eos_resume.language import vocabulary as words
from eos_resume.language.characters import has_han
from eos_resume.language.dates import When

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
    is_ongoing_by_default: bool = False
    """It is ongoing only because its end is blank, which an outdated file may be too."""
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


def refine_type(entry: Entry, heading: str = "") -> str:
    """The type of experience, from the kind of its section and the words of its header."""
    if entry.type == "work" and words.INTERNSHIP.search(f"{entry.role} {entry.context}"):
        return "internship"
    is_study = words.SCHOOL.search(entry.organization) and words.DEGREE.search(entry.role)
    if entry.type == "work" and is_study and not words.ROLE.search(entry.role):
        return "education"
    if entry.type != "project":
        return entry.type
    header = f"{heading} {entry.name} {entry.context}".lower()
    for pattern, kind in (
        (words.COMPETITION.pattern, "competition"),
        ("open[- ]source|开源", "open_source"),
        ("capstone|graduation project|final[- ]year project|毕业设计", "graduation_project"),
        (
            "(?:course|class|academic|university|school) projects?|课程(?:设计|项目)",
            "course_project",
        ),
    ):
        if re.search(pattern, header):
            return kind
    return "personal"


def backwards(title: str, when: When) -> str:
    return tr(
        "“{title}” ends ({end}) before it starts ({start}), so it is left undated.",
        title=title,
        start=when.start,
        end=when.end,
    )


def in_language_of(entry: Entry) -> AbstractContextManager[None]:
    """For a label that is stored with the entry, and so follows the entry's language."""
    return in_language("zh" if has_han(entry.title + entry.place) else "en")
