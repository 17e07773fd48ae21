"""What lint reports."""

from typing import Literal, NamedTuple

Rule = Literal[
    "unsupported-number",
    "unsupported-superlative",
    "no-result",
    "dangling-evidence",
    "contradictory-dates",
    "likely-duplicate",
    "stale-draft",
]


class Doubt(NamedTuple):
    """A rule's verdict on one record. `mend` is the words after `eos`, with `RECORD` for its id."""

    rule: Rule
    message: str
    mend: tuple[str, ...]
    claim: str | None = None
    text: str | None = None


RECORD = "\0record"
