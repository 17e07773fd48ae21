"""Commits, people and changes, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

Fingerprint = tuple[str | None, str]


class Person(NamedTuple):
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>".strip()

    @property
    def identity(self) -> str:
        """What matches this person and no namesake, unless they have no address."""
        return str(self) if self.email else self.name


Change = tuple[str, int, int]
"""What a commit did to one file: its path, and the lines added and deleted."""


@dataclass(slots=True, eq=False)
class Commit:
    sha: str
    tree: str
    parents: list[str]
    author: Person
    time: int
    date: str
    """The author's own calendar day, as YYYY-MM-DD."""
    subject: str
    body: str
    committer: Person
    co_authors: tuple[Person, ...] = ()

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1

    @property
    def fingerprint(self) -> Fingerprint:
        """The date and subject that its evidence keeps, which a rebase leaves as they were."""
        return self.date, self.subject[:300]

    @property
    def people(self) -> tuple[Person, ...]:
        return (self.author, *self.co_authors)
