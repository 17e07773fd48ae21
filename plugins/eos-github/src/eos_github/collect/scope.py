"""Whose work an import is after, in which repositories, and what it could not get."""

from dataclasses import dataclass, field

from eos_github.collect.work import Repo


@dataclass(frozen=True)
class Person:
    login: str
    node_id: str | None
    signed_in: bool
    """Whether the token is this person's own."""


@dataclass(frozen=True)
class Scope:
    """One repository, one organization's repositories, or with neither, everything."""

    repo: str | None = None
    organization: str | None = None

    @property
    def qualifier(self) -> str:
        if self.repo:
            return f" repo:{self.repo}"
        return f" org:{self.organization}" if self.organization else ""

    def holds(self, repo: Repo) -> bool:
        if self.repo:
            return repo.name.lower() == self.repo.lower()
        return self.organization is None or repo.owner.lower() == self.organization.lower()


@dataclass
class Report:
    gaps: dict[str, list[str]] = field(default_factory=dict)
    """For each cause, what it kept from being read."""
    refused: dict[str, list[str]] = field(default_factory=dict)
    """The same, for what is kept from this token or account, so that a later run would not help."""
    has_commit_search: bool = True
    gone: list[str] = field(default_factory=list)
    all_pulls_known: bool = False
    unmerged: int = 0

    def add_gap(self, what: str, cause: object, *, lasting: bool = False) -> None:
        missed = (self.refused if lasting else self.gaps).setdefault(str(cause), [])
        if what not in missed:
            missed.append(what)
