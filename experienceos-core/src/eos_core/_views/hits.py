"""What a search gives back."""

from dataclasses import dataclass

from eos_core._base.vocabulary import Proof


@dataclass(frozen=True)
class Hit:
    """A record that a search found, with the passage that matched."""

    id: str
    title: str
    status: str
    score: float
    field: str
    """Where the snippet is from, such as `title` or `result`."""
    snippet: str
    highlights: tuple[tuple[int, int], ...] = ()
    """The start and end of each match in the snippet."""
    claim: str | None = None
    proof: Proof | None = None
    text: str = ""
    """The claim's own words. The snippet may be from its theme, detail or evidence."""
    partial: bool = False
    """It lacks some of the words, which `missing` names."""
    missing: tuple[str, ...] = ()
    more: tuple["Hit", ...] = ()
    """The record's next best pieces of work."""


@dataclass(frozen=True)
class SearchResult:
    """The hits of one search, the best first."""

    hits: tuple[Hit, ...]
    corrected: str | None = None
    """The query that was used, if it is not the one that was typed."""
    looked_for: tuple[str, ...] = ()
    """The query's subject and period, without the words that only frame a question."""
    missing: tuple[str, ...] = ()
    """Which of those the first hit lacks or, with no hit, the view."""
